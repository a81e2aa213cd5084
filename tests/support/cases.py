"""For each finding of a single hand, a log that raises it and a near miss that raises nothing."""

from typing import NamedTuple

from support import poker888
from support.dialects import APP, LEVEL_TWO, TIE
from support.draw import ShortDeck, drawn, limped
from support.hands import deal, edited, named, pokernow_log
from support.stud import Stud, brought_in, full_table


class Case(NamedTuple):
    faulty: object  # a Deal, or a log's text
    near_miss: object
    settings: dict | None = None  # laid over the TDA's rules
    near_miss_settings: dict | None = None  # where the near miss is the same hand in another house


def three(**changes):
    """Ana has the small blind, Ben the big blind and Cy the button."""
    return deal(**{"Ana": 5000, "Ben": 5000, "Cy": 5000} | changes)


def flop(**changes):
    return three(**changes).limp().flop()


def walk(hand):
    return hand.fold("Cy", "Ana").win("Ben")


def ana_wins(hand):
    return hand.showdown().win("Ana")


def posted(*posts, **changes):
    hand = three(posts=False, **changes)
    for post in posts:
        hand.post(*post)
    return hand


def _either(build, faulty, near_miss, **settings):
    return Case(build(faulty), build(near_miss), settings)


def _practice(log, setting):
    return Case(log, log, {setting: "forbid"}, {setting: "allow"})


def _edit(log, *changes):
    return Case(edited(log, *changes), log)


def _tie(ana, ben):
    hand = three(blinds=(25, 75)).limp().flop().check("Ana", "Ben").fold("Cy")
    return hand.showdown(Ben="As Ac").pay(Ana=ana, Ben=ben)


def _cashed_out(amount):
    hand = flop(sign="$", Ben=1000).bet("Ana", 900).call("Ben").fold("Cy")
    return ana_wins(hand.say(f"Ben cashed out the hand for ${amount}"))


def bounty(collected, cards="7h 2d"):
    hand = three().raise_to("Cy", 300).fold("Ana", "Ben").show("Cy", cards).win("Cy")
    paid = [f"{named(player)} paid 5 for the 7-2 bounty to {named('Cy')}" for player in ("Ana", "Ben")]
    return pokernow_log([*hand.entries, *paid, f"{named('Cy')} collected {collected} from the 7-2 bounty"])


def _pineapple(early):
    hand = three(game="Pineapple").dealt("Ana", "Ah Ad 4c").limp()
    discard = "Ana: discards [4c]"
    hand = hand.say(discard).flop() if early else hand.flop()
    hand.check("Ana", "Ben", "Cy")
    return ana_wins(hand if early else hand.say(discard))


def _limit_raises(count):
    hand = flop(limit="Limit").bet("Ana", 100)
    for player, total in list(zip(("Ben", "Cy", "Ana", "Ben"), range(200, 600, 100), strict=True))[:count]:
        hand.raise_to(player, total)
    return ana_wins(hand.call(*(("Ben", "Cy") if count == 3 else ("Cy", "Ana"))))


def run_twice():
    hand = flop(tournament=None).check("Ana", "Ben", "Cy").turn().all_in("Ana", "Ben").fold("Cy")
    return hand.river(run=1).river("Ks", run=2).show("Ana").show("Ben")


def all_in(**changes):
    """Ana and Ben are all-in on the flop, and the board is dealt."""
    return flop(**changes).all_in("Ana", "Ben").fold("Cy").check_down()


def ana_mucks(cards):
    hand = flop().check_down().muck("Ana").show("Ben").show("Cy").win("Ben")
    return edited(hand, " mucked", f" mucked [{cards}]")


def knockout(*lines, hand=None):
    """By default, Ana takes Ben's last chips."""
    hand = hand or ana_wins(all_in())
    hand.lines += lines
    return edited(hand, "$10+$1", "$5+$5+$1")


def on_ggpoker(hand):
    return edited(hand, "PokerStars Hand #", "Poker Hand #HD", " USD)", ")", " ET", "")


