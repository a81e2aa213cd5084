"""Writes the pages of docs/ that come from the code: `python -m tools.make_docs`."""

from collections.abc import Iterator
from pathlib import Path

from auditor.checks.findings import catalogue
from auditor.rules.explaining import choices, in_words, meanings
from auditor.rules.loading import STANDARD, built_in_names, load_rules

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by `python -m tools.make_docs`. -->"


def _findings() -> Iterator[str]:
    yield f"# Findings\n\n{_NOTICE}\n"
    yield "A **violation** means that a rule was broken. A **warning** needs a person's look; those marked † leave the"
    yield (
        "hand `unverified`. A **note** is legal, and worth knowing. Where a [setting](settings.md) stands in place of a"
    )
    yield "severity, the profile decides. `floorcall rules explain CODE` shows one entry with each profile's values."
    for family in dict.fromkeys(code.partition(".")[0] for code in catalogue()):
        yield f"\n## {family}\n\n| code | severity | rule | example |\n|---|---|---|---|"
        for code, entry in catalogue().items():
            if code.startswith(f"{family}."):
                severity = f"`{entry.stance}`" if entry.stance else entry.severity + " †" * entry.unverifies
                yield f"| `{code}` | {severity} | {entry.rule} | {entry.example} |"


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


def pages() -> dict[Path, str]:
    return {
        DOCS / name: "\n".join(lines) + "\n"
        for name, lines in (("findings.md", _findings()), ("settings.md", _settings()))
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
