"""Hands on either side of the checks' thresholds and exceptions, each with the codes that it must raise."""

from typing import NamedTuple

from support.cases import ana_wins, bounty, flop, posted, run_twice, three, walk
from support.dialects import APP, RUN_TWICE, TIE
from support.hands import deal, edited, named, pokernow_log


class Edge(NamedTuple):
    log: object  # a Deal, or a log's text
    codes: list[str]
    rules: str
    settings: dict


def gives(log, *codes, rules="tda", **settings):
    return Edge(log, list(codes), rules, settings)


SMALL, BIG = ("Ana", "small blind"), ("Ben", "big blind")


def four(**changes):
    """Ana has the small blind, Ben the big blind and Di the button."""
    return deal(**{"Ana": 5000, "Ben": 5000, "Cy": 5000, "Di": 5000} | changes)


def heads_up(**changes):
    """Ben has the button."""
    return deal(**{"Ana": 5000, "Ben": 5000} | changes)


def room(*hands):
    """A PokerNow log of hands, and of rows between them."""
    return pokernow_log([row for hand in hands for row in ([hand] if isinstance(hand, str) else hand.entries)])


# ---- Betting


def _two_short_all_ins(second):
    """After Ana's bet of 200, two all-ins of which neither is a full raise."""
    hand = four(Ben=400, Cy=100 + second).limp().flop().bet("Ana", 200).all_in("Ben", "Cy").call("Di")
    return ana_wins(hand.raise_to("Ana", 1000).call("Di"))


def _limit_all_in(total, reraise):
    hand = flop(limit="Limit", Cy=100 + total).bet("Ana", 100).call("Ben").all_in("Cy")
    return ana_wins(hand.raise_to("Ana", reraise).call("Ben"))


def _five_bets_heads_up():
    hand = heads_up(limit="Limit").limp().flop().bet("Ana", 100).raise_to("Ben", 200).raise_to("Ana", 300)
    return ana_wins(hand.raise_to("Ben", 400).raise_to("Ana", 500).call("Ben"))


def _straddled(amount=200, **changes):
    return four(**changes).post("Cy", "straddle", amount)


def _di_takes_it(hand, to):
    return hand.raise_to("Di", to).fold("Ana", "Ben", "Cy").win("Di")


def _cy_takes_it(hand, to):
    return hand.raise_to("Cy", to).fold("Ana", "Ben").win("Cy")


def _ana_bets(hand, amount):
    return hand.bet("Ana", amount).fold("Ben", "Cy").win("Ana")


def _ben_raises(hand, bet, to):
    return hand.bet("Ana", bet).raise_to("Ben", to).fold("Cy", "Ana").win("Ben")


_RAISED = _ben_raises(flop(), 200, 600)
_SHOVED = flop(Ana=500).all_in("Ana").fold("Ben", "Cy").win("Ana")
_TRIMMED = flop(Ana=400).bet("Ana", 100).fold("Ben").raise_to("Cy", 300).fold("Ana").win("Cy")
_SAID_ALL_IN = edited(_TRIMMED.csv, "raises to 300", "raises to 300 and go all in")
_APP_RAISE = "raises $4 to $6"

