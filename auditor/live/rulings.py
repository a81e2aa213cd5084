"""A ruling, and the house's rule behind it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from auditor.checks.findings import catalogue, citation_of
from auditor.rules.citing import cite
from auditor.rules.model import Rules


class HouseRule(NamedTuple):
    wording: str
    source: str  # such as "lvpl rule 27", or "TDA 2024 rule 28; ppt is silent"
    book: str  # the profile whose rule it is; empty for the house's own, and for common practice

    @property
    def cited(self) -> str:
        return f"Rule ({self.source}): {self.wording}"


class Ruling(NamedTuple):
    line: int
    code: str
    message: str
    rule: str
    source: str
    left_to_floor: bool

    @property
    def cited(self) -> str:
        return f"Rule ({self.source}): {self.rule}"


@cache
def rule_texts() -> dict[str, dict[str, Any]]:
    """By a ruling's code, its entry in rulings.toml."""
    return tomllib.loads(Path(__file__).with_name("rulings.toml").read_text("utf-8"))


def house_rule(rules: Rules, code: str) -> HouseRule:
    """A rule's wording and citation under a profile. The code is a live ruling's or a finding's."""
    if code in catalogue():
        book, source = citation_of(code, rules)
        return HouseRule(catalogue()[code].rule, source, book)
    entry = rule_texts()[code]
    setting = entry.get("setting", "")
    book, source = cite(
        rules,
        code,
        entry.get("tda", ""),
        decided_by=setting,
        settings=entry.get("settings", ()),
        tda_2026=entry.get("tda_2026", ""),
    )
    by_book = entry.get("book", {})
    edition = by_book.get(f"{book}-{rules.tda_edition}")
    wording = edition or by_book.get(book) or entry[getattr(rules, setting) if setting else "rule"]
    return HouseRule(wording.format_map(vars(rules)), source, book)


def ruling(rules: Rules, line: int, code: str, text: str, *, left_to_floor: bool = False) -> Ruling:
    rule = house_rule(rules, code)
    return Ruling(line, code, text, rule.wording, rule.source, left_to_floor)
