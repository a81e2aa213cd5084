import hashlib
import json
import re
from pathlib import Path

import pytest
from support.cli import SAMPLES, as_json, floorcall, write
from support.dialects import RUN_TWICE, TIE
from support.hands import deal, findings

from auditor import audit
from auditor.html.pages import script_data
from auditor.league.opening import open_league
from auditor.report import read_findings
from auditor.views.replayer import public_hands, replayer_hand
from parser.money import format_money

pytestmark = pytest.mark.usefixtures("here")


def as_sent(hand):
    return json.loads(script_data(hand))


def replayed(log, private=False):
    audit(write("log.txt", log))
    with open_league() as league:
        return as_sent(
            replayer_hand(league, league.database.rows("SELECT * FROM hands ORDER BY hand")[0], private=private)
        )


def seats_at(data, step):
    seats = [dict(seat) for seat in data["seats"]]
    for change in data["steps"][: step + 1]:
        for index, seat in change.get("seats", {}).items():
            seats[int(index)] |= seat
    return {seat["name"]: seat for seat in seats}


def three():
    return deal(Ana=5000, Ben=5000, Cy=5000)


def test_a_games_replays_are_those_of_its_hands_and_end_with_the_audited_stacks():
    audit(SAMPLES / "faulty")
    with open_league() as league:
        rows = {row["hand"]: row for row in league.database.rows("SELECT * FROM hands")}
        replays = {hand.key: as_sent(hand) for game in league.logged_games for hand in public_hands(league, game)}
        assert replays.keys() == rows.keys()
        for seat in league.database.rows("SELECT * FROM seats"):
            data = replays[seat["hand"]]
            stack = seats_at(data, len(data["steps"]))[seat["player"]]["stack"]
            assert stack == format_money(seat["stack"] + seat["net"], rows[seat["hand"]]["unit"])
        faulty = [key for key, row in rows.items() if row["verdict"] == "violating"]
        assert faulty
        for key in faulty:
            assert replays[key] == as_sent(replayer_hand(league, rows[key], private=False))


def test_side_pots_name_who_can_win_them_and_are_added_up():
    hand = deal(Ana=300, Ben=1000, Cy=2000, Di=900).all_in("Cy").fold("Di").all_in("Ana", "Ben").showdown()
    data = replayed(hand.win("Ana").text)
    flop = data["steps"][dict(data["streets"])["Flop"]]
    assert flop["boards"] == ["2c 7d 9h"]
    assert [step["pots"] for step in data["steps"] if "pots" in step] == [
        [["Main pot", "900", [0, 1, 2]], ["Side pot", "1,400", [1, 2]]],
        [],
    ]
    assert [pot["sum"] for pot in data["result"]["pots"]] == [
        "3 × 300 (Ana, Ben, Cy) = 900",
        "2 × 700 (Ben, Cy) = 1,400",
    ]
    assert data["result"]["paid"] == [["Ana", "2,300", "900"], ["Ben", "0", "1,400"]]
    with open_league() as league:
        (finding,) = read_findings(league.database, "severity = 'violation'")
        assert finding.debts == (("Ana", "Ben", 1400_00),)


def test_money_that_the_site_adds_is_in_the_pot_from_its_line_on():
    data = replayed(RUN_TWICE)
    assert data["steps"][1]["say"] == "The site adds $20 to the pot"
    assert [step["pots"][0][1] for step in data["steps"] if "pots" in step] == ["$20", "$20", "$72", "$76", "$36", "$4"]
    assert data["result"]["pots"][0]["sum"].startswith("2 × $28 (Hero, bb22) + $20 (added by the site) = $76")
    steps = as_json("replay", data["key"])["steps"]
    assert [step["pot"] for step in steps if step["amount"]] == [20, 21, 23, 48, 72, 74, 76, 40, 4]


@pytest.mark.parametrize(
    ("old", "new", "said", "stack"),
    [
        ("*** TURN", "Hero: Pays Cashout Risk ($2)\n*** TURN", "Hero pays the site $2 for insurance", "7.25"),
        ("*** TURN", "Hero: Receives Cashout ($3)\n*** TURN", "Hero is paid $3 of insurance by the site", "12.25"),
        ("(button)", "(button) bought time bank card ($0.05),", "Hero pays $0.05 outside the pot", "9.20"),
    ],
)
def test_money_beside_the_pot_is_told_and_moves_the_stack(old, new, said, stack):
    data = replayed(TIE.replace(old, new))
    assert said in [step["say"] for step in data["steps"]]
    assert seats_at(data, len(data["steps"]))["Hero"]["stack"] == f"${stack}"
    assert str(as_json("replay", data["key"])["steps"][-1]["stacks"]["Hero"]) == stack


def test_a_hand_below_a_remark_is_replayed():
    data = replayed(
        "# Friday\n\nvariant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        "starting_stacks = [50, 50]\nactions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']\n"
    )
    with open_league() as league:
        assert [each.key for each in public_hands(league, data["game"])] == [data["key"]]
    assert "fold" in [step["kind"] for step in as_json("replay", data["key"])["steps"]]