BETTING = {
    "short all-ins that add up to exactly a full raise reopen the betting": gives(_two_short_all_ins(400)),
    "short all-ins a chip short of a full raise do not reopen it": gives(
        _two_short_all_ins(399), "betting.not-reopened"
    ),
    "under half a bet does not reopen fixed limit": gives(_limit_all_in(149, 200), "betting.not-reopened"),
    "a house may ask for a full bet": gives(
        _limit_all_in(199, 200), "betting.not-reopened", limit_reopens_at="a full bet"
    ),
    "a table of two has no cap": gives(_five_bets_heads_up()),
    "a house may cap a table of two": gives(_five_bets_heads_up(), "betting.over-cap", limit_cap_lifted="never"),
    "a cap of 0 is none": gives(_five_bets_heads_up(), limit_cap_lifted="never", limit_bets_per_round=0),
    "the big blind counts as the first bet": gives(
        _cy_takes_it(three(limit="Limit"), 200), "betting.over-cap", limit_bets_per_round=1
    ),
    "a cap of two allows one raise of the big blind": gives(
        _cy_takes_it(three(limit="Limit"), 200), limit_bets_per_round=2
    ),
    "a straddle counts as the second bet": gives(
        _di_takes_it(_straddled(limit="Limit"), 300), "betting.over-cap", limit_bets_per_round=2
    ),
    "a straddle does not change the limit": gives(_di_takes_it(_straddled(limit="Limit"), 300), limit_bets_per_round=3),
    "a fixed-limit raise that is too small": gives(
        _ben_raises(flop(limit="Limit"), 100, 150), "betting.raise-too-small"
    ),
    "a small bet on the fixed-limit turn": gives(
        _ana_bets(flop(limit="Limit").check("Ana", "Ben", "Cy").turn(), 100), "betting.bet-too-small"
    ),
    "a raise must double a straddle": gives(_di_takes_it(_straddled(), 399), "betting.raise-too-small"),
    "an all-in straddle of the full size sets the raise too": gives(
        ana_wins(_straddled(Cy=200).raise_to("Di", 399).call("Ana").fold("Ben")), "betting.raise-too-small"
    ),
    "a short all-in straddle does not set the raise": gives(
        ana_wins(_straddled(199, Cy=199).raise_to("Di", 299).call("Ana").fold("Ben"))
    ),
    "a re-raise before the flop must match the raise": gives(
        three().raise_to("Cy", 400).raise_to("Ana", 699).fold("Ben", "Cy").win("Ana"), "betting.raise-too-small"
    ),
    "a raise of a short opening all-in adds the big blind": gives(
        ana_wins(flop(Ana=140).all_in("Ana").raise_to("Ben", 70).fold("Cy")), "betting.raise-too-small"
    ),
    "a short stack's only bet is all-in": gives(_ana_bets(flop(Ana=180), 50), "betting.bet-too-small"),
    "a short stack's only raise is all-in": gives(_ben_raises(flop(Ben=450), 200, 300), "betting.raise-too-small"),
    "a stack of exactly the minimum raise": gives(_ben_raises(flop(Ben=500), 200, 300), "betting.raise-too-small"),
    "a raise over the pot": gives(_ben_raises(flop(limit="Pot Limit"), 100, 601), "betting.over-pot"),
    "antes count towards the pot limit": gives(_cy_takes_it(three(limit="Pot Limit", ante=10), 380)),
    "a house may leave antes out of the pot limit": gives(
        _cy_takes_it(three(limit="Pot Limit", ante=10), 351), "betting.over-pot", pot_limit_counts_antes=False
    ),
    "antes count after the flop in every house": gives(
        _ana_bets(flop(limit="Pot Limit", ante=10), 330), pot_limit_counts_antes=False
    ),
    "a short small blind counts as posted": gives(
        three(limit="Pot Limit", Ana=20).raise_to("Cy", 321).call("Ben").showdown().win("Ana", 60).win("Ben"),
        "betting.over-pot",
        pot_limit_blinds="as posted",
    ),
    "a dead small blind counts in full": gives(
        posted(("Ana", "big blind"), limit="Pot Limit").raise_to("Ben", 350).fold("Cy", "Ana").win("Ben")
    ),
    "a house may leave a dead small blind out of the pot limit": gives(
        posted(("Ana", "big blind"), limit="Pot Limit").raise_to("Ben", 301).fold("Cy", "Ana").win("Ben"),
        "betting.over-pot",
        pot_limit_blinds="short ones in full",
    ),
    "a call of nothing": gives(
        flop().call("Ana", to=50).bet("Ben", 100).fold("Cy", "Ana").win("Ben"), "betting.wrong-call"
    ),
    "a short stack calls for less than it has": gives(
        flop(Ben=250).bet("Ana", 200).call("Ben", to=100).fold("Cy").turn().bet("Ana", 100).fold("Ben").win("Ana"),
        "betting.wrong-call",
    ),
    "the small blind calls too little": gives(
        ana_wins(three().call("Cy").call("Ana", to=80).check("Ben")), "betting.wrong-call"
    ),
    "the small blind calls too little, in a log of totals": gives(
        ana_wins(three().call("Cy").call("Ana", to=80).check("Ben")).csv, "betting.wrong-call"
    ),
    "the small blind checks": gives(ana_wins(three().call("Cy").check("Ana", "Ben")), "betting.check-facing-bet"),
    "matching the only opponent's short blind is a call": gives(ana_wins(heads_up(Ana=70).call("Ben", to=70))),
    "a bet over the cap": gives(_ana_bets(flop(sign="$", cap=1000), 901), "betting.over-stack"),
    "a bet over a stack that is under the cap": gives(
        _ana_bets(flop(sign="$", cap=1000, Ana=500), 401), "betting.over-stack"
    ),
    "all-in is said of a player with chips": gives(
        edited(_RAISED, "to 600", "to 600 and is all-in"), "betting.misstated"
    ),
    "all-in is left unsaid": gives(edited(_SHOVED, " and is all-in", ""), "betting.misstated"),
    "a raise is called a bet": gives(edited(_RAISED, "raises 400 to 600", "bets 600"), "betting.misstated"),
    "a bet is called a raise": gives(edited(_RAISED, "bets 200", "raises 200 to 200"), "betting.misstated"),
    "an all-in call is called a raise": gives(
        ana_wins(flop(Ben=300).bet("Ana", 200).raise_to("Ben", 200).fold("Cy")), "betting.misstated"
    ),
    "PokerNow says all-in of a bet that covers the opponent": gives(_SAID_ALL_IN),
    "PokerNow may not say all-in of a smaller bet": gives(edited(_SAID_ALL_IN, "(400)", "(401)"), "betting.misstated"),
    "an app may give a raise's total as its size": gives(edited(APP, _APP_RAISE, "raises $6 to $6")),
    "an app may give the chips added as a raise's size": gives(edited(APP, _APP_RAISE, "raises $5 to $6")),
    "an app may give no other size": gives(edited(APP, _APP_RAISE, "raises $3 to $6"), "betting.misstated"),
}

# ---- Turns

_ALL_IN_BLIND = three(Ana=50).call("Cy").fold("Ana").check("Ben").showdown().win("Ben")

