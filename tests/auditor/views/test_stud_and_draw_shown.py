"""What readers get of stud, draw and short deck once they are judged: replays, searches, figures and exports."""

import re

import pytest
from support.cli import floorcall, write
from support.hands import edited
from support.stud import HIGH_LOW, RAZZ, Stud, brought_in

from auditor import audit
from auditor.export.hands import HandExport
from auditor.league.opening import open_league
from auditor.stats.fair_play_deal import check_deal
from auditor.stats.filters import Filter
from auditor.stats.hand_search import Search, search_hands
from auditor.stats.players import table_of_players
from auditor.stats.records import best_hand
from auditor.views.hand import hand_story
from auditor.views.privacy import HIDDEN_MESSAGE
from auditor.views.replayer import replayer_hand

BADUGI = """\
PokerStars Hand #4:  HORSE (Badugi Limit, 10/20) - 2025/03/07 20:00:00 ET
Table 'Kitchen' 6-max (Play Money) Seat #1 is the button
Seat 1: Ana (500 in chips)
Seat 2: Ben (500 in chips)
Ana: posts small blind 5
Ben: posts big blind 10
*** DEALING HANDS ***
Dealt to Ana [Ac 2d Th 9h]
Ana: calls 5
Ben: checks
*** FIRST DRAW ***
Ben: stands pat
Ana: discards 2 cards [Th 9h]
Dealt to Ana [Ac 2d] [3h 5h]
Ben: checks
Ana: checks
*** SECOND DRAW ***
Ben: stands pat
Ana: stands pat on [Ac 2d 3h 5h]
Ben: checks
Ana: checks
*** THIRD DRAW ***
Ben: stands pat
Ana: stands pat on [Ac 2d 3h 5h]
Ben: checks
Ana: checks
*** SHOW DOWN ***
Ben: shows [8c 7d 6h 4s]
Ana: shows [Ac 2d 3h 5h]
Ben collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
Seat 1: Ana (button) (small blind) showed [Ac 2d 3h 5h] and lost
Seat 2: Ben (big blind) showed [8c 7d 6h 4s] and won (20)
"""
SHORT_DECK = """\
PokerStars Hand #5:  6+ Hold'em No Limit (Button Blind $2 - Ante $1 USD) - 2025/03/07 20:00:00 ET
Table 'Porch' 6-max Seat #2 is the button
Seat 1: Ana ($50 in chips)
Seat 2: Ben ($50 in chips)
Ana: posts the ante $1
Ben: posts the ante $1
Ben: posts button blind $2
*** HOLE CARDS ***
Ana: raises $47 to $49 and is all-in
Ben: calls $47 and is all-in
*** FLOP *** [Ks Kd 8s]
*** TURN *** [Ks Kd 8s] [7s]
*** RIVER *** [Ks Kd 8s 7s] [Qd]
*** SHOW DOWN ***
Ana: shows [Kh Kc]
Ben: shows [Qs Qc]
Ana collected $100 from pot
*** SUMMARY ***
Total pot $100 | Rake $0
Board [Ks Kd 8s 7s Qd]
Seat 1: Ana showed [Kh Kc] and won ($100)
Seat 2: Ben (button blind) showed [Qs Qc] and lost
"""
KEYS = {"stud": "ps-1", "razz": "ps-2", "stud-hilo": "ps-3", "badugi": "ps-4", "short-deck": "ps-5"}
NEVER_SEEN = re.compile(r"\b(Ah|Ad|Th|9h)\b")  # Ana's down-cards in stud, and those that she threw in badugi


