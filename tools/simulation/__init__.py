"""Seeded nights of no-limit hold'em, written as PokerStars or PokerNow would write them.

Describe a night as a `CashGame` or a `Tournament`, `play` it, and take the `log_text` of the result.
"""

from tools.simulation import pokernow, pokerstars
from tools.simulation.nights import play
from tools.simulation.plans import CashGame, Level, Scene, Tournament
from tools.simulation.players import REGULARS, Character, Style
from tools.simulation.records import Night

__all__ = ["REGULARS", "CashGame", "Character", "Level", "Night", "Scene", "Style", "Tournament", "log_text", "play"]


def log_text(night: Night) -> str:
    return {"pokerstars": pokerstars.write, "pokernow": pokernow.write}[night.plan.site](night)
