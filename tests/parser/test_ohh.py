import json

import pytest
from support.structured import BLINDS, SHOWS, act, audited, changed, found, nets, ohh, pot, street, verdicts

from parser.sites import split

HAND = ohh()
ALL_IN = street("Preflop", "", *BLINDS, act(2, "Raise", 5000), act(0, "Fold"), act(1, "Call", 4900), *SHOWS)
BOARD = street("Flop", "2c 7d 9s"), street("Turn", "Jc"), street("River", "3h")
FOUR = dict.fromkeys(("Ana", "Ben", "Cy", "Di"), 5000)


def walk(number, big_blind, stacks, **changes):
    small, button = (big_blind + 2) % 3, (big_blind + 1) % 3
    play = act(small, "Post SB", 50), act(big_blind, "Post BB", 100), act(button, "Fold"), act(small, "Fold")
    return ohh(
        dict(zip(("Ana", "Ben", "Cy"), stacks, strict=True)),
        game_number=str(number),
        dealer_seat=button + 1,
        start_date_utc=f"2025-03-01T20:0{number}:00Z",
        rounds=[street("Preflop", "", *play)],
        pots=[pot(100, (big_blind, 100))],
        **changes,
    )


@pytest.mark.parametrize("text", [HAND, json.dumps(json.loads(HAND)), f"[{HAND}]"])
def test_a_sound_hand_is_clean(text):
    assert (found(text), nets(text)) == ([], {"Ana": -5000, "Ben": -60000, "Cy": 65000})


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ('"amount": 200', '"amount": 210', "betting.wrong-call", '"amount": 210'),
        ('"amount": 50', '"amount": 40', "blinds.wrong-amount", '"amount": 40'),
        ('"win_amount": 1250', '"win_amount": 1250.01', "pot.wrong-total", '"win_amount": 1250.01'),
        ('"amount": 1250', '"amount": 1300', "pot.summary-differs", '"amount": 1300'),
        ('"3h"', '"Ks"', "pot.wrong-winner", '"win_amount": 1250'),
        ('"Fold"', '"Dance"', "log.unknown-line", '"action": "Dance"'),
        ('"amount": 200', '"amount": 200.005', "log.uncountable", '"amount": 200.005'),
        ('"amount": 200', '"amount": 1e999999999', "log.damaged-hand", '"amount": 1e999999999'),
        ('"seat": 2', '"seat": 1e999999999', "log.damaged-hand", '"seat": 1e999999999'),
        ('"amount": 200', '"amount": NaN', "log.damaged-hand", '"amount": NaN'),
        ('"amount": 200', '"amount" 200', "log.damaged-hand", '"amount" 200'),
    ],
)
def test_a_fault_is_found_on_its_line(old, new, code, line):
    assert found(walk(1, 1, [5000] * 3, table_name="Elm") + changed(HAND, old, new)) == [(code, line)]


def test_dead_money_buys_nothing_and_an_extra_blind_is_live():
    late = act(2, "Post Dead", 50), act(2, "Post Extra Blind", 100)
    play = street("Preflop", "", *BLINDS, *late, act(2, "Raise", 200), act(3, "Fold"), act(0, "Fold"), act(1, "Fold"))
    text = ohh(FOUR, rounds=[play], pots=[pot(300, (2, 300))])
    assert (found(text), nets(text)["Cy"]) == ([], 15000)


def test_a_jackpot_fee_is_not_rake():
    assert found(ohh(site_name="GGPoker", pots=[pot(1250, (2, 1090), rake=60, jackpot=100)])) == []


def test_more_rake_than_the_named_site_takes_is_a_warning_since_the_name_may_be_untrue():
    (finding,) = audited(ohh(site_name="GGPoker", pots=[pot(1250, (2, 1090), rake=160)]))["findings"]
    assert (finding["code"], finding["severity"]) == ("pot.wrong-rake", "warning")


def test_a_straddler_acts_last():
    play = street("Preflop", "", *BLINDS, act(2, "Straddle", 200), act(3, "Fold"), act(0, "Fold"), act(1, "Fold"))
    assert verdicts(ohh(FOUR, rounds=[play], pots=[pot(250, (2, 250))])) == ["clean"]