def insured(line, ana="", ben=""):
    """`ana` and `ben` end their lines of the summary."""
    log = on_ggpoker(all_in(sign="$").showdown().say(line).win("Ana"))
    return edited(log, "won ($10100.00)", f"won ($10100.00){ana}", "and lost", f"and lost{ben}")


def _time_bank(received):
    return edited(
        on_ggpoker(walk(three(sign="$"))),
        "(small blind) ",
        "(small blind) bought time bank card ($0.05), ",
        "(button) ",
        f"(button) received (${received}) from time bank card, ",
    )


AGREED = "All players in hand choose to run it twice."


def voted(*votes, runs):
    hand = flop(tournament=None).check("Ana", "Ben", "Cy").turn().all_in("Ana", "Ben").fold("Cy")
    for vote in votes:
        hand.say(vote)
    if runs == 1:
        return ana_wins(hand).csv
    return hand.river(run=1).river("Ks", run=2).show("Ana").show("Ben").pay(Ana=5050, Ben=5050).csv


_SMALL, _BIG = ("Ana", "small blind"), ("Ben", "big blind")
_ANTES = [(player, "ante", 25) for player in ("Ana", "Ben", "Cy")]
_WALK, _SHOWN = walk(three()), ana_wins(flop())
_RAKED = flop(tournament=None).showdown().rake(15).win("Ana")
_BOMB = ana_wins(three(posts=False).bomb(200)).csv
_ALL_IN_POST = three(Ana=50).call("Cy").fold("Ana").check("Ben").showdown().win("Ben")

