"""Hands typed for the live engine, with a semicolon for each new line."""

from auditor.live.answer import judge
from auditor.rules.loading import site_rules

HOUSES = ("tda", "lvpl", "home-game", "badger", "classic", "ppt")
DEAL = "Blinds 100 200; Ana 9000; Ben 9000; Cy 9000; "
FLOP = DEAL + "Everyone calls; Flop Ah 10d 7c; "
FOUR = FLOP.replace("Cy 9000", "Cy 9000; Di 9000")
RIVER = "; Flop Ah 10d 7c; Turn 2s; River 9h; "


def play(lines, house="tda"):
    return judge(lines.replace(";", "\n"), site_rules(house), "hand")


def codes(answer):
    return [ruling.code for ruling in answer.rulings]


def last(answer):
    return answer.play[-1][1]


def by_house(usual, **others):
    return [(house, others.get(house.replace("-", "_"), usual)) for house in HOUSES]


def stacks(answer):
    return {name: stack / 100 for name, stack in answer.stacks.items()}
