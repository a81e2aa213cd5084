"""What a house may do about an offence, and about its repeat. The choice is the director's."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules

WARNING, LOST_CHIPS, DISQUALIFICATION = "a warning", "lost chips", "disqualification"
OFFENCES = (
    "acting out of turn",
    "showing cards",
    "discussing a hand",
    "soft play",
    "abuse",
    "cheating",
    "gambling",
    "other conduct",
)
_MEAN_REMOVAL = {"badger": ("abuse", "cheating"), "lvpl": ("gambling",)}


class Given(NamedTuple):
    offence: str
    penalty: str


def penalties(rules: Rules) -> list[str]:
    """The house's, the mildest first."""
    if house_rule(rules, "penalty").book == "lvpl":
        return [WARNING, *(f"{minutes} minutes away" for minutes in (10, 20, 30, 40)), DISQUALIFICATION]
    chips = [LOST_CHIPS] if rules.tda_edition == "2026" else []
    return [WARNING, "one hand away", "one round away", "two rounds away", *chips, DISQUALIFICATION]


def next_penalty(offence: str, earlier: Sequence[Given], rules: Rules) -> str:
    """One step above the worst that this offence has had."""
    if offence in _MEAN_REMOVAL.get(house_rule(rules, "penalty").book, ()):
        return DISQUALIFICATION
    steps = penalties(rules)
    # A penalty from another book's list counts as a first step.
    had = [steps.index(each.penalty) if each.penalty in steps else 0 for each in earlier if each.offence == offence]
    return steps[min(max(had, default=-1) + 1, len(steps) - 1)]


def penalty_advice(player: str, offence: str, earlier: Sequence[Given] | None, rules: Rules) -> Advice:
    """`earlier` is the player's record for the night, or None if the asker may not see it."""
    rule = house_rule(rules, "penalty")
    penalty = next_penalty(offence, earlier or [], rules)
    if offence in _MEAN_REMOVAL.get(rule.book, ()):
        headline = f"For {offence}, {player} is disqualified."
    else:
        headline = f"Suggested for {player}: {penalty}. The director decides."
    if earlier is None:
        detail = ["That is for a first offence. Ask the organiser what is on record."]
    else:
        record = "; ".join(f"{each.penalty} for {each.offence}" for each in earlier)
        detail = [f"On record tonight: {record or 'nothing'}."]
    if penalty == DISQUALIFICATION:
        detail.append("A disqualified player's chips leave play.")
    return Advice(headline, detail, rule)
