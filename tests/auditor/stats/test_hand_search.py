from datetime import UTC, date, datetime, time

import pytest
from support.cli import as_json, floorcall, write
from support.hands import deal, pokerstars_log

from auditor import audit
from auditor.errors import FloorcallError
from auditor.league.opening import open_league
from auditor.stats.hand_search import Search, search_hands
from auditor.stats.search_words import read_cards, read_times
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
        ({"players": (ANA, BEN), "marks": ("all-in",), "around": "10 pm"}, [1, 2]),
        ({"players": (CY,), "marks": ("all-in",)}, [2]),
        ({"players": ("pokerstars:Nobody",)}, []),
        ({"around": "8:40"}, [3, 4, 5]),
        ({"around": "20:45"}, []),
        ({"night": date(2025, 7, 7)}, [2, 3]),
        ({"minimum_pot": 2000_00, "maximum_pot": 2000_00}, [1]),
        ({"marks": ("side pot",)}, [2]),
        ({"marks": ("split pot",)}, [4]),
        ({"marks": ("broke a rule",)}, [5]),
        ({"cards": "qq"}, [2]),
        ({"cards": "QQQ"}, []),
        ({"cards": "AKs"}, [4]),
        ({"cards": "AKo"}, []),
        ({"cards": "A♣ Ks"}, []),  # two players had one each
        ({"cards": "A♣ Js"}, []),  # the jack was on the board
        ({"cards": "A♣", "board": "Js"}, [4]),
        ({"cards": "A♣", "board": "two jacks"}, []),
        ({"cards": "queens", "players": (CY,)}, [2]),
        ({"cards": "queens", "players": (ANA,)}, []),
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


@pytest.mark.parametrize("number", ["3", "5"])
def test_a_visitors_list_holds_no_card_that_was_not_surely_shown(database, number):
    with open_league(database) as league:
        (hand,) = search_hands(league, Search(players=(ANA,), number=number), private=False).hands
    assert [each.cards for each in hand.held if each.name == "Ana"] == [""]


def test_the_command_understands_the_same_and_gives_the_cards_that_matched(database):
    asked = ("--cards", "five four suited", "--around", "8pm", "--time-zone", "America/New_York", "--db", database)
    (hand,) = as_json("hands", *asked)["hands"]
    assert hand["cards"] == [{"player": "Ana", "cards": "5s 4s", "shown": False}]


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        ("QQ|queens|Pocket Queens|a pair of queens|two queens|q q|Q's|QQs", "two queens"),
        ("sixes|66|pair of 6s", "two sixes"),
        ("1010|TT|tens|10-10", "two tens"),
        ("AKs|ace king suited|A-K suited", "an ace and a king of one suit"),
        ("72o|seven deuce offsuit|7 2 off", "a seven and a two of different suits"),
        ("A Ks|AK♠|an ace and a king of spades", "an ace and the king of spades"),
        ("10♠, 9♥️|Ts9h|[Ts 9h]|ten of spades nine of hearts", "the ten of spades and the nine of hearts"),
        ("aces and kings|AAKK", "two aces and two kings"),
        ("three twos|222", "three twos"),
    ],
)
def test_cards_are_read_as_people_say_them(spellings, meaning):
    assert {str(read_cards(each)) for each in spellings.split("|")} == {meaning}


@pytest.mark.parametrize("text", ["Ah'", "flush", "Ah Ah", "AKQ suited", "queens suited", "AAAAA", "pocket", "%"])
def test_what_is_not_cards_is_refused(text):
    with pytest.raises(FloorcallError, match=text):
        read_cards(text)


@pytest.mark.parametrize(
    ("spellings", "times"),
    [
        ("10 pm|10PM|10 p.m.|22|22:00|22h|about 10pm", [time(22)]),
        ("10:30|10.30|1030", [time(22, 30), time(10, 30)]),
        ("09:30|9:30 am|930a", [time(9, 30)]),
        ("midnight|12 am|24:00|0:00", [time(0)]),
    ],
)
def test_times_are_read_as_people_say_them(spellings, times):
    assert all(read_times(each) == times for each in spellings.split("|"))


@pytest.mark.parametrize("text", ["25", "10:75", "13 am", "late"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(FloorcallError, match="not a time of day"):
        read_times(text)


def test_a_dispute_is_open_until_it_is_decided(here):
    audit(write("log.txt", table(1, 1, 22).fold("Cy", "Ana").win("Ben").text))
    for command, still_open in (("dispute", [1]), ("dismiss", []), ("dispute", [3])):
        assert floorcall(command, "1", "--note", "Why").status == 0
        with open_league() as league:
            assert [each.number for each in disputes_and_rulings(league) if each.is_open] == still_open