TURNS = {
    "a player checks twice": gives(ana_wins(flop().check("Ana", "Ana", "Ben", "Cy")), "betting.out-of-turn"),
    "the winner of a walk checks": gives(three().fold("Cy", "Ana").check("Ben").win("Ben"), "betting.out-of-turn"),
    "two players are skipped": gives(ana_wins(flop().check("Cy", "Ana", "Ben")), "betting.out-of-turn"),
    "a skipped player never acts again": gives(
        flop().bet("Ana", 200).call("Cy").turn().bet("Ana", 200).fold("Cy").win("Ana"), "betting.out-of-turn"
    ),
    "a round closes on two players": gives(ana_wins(flop().check("Ana")), "betting.round-closed-early"),
    "a pot is paid before the last fold": gives(
        flop().bet("Ana", 200).fold("Ben").win("Ana"), "betting.round-closed-early"
    ),
    "a player who is all-in folds": gives(_ALL_IN_BLIND, "betting.not-in-hand"),
    "one who sits out during the hand is folded by the site": gives(
        edited(_ALL_IN_BLIND, "Ana: folds", "Ana is sitting out\nAna: folds"), "betting.absent-all-in"
    ),
    "another player sitting out is no excuse": gives(
        edited(_ALL_IN_BLIND, "Ana: folds", "Cy is sitting out\nAna: folds"), "betting.not-in-hand"
    ),
    "a stranger acts": gives(
        edited(walk(three()).csv, '"""Cy @ Cy00000000"" folds', '"""Di @ Di00000000"" folds'), "betting.not-in-hand"
    ),
    "two faults of one kind on different streets": gives(
        ana_wins(flop().check("Ben", "Ana", "Cy").turn().check("Ben", "Ana", "Cy")),
        "betting.out-of-turn",
        "betting.out-of-turn",
    ),
    "a short bet and a short raise on the next street": gives(
        _ben_raises(flop().bet("Ana", 50).call("Ben", "Cy").turn(), 200, 300),
        "betting.bet-too-small",
        "betting.raise-too-small",
    ),
    "a short call that others copy is one fault": gives(
        ana_wins(flop().bet("Ana", 200).call("Ben", "Cy", to=150)), "betting.wrong-call"
    ),
    "short calls on two streets are two": gives(
        ana_wins(
            three().call("Cy", to=80).call("Ana").check("Ben").flop().bet("Ana", 200).call("Ben", to=150).call("Cy")
        ),
        "betting.wrong-call",
        "betting.wrong-call",
    ),
    "a big blind that is too large explains the calls": gives(
        ana_wins(posted(SMALL, (*BIG, 150)).call("Cy", "Ana", to=100).check("Ben")), "blinds.wrong-amount"
    ),
    "a wrong blind does not explain a short raise": gives(
        _cy_takes_it(posted((*SMALL, 40), BIG), 150), "blinds.wrong-amount", "betting.raise-too-small"
    ),
    "a wrong ante does not explain a short call": gives(
        ana_wins(
            posted(("Ana", "ante", 10), ("Ben", "ante", 10), ("Cy", "ante", 5), SMALL, BIG)
            .call("Cy", to=80)
            .call("Ana")
            .check("Ben")
        ),
        "blinds.wrong-amount",
        "betting.wrong-call",
    ),
    "a missing street explains the checks before it": gives(
        _ana_bets(flop().check("Ana", "Ben", "Cy", "Ana", "Ben", "Cy").river(), 100), "cards.wrong-street"
    ),
    "a summary that is wrong twice is one fault": gives(
        edited(walk(three()), "Total pot 100", "Total pot 150", "collected (100)", "collected (150)"),
        "pot.summary-differs",
    ),
    "a forbidden practice does not explain a wrong summary": gives(
        edited(three().post("Cy", "straddle").fold("Ana", "Ben").win("Cy"), "Total pot 250", "Total pot 300"),
        "blinds.straddle",
        "pot.summary-differs",
        straddle="forbid",
    ),
}

# ---- Blinds and antes


def _cy_straddles(amount=200, **changes):
    return _straddled(amount, **changes).fold("Di", "Ana", "Ben").win("Cy")


def _short_big_blind(blind, ante):
    return ana_wins(posted(SMALL, (*BIG, blind), ("Ben", "ante", ante), Ben=blind + ante).call("Cy", "Ana"))


def _bomb(*payments, **changes):
    hand = three(posts=False, number=2, **changes)
    for player, amount in payments:
        hand.bomb(amount, player)
    return room(walk(three()), ana_wins(hand))


def _both_blinds(amount):
    hand = four(tournament=None).post("Cy", "missed small blind", amount - 100).post("Cy", "missed big blind")
    hand.check("Cy").fold("Di", "Ana").check("Ben").flop().check("Ben").bet("Cy", 100).fold("Ben").win("Cy")
    return edited(hand, f"small blind {amount - 100}\nCy: posts big blind 100", f"small & big blinds {amount}")


def _walks(*stakes):
    return [walk(three(blinds=blinds, number=number)) for number, blinds in stakes]


def _announce(kind, old, new):
    return f"The game's {kind} was changed from {old} to {new}."


_BUTTON_STRADDLE = four().post("Di", "straddle").fold("Ana", "Ben", "Cy").win("Di")
_FIRST = walk(three())
_RISEN = _walks((2, (50, 150)), (3, (50, 150)))
_ANTED = [walk(three(ante=10, number=number)) for number in (2, 3)]

