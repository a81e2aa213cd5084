from datetime import UTC, datetime
from pathlib import Path

import pytest
from support.cli import floorcall, write
from support.dialects import APP, LEVEL_TWO, RUN_TWICE, TIE
from support.hands import codes, edited, judged, verdict, violations

from auditor import audit
from parser.hand_names import read_hand_name
from parser.money import LOGGED, read_amount
from parser.sites import read, split

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
STARS = edited(APP, "OakPoker Hand #88:", "PokerStars Hand #88: ", "UTC", "CET [2024/03/03 12:00:00 ET]")


def nets(log):
    return judged(log).settlement.nets


def test_a_header_gives_the_game():
    cash, rush, tournament = map(read, split("\n\n".join([TIE, RUN_TWICE, LEVEL_TWO])))
    assert (cash.raw.site, cash.raw.number, cash.unit, cash.big_blind) == ("ggpoker", "HD501", "USD", 50)
    assert cash.raw.time == datetime(2024, 3, 1, 20, tzinfo=UTC)
    assert (rush.variant, rush.limit, rush.fast_fold) == ("omaha", "pot-limit", True)
    assert rush.raw.table == "Rush & Cash PLO ($1/$2)"
    assert (tournament.variant, tournament.level, tournament.raw.tournament) == ("holdem", "2", "41")


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (TIE, {"Hero": -75, "aa11": -75}),
        (RUN_TWICE, {"cc33": 0, "Hero": 800, "bb22": 800}),
        (LEVEL_TWO, {"Hero": 10000, "aa11": -10000}),
        (APP, {"Ana": 200, "Ben": -200}),
    ],
    ids=["fees", "cash drop", "tournament", "app"],
)
def test_a_legal_hand_has_no_finding(log, expected):
    assert (codes(log), nets(log)) == ([], expected)


@pytest.mark.parametrize(
    ("log", "changes", "code"),
    [
        (RUN_TWICE, ("total $20", "total $10"), "betting.over-pot"),
        (RUN_TWICE, ("bb22 collected", "Hero collected"), "pot.wrong-winner"),
        (RUN_TWICE, ("SECOND Board [As 2h]", "SECOND Board [As 5h]"), "cards.board-changed"),
        (TIE, ("Jackpot $0.5", "Jackpot $0.4"), "pot.wrong-total"),
        (TIE, ("$9.25 ", "$9.32 ", "$9.25 ", "$9.18 "), "pot.wrong-split"),
        (TIE, ("Rake $1 ", "Rake $1.5 ", "Jackpot $0.5", "Jackpot $0"), "pot.wrong-rake"),
        (TIE, ("*** TURN", "Hero: Receives Cashout ($19)\n*** TURN"), "pot.wrong-cash-out"),
        (TIE, ("*** HOLE", "Hero: straddle $0.75\n*** HOLE"), "blinds.wrong-amount"),
        (LEVEL_TWO, ("small blind 50", "small blind 40"), "blinds.wrong-amount"),
        (
            LEVEL_TWO,
            ("Hero: posts", "Cash Drop to Pot : total 50\nHero: posts", "ed 200", "ed 250"),
            "pot.wrong-side-money",
        ),
        (APP, ("collected $4", "collected $5"), "pot.wrong-total"),
        (APP, ("Ana collected", "Ben collected"), "pot.wrong-winner"),
        (STARS, ("raises $4", "raises $6"), "betting.misstated"),
    ],
)
def test_a_planted_fault_is_caught(log, changes, code):
    assert violations(edited(log, *changes))[:1] == [code]


def test_side_payments_move_stacks_but_not_the_pot():
    log = edited(
        TIE,
        *("*** TURN", "Hero: Chooses to EV Cashout\nHero: Pays Cashout Risk ($2)\n*** TURN"),
        *("with a pair of Aces", "with a pair of Aces, Cashout Risk ($2)"),
        *("(big blind)", "(big blind) bought time bank card ($0.05),"),
        *("(button)", "(button) received ($0.05) from time bank card,"),
    )
    assert (codes(log), nets(log)) == (["pot.cash-out"], {"Hero": -270, "aa11": -80})
    assert violations(log, cash_out="forbid") == ["pot.cash-out"]


def test_a_player_may_straddle_twice_where_any_straddle_goes():
    log = edited(TIE, "*** HOLE", "aa11: straddle $1\naa11: straddle $2\n*** HOLE", "$9.5 to", "$8 to", "$9.5", "$8")
    assert codes(log) == []
    assert violations(log, any_straddle=False)


