"""A ruling, and the house's rule behind it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from auditor.rules.loading import STANDARD, site_rules
from auditor.rules.model import Rules


class Ruling(NamedTuple):
    line: int
    code: str
    message: str
    rule: str
    source: str  # empty for a rule that has no number in the TDA's book
    left_to_floor: bool

    @property
    def cited(self) -> str:
        return f"Rule ({self.source}): {self.rule}" if self.source else f"Rule: {self.rule}"


@cache
def rule_texts() -> dict[str, dict[str, str]]:
    """By a ruling's code, its entry in rulings.toml."""
    return tomllib.loads(Path(__file__).with_name("rulings.toml").read_text("utf-8"))


def ruling(rules: Rules, line: int, code: str, text: str, *, left_to_floor: bool = False) -> Ruling:
    entry = rule_texts()[code]
    wording = "rule"
    source = f"as in TDA {entry['tda']}" if "tda" in entry else ""
    if setting := entry.get("setting"):
        wording = getattr(rules, setting)
        if wording != getattr(site_rules(STANDARD), setting):
            source = "the house's own"
    return Ruling(line, code, text, entry[wording], source, left_to_floor)