BLINDS = {
    "the blinds are a seat too far on": gives(
        posted(("Ben", "small blind"), ("Cy", "big blind")).fold("Ana", "Ben").win("Cy").csv,
        "blinds.wrong-player",
    ),
    "heads-up the button posts the big blind": gives(
        heads_up(posts=False).post(*SMALL).post(*BIG).fold("Ana").win("Ben"), "blinds.wrong-player"
    ),
    "heads-up there is no small blind": gives(
        heads_up(posts=False).post("Ana", "big blind").fold("Ben").win("Ana"), "blinds.dead-small-blind"
    ),
    "nobody posts the small blind": gives(walk(posted(BIG)), "blinds.not-posted"),
    "nobody posts the big blind": gives(_cy_takes_it(posted(SMALL), 200), "blinds.not-posted"),
    "the ante takes all of the small blind's chips": gives(
        three(Ana=10, ante=10).call("Cy").check("Ben").showdown().win("Ana", 30).win("Ben")
    ),
    "two players leave out the ante": gives(walk(posted(("Ana", "ante", 25), SMALL, BIG)), "blinds.not-posted"),
    "a short stack posts less than it has": gives(walk(posted(SMALL, (*BIG, 60), Ben=80)), "blinds.wrong-amount"),
    "a small blind above the big blind": gives(
        posted((*SMALL, 101), BIG).fold("Cy").check("Ana").fold("Ben").win("Ana").csv, "blinds.wrong-amount"
    ),
    "equal blinds": gives(three(blinds=(100, 100)).fold("Cy").check("Ana").fold("Ben").win("Ana").csv),
    "the big blind is posted twice": gives(
        posted(SMALL, BIG, BIG).fold("Cy", "Ana").win("Ben").csv, "blinds.posted-twice"
    ),
    "the big blind also posts a missed one": gives(
        posted(SMALL, BIG, ("Ben", "missed big blind")).fold("Cy", "Ana").give_back("Ben", 50).win("Ben", 100).csv,
        "blinds.posted-twice",
    ),
    "an ante after play has begun": gives(
        posted(("Ana", "ante", 5), ("Cy", "ante", 5), SMALL, BIG)
        .fold("Cy")
        .post("Ben", "ante", 5)
        .fold("Ana")
        .win("Ben"),
        "blinds.out-of-order",
    ),
    "the big blind after the straddle": gives(
        posted(SMALL, ("Cy", "straddle"), BIG).fold("Ana", "Ben").win("Cy"), "blinds.out-of-order"
    ),
    "both missed blinds in one post": gives(_both_blinds(150)),
    "both missed blinds, a chip short": gives(_both_blinds(149), "blinds.wrong-amount"),
    "a missed small blind of the wrong size": gives(
        three(tournament=None).post("Cy", "missed small blind", 40).fold("Cy", "Ana").win("Ben").csv,
        "blinds.wrong-amount",
    ),
    "a player straddles twice": gives(
        _straddled().post("Cy", "straddle").fold("Di", "Ana", "Ben").win("Cy"), "blinds.posted-twice"
    ),
    "play follows the button though the blinds do not": gives(
        _cy_takes_it(posted(("Ben", "small blind"), ("Cy", "big blind")), 300).csv, "blinds.wrong-player"
    ),
    "a straddle of the wrong size": gives(_cy_straddles(201), "blinds.wrong-amount"),
    "a free straddle may be larger": gives(_cy_straddles(201), any_straddle=True),
    "a free straddle may be twice the blind": gives(_cy_straddles(200), any_straddle=True),
    "a free straddle may not be smaller": gives(_cy_straddles(199), "blinds.wrong-amount", any_straddle=True),
    "a smaller free straddle may be all-in": gives(_cy_straddles(199, Cy=199), any_straddle=True),
    "a straddle from the button": gives(_BUTTON_STRADDLE, "blinds.wrong-player"),
    "where any seat may straddle": gives(_BUTTON_STRADDLE, any_straddle=True),
    "a second straddle doubles the first": gives(
        _straddled().post("Di", "straddle", 400).fold("Ana", "Ben", "Cy").win("Di")
    ),
    "a short big blind pays the ante first": gives(_short_big_blind(50, 100), short_stack_pays_first="ante"),
    "a short big blind pays the blind where the ante comes first": gives(
        _short_big_blind(100, 50), "blinds.wrong-amount", short_stack_pays_first="ante"
    ),
    "a big-blind ante may be small": gives(walk(three().post("Ben", "ante", 25))),
    "a player stays out of a bomb pot": gives(_bomb(("Ana", 200), ("Ben", 200)), "blinds.not-posted"),
    "a player pays too little into a bomb pot": gives(
        _bomb(("Ana", 200), ("Ben", 150), ("Cy", 200)), "blinds.wrong-amount"
    ),
    "two short stacks do not set its price": gives(_bomb(("Ana", 200), ("Ben", 80), ("Cy", 80), Ben=80, Cy=80)),
    "a big blind that differs for one hand is wrong": gives(
        room(_FIRST, *_walks((2, (50, 150)), (3, (50, 100)))), "blinds.wrong-amount"
    ),
    "a big blind that differs in the last hand may have risen": gives(
        room(_FIRST, _RISEN[0]), "blinds.unannounced-change"
    ),
    "after a gap, the stakes are not known": gives(room(_FIRST, _RISEN[1])),
    "an announced rise may wait a hand": gives(
        room(_FIRST, _announce("big blind", 100, 150), *_walks((2, (50, 100)), (3, (50, 150))))
    ),
    "a rise to another amount than was announced": gives(
        room(_FIRST, _announce("big blind", 100, 200), *_RISEN), "blinds.unannounced-change"
    ),
    "a wrong post between an announcement and the rise": gives(
        room(_FIRST, _announce("big blind", 100, 150), *_walks((2, (50, 140)), (3, (50, 150)))), "blinds.wrong-amount"
    ),
    "PokerNow may name the wrong blind": gives(room(_FIRST, _announce("small blind", 100, 150), *_RISEN)),
    "PokerNow may announce a blind in cents": gives(room(_FIRST, _announce("big blind", 10000, 15000), *_RISEN)),
    "an ante is no announcement of a blind": gives(
        room(_FIRST, _announce("ante", 0, 150), *_RISEN), "blinds.unannounced-change"
    ),
    "an announced ante": gives(room(_FIRST, _announce("ante", 0, 10), *_ANTED)),
    "an ante that nobody announced": gives(room(_FIRST, *_ANTED), "blinds.unannounced-change"),
    "an ante that all leave out for one hand": gives(
        room(walk(three(ante=10)), walk(three(number=2)), _ANTED[1]), "blinds.not-posted"
    ),
    "of two antes as common, the larger is due": gives(
        heads_up(posts=False)
        .post("Ana", "ante", 5)
        .post("Ben", "ante", 10)
        .post("Ben", "small blind")
        .post("Ana", "big blind")
        .fold("Ben")
        .win("Ana"),
        "blinds.wrong-amount",
    ),
}