CASES = {
    "blinds.wrong-player": Case(
        edited(_WALK.csv, f"dealer: {named('Cy')}".replace('"', '""'), f"dealer: {named('Ana')}".replace('"', '""')),
        _WALK.csv,
    ),
    "blinds.not-posted": _either(lambda antes: walk(posted(*antes, _SMALL, _BIG)), _ANTES[:2], _ANTES),
    "blinds.wrong-amount": Case(walk(posted(_SMALL, (*_BIG, 80))), ana_wins(three(Ben=80).call("Cy", "Ana"))),
    "blinds.out-of-order": Case(walk(posted(_BIG, _SMALL)), _WALK),
    "blinds.posted-twice": _either(lambda antes: walk(posted(*antes, _SMALL, _BIG)), [*_ANTES, _ANTES[0]], _ANTES),
    "blinds.dead-small-blind": Case(
        *[posted(("Ana", "big blind")).fold("Ben", "Cy").win("Ana")] * 2, {"button": "moving"}, {"button": "dead"}
    ),
    "blinds.straddle": _practice(three().post("Cy", "straddle").fold("Ana", "Ben").win("Cy"), "straddle"),
    "blinds.big-blind-ante": _practice(walk(three().post("Ben", "ante", 100)), "big_blind_ante"),
    "blinds.summary-differs": _edit(_WALK, "Ana (small blind)", "Ana (big blind)"),
    "betting.out-of-turn": _either(
        lambda order: ana_wins(flop().check(*order)), ("Ben", "Ana", "Cy"), ("Ana", "Ben", "Cy")
    ),
    "betting.not-in-hand": _either(
        lambda order: ana_wins(flop().bet("Ana", 100).fold("Ben").call("Cy").turn().check(*order)),
        ("Ana", "Ben", "Cy"),
        ("Ana", "Cy"),
    ),
    "betting.round-closed-early": Case(ana_wins(three().call("Cy", "Ana")), _SHOWN),
    "betting.check-facing-bet": Case(
        ana_wins(flop().bet("Ana", 200).check("Ben").call("Cy")), ana_wins(flop().bet("Ana", 200).call("Ben", "Cy"))
    ),
    "betting.wrong-call": _either(lambda to: ana_wins(flop().bet("Ana", 200).call("Ben", to=to).call("Cy")), 199, 200),
    "betting.bet-too-small": _either(lambda bet: ana_wins(flop().bet("Ana", bet).call("Ben", "Cy")), 99, 100),
    "betting.raise-too-small": _either(lambda to: ana_wins(three().raise_to("Cy", to).call("Ana", "Ben")), 199, 200),
    "betting.small-raise-over-all-in": _either(
        lambda to: ana_wins(three(Cy=170).all_in("Cy").raise_to("Ana", to).call("Ben")), 240, 270
    ),
    "betting.trimmed-bet": _either(
        lambda to: flop(Ana=230).bet("Ana", 100).fold("Ben").raise_to("Cy", to).fold("Ana").win("Cy"), 130, 200
    ),
    "betting.not-reopened": _either(
        lambda stack: ana_wins(
            flop(Cy=stack).bet("Ana", 200).call("Ben").all_in("Cy").raise_to("Ana", 900).call("Ben")
        ),
        499,
        500,
    ),
    "betting.raise-after-checking": _either(
        lambda stack: ana_wins(flop(Ben=stack).check("Ana").all_in("Ben").call("Cy").raise_to("Ana", 400).call("Cy")),
        199,
        200,
    ),
    "betting.over-stack": _either(lambda bet: flop(Ana=500).bet("Ana", bet).fold("Ben", "Cy").win("Ana"), 401, 400),
    "betting.over-pot": _either(
        lambda bet: ana_wins(flop(limit="Pot Limit").bet("Ana", bet).call("Ben", "Cy")), 301, 300
    ),
    "betting.over-limit": _either(
        lambda bet: ana_wins(flop(limit="Limit").bet("Ana", bet).call("Ben", "Cy")), 200, 100
    ),
    "betting.over-cap": _either(_limit_raises, 4, 3),
    "betting.misstated": _edit(three().raise_to("Cy", 300).fold("Ana", "Ben").win("Cy"), "raises 200", "raises 150"),
    "betting.absent-all-in": Case(
        edited(_ALL_IN_POST, "(50 in chips)", "(50 in chips) is sitting out"),
        three(Ana=51).call("Cy").fold("Ana").check("Ben").showdown().win("Ben"),
    ),
    "pot.wrong-winner": Case(flop().showdown().win("Ben"), _SHOWN),
    "pot.wrong-split": _either(
        lambda main: three(Ana=300).raise_to("Cy", 900).call("Ana", "Ben").showdown().win("Ana", main).win("Ben"),
        1500,
        900,
    ),
    "pot.odd-chip": Case(_tie(112, 113), _tie(113, 112)),
    "pot.wrong-total": Case(flop().showdown().win("Ana", 299), _SHOWN),
    "pot.wrong-return": _either(
        lambda back: flop().bet("Ana", 500).fold("Ben", "Cy").give_back("Ana", back).win("Ana"), 400, 500
    ),
    "pot.summary-differs": _edit(_SHOWN, "Total pot 300", "Total pot 400"),
    "pot.cards-hidden": Case(
        flop().check_down().show("Ben").win("Ana").csv, flop().check_down().show("Ana").win("Ana").csv
    ),
    "pot.all-in-hidden": Case(
        all_in(tournament=None).show("Ana").win("Ana").csv, all_in(tournament=None).showdown().win("Ana").csv
    ),
    "pot.best-hand-unpaid": _either(ana_mucks, "Ah Ad", "4h 4d"),
    "pot.mucked-winner": _either(lambda cards: edited(ana_mucks(cards), " ET", ""), "Ah Ad", "4h 4d"),
    "pot.wrong-knockout": _either(
        lambda taker: knockout(f"{taker} wins the $5 bounty for eliminating Ben"), "Cy", "Ana"
    ),
    "pot.wrong-side-money": _either(_time_bank, "0.50", "0.05"),
    "pot.cash-out-differs": _either(
        lambda said: insured("Ben: Receives Cashout ($30)", ben=f", EV Cashout (${said})"), 40, 30, cash_out="allow"
    ),
    "pot.rake": _practice(_RAKED, "rake"),
    "pot.rake-without-flop": _practice(
        three(tournament=None).fold("Cy", "Ana").rake(5).win("Ben"), "rake_without_flop"
    ),
    "pot.wrong-rake": Case(flop(tournament=None).showdown().rake(40).win("Ana"), _RAKED, {"most_rake_percent": 5}),
    "pot.cash-out": _practice(_cashed_out(200), "cash_out"),
    "pot.wrong-cash-out": _either(_cashed_out, 2101, 2100, cash_out="allow"),
    "pot.bounty": _practice(bounty(10), "side_bounty"),
    "pot.wrong-bounty": _either(bounty, 15, 10),
    "cards.duplicate": _either(lambda river: flop().showdown(f"2c 7d 9h Js {river}").win("Ana"), "Kh", "3s"),
    "cards.wrong-count": _either(lambda cards: flop().showdown(Cy=cards).win("Ana"), "Qh Qd 4c", "Qh Qd"),
    "cards.wrong-street": Case(
        flop().check("Ana", "Ben", "Cy").river().bet("Ana", 100).fold("Ben", "Cy").win("Ana"), _SHOWN
    ),
    "cards.board-changed": _edit(_SHOWN, "TURN *** [2c", "TURN *** [4c"),
    "cards.hand-changed": _either(lambda cards: ana_wins(three().dealt("Ana", cards).limp()), "Ah Kc", "Ad Ah"),
    "cards.misdescribed": _either(
        lambda words: flop().check_down().show("Ana", described=words).muck("Ben").muck("Cy").win("Ana"),
        "a pair of Kings",
        "a pair of Aces",
    ),
    "cards.wrong-discard": _either(_pineapple, True, False),
    "cards.rabbit-hunt": _practice(
        pokernow_log([*_WALK.entries, "Undealt cards:  [2♣, 7♦, 9♥, J♠, 3♠]"]), "rabbit_hunt"
    ),
    "cards.run-twice": _practice(run_twice().pay(Ana=5050, Ben=5050), "run_it_twice"),
    "cards.second-run-missing": Case(voted(AGREED, runs=1), voted(AGREED, runs=2), {"run_it_twice": "allow"}),
    "cards.all-in-withheld": Case(
        all_in().show("Ana").muck("Ben").win("Ana"), all_in().showdown().win("Ana"), {"all_in_hand_not_shown": "allow"}
    ),
    "cards.all-in-not-shown": _either(
        lambda ends: ends(flop().all_in("Ana", "Ben").fold("Cy").check_down().show("Ana")).win("Ana"),
        lambda hand: hand.muck("Ben"),
        lambda hand: hand.show("Ben"),
    ),
    "cards.shown-out-of-order": Case(
        flop().check_down().show("Ben").show("Ana").show("Cy").win("Ana"), _SHOWN, {"showing_out_of_order": "forbid"}
    ),
    "log.unknown-line": _either(lambda line: walk(three().say(line)), "Ana: tips the dealer 5", 'Ana said, "tips 5"'),
    "log.cut-off": Case(flop(), _SHOWN),
    "log.damaged-hand": _edit(_WALK, " Seat #3 is the button", ""),
    "log.unsupported-game": Case(walk(three(game="Courchevel")), walk(three(game="Omaha"))),
    "log.cancelled": Case(
        posted(_SMALL).say("Hand cancelled").text + "*** SUMMARY ***\nSeat 1: Ana\nSeat 2: Ben\nSeat 3: Cy\n", _WALK
    ),
    "log.summary-differs": _edit(_WALK, "(button) folded before Flop", "(button) folded on the River"),
}