@pytest.mark.parametrize(
    ("states_rake", "stack", "code"),
    [(False, "9.6", "stacks.unexplained"), (False, "9", "stacks.mismatch"), (True, "9.6", "stacks.mismatch")],
)
def test_a_stack_may_fall_only_by_a_rake_that_the_log_hides(tmp_path, states_rake, stack, code):
    rest = " | Rake $1 | Jackpot $0.5 | Bingo $0 | Fortune $0 | Tax $0"
    first = edited(TIE, rest, " | Rake $0" * states_rake).replace("$9.25", "$10")
    second = f"""Poker Hand #HD502: Hold'em No Limit ($0.25/$0.5) - 2024/03/01 20:01:00
Table 'Teal4' 6-max Seat #2 is the button
Seat 1: Hero (${stack} in chips)
Seat 2: aa11 ($1,050.5 in chips)
aa11: posts small blind $0.25
Hero: posts big blind $0.5
"""
    (tmp_path / "log.txt").write_text(f"{second}\n\n{first}")
    report = audit(tmp_path / "log.txt", db=tmp_path / "db.duckdb")
    assert [finding.code for finding in report.findings if finding.code.startswith("stacks.")] == [code]


@pytest.mark.parametrize(
    ("changes", "won"),
    [
        (("raises $4", "raises $6", "Uncalled bet ($4) returned to Ana\n", ""), 200),
        (("Uncalled bet ($4) returned to Ana\n", "", "collected $4", "collected $8", "pot $4", "pot $8"), 200),
        (("Rake $0", "Rake $0.20"), 200),
        (("collected $4", "collected $3.80", "pot $4 | Rake $0", "pot $3.80 | Rake $0.20"), 180),
    ],
    ids=["no return", "return in the award", "award before rake", "total after rake"],
)
def test_a_converters_wording_is_not_held_against_the_hand(tmp_path, changes, won):
    log = edited(APP, *changes)
    (tmp_path / "log.txt").write_text(log)
    assert audit(tmp_path / "log.txt", db=tmp_path / "db.duckdb").clean == 1
    assert (verdict(log), nets(log)["Ana"]) == ("clean", won)


@pytest.mark.parametrize(
    ("time", "site"),
    [
        ("2024/03/03 12:00:00 ET", "pokerstars"),
        ("2008/03/03 - 12:00:00 (ET)", "pokerstars"),
        ("2012/03/03 - 12:00:00 (ET)", "pokerstars-style"),
        ("2024/03/03 12:00:00", "pokerstars-style"),
        ("2024-03-03 12:00:00 ET", "pokerstars-style"),
    ],
)
def test_a_time_that_pokerstars_never_writes_marks_a_converter(time, site):
    (raw,) = split(edited(APP, "OakPoker", "PokerStars", "2024/03/03 18:00:00 UTC", time))
    assert (raw.site, raw.key) == (site, "ps-88")


@pytest.mark.parametrize("before", [" - 2024", " CET", " [2024", " 12:00", " ET]"])
def test_a_header_wrapped_by_an_email_is_joined(before):
    hand = judged(edited(STARS, before, f"\n{before[1:]}"))
    assert (hand.findings, hand.replay.hand.raw.time) == ([], datetime(2024, 3, 3, 17, tzinfo=UTC))
    assert hand.replay.hand.seats[0].line == 4


@pytest.mark.parametrize("separator", [".", " ", "\xa0", "\u202f"])
def test_thousands_may_be_set_off_by_a_full_stop_or_a_space(separator):
    log = LEVEL_TWO.replace("1,", f"1{separator}").replace("12,", f"12{separator}").replace(f"#41{separator}", "#41,")
    assert codes(log) == []
    assert [seat.stack for seat in judged(log).replay.hand.seats] == [150000, 1250000]
    assert read_amount(f"$1{separator}234{separator}567,8", LOGGED) == 123456780


@pytest.mark.parametrize("text", ["0.125", "1.234.56", "1.2345", "1.234 567"])
def test_a_doubtful_amount_is_not_guessed(text):
    with pytest.raises(ValueError, match=r"not a number|more than two decimals"):
        read_amount(text, LOGGED)


