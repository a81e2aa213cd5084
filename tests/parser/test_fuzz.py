"""A quick run of tools/fuzz.py on the project's own logs."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from support import poker888, winamax
from support.cli import SAMPLES, log_of, night, write
from support.dialects import APP, LEVEL_TWO, RUN_TWICE, TIE
from support.draw import BADUGI, ShortDeck, drawn, limped
from support.structured import PHH, changed, found, ohh, verdicts
from support.stud import HIGH_LOW, RAZZ, brought_in

from parser.errors import UnreadableError
from parser.live import card, read_live
from parser.sites import read, split
from parser.text import decode
from tools import fuzz

JSON = """{"gameId": "g", "hands": [
{"id": "hand00000001", "handVersion": 2, "number": "1", "gameType": "th", "cents": false, "smallBlind": 50,
 "bigBlind": 100, "dealerSeat": 1, "startedAt": 1740859200000,
 "players": [{"id": "player0001", "seat": 1, "name": "Ana", "stack": 5000, "hand": ["As", "Kd"]},
             {"id": "player0002", "seat": 2, "name": "Ben", "stack": 5000}],
 "events": [{"at": 0, "payload": {"type": 3, "seat": 1, "value": 50}},
            {"at": 0, "payload": {"type": 2, "seat": 2, "value": 100}},
            {"at": 0, "payload": {"type": 8, "seat": 1, "value": 300}},
            {"at": 0, "payload": {"type": 11, "seat": 2}},
            {"at": 0, "payload": {"type": 16, "seat": 1, "value": 200}},
            {"at": 0, "payload": {"type": 10, "seat": 1, "value": 200}}]}
]}"""
LOGS = {
    "pokerstars": log_of(night(1)),
    "pokernow": log_of(night(1), "pokernow"),
    "pokerstars-style": APP.replace("#88", "#880088"),
    "888poker": poker888.CASH + poker888.WALK + poker888.ALL_IN,
    "ggpoker": "\n\n".join([TIE, RUN_TWICE, LEVEL_TWO]),
    "winamax": "\n\n".join([winamax.CASH, winamax.HIGH_LOW, winamax.FIRST, winamax.LAST]),
    "pokernow-json": JSON,
    "ohh": ohh(game_number="700007"),
    "phh": f"[1]\n{PHH}\n[2]\n{PHH.replace('Ana', 'Di')}",
}
CLAIMS = {
    "summary": "PokerStars Tournament #41, No Limit Hold'em\nBuy-In: $4.50/$0.50 USD\n2 players\n"
    "Total Prize Pool: $9.00 USD\nTournament started 2025/07/14 14:15:00 ET\n"
    "  1: Ana (Peru), $9.00 (100%)\n  2: Ben [2] (Chad),\n",
    "ledger": "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n"
    '"Ana",aB3dE6gH9j,2025-03-14T20:04:00.000Z,,200,,250,50\n"Ben",kL2mN5pQ8r,,2025-03-14T21:27:00.000Z,75,25,0,-50\n',
    "results": 'player,place,prize,points\nAna,1,"$1,050.50",7.5\nBen,2nd,,5\nTotal,,1050.50,\n',
}
# These share a reader with the logs above, among which they would seldom be drawn.
RARER = {
    "stud": "\n\n".join(
        brought_in(game, settings={"number": number}).checked_from(*["Ben"] * 4).show_all().win("Ana").text
        for number, game in enumerate(("7 Card Stud", HIGH_LOW, RAZZ), 1)
    ),
    "draw": drawn().shown_down().text,
    "badugi": limped(BADUGI).pat_rounds(3).show_all().win("Cy").text,
    "short deck": ShortDeck().fold("Ana", "Ben").win("Cy").text,
    "ggpoker summary": "Tournament #41, Cup, Hold'em No Limit\nBuy-in: $9+$1\n9 Players\nTotal Prize Pool: $81\n"
    "Tournament started 2024/03/02 19:00:00\n1st : Hero, $45\nYou received a total of $45.\n",
    "winamax summary": winamax.SUMMARY,
}


@pytest.fixture(scope="module")
def pools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    for name, text in (LOGS | CLAIMS).items():
        (folder / name).write_text(text, "utf-8")
    return fuzz.samples([*sorted(folder.iterdir()), *sorted(SAMPLES.glob("clean/*")), *sorted(SAMPLES.glob("live/*"))])


def faults(reader, pools, count):
    return [repr(outcome) for _, outcome in fuzz.fuzz(reader, pools[reader], count) if not isinstance(outcome, str)]


@pytest.mark.parametrize("reader", [*LOGS, *CLAIMS, "live"])
def test_a_damaged_file_is_read_or_refused_and_loses_nothing_in_silence(reader, pools):
    outcomes = Counter(outcome for _, outcome in fuzz.fuzz(reader, pools[reader], 200))
    assert set(outcomes) <= {"read", "flagged", "merged", "refused"}
    assert outcomes["refused"] < 190


@pytest.mark.parametrize("kind", RARER)
def test_so_is_one_of_a_rarer_kind(kind, tmp_path):
    pools = fuzz.samples([Path(write(tmp_path / "log.txt", RARER[kind]))])
    (reader,) = pools
    assert faults(reader, pools, 100) == []


@pytest.mark.parametrize("reader", ["pokerstars", "pokernow", "ggpoker", "winamax"])
def test_events_that_skip_validation_would_pass_it(reader, pools):
    for seed in range(100):
        with suppress(UnreadableError):
            for raw in split(decode(fuzz.mutated(pools[reader], str(seed)).data)):
                assert all(replace(event) == event for event in read(raw).events)


def test_the_fuzzer_notices_a_lost_hand(pools, monkeypatch):
    monkeypatch.setattr(fuzz, "split", lambda text: split(text)[:1])
    assert any("dropped in silence" in fault for fault in faults("pokerstars", pools, 5))


@pytest.mark.skipif(not hasattr(fuzz.signal, "setitimer"), reason="needs a timer")
def test_the_fuzzer_notices_a_hang(pools, monkeypatch):
    def hang_once_damaged(data):
        while data != b"".join(pools["live"][0].parts):
            pass
        return decode(data)

    monkeypatch.setattr(fuzz, "decode", hang_once_damaged)
    monkeypatch.setattr(fuzz, "_MOST_SECONDS", 0.05)
    assert "too slow" in faults("live", pools, 1)[0]


@pytest.mark.parametrize(("first", "second"), list(permutations(LOGS, 2)))
def test_a_second_format_in_one_file_does_not_pass_in_silence(first, second):
    try:
        assert found(f"{LOGS[first]}\n\n{LOGS[second]}")
    except UnreadableError as refusal:
        assert "its own file" in refusal.reason


@pytest.mark.parametrize(
    ("log", "start"),
    [(ohh(), '"action"'), (JSON, '"payload"'), (PHH, '"p3 cbr')],
    ids=["ohh", "pokernow-json", "phh"],
)
def test_a_first_hand_that_lost_its_start_is_counted(log, start):
    rest = log[log.index(start) :].partition("players =")[0]
    assert sorted(verdicts(rest + ("[2]\n" if log is PHH else "\n") + log)) == ["clean", "unverified"]


def test_a_letter_that_only_folds_to_a_card_is_that_card():
    assert card(read_live("Ana has \u212a\u017f")[0].all("CARD")[0]) == "Ks"


def test_a_key_given_twice_hides_no_hand():
    both = ohh().rstrip()[:-1] + "," + ohh(game_number="8")[1:]
    assert found(both) == [("log.damaged-hand", "{")]


def test_a_name_in_the_wrong_place_is_not_understood():
    log = changed(LOGS["pokernow"], "No Limit", '""Ana @ aaaaaaaaaa"" No Limit')
    assert "log.unknown-line" in dict(found(log))