# These depend on what the hands before have settled, so each gives the table's earlier hands too, as PokerNow entries.
_FOUR = {"Ana": 5000, "Ben": 5000, "Cy": 5000, "Di": 5000}


def _night(*hands):
    return pokernow_log([entry for hand in hands for entry in hand.entries])


def _second(small, big, *folds):
    hand = deal(_FOUR, seats=(1, 3, 4, 2), button="Ana", posts=False, number=2)
    return hand.post(small, "small blind").post(big, "big blind").fold(*folds).win(big)


_FIRST = walk(three(seats=(1, 3, 4)))
_RISEN = [walk(three(blinds=(75, 150), number=number)) for number in (2, 3)]
_ANNOUNCED = [
    f"The game's {blind} blind was changed from {old} to {new}."
    for blind, old, new in (("small", 50, 75), ("big", 100, 150))
]
_BOMB_AFTER = _night(_WALK, ana_wins(three(posts=False, number=2).bomb(200)))

CASES |= {
    "blinds.newcomer-between": Case(
        _night(_FIRST, _second("Ben", "Cy", "Ana", "Di", "Ben")),
        _night(_FIRST, _second("Di", "Ben", "Cy", "Ana", "Di")),
    ),
    "log.assumed-seating": Case(
        _night(_second("Ben", "Cy", "Ana", "Ben")), _night(_second("Di", "Ben", "Cy", "Ana", "Di"))
    ),
    "blinds.unannounced-change": Case(
        _night(_WALK, *_RISEN), pokernow_log([*_WALK.entries, *_ANNOUNCED, *_RISEN[0].entries, *_RISEN[1].entries])
    ),
    "blinds.bomb-pot": _practice(_BOMB_AFTER, "bomb_pot"),
    "log.stakes-unknown": Case(_BOMB, _BOMB_AFTER),
}