# ---- Awards


def _tied(returned, ana):
    """Ana and Ben tie for 500, after a bet of Ana's that Ben called in full and that was in part returned anyway."""
    hand = flop().bet("Ana", 100).call("Ben").fold("Cy").give_back("Ana", returned).showdown(Ben="As Ac")
    return hand.pay(Ana=ana, Ben=500 - returned - ana)


def _after_short_call(**awards):
    """Cy calls 10 too little. Ana and Ben tie for a pot of 890."""
    hand = flop().bet("Ana", 200).call("Ben").call("Cy", to=190)
    return hand.showdown(Ben="As Ac").pay(**awards)


def _side_pots(**changes):
    """A main pot of 900 for Ana, and a side pot of 1,200 for Ben."""
    return three(Ana=300, **changes).raise_to("Cy", 900).call("Ana", "Ben").showdown()


def _raked_side_pots(main, side):
    hand = _side_pots(tournament=None).rake(70).win("Ben", side, "side pot").win("Ana", main, "main pot")
    return edited(hand, "Total pot 2100", f"Total pot 2100 Main pot {main}. Side pot {side}.")


def _high_low(winner, **holes):
    holes = {"Ana": "Ah 3d Kc Kd", "Ben": "Ad 4h Qc Qd", "Cy": "Th Td Jc Qh"} | holes
    return three(game="Omaha Hi/Lo").limp().showdown("2c 5d 7h Ks 9s", **holes).win(winner)


def _three_way_tie(**awards):
    hand = three(blinds=(50, 100)).post("Ben", "ante", 2).limp()
    return hand.showdown("Ts Js Qs Ks As").pay(**awards)


def _rounded_split(first, second):
    return edited(TIE, "$9.25 ", f"${first} ", "$9.25 ", f"${second} ", "$9.25)", f"${first})", "$9.25)", f"${second})")


def _raked(rake, **changes):
    return flop(tournament=None, **changes).bet("Ana", 100).call("Ben").fold("Cy").showdown().rake(rake).win("Ana")


def _insured(line):
    return edited(TIE, "*** SHOWDOWN ***", f"{line}\n*** SHOWDOWN ***")


def _called_all_in():
    return flop(sign="$", Ben=1000).bet("Ana", 900).call("Ben").fold("Cy")


def _bounty_with(*rows, **stacks):
    hand = three(**stacks).raise_to("Cy", 300).fold("Ana", "Ben").show("Cy", "7h 2d").win("Cy")
    paid = [f"{named(payer)} paid {amount} for the 7-2 bounty to {named('Cy')}" for payer, amount in rows]
    return room(hand, *paid, f"{named('Cy')} collected {sum(amount for _, amount in rows)} from the 7-2 bounty")


def _early(log):
    return edited(log, "2025/03/07", "2008/12/30")


def _cent_split(ana, ben):
    hand = three(sign="$", blinds=(0.05, 0.15)).limp().flop().check("Ana", "Ben").fold("Cy")
    return hand.showdown(Ben="As Ac").pay(Ana=ana, Ben=ben)


_UNRETURNED = edited(_ana_bets(flop(), 500), "Uncalled bet (500) returned to Ana\n", "")
_FIXED_RAKE = {"play_money_rake_percent": 5}

