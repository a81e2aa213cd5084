"""Who has the button and the blinds after a bust-out."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from auditor.engine.seating import blinds_due, clockwise
from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules


class Positions(NamedTuple):
    """Seats. The button's and the small blind's may be empty."""

    button: int
    small: int
    big: int


def move_on(last: Positions, seats: Collection[int], rules: Rules) -> Positions:
    """The next hand's positions, when these seats still have players."""
    big, after_big, *others = clockwise(seats, last.big)
    if not others:
        return Positions(after_big, after_big, big)
    if rules.button == "dead":
        return Positions(last.small, last.big, big)
    button, small, *_ = clockwise(seats, last.button)
    return Positions(button, small, blinds_due(list(seats), button).big)


def blinds_now(players: Mapping[int, str], last: Positions, rules: Rules) -> Advice:
    """`players` are those who are left, by seat."""
    if len(players) < 2:
        return Advice("Nobody posts: there are no longer two players at this table.", [], house_rule(rules, "button"))
    now = move_on(last, players, rules)
    big = f"Big blind: {players[now.big]}."
    if len(players) == 2:
        headline = f"Button and small blind: {players[now.button]}. {big}"
        return Advice(headline, [], house_rule(rules, "heads-up"))
    small = f"Small blind: {players[now.small]}." if now.small in players else "There is no small blind."
    if now.button in players:
        button = f"Button: {players[now.button]}."
    else:
        button = f"The button is dead: {players[clockwise(players, now.button)[-1]]} deals, and acts last."
    return Advice(f"{small} {big}", [button], house_rule(rules, "button"))