@pytest.mark.parametrize(
    ("words", "category", "ranks"),
    [
        ("Pair of Kings and Pair of Treys", "two pair", "K3"),
        ("Three Fours", "three of a kind", "4"),
        ("Four Tens", "four of a kind", "T"),
        ("Sevens Full over Sixes", "full house", "76"),
        ("Fives-High Straight", "straight", "5"),
        ("a straight, Ace to Ten", "straight", "A"),
        ("a straight, Ace to Five", "straight", "5"),
        ("Ace-High", "high card", "A"),
    ],
)
def test_ggpokers_names_for_hands(words, category, ranks):
    assert read_hand_name(words)[:2] == (category, ranks)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are absent")
def test_every_real_ggpoker_hand_is_verified_and_none_is_accused(tmp_path):
    report = audit(CORPUS / "ggpoker", db=tmp_path / "db.duckdb", jobs=1)
    assert report.clean == report.hands > 2_000
    assert report.unread == report.skipped == []


@pytest.mark.parametrize("log", [TIE, STARS], ids=["ggpoker", "pokerstars"])
def test_a_log_quoted_in_an_e_mail_is_the_same_hand(log):
    assert [hand.text for hand in split("> " + log.replace("\n", "\n> "))] == [hand.text for hand in split(log)]


CLUB = edited(
    LEVEL_TWO,
    *("#TM900", "#tour_900", "Hold'em No", "NLH No", "Table '3'", "Table ''"),
    *("Hero (button) won", "Hero(button)won", "aa11 (big blind)", "aa11(big blind)"),
)
SHORT_DECK = """\
Poker Hand #7700100000000000001: ShortDeck No Limit ($1) - 2024/03/02 19:00:00
Table 'Six' 5-max Seat #2 is the button
Seat 1: aa11 ($10 in chips)
Seat 2: Hero ($10 in chips)
aa11: posts the ante $1
Hero: posts the ante $1
Hero: posts button blind $1
*** HOLE CARDS ***
aa11: raises $8 to $9 and is all-in
Hero: calls $8 and is all-in
aa11: shows [As Ah]
Hero: shows [Ks Kh]
*** FIRST FLOP ***  [6c 7d Jh]
*** FIRST TURN *** [6c 7d Jh] [Qc]
*** FIRST RIVER *** [6c 7d Jh Qc] [6d]
*** SECOND FLOP ***  [Kd 8c 8d]
*** SECOND TURN *** [Kd 8c 8d] [Js]
*** SECOND RIVER *** [Kd 8c 8d Js] [7c]
*** FIRST SHOW DOWN ***
aa11 collected $10 from pot
*** SECOND SHOW DOWN ***
Hero collected $10 from pot
*** SUMMARY ***
Total pot $20 | Rake $0
Hand was run two times
FIRST
Board [6c 7d Jh Qc 6d]
SECOND
Board [Kd 8c 8d Js 7c]
Seat 1: aa11 showed [As Ah] and won ($10), and lost
Seat 2: Hero (button) showed [Ks Kh] and lost, and won ($10)
"""


def test_ggpokers_short_deck_has_one_blind():
    hand = judged(SHORT_DECK).replay.hand
    assert (hand.variant, hand.unit, hand.big_blind, codes(SHORT_DECK)) == ("short-deck", "USD", 100, [])


def test_clubgg_is_read_as_a_site_of_its_own():
    hand = judged(CLUB).replay.hand
    assert (hand.raw.site, hand.variant, hand.raw.tournament, codes(CLUB)) == ("clubgg", "holdem", "41", [])


def test_clubgg_is_held_to_the_rules_and_only_warned_of_ggpokers_habits():
    assert "blinds.wrong-amount" in violations(edited(CLUB, "small blind 50", "small blind 40"))
    raked = edited(TIE, "Rake $1 ", "Rake $1.5 ", "Jackpot $0.5", "Jackpot $0", "#HD", "#ring_")
    assert (codes(raked), violations(raked)) == (["pot.wrong-rake"], [])


def test_a_summary_goes_with_its_own_sites_tournament(here):
    gg = "Tournament #41, Cup, Hold'em\nBuy-in: $9+$1\n9 Players\nTournament started 2024/03/02 19:00:00\n"
    stars = "PokerStars Tournament #41, No Limit Hold'em\nTournament started 2024/03/02 15:00:00 ET\n  1: Ana (Peru),"
    files = write("log.txt", LEVEL_TWO), write("gg.txt", f"{gg}1st : Hero, $45"), write("stars.txt", stars)
    report = floorcall("report", *files).out
    assert "GGPoker Tournament 41: 9 players" in report
    assert "PokerStars Tournament 41: 1 player" in report
    assert report.index("1st Hero") < report.index("aa11")