AWARDS = {
    "a wrong return explains awards that are off by as much": gives(_tied(20, 250), "pot.wrong-return"),
    "a wrong return explains up to twice its size in all": gives(_tied(20, 260), "pot.wrong-return"),
    "a wrong return explains no more than that": gives(_tied(20, 261), "pot.wrong-return", "pot.wrong-total"),
    "a short call explains a split that is off by twice as much": gives(
        _after_short_call(Ana=465, Ben=425), "betting.wrong-call"
    ),
    "a short call does not explain a split that is off by more": gives(
        _after_short_call(Ana=466, Ben=424), "betting.wrong-call", "pot.wrong-split"
    ),
    "a short call explains a total that is off by as much": gives(
        _after_short_call(Ana=450, Ben=450), "betting.wrong-call"
    ),
    "a short call does not explain a total that is off by more": gives(
        _after_short_call(Ana=451, Ben=450), "betting.wrong-call", "pot.wrong-total"
    ),
    "a short call does not explain an unpaid winner": gives(
        _after_short_call(Ana=890),
        "betting.wrong-call",
        "pot.wrong-winner",
    ),
    "a short call does not explain a paid loser": gives(
        flop().bet("Ana", 200).call("Ben").call("Cy", to=190).showdown().pay(Ana=885, Cy=5),
        "betting.wrong-call",
        "pot.wrong-winner",
    ),
    "the pot goes to a player who folded": gives(three().fold("Cy", "Ana").win("Cy"), "pot.wrong-winner"),
    "the pot goes to a player who mucked": gives(
        flop().check_down().show("Ana").muck("Ben").muck("Cy").win("Ben"), "pot.wrong-winner"
    ),
    "a kicker decides": gives(flop().showdown(Ana="Jh Ad", Ben="Jd Kh", Cy="4h 5d").win("Ben"), "pot.wrong-winner"),
    "a flush's next card decides": gives(
        three().limp().showdown("Ac 9c 5c 2d 3h", Ana="Kc 7c", Ben="Qc 8c").win("Ben"), "pot.wrong-winner"
    ),
    "a worse low is paid": gives(_high_low("Ben"), "pot.wrong-winner"),
    "a hand with no low is paid": gives(_high_low("Cy"), "pot.wrong-winner"),
    "one player takes both runs": gives(run_twice().win("Ana"), "pot.wrong-winner"),
    "one of a tie takes it all": gives(flop().showdown(Ben="As Ac").win("Ben"), "pot.wrong-winner"),
    "a loser is paid a single chip": gives(
        flop().showdown(Ben="As Ac").pay(Ana=150, Ben=149, Cy=1), "pot.wrong-winner"
    ),
    "one award of a tie is missing": gives(flop().showdown(Ben="As Ac").win("Ana", 150), "pot.wrong-total"),
    "the winner is paid too much": gives(flop().showdown().win("Ana", 301), "pot.wrong-total"),
    "too little is left after the rake": gives(
        flop(tournament=None).showdown().rake(15).win("Ana", 280), "pot.wrong-total"
    ),
    "the total is checked when the cards are hidden": gives(
        flop().check_down().show("Ben").win("Ana", 250).csv, "pot.cards-hidden", "pot.wrong-total"
    ),
    "nobody shows": gives(flop().check_down().win("Ana").csv, "pot.cards-hidden"),
    "the short stack takes the side pot too": gives(_side_pots().win("Ana"), "pot.wrong-winner"),
    "the second of two side pots goes astray": gives(
        four(Ana=300, Ben=600).raise_to("Cy", 900).call("Di", "Ana", "Ben").showdown().pay(Di=600, Ben=900, Ana=1200),
        "pot.wrong-winner",
    ),
    "a side pot that all its players fold goes with the main pot": gives(
        three(Ana=300).raise_to("Cy", 900).call("Ana", "Ben").flop().fold("Ben", "Cy").win("Ana")
    ),
    "the last to muck has already won the side pot": gives(
        three(Ana=300)
        .raise_to("Cy", 900)
        .call("Ana", "Ben")
        .check_down()
        .show("Ana")
        .muck("Cy")
        .muck("Ben")
        .pay(Ben=1200, Ana=900),
        all_in_hand_not_shown="allow",
    ),
    "the pots are rightly named": gives(_side_pots().win("Ben", 1200, "side pot").win("Ana", 900, "main pot")),
    "the pots' names are swapped": gives(
        _side_pots().win("Ben", 1200, "main pot").win("Ana", 900, "side pot"), "pot.summary-differs"
    ),
    "two odd chips go to one of three": gives(_three_way_tie(Ana=102, Ben=100, Cy=100), "pot.odd-chip"),
    "a split is off by all the odd chips that there could be": gives(
        _three_way_tie(Ana=103, Ben=100, Cy=99), "pot.odd-chip"
    ),
    "a split is off by more than the odd chips": gives(_three_way_tie(Ana=104, Ben=99, Cy=99), "pot.wrong-split"),
    "GGPoker's rounding at its widest": gives(_rounded_split("9.31", "9.19"), "pot.loose-split"),
    "a cent past GGPoker's rounding": gives(_rounded_split("9.32", "9.18"), "pot.wrong-split"),
    "early PokerStars logs split in nickels": gives(_early(_cent_split(0.25, 0.20))),
    "later PokerStars logs split in cents": gives(_cent_split(0.25, 0.20), "pot.wrong-split"),
    "early PokerStars logs leave out the uncalled bet": gives(_early(_UNRETURNED)),
    "later PokerStars logs must return the uncalled bet": gives(
        edited(_UNRETURNED, "2025/03/07", "2009/01/01"), "pot.wrong-return"
    ),
    "the bet goes back to the wrong player": gives(
        flop().bet("Ana", 500).fold("Ben", "Cy").give_back("Ben", 500).win("Ana"), "pot.wrong-return"
    ),
    "an ante that nobody matched may come back with the bet": gives(
        heads_up(Ana=5, ante=10).give_back("Ben", 55).showdown().win("Ana")
    ),
    "an app's award may hold the uncalled bet": gives(
        edited(APP, "Uncalled bet ($4) returned to Ana\n", "", "collected $4", "collected $8"),
    ),
    "an app's award may come before the rake": gives(edited(APP, "Rake $0", "Rake $0.20"), "log.loose-summary"),
    "the rake is spread over the pots": gives(_raked_side_pots(870, 1160)),
    "a cap puts more of it on the main pot": gives(_raked_side_pots(853, 1177), most_rake_percent=5),
    "the main pot is raked above the rate": gives(_raked_side_pots(852, 1178), "pot.wrong-split", most_rake_percent=5),
    "the main pot may pay a chip less than its share": gives(_raked_side_pots(871, 1159)),
    "the main pot pays two chips less than its share": gives(_raked_side_pots(872, 1158), "pot.wrong-split"),
    "the summary's pots do not add up": gives(
        edited(_raked_side_pots(870, 1160), "Main pot 870", "Main pot 860"), "pot.summary-differs"
    ),
    "a tournament is raked": gives(flop().showdown().rake(15).win("Ana"), "pot.wrong-rake"),
    "the rake may be rounded up a chip": gives(_raked(26), most_rake_percent=5),
    "the rake is two chips too high": gives(_raked(27), "pot.wrong-rake", most_rake_percent=5),
    "a club's fixed rake may be rounded down a chip": gives(_raked(24, club="Club #1"), **_FIXED_RAKE),
    "a club's fixed rake is two chips too low": gives(_raked(23, club="Club #1"), "pot.wrong-rake", **_FIXED_RAKE),
    "only a club's rake is fixed": gives(_raked(23), **_FIXED_RAKE),
    "fees of exactly the usual most": gives(edited(TIE, "Rake $1 | Jackpot $0.5", "Rake $0.5 | Jackpot $1")),
    "fees do not count as rake": gives(TIE, most_rake_percent=5),
    "the site's cash drop is part of the pot": gives(RUN_TWICE),
    "insurance is paid for": gives(_insured("Hero: Pays Cashout Risk ($2)"), "pot.cash-out"),
    "insurance pays the rest of what was at stake": gives(_insured("Hero: Receives Cashout ($9.25)"), "pot.cash-out"),
    "insurance pays more": gives(_insured("Hero: Receives Cashout ($9.26)"), "pot.wrong-cash-out"),
    "a cash-out's fee counts towards it": gives(
        ana_wins(_called_all_in().say("Ben cashed out the hand for $2090 | Cash Out Fee $11")), "pot.wrong-cash-out"
    ),
    "a cash-out with no all-in": gives(
        ana_wins(flop(sign="$").check("Ana", "Ben", "Cy").say("Ben cashed out the hand for $1")), "pot.wrong-cash-out"
    ),
    "a cash-out while two players can still bet": gives(
        ana_wins(heads_up(sign="$").limp().say("Ben cashed out the hand for $1")), "pot.wrong-cash-out"
    ),
    "a player pays less of the bounty": gives(_bounty_with(("Ana", 5), ("Ben", 4)), "pot.wrong-bounty"),
    "a player pays none of the bounty": gives(_bounty_with(("Ana", 5)), "pot.wrong-bounty"),
    "a short stack pays all that is left as the bounty": gives(_bounty_with(("Ana", 5), ("Ben", 4), Ben=104)),
    "a short stack keeps a chip back from the bounty": gives(
        _bounty_with(("Ana", 5), ("Ben", 3), Ben=104), "pot.wrong-bounty"
    ),
    "a short stack pays more bounty than is left": gives(
        _bounty_with(("Ana", 5), ("Ben", 5), Ben=104), "pot.wrong-bounty"
    ),
    "a seven without a deuce": gives(bounty(10, "7h 3d"), "pot.wrong-bounty"),
}

