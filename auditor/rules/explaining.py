"""A profile in plain words, and as a file for a league to start from."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

from auditor.rules.habits import ENOUGH_TESTS, doubt_about, habits
from auditor.rules.loading import built_in_names
from auditor.rules.model import Group, LateEntry, Level, Rules
from parser.money import exact

_AMOUNTS = ("smallest_chip", "starting_stack", "small_blind", "big_blind")
_STANCES = {"allow": "allowed", "note": "allowed, with a note", "warn": "a warning", "forbid": "a violation"}


def meanings() -> dict[str, str]:
    """Each setting that a house can choose, with what it means."""
    return {name: field.description for name, field in Rules.model_fields.items() if field.description}


def title_of(setting: str) -> str:
    return Rules.model_fields[setting].title or setting


def groups() -> dict[Group, list[str]]:
    """The settings under each heading."""
    extras = {name: Rules.model_fields[name].json_schema_extra for name in meanings()}
    return {group: [name for name, extra in extras.items() if extra == {"group": group}] for group in Group}


def is_amount(setting: str) -> bool:
    return setting in _AMOUNTS


def left_in_doubt(rules: Rules) -> list[str]:
    """The settings from which a departure is only a warning, since too few real hands show the site's way."""
    doubted = (habit for name, habit in habits().items() if doubt_about(name, rules.evidence))
    return list(dict.fromkeys(setting for habit in doubted for setting in habit.settings[:1]))


def evidence_rows(profiles: Sequence[Rules]) -> list[dict[str, str]]:
    """For each habit, how often real logs put it to the test, by profile. A star marks too few."""

    def in_figures(tests: int | None) -> str:
        return "own rule" if tests is None else f"{tests:,}{'*' if tests < ENOUGH_TESTS else ''}"

    return [
        {"": habit.words} | {profile.name: in_figures(getattr(profile.evidence, name)) for profile in profiles}
        for name, habit in habits().items()
    ]


def choices(setting: str) -> list[str]:
    annotation = Rules.model_fields[setting].annotation
    if get_origin(annotation) is tuple:
        annotation = get_args(annotation)[0]
    return list(get_args(annotation)) if get_origin(annotation) is Literal else []


def in_words(setting: str, value: Any) -> str:
    if isinstance(value, tuple):
        return "; ".join(in_words(setting, item) for item in value) or "none set"
    if isinstance(value, Level):
        blinds = f"{exact(value.small_blind)}/{exact(value.big_blind)}" if value.big_blind else "a break"
        return f"{blinds} for {value.minutes} minutes" if value.minutes else blinds
    if isinstance(value, LateEntry):
        terms = [name.replace("_", " ") + ("" if term is True else f" {term}") for name, term in value if term]
        return ", ".join(terms)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(exact(value)) if setting in _AMOUNTS else _STANCES.get(value, str(value))


def as_toml(setting: str, value: Any) -> str:
    if isinstance(value, tuple):
        items = [as_toml(setting, item) for item in value]
        if sum(map(len, items)) < 70:
            return f"[{', '.join(items)}]"
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    if isinstance(value, Level | LateEntry):
        return "{ " + ", ".join(f"{name} = {as_toml(name, term)}" for name, term in value if term) + " }"
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return str(exact(value) if setting in _AMOUNTS else value)


def starter_file(parent: Rules, parent_reference: str) -> str:
    return "\n".join(_starter_lines(parent, parent_reference)) + "\n"


def _starter_lines(parent: Rules, parent_reference: str) -> Iterator[str]:
    yield "# Your league's rules. Use them with: floorcall audit LOG --rules THIS-FILE"
    yield "# Each setting below shows the parent's value. To change one, remove its # and edit it."
    yield ""
    yield 'title = "Our league\'s rules"'
    yield ""
    yield f"## The rules to start from: a file, or one of {', '.join(built_in_names())}."
    yield "## Your site's own accepts that site's habits; under a rule book, some of them are violations."
    yield f"parent = {as_toml('parent', parent_reference)}"
    for setting, meaning in meanings().items():
        valid = ", ".join(f'"{choice}"' for choice in choices(setting))
        comment = f"{meaning} Choices: {valid}." if valid else meaning
        yield ""
        yield textwrap.fill(comment, 110, initial_indent="## ", subsequent_indent="## ")
        yield textwrap.indent(f"{setting} = {as_toml(setting, getattr(parent, setting))}", "# ")
