"""Writes the pages of docs/ that come from the code: `python -m tools.make_docs`."""

from collections.abc import Iterator
from pathlib import Path

from auditor.checks.findings import Entry, catalogue
from auditor.rules.citing import books
from auditor.rules.explaining import choices, in_words, meanings
from auditor.rules.loading import STANDARD, built_in_names, load_rules

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by `python -m tools.make_docs`. -->"
_ABOUT_FINDINGS = """\
A **violation** means that a rule was broken. A **warning** marks something to act on, or (†) something that could
not be checked, which keeps a game from being [`CLEAN`](verdicts.md).
A **note** is legal, and worth knowing. Where a [setting](settings.md) stands in place of a
severity, the profile decides. `floorcall rules explain CODE` shows one entry with each profile's values."""
_ABOUT_BOOKS = """\
Every rule of the five built-in books, in floorcall's words. Its place is its number in the book, or its subject where
it has none. A rule is judged from logs by a [finding](findings.md), answered by a [live ruling](live.md), or left to
people for the reason given. A test raises each code under its book's profile. A typed hand is also played by the
rules of betting, pots and showdown that logs are judged by. Where a book is silent,
[the TDA's rule applies](rules.md#whose-rule-it-is)."""


def _findings() -> Iterator[str]:
    yield f"# Findings\n\n{_NOTICE}\n"
    yield _ABOUT_FINDINGS
    for family in dict.fromkeys(entry.family for entry in catalogue().values()):
        yield f"\n## {family}\n\n| code | severity | rule | example | what to do |\n|---|---|---|---|---|"
        for code, entry in catalogue().items():
            if entry.family == family:
                advice = f"{entry.advice} {entry.command}".strip()
                yield f"| `{code}` | {_severity(entry)} | {entry.rule} | {entry.example} | {advice} |"


def _severity(entry: Entry) -> str:
    if entry.stance:
        return f"`{entry.stance}`"
    return f"{entry.severity} †" if entry.unchecked else entry.severity


def _settings() -> Iterator[str]:
    yield f"# Rule settings\n\n{_NOTICE}\n"
    yield "Every setting of a [rules file](rules.md), its standard value, and the profiles that differ.\n"
    yield f"| setting | meaning | `{STANDARD}` | elsewhere |\n|---|---|---|---|"
    profiles = [load_rules(name) for name in built_in_names()]
    for setting, meaning in meanings().items():
        standard = getattr(load_rules(STANDARD), setting)
        others = [(p.name, getattr(p, setting)) for p in profiles if getattr(p, setting) != standard]
        elsewhere = "<br>".join(f"`{name}`: {in_words(setting, value)}" for name, value in others)
        valid = ", ".join(f"`{choice}`" for choice in choices(setting))
        yield (
            f"| `{setting}` | {meaning}{f'<br>{valid}' if valid else ''} | {in_words(setting, standard)} | "
            f"{elsewhere} |"
        )


def _rule_books() -> Iterator[str]:
    yield f"# The rule books\n\n{_NOTICE}\n"
    yield _ABOUT_BOOKS
    yield "\n| book | place | rule | judged from logs | answered live | left to people |\n|---|---|---|---|---|---|"
    for book, rules in books().items():
        for rule in rules:
            logs, live = ("<br>".join(f"`{code}`" for code in codes) for codes in (rule.logs, rule.live))
            yield f"| `{book}` | {rule.at} | {rule.rule} | {logs} | {live} | {rule.people} |"


def pages() -> dict[Path, str]:
    written = {"findings.md": _findings(), "settings.md": _settings(), "rule-books.md": _rule_books()}
    return {DOCS / name: "\n".join(lines) + "\n" for name, lines in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
