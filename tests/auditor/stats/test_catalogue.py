"""Each expected count was worked out by hand from the definitions. Whoever is not named had no opportunity."""

import pytest
from support.cli import write
from support.hands import deal

from auditor import audit, player_stats
from auditor.league.opening import open_league
from auditor.stats.catalogue import STATISTICS
from auditor.views.player import player_pages

pytestmark = pytest.mark.usefixtures("here")


def counts(log):
    """Such as {"vpip": "Ana 1/1, Ben 0/1"}."""
    audit(write("hand.log", log))
    rows = sorted(player_stats(), key=lambda row: row["player"])
    found = {key: [(r["player"], r[f"{key}_done"], r[f"{key}_opportunities"]) for r in rows] for key in STATISTICS}
    return {key: ", ".join(f"{p} {done}/{of}" for p, done, of in each if done or of) for key, each in found.items()}


def check(log, **expected):
    found = counts(log)
    assert {key: found[key] for key in expected} == expected


def four(**more):
    """Ana and Ben are the blinds, Cy is the cutoff and Di has the button."""
    return deal(**dict.fromkeys(("Ana", "Ben", "Cy", "Di"), 5000) | more)


@pytest.mark.parametrize("form", ["text", "csv"])
def test_every_statistic_of_a_squeezed_pot(form):
    hand = deal(dict.fromkeys("ABCDEF", 200), blinds=(1, 2), button="D", tournament=None)
    hand.call("A").fold("B").raise_to("C", 8).call("D").raise_to("E", 36).fold("F", "A").call("C").fold("D")
    assert counts(getattr(hand.flop().bet("E", 40).fold("C").win("E"), form)) == {
        "vpip": "A 1/1, B 0/1, C 1/1, D 1/1, E 1/1, F 0/1",
        "pfr": "A 0/1, B 0/1, C 1/1, D 0/1, E 1/1, F 0/1",
        "limp": "A 1/1, B 0/1, C 0/1",
        "three_bet": "D 0/1, E 1/1",
        "squeeze": "E 1/1",
        "fold_to_three_bet": "C 0/1",
        "four_bet": "A 0/1, C 0/1, D 0/1, F 0/1",
        "steal": "",
        "fold_to_steal": "",
        "fold_sb_to_steal": "",
        "fold_bb_to_steal": "",
        "cbet": "E 1/1",
        "fold_to_cbet": "C 1/1",
        "donk_bet": "",
        "check_raise_flop": "",
        "aggression_flop": "C 0/1, E 1/1",
        **{key: "" for key in STATISTICS if "turn" in key or "river" in key},
        "check_raise": "",
        "aggression": "C 0/1, E 1/1",
        "aggression_factor": "E 1/0",
        "wtsd": "C 0/1, E 0/1",
        "wsd": "",
        "wwsf": "C 0/1, E 1/1",
    }
    assert {row["aggression_factor"] for row in player_stats()} == {None}


def test_a_steal_and_its_defence():
    hand = four().fold("Cy").raise_to("Di", 300).fold("Ana").raise_to("Ben", 900).fold("Di").win("Ben")
    check(
        hand.text,
        steal="Cy 0/1, Di 1/1",
        fold_to_steal="Ana 1/1, Ben 0/1",
        fold_sb_to_steal="Ana 1/1",
        fold_bb_to_steal="Ben 0/1",
        fold_to_three_bet="Di 1/1",
        squeeze="",
    )


def test_a_steal_that_was_called_is_a_squeeze_for_the_blinds():
    hand = four().raise_to("Cy", 300).call("Di").fold("Ana", "Ben").showdown().win("Cy")
    check(hand.text, steal="Cy 1/1", fold_to_steal="", squeeze="Ana 0/1, Ben 0/1", cbet="Cy 0/1", fold_to_cbet="")


def test_heads_up_the_button_steals():
    check(
        deal(Ana=5000, Ben=5000).raise_to("Ben", 300).fold("Ana").win("Ben").text,
        steal="Ben 1/1",
        fold_bb_to_steal="Ana 1/1",
    )


