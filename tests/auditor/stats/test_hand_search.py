from datetime import UTC, date, datetime, time

import pytest
from support.cli import floorcall, write
from support.hands import deal, pokerstars_log

from auditor import audit
from auditor.errors import FloorcallError
from auditor.league.opening import open_league
from auditor.stats.hand_search import Search, read_cards, search_hands
from auditor.views.rulings import disputes_and_rulings

ANA, BEN, CY = (f"pokerstars:{name}" for name in ("Ana", "Ben", "Cy"))


def table(number, month, hour, ana=1000):
    """The log's times are New York's."""
    when = datetime(2025, month, 7, hour, 10, tzinfo=UTC)
    return deal(Ana=ana, Ben=1000, Cy=1000, number=number, tournament=number, time=when)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    hands = [
        table(1, 1, 22).fold("Cy").all_in("Ana", "Ben").showdown().win("Ana"),
        table(2, 7, 22, ana=300).all_in("Cy", "Ana", "Ben").showdown().pay(Ana=900, Ben=1400),
        table(3, 7, 20).dealt("Ana", "5s 4s").fold("Cy", "Ana").win("Ben"),
        table(4, 8, 20).fold("Cy").call("Ana").check("Ben").showdown(Ana="Ac Kc", Ben="As Ks").pay(Ana=100, Ben=100),
        table(5, 9, 20).fold("Cy").call("Ana").check("Ben").showdown(Ana="Ah As").win("Ana"),
    ]
    log = pokerstars_log(hands).replace("showed [Ah As]", "showed [6s 6c]")  # only in the summary
    audit(write(folder / "log.txt", log), db=folder / "db")
    return folder / "db"


def found(database, private=False, **wanted):
    with open_league(database, "America/New_York") as league:
        return sorted(int(hand.number) for hand in search_hands(league, Search(**wanted), private=private).hands)


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ({"players": (ANA, BEN), "marks": ("all-in",), "around": time(22)}, [1, 2]),
        ({"players": (CY,), "marks": ("all-in",)}, [2]),
        ({"players": ("pokerstars:Nobody",)}, []),
        ({"around": time(20, 40)}, [3, 4, 5]),
        ({"around": time(20, 45)}, []),
        ({"night": date(2025, 7, 7)}, [2, 3]),
        ({"minimum_pot": 2000_00, "maximum_pot": 2000_00}, [1]),
        ({"marks": ("side pot",)}, [2]),
        ({"marks": ("split pot",)}, [4]),
        ({"marks": ("broke a rule",)}, [5]),
        ({"cards": "qq"}, [2]),
        ({"cards": "QQQ"}, []),
        ({"cards": "A♣ Js"}, [4]),
        ({"number": "#3"}, [3]),
        ({"number": "' OR true --"}, []),
    ],
)
def test_each_memory_narrows_the_search(database, wanted, numbers):
    assert found(database, **wanted) == numbers


@pytest.mark.parametrize(("cards", "number"), [("5s", 3), ("54", 3), ("6s 6c", 5)])
def test_only_the_organisers_search_matches_cards_that_were_never_shown(database, cards, number):
    assert (found(database, cards=cards), found(database, private=True, cards=cards)) == ([], [number])


def test_the_total_counts_beyond_the_limit(database):
    with open_league(database) as league:
        total, hands = search_hands(league, Search(), private=False, limit=2)
    assert (total, [hand.number for hand in hands]) == (5, ["5", "4"])


def test_cards_are_read_as_people_type_them():
    assert read_cards("10♠, th AKd") == ["Ts", "Th", "A", "Kd"]
    with pytest.raises(FloorcallError, match="not a list of cards"):
        read_cards("Ah'")


def test_a_dispute_is_open_until_it_is_decided(here):
    audit(write("log.txt", table(1, 1, 22).fold("Cy", "Ana").win("Ben").text))
    for command, still_open in (("dispute", [1]), ("dismiss", []), ("dispute", [3])):
        assert floorcall(command, "1", "--note", "Why").status == 0
        with open_league() as league:
            assert [each.number for each in disputes_and_rulings(league) if each.is_open] == still_open
