from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from parser.errors import UnreadableError
from parser.results.reading import read_claims
from parser.text import decode

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
HEAD = """PokerStars Tournament #4100000001, No Limit Hold'em
Buy-In: €400.00/€100.00/€25.00 EUR
3 players
Total Prize Pool: €1600.00 EUR
Tournament started 2025/07/14 20:15:00 CET [2025/07/14 14:15:00 ET]
"""
SUMMARY = f"""{HEAD}  1: Zo=C3=AB [2] (Norway), €1,120.00 (70%)
  2: ben :) (Aston (UK)), €480.00 (30%)
  3: cy (jr) (Peru),
  4: Zo=C3=AB (Norway),"""
LEDGER = """player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net
"ana",aB3dE6gH9j,2025-03-14T20:04:00.000Z,,20000,,25000,5000
"ben",-kL2mN5pQ8,,2025-03-14T21:27:00.000Z,7500,2500,0,-5000
"""


def values(text, *fields):
    (claim,) = read_claims(text)
    return [tuple(getattr(row, field) for field in fields) for row in claim.rows]


def test_a_summary_gives_its_terms_and_each_entry():
    (claim,) = read_claims(SUMMARY)
    assert (claim.tournament, claim.players, claim.finished, claim.unit) == ("4100000001", 3, True, "EUR")
    assert (claim.buy_in, claim.prize_pool) == ((40000, 10000, 2500), 160000)
    assert claim.started_at == datetime(2025, 7, 14, 18, 15, tzinfo=UTC)
    assert values(SUMMARY, "line", "player", "entry", "place", "prize", "percent") == [
        (6, "Zoë", 2, 1, 112000, 70),
        (7, "ben :)", 1, 2, 48000, 30),
        (8, "cy (jr)", 1, 3, 0, None),
        (9, "Zoë", 1, 4, 0, None),
    ]


def test_playing_on_and_tickets_claim_no_prize():
    text = HEAD + "1: a (X), still playing\n2: b (X),  (qualified for the target tournament)\n3: c (X), \n"
    assert values(text, "place", "prize") == [(None, None), (2, None), (3, 0)]
    assert not read_claims(text)[0].finished


def test_an_email_gives_its_addressee():
    text = HEAD + "Dear ana,\nYou finished the tournament in 2nd place. A EUR 4.80 award has been credited to you."
    assert values(text, "player", "place", "prize") == [("ana", 2, 480)]


@pytest.mark.parametrize(("joint", "line"), [("\n\n", 11), ("", 9), ("\n\ufffd", 10)])
def test_several_summaries_in_one_file(joint, line):
    assert [(claim.line, len(claim.rows)) for claim in read_claims(SUMMARY + joint + SUMMARY)] == [(1, 4), (line, 4)]


@pytest.mark.parametrize(
    "text",
    [
        LEDGER,
        LEDGER + "Total,,,,27500,2500,25000,0\n",
        LEDGER.replace("20000", "2.0000E+04").replace(",-k", ",=-k"),
        "Ledger\n" + LEDGER.replace(",", ";").replace("20000", "20.000").replace("2025-03-14T", "14.03.2025 "),
        LEDGER.replace("2025-03-14T20:04:00.000Z", "3/14/25 8:04 PM"),
    ],
)
def test_a_ledger_gives_each_stay(text):
    assert values(text.replace(".000Z", ""), "player", "player_id", "buy_in", "buy_out", "net", "started_at") == [
        ("ana", "aB3dE6gH9j", 2000000, 2500000, 500000, datetime(2025, 3, 14, 20, 4, tzinfo=UTC)),
        ("ben", "-kL2mN5pQ8", 750000, 250000, -500000, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "player,place,prize\nAna,1,1250\nBen,2,30.50\nCy,3,\n",
        "March results;;\n\nNAME;Pos.;Winnings (€)\nAna;1st;1.250 €\n;;\nBen;2ND;30,50 €\nCy;=3;-\nTotal;;1.280,50\n",
        "Rank\tNickname\tPayout\n1.\t'Ana\tEUR 1 250\n'2\tBen\t'30.5\nT3\tCy\t\n\t\t1280.5\n",
        'Player Name,Finish,Won\nAna,first,"$1,250"\nBen,2.0,$30.50\nCy,3rd,0\nTotal,6,1280.50\n',
        "player,place,prize\nAna,1,1.250E+03\nBen,2,3.050E+01\nCy,3,0E+00\n",
    ],
)
def test_results_however_they_are_saved(text):
    assert values(text, "player", "place", "prize") == [("Ana", 1, 125000), ("Ben", 2, 3050), ("Cy", 3, 0)]