CASES |= {
    "blinds.header-ahead": _edit(LEVEL_TWO, "Level2(50/100)", "Level3(75/150)"),
    "pot.loose-split": _edit(TIE, *("$9.25 ", "$9.27 ", "$9.25 ", "$9.23 "), *("$9.25)", "$9.27)", "$9.25)", "$9.23)")),
    "pot.unusual-fee": _edit(TIE, "Rake $1 | Jackpot $0.5", "Rake $0 | Jackpot $1.5"),
    "cards.loosely-named": _edit(TIE, "(Pair of Aces)", "(Three Aces)"),
    "log.loose-summary": _edit(APP, "Total pot $4 ", "Total pot $3.80 "),
}

_PHH_WALK = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [5000, 5000, 5000]
actions = ["p3 f", "p1 f"]
"""
CASES["pot.unusual-rake"] = Case(poker888.CASH.replace("$25.18", "$25"), poker888.CASH)
CASES["log.no-result"] = Case(_PHH_WALK, _PHH_WALK + "finishing_stacks = [4950, 5050, 5000]")
_PHH_PAID = CASES["log.no-result"].near_miss
CASES["log.uncountable"] = Case(_PHH_WALK + "finishing_stacks = [4950, 5050, 5000.001]", _PHH_PAID)
CASES["log.time-unread"] = Case(f"{_PHH_PAID}\nyear = 2025", f"{_PHH_PAID}\nyear = 2025\nmonth = 3\nday = 1")


def _drawn_by(*players):
    return limped().next_draw().pat(*players).shown_down()


def _stud_opened_by(first, second, third):
    return brought_in().street().bet(first, 40).fold(second, third).win(first)


def _shared_last_card(players):
    hand = full_table(players).street(shared="Kc")
    *others, best = hand.live()
    return hand.bet(best, 80).fold(*others).win(best)


CASES |= {
    "blinds.wrong-bring-in": Case(
        Stud().bring_in("Cy").fold("Ana", "Ben").win("Cy"), Stud().bring_in("Ana").fold("Ben", "Cy").win("Ana")
    ),
    "betting.wrong-opener": Case(_stud_opened_by("Cy", "Ana", "Ben"), _stud_opened_by("Ben", "Cy", "Ana")),
    "cards.community-card": _either(_shared_last_card, 7, 8),
    "cards.wrong-draw": Case(_drawn_by("Ben", "Ana", "Cy"), _drawn_by("Ana", "Ben", "Cy")),
    "cards.too-many-drawn": Case(
        drawn().shown_down(), drawn().shown_down(), {"most_cards_drawn": 2}, {"most_cards_drawn": 3}
    ),
    "cards.not-in-deck": _either(
        lambda cards: ShortDeck().dealt("Ana", cards).fold("Ana", "Ben").win("Cy"), "Ah 5d", "Ah 6d"
    ),
    "log.up-cards-missing": _edit(_stud_opened_by("Ben", "Cy", "Ana"), "Dealt to Cy [8d] [6s]\n", ""),
}

CODES = frozenset(CASES)
