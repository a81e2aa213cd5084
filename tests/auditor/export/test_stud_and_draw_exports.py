"""Hands that PokerKit deals are read from PHH, written again, and give the same stacks in PokerKit and here."""

import json
import random
import warnings

import pytest
from pokerkit import HandHistory
from support.cli import as_json, floorcall, log_of, night, write
from support.draw import drawn
from support.structured import changed, found, phh
from support.stud import brought_in

pytestmark = pytest.mark.usefixtures("here")
_STUD = {"antes": [12] * 3, "bring_in": 24, "small_bet": 48, "big_bet": 96}
_LIMIT = {"antes": [0] * 3, "blinds_or_straddles": [24, 48, 0], "small_bet": 48, "big_bet": 96}
GAMES = {
    **dict.fromkeys(("F7S", "F7S/8", "FR"), _STUD),
    **dict.fromkeys(("F2L3D", "FB"), _LIMIT),
    "N2L1D": {"antes": [0] * 3, "blinds_or_straddles": [24, 48, 0], "min_bet": 48},
    "NS": {"antes": [12] * 3, "blinds_or_straddles": [0, 0, 48], "min_bet": 48},
}
STUD = phh(
    variant="F7S",
    **_STUD,
    blinds_or_straddles=[0] * 3,
    actions="d dh p1 ????2c, d dh p2 ????Kd, d dh p3 ????8d, p1 pb, p2 cbr 48, p3 f, p1 cc, "
    "d dh p1 5d, d dh p2 7c, p2 cbr 48, p1 f",
    winnings=[0, 132, 0],
)


def dealt_by_pokerkit(variant, seed):
    """It deals one card at a time. Every other hand has stacks that end in an all-in."""
    random.seed(seed)
    stacks = [156 if seed % 2 else 4812] * 3
    setup = HandHistory(
        variant=variant, ante_trimming_status=True, starting_stacks=stacks, actions=[], **GAMES[variant]
    )
    state = setup.create_state()
    while state.status:
        if state.can_burn_card():
            state.burn_card("??")
        elif state.can_deal_hole():
            state.deal_hole()
        elif state.can_deal_board():
            state.deal_board()
        elif state.can_stand_pat_or_discard():
            state.stand_pat_or_discard(state.hole_cards[state.stand_patter_or_discarder_index][: random.randrange(3)])
        elif state.can_post_bring_in():
            state.post_bring_in()
        elif state.can_show_or_muck_hole_cards():
            state.show_or_muck_hole_cards(True)
        elif random.random() < 0.3 and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        elif random.random() < 0.15 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(
        setup.create_game(), state, compression_status=False, finishing_stacks=list(state.stacks)
    )


def test_each_game_goes_round_through_phh():
    histories = [dealt_by_pokerkit(variant, seed) for variant in GAMES for seed in range(2)]
    first = as_json("audit", write("dealt.phhs", HandHistory.dumps_all(histories)), "--db", "a.duckdb")
    assert first["clean"] == len(histories)
    for options in ((), ("--anonymous",)):
        done = floorcall("export", "--format", "phh", *options, "--db", "a.duckdb")
        assert done.err == f"Wrote {len(histories)} hands.\n"
        with warnings.catch_warnings(action="ignore"):  # it may have burnt a card that is dealt later
            ends = [list(history)[-1].stacks for history in HandHistory.loads_all(done.out)]
        assert sorted(ends) == sorted(history.finishing_stacks for history in histories)
    assert as_json("audit", write("again.phhs", done.out), "--db", "b.duckdb")["clean"] == len(histories)

    done = floorcall("export", "--format", "ohh", "--db", "a.duckdb")
    assert "Wrote 4 hands." in done.err
    assert "Left out 2 hands: this format cannot hold razz." in done.err
    assert as_json("audit", write("again.ohh", done.out), "--db", "c.duckdb")["clean"] == 4


@pytest.mark.parametrize(
    ("old", "new", "codes"),
    [
        ("p1 pb", "p1 pb", []),
        ("????8d", "????2d", []),
        ("p1 ????2c", "p1 ????9c", ["blinds.wrong-bring-in"]),
        ("d dh p1 5d", "d dh p1 2d", ["betting.wrong-opener"]),
        ("d dh p1 5d", "d dh p1 ??", ["log.up-cards-missing"]),
    ],
)
def test_stud_in_phh_is_judged_by_its_up_cards(old, new, codes):
    assert [code for code, _ in found(changed(STUD, old, new))] == codes


@pytest.mark.parametrize("format", ["phh", "ohh"])
def test_an_anonymous_stud_hand_keeps_its_up_cards_and_no_others(format):
    hand = brought_in().street().bet("Ben", 40).fold("Cy", "Ana").win("Ben")
    floorcall("audit", write("log.txt", hand.text), "--db", "a.duckdb")
    private = floorcall("export", "--format", format, "--db", "a.duckdb").out
    public = floorcall("export", "--format", format, "--anonymous", "--db", "a.duckdb").out
    assert ("Ah" in private, "Ah" in public, "5d" in public) == (True, False, True)
    assert as_json("audit", write("again", public), "--db", "b.duckdb")["clean"] == 1


def test_an_ohh_tournament_has_its_required_fields():
    floorcall("audit", write("night.csv", log_of(night(2), "pokernow")), "--db", "a.duckdb")
    floorcall("declare", "night.csv", "--kind", "tournament", "--db", "a.duckdb")
    text = floorcall("export", "--format", "ohh", "--db", "a.duckdb").out
    first, last = (json.loads(part)["ohh"] for part in text.strip().split("\n\n"))
    info = last["tournament_info"]
    assert info["start_date_utc"] == first["start_date_utc"] != last["start_date_utc"]
    assert info["initial_stack"] == first["players"][0]["starting_stack"]
    assert (info["currency"], info["type"], info["speed"]["type"]) == ("XPM", "STT", "Normal")


def test_five_card_draw_goes_into_ohh_and_not_into_phh():
    floorcall("audit", write("log.txt", drawn().shown_down().text), "--db", "a.duckdb")
    assert "cannot hold no-limit five-card draw" in floorcall("export", "--format", "phh", "--db", "a.duckdb").err
    text = floorcall("export", "--format", "ohh", "--db", "a.duckdb").out
    assert found(text) == []
    assert "log.unsupported-game" in dict(found(text.replace("Discard", "Payout").replace("Stand Pat", "Payout")))