@pytest.mark.parametrize("post", ["straddle", "missed big blind"])
def test_an_extra_live_post_leaves_nothing_to_steal(post):
    hand = four().post("Cy", post)
    hand = (
        hand.raise_to("Di", 600).fold("Ana", "Ben", "Cy")
        if post == "straddle"
        else hand.raise_to("Cy", 600).fold("Di", "Ana", "Ben")
    )
    check(hand.win(*hand.live()).csv, steal="", fold_to_steal="")


def test_a_button_all_in_by_the_ante_has_not_folded():
    hand = four(Di=10, ante=10).fold("Cy").raise_to("Ana", 300).fold("Ben").showdown().win("Ana")
    check(hand.text, steal="Cy 0/1", fold_to_steal="", wtsd="Ana 1/1, Di 1/1")


def test_an_opener_who_comes_back_to_a_four_bet_faced_no_three_bet():
    hand = four().raise_to("Cy", 300).raise_to("Di", 900).raise_to("Ana", 2000).fold("Ben", "Cy", "Di").win("Ana")
    check(hand.text, three_bet="Di 1/1", four_bet="Ana 1/1", fold_to_three_bet="")


def test_who_cannot_raise_has_no_chance_to_and_an_all_in_raiser_has_no_c_bet():
    hand = four(Cy=1000, Di=1000).all_in("Cy", "Di").fold("Ana").call("Ben").showdown().win("Ben")
    check(hand.text, three_bet="Ana 0/1", cbet="", wsd="Ben 1/1, Cy 0/1, Di 0/1", wtsd="Ben 1/1, Cy 1/1, Di 1/1")


def test_a_raiser_who_is_bet_into_has_no_c_bet():
    hand = four().fold("Cy").raise_to("Di", 300).fold("Ana").call("Ben").flop().bet("Ben", 300).raise_to("Di", 900)
    hand.fold("Ben").win("Di")
    check(hand.text, cbet="", fold_to_cbet="", donk_bet="Ben 1/1", check_raise="", aggression="Ben 1/2, Di 1/1")


def test_check_raises_count_by_street_and_aggression_by_action():
    hand = four().fold("Cy").raise_to("Di", 200).call("Ana", "Ben")
    hand.flop().check("Ana", "Ben").bet("Di", 100).raise_to("Ana", 300).fold("Ben").call("Di")
    hand.turn().check("Ana").bet("Di", 100).call("Ana").river().bet("Ana", 100).call("Di")
    check(
        hand.showdown().win("Ana").text,
        cbet="Di 1/1",
        fold_to_cbet="Ana 0/1",
        cbet_turn="",  # Di's c-bet was raised, so the turn bet continues nothing
        fold_to_cbet_turn="",
        check_raise="Ana 1/2, Ben 0/1",
        check_raise_flop="Ana 1/1, Ben 0/1",
        check_raise_turn="Ana 0/1",
        check_raise_river="",
        aggression_flop="Ana 1/1, Ben 0/1, Di 1/2",
        aggression_turn="Ana 0/1, Di 1/1",
        aggression_river="Ana 1/1, Di 0/1",
        river_call_won="Di 0/1",
        aggression="Ana 2/3, Ben 0/1, Di 2/4",
        aggression_factor="Ana 2/1, Di 2/2",
        wtsd="Ana 1/1, Ben 0/1, Di 1/1",
        wsd="Ana 1/1, Di 0/1",
        wwsf="Ana 1/1, Ben 0/1, Di 0/1",
    )
    assert {row["player"]: row["aggression_factor"] for row in player_stats()}["Ana"] == 2


def called_c_bet(**stacks):
    """Di raises and bets the flop, and all three call both times."""
    hand = four(**stacks).call("Cy").raise_to("Di", 200).call("Ana", "Ben", "Cy")
    return hand.flop().check("Ana", "Ben", "Cy").bet("Di", 100).call("Ana", "Ben", "Cy").turn()


def test_c_bets_on_all_three_streets():
    hand = called_c_bet().check("Ana", "Ben", "Cy").bet("Di", 200).fold("Ana").call("Ben", "Cy")
    hand.river().check("Ben", "Cy").bet("Di", 400).fold("Ben").call("Cy")
    check(
        hand.showdown().win("Cy").text,
        donk_bet="Ana 0/1, Ben 0/1, Cy 0/1",
        cbet_turn="Di 1/1",
        fold_to_cbet_turn="Ana 1/1, Ben 0/1, Cy 0/1",
        cbet_river="Di 1/1",
        fold_to_cbet_river="Ben 1/1, Cy 0/1",
        check_raise_river="Ben 0/1, Cy 0/1",
        aggression_turn="Ana 0/1, Ben 0/1, Cy 0/1, Di 1/1",
        river_call_won="Cy 1/1",
    )


