"""Which hands are of one table, and in which order."""

import re
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from support.games import Night, codes, findings
from support.hands import edited

from auditor.gathering.games import gather
from auditor.store.rows import audit_games
from parser.sites import split


def rest_of(night):
    """The log so far, which the night then forgets."""
    log = night.now
    night.entries = []
    return log


def shape(*logs):
    games = gather({f"log {n}": split(log) for n, log in enumerate(logs)})
    return sorted([len(table) for table in game.tables] for game in games)


def test_a_header_row_hides_no_gap():
    night = Night().play(3)
    early = rest_of(night)
    late = night.lose(2).play(3).now
    assert shape(late + early) == shape(early + late) == [[6]]
    assert codes(late + early) == ["log.gap"]


def test_a_header_row_hides_no_chips_that_change_hands():
    night = Night().play(3)
    early = rest_of(night)
    late = night.change(Ana=500, Ben=-500).play(3).now
    assert codes(late + early) == ["stacks.mismatch"] * 2


@pytest.mark.parametrize(
    ("players", "minutes", "lost"),
    [(("Ana", "Ben", "Cy", "Di"), 10, 0), (("Ana", "Ben", "Cy", "Di"), 7 * 24 * 60, 5), (("Ed", "Flo", "Gus"), 0, 3)],
    ids=["the next game", "next week's, begun late", "another table"],
)
def test_other_games_in_one_file_stay_apart(players, minutes, lost):
    first = Night().play(3).now
    other = re.sub(r"\(id: \w", "(id: z", Night(players).wait(minutes).lose(lost).play(2).now)
    assert shape(other + first) == shape(first + other) == [[2], [3]]


def test_a_file_may_open_within_a_hand_of_another_table():
    tournament = Night().play(2).stars
    cash = Night(("Ed", "Flo", "Gus"), tournament=None).wait(5).lose(4).play(2).stars
    late = tournament[tournament.rindex("*** HOLE CARDS") :] + "\n\n" + cash
    assert shape(late) == [[3]]
    assert shape(tournament, late) == shape(late, tournament) == [[2], [2]]


def with_times(log, first):
    """A hand every minute from this moment, as a clock in New York shows it."""
    times = (first + timedelta(minutes=n) for n in range(100))

    def shown(_):
        time = next(times)
        return f"{time - timedelta(hours=4 if time.hour < 6 else 5):%Y/%m/%d %H:%M:%S} ET"

    return re.sub(r"\d{4}/\d\d/\d\d [\d:]+ ET", shown, log)


@pytest.mark.parametrize("start", ["04:57", "05:57", "06:57"], ids=["into it", "as it repeats", "out of it"])
def test_the_repeated_hour_is_told_by_hand_numbers(start):
    first = datetime.fromisoformat(f"2025-11-02 {start}").replace(tzinfo=UTC)
    log = with_times(Night().play(3).raise_blinds(50, 100).play(3).stars, first)
    hands = log.split("\n\nPokerStars")
    early, late = "\n\nPokerStars".join(hands[:3]), "PokerStars" + "\n\nPokerStars".join(hands[3:])
    for logs in ([log], [late, early]):
        (game,) = gather({str(n): split(text) for n, text in enumerate(logs)})
        assert [hand[0].raw.time for hand in game.hands()] == [first + timedelta(minutes=n) for n in range(6)]
        assert codes(logs) == []


def test_junk_in_a_copy_hides_no_difference():
    log = Night().bust("Ana", "Ben").stars
    for place in ("*** HOLE CARDS ***", "Ana: shows"):
        forged = log.replace("Kh Kd", "Kh Kc").replace(place, f"gg\n{place}")
        assert "log.copies-differ" in codes([log, forged])


def test_a_line_that_is_spoilt_in_one_copy_is_no_difference():
    log = Night().bust("Ana", "Ben").stars
    lines = log.split("\n")
    for index in range(1, len(lines) - 1):
        spoilt = "\n".join([*lines[:index], "g#g", *lines[index + 1 :]])
        assert codes([spoilt, log]) == [], lines[index]


def test_of_two_legal_copies_the_next_hand_chooses():
    night = Night().play(2)
    true = night.stars
    other = edited(night.hands[0].text, "Ana (5000", "Ana (4000")
    for logs in permutations([true, other]):
        assert [finding.code for finding in findings(logs)] == ["log.copies-differ"]


def test_a_tie_between_copies_does_not_go_by_their_order():
    copies = [Night().bust("Ana", "Ben").stars, Night().bust("Ben", "Ana").stars]
    seats = []
    for logs in permutations(copies):
        games = gather({f"log {n}": split(log) for n, log in enumerate(logs)})
        seats.append(audit_games((game, None) for game in games)["seats"].to_pylist())
    assert seats[0] == seats[1]


def test_each_players_own_cards_are_checked_whichever_copy_comes_first():
    log = Night().bust("Ana", "Ben").stars
    copies = [edited(log, "CARDS ***", f"CARDS ***\nDealt to {own}") for own in ("Cy [3c 3d]", "Di [Ah 2d]")]
    assert codes(copies) == codes(copies[::-1]) == codes(copies[1]) != []