def test_a_raise_may_be_written_as_its_total_if_the_pot_says_so():
    play = street(
        "Preflop", "", *BLINDS, act(2, "Raise", 300), act(0, "Fold"), act(1, "Raise", 900), act(2, "Call", 600)
    )
    flop = street("Flop", "2c 7d 9s", act(1, "Bet", 100), act(2, "Fold"))
    assert verdicts(ohh(rounds=[play, flop], pots=[pot(1850, (1, 1850))])) == ["clean"]
    assert verdicts(ohh(rounds=[play, flop], pots=[pot(1950, (1, 1950))])) == ["violating"]


def test_a_repeated_street_is_a_second_run():
    rounds = [ALL_IN, *BOARD, street("Turn", "Kc"), street("River", "4h")]
    assert verdicts(ohh(rounds=rounds, pots=[pot(10050, (2, 5025), (1, 5025))])) == ["clean"]
    assert verdicts(ohh(rounds=rounds, pots=[pot(10050, (2, 10050))])) == ["violating"]


def test_a_cash_out_takes_the_place_of_the_award():
    sold = {"amount": 10050, "player_wins": [{"player_id": 2, "win_amount": 0, "cashout_amount": 8000}]}
    text = ohh(rounds=[ALL_IN, *BOARD], pots=[sold])
    assert (found(text), nets(text)["Cy"]) == ([("pot.cash-out", '"cashout_amount": 8000')], 300000)


def test_the_sites_own_money_is_in_the_pot():
    play = street("Preflop", "", {"action": "Add to Pot", "amount": 500}, *BLINDS, act(2, "Fold"), act(0, "Fold"))
    text = ohh(rounds=[play], pots=[pot(600, (1, 600))])
    assert (verdicts(text), nets(text)["Ben"]) == (["clean"], 55000)


def test_a_hand_without_pots_is_unverified():
    assert [code for code, _ in found(ohh(pots=[]))] == ["log.no-result"]


def test_hands_of_a_table_are_one_game_whose_stacks_are_followed():
    first = walk(1, 1, [5000] * 3)
    assert (len(audited(first, second := walk(2, 2, [4950, 5050, 5000]))["games"]), found(first, second)) == (1, [])
    assert found(first, walk(2, 2, [4950, 5050, 4000])) == [("stacks.unexplained", '"starting_stack": 4000')]
    assert len(audited(first, walk(1, 1, [5000] * 3, site_name="Another Shed"))["games"]) == 2


def test_a_hand_without_a_time_stays_in_its_game():
    timeless = changed(walk(2, 2, [4950, 5050, 5000]), "2025-03-01T20:02:00Z", "soon")
    assert verdicts(walk(1, 1, [5000] * 3) + timeless) == ["clean", "clean"]


def test_a_key_outlives_the_layout():
    assert split(HAND)[0].key == split(json.dumps(json.loads(HAND)))[0].key != split(ohh(table_name="Elm"))[0].key


def test_a_known_site_is_judged_by_its_own_rules():
    assert [audited(ohh(site_name=site))["games"][0]["profile"] for site in ("PokerStars", "x")] == [
        "pokerstars",
        "ohh",
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:900],
        lambda text: text.replace('"ohh"', '"oh"'),
        lambda text: text.replace('"Holdem"', "[" * 50_000),
        lambda text: text.replace('"ante_amount"', '"x": ' + '{"x": ' * 30 + "0" + "}" * 30 + ', "ante_amount"'),
        lambda text: text.replace('"Holdem"', f'"{"x" * 600_000}"'),
    ],
)
def test_a_damaged_hand_costs_only_itself(damage):
    text = ohh(table_name="Elm") + damage(HAND) + ohh(table_name="Ash")
    assert sorted(verdicts(text)) == ["clean", "clean", "unverified"]


def test_an_escape_cannot_bring_in_a_control_character():
    assert "A\ufffdna" in nets(changed(HAND, '"Ana"', '"A\\u001bna"'))
