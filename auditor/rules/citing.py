"""Whose rule it is: the house's own, its book's, or that of a parent where the book is silent."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from auditor.rules.loading import STANDARD, site_rules
from auditor.rules.model import Rules

HOUSE = "the house's own"
COMMON_PRACTICE = "common practice"
_RESTRUCTURED_IN_2026 = {"34-B": "36-C", "53-A": "55-A-1", "53-B": "55-A-2"}


class BookRule(NamedTuple):
    """One rule in books.toml, whose head explains the fields."""

    at: str
    rule: str
    logs: Sequence[str] = ()
    live: Sequence[str] = ()
    also: Sequence[str] = ()
    people: str = ""


class Citation(NamedTuple):
    book: str  # the profile whose rule it is; empty for the house's own, and for common practice
    text: str


@cache
def books() -> dict[str, list[BookRule]]:
    """The rules of each built-in rule book, by its profile's name."""
    listed = tomllib.loads(Path(__file__).with_name("books.toml").read_text("utf-8"))
    return {book: [BookRule(**rule) for rule in rules] for book, rules in listed.items()}


def cite(
    rules: Rules, code: str, tda: str, *, decided_by: str = "", settings: Sequence[str] = (), tda_2026: str = ""
) -> Citation:
    """The source of the rule behind a finding or a live ruling: the nearest profile that has such a rule.

    `tda` is its place in the TDA's 2024 edition, if it has one. Whoever changes the setting `decided_by` makes the
    rule their own, and whoever changes one of `settings` adapts it.
    """
    adapter = ""
    for name, child, parent in _lineage(rules):
        if place := _place_in(name, code):
            return _with_remark(Citation(name, place), rules, adapter)
        if decided_by and getattr(child, decided_by) != getattr(parent, decided_by):
            return _with_remark(Citation(name, name or HOUSE), rules, adapter)
        if not adapter and any(getattr(child, each) != getattr(parent, each) for each in settings):
            adapter = name or "the house"
    if rules.tda_edition == "2026" and (tda or tda_2026):
        return _with_remark(Citation(STANDARD, f"TDA 2026 {tda_2026 or _renumbered(tda)}"), rules, adapter)
    if tda:
        return _with_remark(Citation(STANDARD, f"TDA 2024 {tda}"), rules, adapter)
    if adapter:
        return Citation("", HOUSE) if adapter == "the house" else Citation(adapter, adapter)
    return Citation("", rules.book if _is_site(rules.book) else COMMON_PRACTICE)


def _lineage(rules: Rules) -> Iterator[tuple[str, Rules, Rules]]:
    """Each profile below the TDA's, nearest first, with its parent. A league's own files count as one, with no name."""
    book = site_rules(rules.book)
    yield "", rules, book
    while not _is_tda(book.name):
        parent = site_rules(Path(book.parent).stem)
        yield book.name, book, parent
        book = parent


def _is_tda(name: str) -> bool:
    return name.startswith(STANDARD)


def _is_site(name: str) -> bool:
    return not _is_tda(name) and name not in books()


def _place_in(book: str, code: str) -> str:
    places = [rule.at for rule in books().get(book, []) if code in (*rule.logs, *rule.live, *rule.also)]
    numbers = list(dict.fromkeys(place for place in places if place[0].isdigit()))
    if len(numbers) > 1:
        return f"{book} rules {', '.join(numbers[:-1])} and {numbers[-1]}"
    if numbers:
        return f"{book} rule {numbers[0]}"
    return f"{book}, on {places[0]}" if places else ""


def _with_remark(citation: Citation, rules: Rules, adapter: str) -> Citation:
    """Says how a rule from a parent came to apply."""
    if adapter:
        return citation._replace(text=f"{citation.text}, as adapted by {adapter}")
    if citation.book in ("", rules.book) or _is_tda(rules.book):
        return citation
    if _is_site(rules.book):  # we have no site's book, so cannot say that it is silent
        return citation._replace(text=f"{rules.book}, as in {citation.text}")
    return citation._replace(text=f"{citation.text}; {rules.book} is silent")


def _renumbered(place: str) -> str:
    """A place in the 2024 edition, in the numbers of 2026. The recommended procedures keep theirs."""

    def moved(match: re.Match[str]) -> str:
        number = int(match[1])
        shift = 0 if number < 10 else 1 if number <= 20 else 2
        return _RESTRUCTURED_IN_2026.get(match[0], f"{number + shift}{match[2] or ''}")

    rules, word, procedures = place.partition("recommended procedure")
    return re.sub(r"(\d+)(-[A-Z])?", moved, rules) + word + procedures
