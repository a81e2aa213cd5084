from support.hands import Deal, judged

from auditor.replay.moments import moments
from auditor.replay.steps import BoardStep, PaymentStep, WagerStep
from parser.money import WHOLE


def won_on_the_flop():
    hand = Deal(Ana=1000, Ben=1000, Cy=1000, ante=10).raise_to("Cy", 300).fold("Ana").call("Ben")
    return judged(hand.flop().bet("Ben", 400).fold("Cy").win("Ben"))


def test_steps_come_in_the_order_of_play():
    replay = won_on_the_flop().replay
    assert [(type(step), step.event.kind, step.street) for step in replay.steps[3:]] == [
        (WagerStep, "small_blind", 0),
        (WagerStep, "big_blind", 0),
        (WagerStep, "raise", 0),
        (WagerStep, "fold", 0),
        (WagerStep, "call", 0),
        (BoardStep, "flop", 1),
        (WagerStep, "bet", 1),
        (WagerStep, "fold", 1),
        (PaymentStep, "returned", 1),
        (PaymentStep, "collect", 1),
    ]


def test_each_step_holds_the_chips_that_it_moved():
    ante, *_, returned, award = won_on_the_flop().replay.steps
    assert (ante.paid, ante.ante, ante.to) == (10 * WHOLE, 10 * WHOLE, 0)
    assert (returned.gains, returned.to_pot) == ({"Ben": 400 * WHOLE}, -400 * WHOLE)
    assert (award.gains, award.to_pot) == ({"Ben": 680 * WHOLE}, -680 * WHOLE)


def test_every_moment_keeps_every_chip_and_the_last_gives_the_nets():
    replay, settlement, _ = won_on_the_flop()
    found = moments(replay, settlement)
    assert {sum(moment.stacks.values()) + moment.pot for moment in found} == {3000 * WHOLE}
    assert found[-1].stacks == {name: 1000 * WHOLE + net for name, net in settlement.nets.items()}
    bet = next(moment for moment in found if moment.step and moment.step.event.kind == "bet")
    assert (bet.bets, bet.pots) == ({"Ben": 400 * WHOLE}, [(680 * WHOLE, ("Ben", "Cy"))])