# ---- Cards, the summary, and damage


def _described(words, cards="Ah 3d Kc Kd"):
    hand = three(game="Omaha Hi/Lo").limp().check_down("2c 5d 7h Ks 9s")
    return hand.show("Ana", cards, words).muck("Ben").muck("Cy").win("Ana")


def _pineapple(*, discard_at, shows="Ah Ad"):
    hand = three(game="Pineapple").dealt("Ana", "Ah Ad 4c").limp()
    steps = [hand.flop, lambda: hand.check("Ana"), lambda: hand.check("Ben", "Cy")]
    steps.insert(discard_at, lambda: hand.say("Ana: discards [4c]"))
    for step in steps:
        step()
    return hand.showdown(Ana=shows).win("Ana")


def _river_bet():
    hand = flop().check("Ana", "Ben", "Cy").turn().check("Ana", "Ben", "Cy").river()
    return hand.bet("Ana", 100).raise_to("Ben", 200).fold("Cy").call("Ana")


def _wins_with(combination):
    return edited(
        ana_wins(flop()).csv,
        "collected 300 from pot",
        f"collected 300 from pot with Pair, A's (combination: {combination})",
    )


_SHOWN = ana_wins(flop())
_IN_ORDER = {"showing_out_of_order": "forbid"}
_SMALL_RAISE = _cy_takes_it(three(), 150)

