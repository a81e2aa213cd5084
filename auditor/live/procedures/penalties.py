"""What a house does about an offence, and about its repeat. Unless its book fixes that, the director chooses."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules

WARNING, ONE_HAND, LOST_CHIPS, DISQUALIFICATION = "a warning", "one hand away", "lost chips", "disqualification"
OFFENCES = (
    "acting out of turn",
    "showing cards",
    "discussing a hand",
    "dropping cards",
    "touching the deck",
    "soft play",
    "chip dumping",
    "cheating",
    "abuse",
    "gambling",
    "other conduct",
)


class Given(NamedTuple):
    offence: str
    penalty: str


class Due(NamedTuple):
    penalty: str
    code: str = "penalty"  # of the rule behind it
    is_fixed: bool = True  # by the book, and so no mere suggestion


def _steps(rules: Rules) -> list[str]:
    """The house's penalties, the mildest first."""
    if house_rule(rules, "penalty").book == "lvpl":
        return [WARNING, *(f"{minutes} minutes away" for minutes in (10, 20, 30, 40)), DISQUALIFICATION]
    chips = [LOST_CHIPS] if rules.tda_edition == "2026" else []
    return [WARNING, ONE_HAND, "one round away", "two rounds away", *chips, DISQUALIFICATION]


def _fixed(offence: str, time: int, rules: Rules) -> Due | None:
    """`time` is 1 for the first such offence of the night."""
    match offence, time:
        case "acting out of turn", 1 if rules.out_of_turn == "binds, with a warning":
            return Due(WARNING, "out-of-turn")
        case "dropping cards", 2 if rules.dropped_card == "a repeat costs a hand":
            return Due(ONE_HAND, "dropped-card")
        case "touching the deck", _ if rules.touched_deck == "pot split":
            return Due(ONE_HAND, "touched-deck")
        case "gambling", _ if house_rule(rules, "gambling").book == "lvpl":
            return Due(DISQUALIFICATION, "gambling")
        case "chip dumping" | "cheating" | "abuse", _ if house_rule(rules, "penalty").book == "badger":
            return Due(DISQUALIFICATION)
    return None


def next_penalty(offence: str, earlier: Sequence[Given], rules: Rules) -> Due:
    """Unless the book fixes it, one step above the worst that this offence has had."""
    had = [each.penalty for each in earlier if each.offence == offence]
    if fixed := _fixed(offence, len(had) + 1, rules):
        return fixed
    steps = _steps(rules)
    # A penalty from outside the house's steps counts as the first.
    worst = max((steps.index(each) if each in steps else 0 for each in had), default=-1)
    return Due(steps[min(worst + 1, len(steps) - 1)], is_fixed=False)


def choices(offence: str, earlier: Sequence[Given], rules: Rules) -> list[str]:
    """The one that is due comes first."""
    return list(dict.fromkeys([next_penalty(offence, earlier, rules).penalty, *_steps(rules)]))


def penalty_advice(player: str, offence: str, earlier: Sequence[Given] | None, rules: Rules) -> Advice:
    """`earlier` is the player's record for the night, or None if the asker may not see it."""
    penalty, code, is_fixed = next_penalty(offence, earlier or [], rules)
    if is_fixed:
        headline = f"The rule for {player}: {penalty}."
    else:
        headline = f"Suggested for {player}: {penalty}. The director decides."
    if earlier is None:
        detail = ["That is for a first offence. Ask the organiser what is on record."]
    else:
        record = "; ".join(f"{each.penalty} for {each.offence}" for each in earlier)
        detail = [f"On record tonight: {record or 'nothing'}."]
    if penalty == DISQUALIFICATION:
        detail.append("A disqualified player's chips leave play.")
    return Advice(headline, detail, house_rule(rules, code))
