"""Seeded. Terms and rulings are put on a stored game in memory, which is far quicker than a command for each."""

from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import combinations
from random import Random

import pytest
from support.cli import write
from support.seasons import league, live, ok

from auditor.league.account import Account
from auditor.league.journal import Declaration, Posted, Ruling
from auditor.league.opening import open_league
from auditor.league.people import Person
from auditor.league.results.model import FUND
from auditor.league.results.posting import snapshot
from auditor.league.results.transfers import payments
from auditor.league.terms import Terms

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture(params=["tournament", "cash"])
def opened(here, request):
    league("points = [10, 6, 3]", '[[players]]\nname = "Zed"')
    if request.param == "tournament":
        live("2025-03-07", " ".join(NAMES))
    else:
        nets = "player,net\nAna,41.07\nBen,12.50\nCy,0\nDi,-12.50\nEd,-0.01\nFlo,-41.06\n"
        ok("claim", write("cash.csv", nets), "--live", "2025-03-07", "--new-players")
    with open_league() as found:
        yield found


def vary(opened, random):
    """Gives the league's one game new terms and rulings, and returns its result."""

    def amount():
        return Decimal(random.randint(1, 5000)) / 100

    (game,) = opened.games.values()
    terms = Terms(
        buy_in=10 + amount(),
        fund=random.choice([0, 1, Decimal("0.35")]),
        payout_percent=random.choice([[100], [70, 30], [50, 30, 20]]),
        banker=random.choice(["", "", "Zed", *NAMES[:2]]),
        round_to=random.choice([0, Decimal("0.05"), 1, 5, 100]),
        expenses=[
            {"paid_by": random.choice(NAMES), "amount": amount(), "among": random.sample(NAMES, random.randint(0, 4))}
            for _ in range(random.randint(0, 2))
        ],
    )
    game.declarations = [Declaration(games=(game.key,), terms=terms)]
    game.rulings = []
    for number in range(1, random.randint(1, 3)):
        account, payer = (opened.people.find(name).key for name in random.sample(NAMES, 2))
        effect = {"account": account, "payer": random.choice(["", payer]), "money": random.randint(-999, 999)}
        game.rulings.append(Ruling(number=number, decision="upheld", hand=game.key, **effect))
    return opened.results(check=False)[0]


def received(lines):
    totals = Counter()
    for payer, payee, amount in lines:
        assert amount > 0 and payer != payee
        totals[payer] -= amount
        totals[payee] += amount
    return totals


def owed(result):
    return Counter({player.person: player.balance for player in result.players} | {FUND: result.fund})


def test_balances_add_up_to_zero_and_the_payments_settle_them(opened):
    random = Random(1)
    for _ in range(60):
        result = vary(opened, random)
        assert owed(result).total() == 0
        assert received(result.payments) == owed(result)
        step = result.terms.round_to or 1
        assert sum(bool(player.balance % step) for player in result.players) == bool(result.fund % step)
        if not result.terms.expenses:
            assert all(abs(player.extras) < step for player in result.players)
        if result.terms.banker:
            assert all(result.terms.banker in (line.payer.name, line.payee.name) for line in result.payments)


def test_nothing_posted_moves_without_a_correction(opened):
    def announced(result):
        figures = {each.person: (each.place, each.points, each.net, each.prize) for each in result.players}
        return figures, owed(result), result.payments

    random = Random(2)
    (game,) = opened.games.values()
    for _ in range(20):
        game.postings = []
        first = vary(opened, random)
        game.postings = [Posted.model_validate_json(snapshot(first).model_dump_json())]
        later = vary(opened, random)
        assert announced(later) == announced(first)
        if later.if_accepted:
            game.postings.append(later.if_accepted)
            (corrected,) = opened.results(check=False)
            assert not corrected.pending and corrected.corrections[0].changes == later.pending
            assert received(corrected.payments) == owed(corrected)


@cache
def most_groups(amounts):
    """By trying every subset."""
    found = 1
    for size in range(1, len(amounts)):
        for chosen in combinations(range(len(amounts)), size):
            if sum(amounts[index] for index in chosen) == 0:
                rest = tuple(amount for index, amount in enumerate(amounts) if index not in chosen)
                found = max(found, 1 + most_groups(rest))
    return found


@pytest.mark.parametrize("size", [4, 7, 9, 20, 70])
def test_the_list_settles_everyone_and_is_the_shortest_for_a_table(size):
    random = Random(size)
    for _ in range(200 // size):
        amounts = [random.randint(-size, size) for _ in range(size - 1)]
        amounts = [amount for amount in (*amounts, -sum(amounts)) if amount]
        balances = {Person(Account(f"live:{index}"), str(index)): amount for index, amount in enumerate(amounts)}
        lines = payments(balances)
        assert received(lines) == Counter(balances)
        assert len(lines) <= max(len(amounts) - 1, 0)
        if amounts and size < 10:
            assert len(lines) == len(amounts) - most_groups(tuple(amounts))