CARDS = {
    "a flop after everyone has folded": gives(three().fold("Cy", "Ana").flop().win("Ben"), "cards.wrong-street"),
    "a flop of two cards": gives(_ana_bets(three().limp().flop("2c 7d"), 100), "cards.wrong-count"),
    "a turn of two cards": gives(_ana_bets(flop().check("Ana", "Ben", "Cy").turn("Js 3s"), 100), "cards.wrong-count"),
    "a showdown with no river": gives(
        flop().all_in("Ana", "Ben").fold("Cy").turn().show("Ana").show("Ben").win("Ana"), "cards.wrong-street"
    ),
    "a showdown with no board": gives(
        three().fold("Cy").all_in("Ana", "Ben").show("Ana").show("Ben").win("Ana"), "cards.wrong-street"
    ),
    "the summary has another board": gives(edited(_SHOWN, "Board [2c", "Board [4c"), "cards.board-changed"),
    "the summary has a board that was never dealt": gives(
        edited(walk(three()), "Rake 0\n", "Rake 0\nBoard [2c 7d 9h]\n"), "cards.board-changed"
    ),
    "a fault in the board and one in a hand": gives(
        edited(flop().showdown(Cy="Qh Qd 4c").win("Ana"), "TURN *** [2c", "TURN *** [4d"),
        "cards.board-changed",
        "cards.wrong-count",
    ),
    "a hand holds one card twice": gives(flop().showdown(Cy="Qh Qh").win("Ana"), "cards.duplicate"),
    "an undealt card was on the flop": gives(
        room(_ana_bets(flop(), 100), "Undealt cards: 2♣, 7♦, 9♥ [J♠, 2♣]"), "cards.duplicate", rabbit_hunt="allow"
    ),
    "two hands share a card": gives(flop().showdown(Cy="Qh Ad").win("Ana"), "cards.duplicate"),
    "the recorder's card comes on the flop": gives(
        _ana_bets(three().dealt("Ana", "2c Ad").limp().flop(), 100).csv, "cards.duplicate"
    ),
    "the recorder is dealt one card": gives(walk(three().dealt("Ana", "Ad")).csv, "cards.wrong-count"),
    "an undealt card was in a hand": gives(
        room(walk(three().dealt("Ana", "2c Ad")), "Undealt cards:  [2♣, 7♦, 9♥, J♠, 3♠]"),
        "cards.duplicate",
        rabbit_hunt="allow",
    ),
    "the summary has other cards": gives(edited(_SHOWN, "showed [Qh Qd]", "showed [Qh Qs]"), "cards.hand-changed"),
    "a street with betting is dealt twice": gives(
        flop(tournament=None)
        .check("Ana", "Ben", "Cy")
        .turn()
        .check("Ana", "Ben", "Cy")
        .river(run=1)
        .all_in("Ana", "Ben")
        .fold("Cy")
        .river("Ks", run=2)
        .show("Ana")
        .show("Ben")
        .pay(Ana=5050, Ben=5050),
        "cards.wrong-street",
    ),
    "a low is rightly described": gives(_described("HI: three of a kind, Kings; LO: 7,5,3,2,A")),
    "a low is wrongly described": gives(_described("HI: three of a kind, Kings; LO: 7,5,4,2,A"), "cards.misdescribed"),
    "a low is claimed with none": gives(
        _described("HI: three of a kind, Kings; LO: 7,5,3,2,A", "Ah Qd Kc Kd"), "cards.misdescribed"
    ),
    "the summary misnames a hand": gives(
        edited(_SHOWN, "and won (300)", "and won (300) with a flush, Ace high"), "cards.misdescribed"
    ),
    "the winning five are the player's": gives(_wins_with("A♥, A♦, J♠, 9♥, 7♦")),
    "one of the winning five is not the player's": gives(_wins_with("A♥, A♦, J♠, 9♥, 8♦"), "cards.misdescribed"),
    "a discard in the middle of the betting": gives(_pineapple(discard_at=2), "cards.wrong-discard"),
    "a discard before the flop, where that is the rule": gives(
        _pineapple(discard_at=0), pineapple_discard="before the flop"
    ),
    "a discarded card is shown": gives(_pineapple(discard_at=3, shows="Ah 4c"), "cards.wrong-discard"),
    "the last raiser shows first": gives(_river_bet().show("Ben").show("Ana").win("Ana"), **_IN_ORDER),
    "the caller shows first": gives(
        _river_bet().show("Ana").show("Ben").win("Ana"), "cards.shown-out-of-order", **_IN_ORDER
    ),
    "a player mucks before the first has shown": gives(
        flop().check_down().muck("Ben").show("Ana").muck("Cy").win("Ana"), "cards.shown-out-of-order", **_IN_ORDER
    ),
    "a cash player may muck when all-in, which leaves the award unchecked": gives(
        flop(tournament=None).all_in("Ana", "Ben").fold("Cy").check_down().show("Ana").muck("Ben").win("Ana"),
        "pot.all-in-hidden",
    ),
    "the best hand is shown after the pot is paid": gives(
        room(flop().check_down().show("Ben").show("Cy").win("Ben"), f"{named('Ana')} shows a A♥, A♦."),
        "pot.best-hand-unpaid",
    ),
    "the summary has another award": gives(edited(_SHOWN, "won (300)", "won (200)"), "pot.summary-differs"),
    "the summary leaves out a fold": gives(
        edited(walk(three()), "(button) folded before Flop", "(button) mucked"), "log.summary-differs"
    ),
    "the summary invents a fold": gives(
        edited(_SHOWN, "showed [Qh Qd] and lost", "folded on the River"), "log.summary-differs"
    ),
    "the summary moves the button": gives(
        edited(_SHOWN, "Ana (small blind)", "Ana (button)"), "blinds.summary-differs"
    ),
    "a fault before a line that is not understood stands": gives(
        edited(_SMALL_RAISE, "Ben: folds", "Ben: yawns\nBen: folds"), "betting.raise-too-small", "log.unknown-line"
    ),
    "a turn may lie in lines that are not understood": gives(
        edited(walk(three()), "Cy: folds", "Cy: gives up\nCy: yawns\nCy: leaves"), "log.unknown-line"
    ),
    "a fault stands in a hand that is cut off": gives(
        three().raise_to("Cy", 150).fold("Ana"), "betting.raise-too-small", "log.cut-off"
    ),
    "the last line of a hand that is cut off is not judged": gives(three().raise_to("Cy", 150), "log.cut-off"),
    "a blind may lie past the cut": gives(posted(SMALL).say('Ana said, "hi"'), "log.cut-off"),
    "a seat is listed twice": gives(edited(walk(three()).csv, "| #2 ", "| #1 "), "log.damaged-hand"),
    "ten players": gives(
        deal(dict.fromkeys("ABCDEFGHIJ", 5000)).fold(*"CDEFGHIJA").win("B"),
    ),
    "eleven players": gives(deal(dict.fromkeys("ABCDEFGHIJK", 5000)).fold(*"CDEFGHIJKA").win("B"), "log.damaged-hand"),
    "a hand is cancelled after play has begun": gives(
        three().fold("Cy").say("Hand cancelled").text + "*** SUMMARY ***\nSeat 1: Ana\nSeat 2: Ben\nSeat 3: Cy\n",
        "log.damaged-hand",
    ),
    "a hand of too many lines": gives(edited(walk(three()), "Cy: folds\n", "Cy: folds\n" * 2001), "log.damaged-hand"),
}

EDGES = BETTING | TURNS | BLINDS | AWARDS | CARDS