def test_the_kicker_is_named_in_a_finding_and_marked_in_a_clean_hand():
    def paid_to(player):
        return (
            three().fold("Cy").call("Ana").check("Ben").showdown("As Kd 8c 4h 2s", Ana="Ah Qc", Ben="Ad Jc").win(player)
        )

    why = "Ben also has a pair of aces, but the kicker decides: Ana's queen beats Ben's jack."
    assert why in findings(paid_to("Ben"))[0].message
    data = replayed(paid_to("Ana").text)
    (prize,) = data["result"]["pots"][0]["prizes"]
    assert data["verdict"] == "clean" and why in prize["say"]
    assert [(h["five"], h["own"], h["kicker"], h.get("wins")) for h in prize["hands"]] == [
        ("Ah As Kd Qc 8c", [0, 3], 3, "200"),
        ("Ad As Kd Jc 8c", [0, 3], 3, None),
    ]


def test_a_wrong_winners_own_hand_is_named():
    hand = three().fold("Cy").call("Ana").check("Ben").showdown().win("Ben")
    assert "Ben has only a pair of kings." in findings(hand)[0].message


def test_a_low_is_made_of_two_cards_and_three():
    hand = deal(Ana=5000, Ben=5000, Cy=5000, game="Omaha Hi/Lo", limit="Pot Limit").fold("Cy").call("Ana").check("Ben")
    hand.showdown("2c 4d 7h Ks Qd", Ana="Ah 3h 5s 9c", Ben="Kh Kd Jc Tc").pay(Ana=100, Ben=100)
    high, low = replayed(hand.text)["result"]["pots"][0]["prizes"]
    assert (high["hands"][0]["name"], high["hands"][0]["words"]) == ("Ben", "three of a kind, kings")
    assert [(h["name"], h["five"], h["words"]) for h in low["hands"]] == [
        ("Ana", "7h 4d 3h 2c Ah", "7-4-3-2-A low"),
        ("Ben", "", "no low"),
    ]


def test_a_finding_stands_at_its_step_with_what_was_allowed():
    data = replayed(three().raise_to("Cy", 150).fold("Ana", "Ben").win("Cy").text)
    (finding,) = data["findings"]
    assert data["steps"][finding["step"]]["say"] == "Cy raises to 150"
    assert data["lines"][finding["at"]][1] == "Cy: raises 50 to 150"
    assert finding["choices"] == "Cy could fold, call 100 or raise to between 200 and 5,000."


def test_no_winner_is_named_when_a_card_was_dealt_twice():
    hand = three().fold("Cy").call("Ana").check("Ben").showdown(Ana="Ah Ad", Ben="Ah Kd").win("Ben")
    result = replayed(hand.text)["result"]
    assert (result["pots"][0]["prizes"], result["paid"]) == ([], [])
    assert "does not establish" in result["note"]


def mucked(summary):
    hand = three().fold("Cy").call("Ana").check("Ben").check_down("Kd 8c 4s 3h Jd")
    return hand.show("Ana", "7c 2d").muck("Ben").win("Ana").text.replace(") mucked", f") {summary}")


def folded():
    return three().dealt("Ana", "Qs Qh").fold("Cy", "Ana").win("Ben")


@pytest.mark.parametrize(
    "log",
    [
        folded().text,
        folded().csv,
        folded().text.replace("Dealt to", "Dealt t0"),
        mucked("mucked [Qs Qh]"),
        mucked("showed [Qs Qh] and lost with a pair of Queens"),
        mucked("showed [Qs Qh] and lost with two pair, Queens and Fours"),
    ],
    ids=["dealt", "pokernow", "unread", "mucked", "described", "misdescribed"],
)
def test_cards_that_were_never_shown_reach_only_the_organiser(log):
    secret = re.compile("Q[sh♠♥]|[Qq]ueens")
    assert secret.search(json.dumps(replayed(log, private=True), ensure_ascii=False))
    data = replayed(log)
    assert not secret.search(json.dumps(data, ensure_ascii=False))
    assert floorcall("replay", data["key"], "--out", "hand.html").status == 0
    text = re.sub(r"sha256-\S+", "", Path("hand.html").read_text("utf-8"))
    assert not secret.search(text) and not re.search(r"Q\\u266", text)
    assert hashlib.sha256(log.encode()).hexdigest() in text


def test_a_visitor_sees_a_hand_only_once_it_is_shown():
    log = three().dealt("Ana").fold("Cy").call("Ana").check("Ben").showdown().win("Ana").text
    data = replayed(log)
    shows = [step["say"] for step in data["steps"]].index("Ana shows")
    assert [seats_at(data, step)["Ana"].get("cards") for step in (shows - 1, shows)] == [None, "Ah Ad"]
    organisers = replayed(log, private=True)
    assert seats_at(organisers, shows - 1)["Ana"]["cards"] == "Ah Ad"
    assert [step["lines"] for step in organisers["steps"]] == [step["lines"] for step in data["steps"]]