def logs():
    def numbered(number):
        return {"settings": {"number": number, "tournament": number}}

    stud = Stud(**numbered(1)).bring_in("Ana").raise_to("Ben", 40).call("Cy", "Ana").street()
    stud.bet("Ben", 40).call("Cy").fold("Ana").checked_from("Ben", "Ben", "Ben").show_all().win("Ben")
    razz = brought_in(RAZZ, **numbered(2)).street().bet("Ana", 40).fold("Ben", "Cy").win("Ana")
    cards = {"Ana": "Ah Ad 2c", "Ben": "Qd Qc Kd 7c 4s Td 6h", "Cy": "3c 4c 8d 6s 2h Jc As"}
    split = Stud(HIGH_LOW, **numbered(3), **cards).bring_in("Ana").raise_to("Ben", 40).call("Cy").fold("Ana")
    split.checked_from(*["Ben"] * 4).show_all().pay(Ben=54, Cy=53)
    return [stud.text, razz.text, split.text, BADUGI, SHORT_DECK]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    report = audit([write(folder / f"{at}.txt", log) for at, log in enumerate(logs())], db=folder / "league.duckdb")
    assert [finding.message for finding in report.findings if finding.severity == "violation"] == []
    return folder / "league.duckdb"


@pytest.fixture
def league(database):
    with open_league(database) as opened:
        yield opened


def replayed(league, game, *, private=False):
    return replayer_hand(league, league.find_hand(KEYS[game], None), private=private)


def looks(hand, seat, key):
    changes = (step.get("seats", {}).get(seat, {}) for step in hand.steps)
    return [change[key] for change in changes if key in change]


def test_stud_is_drawn_street_by_street_with_its_up_cards(league):
    hand = replayed(league, "stud")
    streets = [f"{which} street" for which in ("Third", "Fourth", "Fifth", "Sixth", "Seventh")]
    assert [name for name, _ in hand.streets] == ["Start", *streets, "Result"]
    said = ["Third street is dealt", "Ana posts the bring-in of 12", "Ben completes to 40"]
    assert [step["say"] for step in hand.steps[2:5]] == said
    assert looks(hand, 0, "cards")[-1] == "?? ?? 2c 5d"
    assert looks(hand, 1, "cards")[-2:] == ["?? ?? Kd 7c 4s Td ??", "Qd Qc Kd 7c 4s Td 6h"]
    assert not any(seat.button for seat in hand.seats)
    assert {"Dealt to Ben [Kd] [7c]", "Ana: ?? ?? 2c 5d (not shown here)"} <= {text for _, text in hand.lines}
    assert looks(replayed(league, "stud", private=True), 0, "cards")[-1] == "Ah Ad 2c 5d"
    story = hand_story(league.database, league.find_hand("ps-1", None))
    assert list(dict.fromkeys(step.street.capitalize() for step in story.steps)) == streets


def test_a_draw_tells_everyone_its_count_and_only_the_organiser_its_cards(league):
    hand = replayed(league, "badugi")
    assert [name for name, _ in hand.streets][1:-1] == ["First draw", "Second draw", "Third draw"]
    assert looks(hand, 0, "drew") == ["drew 2", "", "pat", "", "pat"]
    assert looks(hand, 0, "cards") == ["?? ?? ?? ??", "Ac 2d 3h 5h"]
    assert "Ana draws 2 cards: ?? ?? (not shown here)" in [text for _, text in hand.lines]
    known = ["Ac 2d Th 9h", "Ac 2d ?? ??", "Ac 2d 3h 5h"]
    assert looks(replayed(league, "badugi", private=True), 0, "cards") == known


@pytest.mark.parametrize(
    ("game", "hands"),
    [
        ("badugi", [("8c 7d 6h 4s", "an 8-7-6-4 badugi"), ("3h 2d Ac", "a three-card 3-2-A")]),
        ("stud-hilo", [("6s 4c 3c 2h As", "6-4-3-2-A low"), ("", "no low")]),
    ],
)
def test_the_result_gives_the_cards_that_make_a_low(league, game, hands):
    assert [(each.five, each.words) for each in replayed(league, game).result.pots[0].prizes[-1].hands] == hands


def test_no_public_page_or_anonymous_export_has_a_down_card_or_a_thrown_one(database, tmp_path):
    for command in (
        ["site", tmp_path / "site"],
        ["replay", "ps-1", "--out", tmp_path / "hand.html"],
        ["export", "--format", "csv", "--anonymous", "--out", tmp_path / "tables"],
        ["export", "--format", "pokerstars", "--anonymous", "--out", tmp_path / "hands.txt"],
    ):
        assert floorcall(*command, "--db", database).status == 0
    texts = [file.read_text("utf-8") for file in tmp_path.rglob("*") if file.suffix in (".html", ".js", ".csv", ".txt")]
    assert sum("?? ?? 2c 5d" in text for text in texts) >= 2
    assert [found for text in texts for found in NEVER_SEEN.findall(text)] == []