def test_a_river_bet_after_a_checked_turn_is_no_c_bet():
    hand = called_c_bet().check("Ana", "Ben", "Cy", "Di").river().check("Ana", "Ben", "Cy").bet("Di", 200)
    check(
        hand.raise_to("Ana", 600).fold("Ben", "Cy", "Di").win("Ana").text,
        cbet_turn="Di 0/1",
        cbet_river="",
        fold_to_cbet_river="",
        check_raise_river="Ana 1/1, Ben 0/1, Cy 0/1",
        aggression_turn="",
        aggression_river="Ana 1/1, Ben 0/1, Cy 0/1, Di 1/2",
    )


def test_a_raised_turn_c_bet_is_faced_by_nobody_after_and_leads_to_none_on_the_river():
    hand = called_c_bet().check("Ana", "Ben", "Cy").bet("Di", 200).raise_to("Ana", 600).fold("Ben", "Cy").call("Di")
    check(
        hand.river().check("Ana").bet("Di", 100).fold("Ana").win("Di").text,
        fold_to_cbet_turn="Ana 0/1",
        check_raise_turn="Ana 1/1, Ben 0/1, Cy 0/1",
        cbet_river="",
        fold_to_cbet_river="",
    )


def test_a_turn_bet_into_the_c_bettor_takes_the_chance_away():
    hand = called_c_bet().bet("Ana", 200).fold("Ben", "Cy", "Di").win("Ana")
    check(hand.text, cbet_turn="", fold_to_cbet_turn="", donk_bet="Ana 0/1, Ben 0/1, Cy 0/1")


def test_a_donk_bet_needs_a_raiser_who_is_still_to_act():
    hand = four().raise_to("Cy", 300).call("Di", "Ana", "Ben").flop().check("Ana", "Ben", "Cy").bet("Di", 100)
    check(hand.fold("Ana", "Ben", "Cy").win("Di").text, donk_bet="Ana 0/1, Ben 0/1", fold_to_cbet="")


def test_nobody_donk_bets_into_a_raiser_who_is_all_in():
    hand = four(Di=300).fold("Cy").all_in("Di").call("Ana", "Ben").flop().bet("Ana", 100).fold("Ben")
    check(hand.showdown().win("Ana").text, donk_bet="", cbet="")


def test_a_side_pot_is_a_win_even_at_a_loss():
    hand = four(Ana=1000, Ben=1100).fold("Cy").raise_to("Di", 1100).all_in("Ana", "Ben").showdown()
    check(hand.win("Ben", 200, "side pot").win("Ana", pot="main pot").text, wsd="Ana 1/1, Ben 1/1, Di 0/1")


def test_a_bomb_pot_has_only_what_follows_the_flop():
    hand = four(posts=False).bomb(200).flop().bet("Ana", 100).fold("Ben", "Cy", "Di").win("Ana")
    check(hand.csv, vpip="", limp="", cbet="", fold_to_cbet="", wwsf="Ana 1/1, Ben 0/1, Cy 0/1, Di 0/1")


@pytest.mark.parametrize(
    ("table", "positions"),
    [
        ({}, "BB BTN"),
        ({}, "SB BB MP MP CO BTN"),
        ({"button": "C"}, "MP CO BTN SB BB EP EP MP"),
        ({"seats": [1, 2, 4, 6], "button": 3}, "CO BTN SB BB"),
    ],
)
def test_positions_count_back_from_the_button(table, positions):
    names = "ABCDEFGH"[: len(positions.split())]
    hand = deal(dict.fromkeys(names, 5000), **table).limp().flop()
    first, *others = hand.live()
    audit(write("hand.log", hand.bet(first, 100).fold(*others).win(first).text))
    with open_league() as league:
        pages = player_pages(league, [league.people.find(name) for name in names], private=False)
    assert " ".join(position for page in pages for position in page.profile.positions) == positions