@pytest.mark.parametrize(("out", "cause"), [("log.txt", "must end in .html"), ("no/a.html", "could not be written")])
def test_a_page_that_cannot_be_written_is_explained(out, cause):
    result = floorcall("replay", replayed(folded().text)["key"], "--out", out)
    assert result.status == 2 and cause in result.err


def awards_said(data):
    return [step["say"] for step in data["steps"] if " is paid " in step["say"]]


def chances(data):
    return [
        [(pot, [share for _, share in shares]) for pot, shares in step["chances"]]
        for step in data["steps"]
        if "chances" in step
    ]


def test_each_award_names_its_pot_and_takes_it_off_the_table():
    hand = deal(Ana=300, Ben=1000, Cy=1000).all_in("Cy", "Ana", "Ben").showdown()
    data = replayed(hand.pay(Ben=1400, Ana=900).text)
    assert awards_said(data) == [
        "Ben is paid 1,400 from the side pot with a pair of kings",
        "Ana is paid 900 from the main pot with a pair of aces",
    ]
    paying = [step for step in data["steps"] if step["say"] in awards_said(data)]
    assert [step["pots"] for step in paying] == [[["Main pot", "900", []]], []]
    assert sorted(paying[0]["winning"]) == ["7d", "9h", "Js", "Kd", "Kh"]


def test_each_award_names_its_board():
    hand = deal(Ana=1000, Ben=1000).all_in("Ben", "Ana")
    hand.flop("2c 7d 9h", run=1).turn("Js", run=1).river("3s", run=1)
    hand.flop("Kc 7c 9s", run=2).turn("Jh", run=2).river("3c", run=2)
    assert awards_said(replayed(hand.show("Ana").show("Ben").pay(Ana=1000, Ben=1000).text)) == [
        "Ana is paid 1,000 from the pot on board 1 with a pair of aces",
        "Ben is paid 1,000 from the pot on board 2 with three of a kind, kings",
    ]


def test_an_award_to_the_wrong_player_names_no_winning_hand():
    data = replayed(three().fold("Cy").call("Ana").check("Ben").showdown().win("Ben").text)
    assert awards_said(data) == ["Ben is paid 200 from the pot"]
    assert not any("winning" in step for step in data["steps"])


def test_the_winning_hand_is_shown_when_the_loser_mucks():
    hand = three().fold("Cy").call("Ana").check("Ben").check_down().show("Ana").muck("Ben").win("Ana")
    (prize,) = replayed(hand.text)["result"]["pots"][0]["prizes"]
    assert [(each["name"], each["five"]) for each in prize["hands"]] == [("Ana", "Ah Ad Js 9h 7d")]
    assert "Ben did not show." in prize["say"]


def test_a_pot_whose_winner_cashed_out_is_kept_by_the_site():
    hand = deal(Ana=100, Ben=100, blinds=(1, 2), sign="$").all_in("Ben", "Ana").showdown().win("Ana")
    log = re.sub(r"Ana collected .*", "Ana cashed out the hand for $160", hand.text)
    log = re.sub(r"(Seat .* and won .*)", r"\1 (pot not awarded as player cashed out)", log)
    assert replayed(log)["steps"][-1]["pots"] == [["Kept by the site", "$200", []]]


def test_chances_follow_the_board_from_the_all_in():
    hand = three().fold("Cy").call("Ana").check("Ben").flop("2c 7d 9h").all_in("Ana", "Ben").turn("Js").river("3s")
    # Kings need one of two kings and no ace: 83 of 990 run-outs, and then 2 of 44 rivers.
    assert chances(replayed(hand.show("Ana").show("Ben").win("Ana").text)) == [
        [("Pot", ["92%", "8%"])],
        [("Pot", ["95%", "5%"])],
        [],
    ]


def test_no_chances_are_given_against_a_hand_that_was_never_shown():
    hand = three().dealt("Ben").fold("Cy").all_in("Ana", "Ben").flop().turn().river()
    assert chances(replayed(hand.show("Ana").muck("Ben").win("Ana").text, private=True)) == []


def test_players_have_their_league_names():
    log = three().fold("Cy").call("Ana").check("Ben").showdown().win("Ana").text
    elsewhere = deal(Zed=500, Di=500, number=2, tournament=901).fold("Di").win("Zed").text
    audit([write("log.txt", log), write("elsewhere.txt", elsewhere)])
    assert floorcall("people", "merge", "Ana", "Zed", "--name", "Anabel").status == 0
    data = replayed(log)
    assert [(seat["name"], seat["logged_as"]) for seat in data["seats"]] == [("Anabel", "Ana"), ("Ben", ""), ("Cy", "")]
    assert awards_said(data) == ["Anabel is paid 200 from the pot with a pair of aces"]
    assert data["result"]["paid"] == [["Anabel", "200", "200"]]