def test_a_visitors_search_matches_only_hands_that_were_shown(league):
    def found(cards, private):
        return sorted(hand.key for hand in search_hands(league, Search(cards=cards), private=private).hands)

    assert found("Ah Ad", True) == ["ps-1", "ps-2", "ps-3"]
    assert found("Ah Ad", False) == found("Th 9h", False) == []
    assert found("Ac 5h", False) == ["ps-4"]


@pytest.mark.parametrize(
    ("log", "code", "is_public"),
    [
        (Stud().bring_in("Cy").fold("Ana", "Ben").win("Cy"), "blinds.wrong-bring-in", True),
        (Stud(Ana="Kd Ad 2c", Ben="Qd Qc Kd").bring_in("Ana").fold("Ben").win("Ana"), "cards.duplicate", False),
    ],
)
def test_a_finding_may_name_an_up_card_unless_it_is_also_a_down_card(here, log, code, is_public):
    audit(write("log.txt", log.text))
    with open_league() as league:
        (finding,) = (each for each in replayed(league, "stud").findings if each.code.startswith(code))
    assert (HIDDEN_MESSAGE not in finding.message) == is_public


def test_figures_that_do_not_apply_are_blank(league):
    rows = {row.player: row.as_columns() for row in table_of_players(league, Filter(game="stud"))}
    ben = {key: rows["Ben"][key] for key in ("hands", "vpip", "pfr", "aggression", "wtsd", "wsd")}
    assert ben == {"hands": 1} | dict.fromkeys(("vpip", "pfr", "aggression", "wtsd", "wsd"), 100)
    assert (rows["Ana"]["pfr"], rows["Ana"]["aggression"], rows["Ana"]["wtsd"]) == (0, 0, 0)
    assert {rows["Ben"][key] for key in ("steal", "cbet", "aggression_flop", "luck", "adjusted_net")} == {None}


def test_short_deck_and_lows_are_not_measured_against_a_full_decks_high_hands(league):
    best = best_hand(league.database, list(league.logged_games))
    assert str(best.high) == "a pair of queens"
    deal_check = check_deal(league)
    assert (deal_check.flops_seen, deal_check.all_ins_seen, deal_check.all_ins_hidden) == (0, 0, 0)
    assert not any("chances" in step for step in replayed(league, "short-deck").steps)


def test_pokerstars_text_gives_the_same_hands_again(database, tmp_path):
    story = """SELECT hand, variant, verdict, street, kind, paid FROM v_hands JOIN v_actions USING (hand)
               ORDER BY hand, step"""
    with open_league(database) as league:
        export = HandExport(league, "pokerstars", anonymous=True)
        text, before = "".join(export.texts(list(league.logged_games))), league.database.rows(story)
    audit(write(tmp_path / "out.txt", text), db=tmp_path / "again.duckdb")
    with open_league(tmp_path / "again.duckdb") as again:
        assert again.database.rows(story) == before
    assert export.written == len(KEYS)


@pytest.mark.parametrize("log", [logs()[0], BADUGI], ids=["stud", "badugi"])
def test_the_organisers_export_keeps_the_deal_and_the_draws(here, log):
    audit(write("log.txt", edited(log, "Total pot ", "Total pot: ")))  # a converter's, which is written afresh
    with open_league() as league:
        (text,) = HandExport(league, "pokerstars").texts(list(league.logged_games))
    cards = re.compile("^Dealt to .*|.*: discards .*", re.MULTILINE)
    assert cards.findall(text) == cards.findall(log)


def test_a_line_that_also_begins_the_draw_is_printed_once(here):
    single_draw = BADUGI.partition("*** FIRST DRAW ***")[0] + "Ben: stands pat\nAna: stands pat\n"
    floorcall("audit", write("draw.txt", edited(single_draw, "Badugi Limit", "Single Draw 2-7 Lowball Limit")))
    assert floorcall("replay", "4").out.count("Ben: stands pat") == 1
