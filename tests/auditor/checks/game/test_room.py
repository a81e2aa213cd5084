"""What the hands around it tell of a hand: who saved the log, and the room's settings."""

import pytest
from support.games import Night, codes, violations
from support.hands import named, pokernow_log

ACES, KINGS, OTHERS = "Ah Ad", "Kh Kd", "4h 4d"


def showdowns(*dealt, hidden=False):
    """Ana beats Ben's kings with aces in each hand, and the log's owner is dealt these cards.

    If `hidden`, Ana never shows in the last hand, and Ben is paid.
    """
    night = Night(("Ana", "Ben"), tournament=None)
    for number, cards in enumerate(dealt, 1):
        hand, _ = night.deal()
        hand.dealt("Ana", cards).limp().check_down().show("Ben")
        night.keep(hand.win("Ben") if hidden and number == len(dealt) else hand.show("Ana").win("Ana"))
    return night


@pytest.mark.parametrize(
    "dealt",
    [(ACES, ACES, OTHERS), (OTHERS, ACES, ACES), (ACES, KINGS, ACES), (ACES, ACES, KINGS)],
)
def test_the_owner_shows_the_cards_that_were_dealt(dealt):
    assert violations(showdowns(*dealt).now) == ["cards.hand-changed"]


@pytest.mark.parametrize(
    "dealt",
    [
        pytest.param((ACES, ACES, ACES), id="one owner"),
        pytest.param((ACES, KINGS), id="either may be the owner"),
        pytest.param((OTHERS, OTHERS, OTHERS), id="an owner who is neither"),
        pytest.param((ACES, ACES, ACES, KINGS, KINGS), id="two copies pasted together"),
        pytest.param((ACES, KINGS, ACES, KINGS), id="two copies shuffled together"),
    ],
)
def test_another_reading_fits(dealt):
    assert violations(showdowns(*dealt).now) == []


def test_each_copy_has_its_own_owner():
    assert violations([showdowns(ACES, ACES).now, showdowns(KINGS, KINGS, KINGS).now]) == []


@pytest.mark.parametrize(("last", "expected"), [(ACES, ["pot.best-hand-unpaid"]), (OTHERS, [])])
def test_the_owners_hand_is_read_though_it_is_not_shown(last, expected):
    assert violations(showdowns(ACES, ACES, last, hidden=True).now) == expected


def changed(setting):
    return f"Game Config Changes\n* {setting}\n* Restart Blind Schedule at Level: none » 1"


def with_bounty(night, amount):
    hand, order = night.deal()
    *payers, winner = order
    night.keep(hand.fold(*payers).show(winner, "7h 2d").win(winner))
    for payer in payers:
        night.say(f"{named(payer)} paid {amount} for the 7-2 bounty to {named(winner)}")
        night.change(**{payer: -amount, winner: amount})
    return night.say(f"{named(winner)} collected {amount * len(payers)} from the 7-2 bounty")


@pytest.mark.parametrize(
    ("setting", "amount", "is_wrong"),
    [("off » 5", 5, False), ("off » 5", 50, True), ("off » 5", 2, True), ("5 » off", 5, True), ("5 Â» 10", 5, True)],
)
def test_a_bounty_is_what_the_settings_say(setting, amount, is_wrong):
    night = Night(tournament=None).play().say(changed(f"7-2 bounty: {setting}")).play()
    assert violations(with_bounty(night, amount).now) == ["pot.wrong-bounty"] * is_wrong


def test_terms_that_may_have_changed_unseen_accuse_nobody():
    night = Night(tournament=None).say(changed("7-2 bounty: off » 5")).play().lose(4)
    assert violations(with_bounty(night, 50).now) == []


def test_no_bounty_is_wrong_in_a_log_cut_at_any_row():
    night = with_bounty(Night(tournament=None).say(changed("7-2 bounty: off » 5")), 5)
    entries = with_bounty(night.say(changed("7-2 bounty: 5 » 10")), 10).entries
    for cut in range(1, len(entries)):
        for part in (entries[:cut], entries[cut:]):
            if any(str(entry).startswith("-- starting") for entry in part):
                assert not [code for code in violations(pokernow_log(part)) if code.startswith(("pot.", "stacks."))]


@pytest.mark.parametrize(("setting", "expected"), [("always » no", ["cards.wrong-street"]), ("no » always", [])])
def test_a_second_run_needs_the_rooms_leave(setting, expected):
    night = Night(("Ana", "Ben"), tournament=None).say(changed(f"Allow Run it Twice: {setting}"))
    hand, order = night.deal()
    hand.limp().flop().check(*order[::-1]).turn().all_in(*order[::-1]).river(run=1).river("Ks", run=2)
    assert violations(night.keep(hand.showdown().pay(Ana=5000, Ben=5000)).now) == expected


def test_the_rotation_of_games_is_an_ordinary_line():
    line = 'Poker variant defined as "No Limit Texas Hold\'em" by the game type rotation.'
    assert codes(Night(tournament=None).play().say(line).play().now) == []