def test_an_accent_saved_apart_from_its_letter_gives_the_same_name():
    assert values(decode("player,place\nZoe\u0308,1\n".encode()), "player") == [("Zo\xeb",)]


def test_results_say_only_what_is_filled_in():
    text = "player,place,prize,points,net,entries,knockouts\nAna,,,7.5,($20),2,0\nTotal,2,,,+20,,\n"
    assert values(text, "place", "prize", "points", "net", "entries", "knockouts") == [
        (None, None, Decimal("7.5"), -2000, 2, 0),
        (2, None, None, 2000, None, None),
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("player;prize\nAna;1.234\n", 2, '"1.234" could be thousands or decimals: write 1234'),
        ("player,prize\nAna,lots\n", 2, '"lots" is not a number'),
        ("player,prize\nAna,1.2E+04\n", 2, "rounded"),
        ("player,prize\nAna,1E+04\n", 2, "rounded"),
        ("player,prize\nAna,33.3333\n", 2, "more than two decimals"),
        ("player,prize\nAna,-5\n", 2, "below zero"),
        ("player,prize\nAna,1,250\n", 2, "more cells"),
        ("player,place\nAna,0\n", 2, "not a place"),
        ("player,place\nAna,1\nana,2\n", 3, "on line 2 too"),
        ("player,place\nAna,1\nBen,2\n,3\n", 4, "names no player"),
        ("player,place,rank\nAna,1,2\n", 1, "could both be"),
        (LEDGER.replace("2025-03-14T20:04:00.000Z", "03/04/2025 20:04"), 2, "day or the month"),
        (LEDGER.replace("player_nickname", "who"), 1, "has no player_nickname column"),
        (LEDGER[:-10], 3, "has no net"),
        (SUMMARY.replace("€480.00", "€4x0"), 7, "€4x0"),
        (SUMMARY.split("  3:")[0], 7, "2 of its 3"),
        (HEAD, 5, "no players"),
    ],
)
def test_damage_and_doubt_are_refused_by_line(text, line, words):
    with pytest.raises(UnreadableError, match=words) as refusal:
        read_claims(text)
    assert refusal.value.line == line


@pytest.mark.parametrize("text", ["name\nmilk\n", "name,price\nmilk,2\n", "name,position\nAna,cook\n", "Hello"])
def test_other_files_claim_nothing(text):
    assert read_claims(text) == []


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are not beside this checkout")
def test_real_summaries_and_ledgers_add_up():
    for path in (CORPUS / "pokerstars-summaries").iterdir():
        (claim,) = read_claims(decode(path.read_bytes()))
        assert len(claim.rows) >= claim.players
        if all(row.prize is not None for row in claim.rows):
            assert sum(row.prize for row in claim.rows) == claim.prize_pool
    for path in (CORPUS / "pokernow-ledgers").iterdir():
        text = decode(path.read_bytes())
        (claim,) = read_claims(text)
        assert len(claim.rows) == len(text.splitlines()) - 1
        assert all(row.net == row.buy_out - row.buy_in for row in claim.rows)


GG_SUMMARY = """Tournament #41, Friday Bounty $10, Hold'em No Limit
Buy-in: $5+$1+$4
18 Players
Total Prize Pool: $162
Tournament started 2026/03/06 20:00:00
2nd : Hero, $1,040.5
You finished the tournament in 2nd place.
You made 1 re-entries and received a total of $1,040.5.
"""


def test_a_ggpoker_summary_gives_its_terms_and_its_owners_result():
    first, second = read_claims(GG_SUMMARY + GG_SUMMARY.replace("#41", "#42"))
    assert (first.site, first.tournament, second.tournament, second.line) == ("ggpoker", "41", "42", 9)
    assert (first.buy_in, first.players, first.prize_pool, first.unit) == ((500, 400, 100), 18, 16200, "USD")
    assert first.started_at == datetime(2026, 3, 6, 20, tzinfo=UTC)
    assert values(GG_SUMMARY, "player", "place", "prize", "entry") == [("Hero", 2, 104050, 2)]


@pytest.mark.parametrize(
    ("written", "prize"),
    [
        ("$55 Ticket", None),
        ("1 Entry", None),
        ("Ticket to the Sunday Final ($11.00)", None),
        ("'Main Event' seat", None),
        ("$5.00 + $11 ticket", 500),
        ("$5.00 (10%) and a ticket to the final", 500),
        ("$5.00 (qualified for the target tournament)", 500),
    ],
)
def test_a_ticket_is_no_money(written, prize):
    assert values(GG_SUMMARY.replace("$1,040.5", written), "place", "prize") == [(2, prize)]
    assert values(SUMMARY.replace("€1,120.00 (70%)", written), "place", "prize")[0] == (1, prize)
