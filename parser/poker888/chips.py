"""Works out what 888poker's lines leave unsaid: who is all-in, which bet went back, and what the site kept."""

from parser.events import Action, Board, Mark, Payment, Post, Total, Unknown
from parser.hands import Hand
from parser.structured.tally import Tally

_MOST_RAKE_PERCENT = 10  # more than the site has been seen to take. It chooses between readings, and judges nothing.


def follow(hand: Hand) -> Tally:
    """Completes the wagers and the boards."""
    tally = Tally(hand.seats)
    board: tuple[str, ...] = ()
    for event in hand.events:
        if type(event) is Action:
            if event.amount:
                event.all_in = tally.pay(event.player, event.amount)
        elif type(event) is Post:
            _post(event, tally)
        elif type(event) is Board:
            event.earlier = board
            board += event.cards
    return tally


def _post(post: Post, tally: Tally) -> None:
    if post.kind == "both_blinds":
        dead, live = post.amount, post.to or 0
        post.amount, post.to = dead + live, None
        if not live:
            post.kind = "missed_small_blind"
    elif post.kind in ("ante", "missed_small_blind"):
        dead, live = post.amount, 0
    else:
        dead, live = 0, post.amount
    tally.pay(post.player, dead, live=False)
    tally.pay(post.player, live)
    post.all_in = tally.stacks[post.player] == 0


def settle(hand: Hand, tally: Tally, *, is_closed: bool) -> None:
    """Ends a hand that has been paid out. Unless it `is_closed`, the file may have been cut between two awards."""
    awards = [event for event in hand.events if type(event) is Payment]
    if any(type(event) is Unknown for event in hand.events):  # it may move chips, so no rake can be worked out
        if "summary" in {event.kind for event in hand.events} and (is_closed or hand.raw.text.endswith("]")):
            hand.end = len(hand.events)
        return
    if not awards:
        return
    if len(hand.seats) - len(hand.absent) == 1 and _gives_posts_back(awards, tally):
        hand.events[hand.events.index(awards[0])] = Mark(awards[0].line, "cancelled")
        hand.end = len(hand.events)
        return
    owner, uncalled = tally.uncalled()
    pot = tally.pot - uncalled
    most_rake = 0 if hand.is_tournament else pot * _MOST_RAKE_PERCENT // 100
    unpaid = pot - sum(award.amount for award in awards)
    if uncalled and 0 <= unpaid + uncalled <= most_rake:
        own = [award for award in awards if award.player == owner and award.amount >= uncalled]
        alone = [award for award in own if award.amount == uncalled and len(awards) > 1]
        if alone or (own and unpaid < 0):
            _take_out_returned_bet(hand, (alone or own)[-1], uncalled)
            unpaid += uncalled
    if unpaid > most_rake and not is_closed and _could_pay_another(hand):
        return
    rake = 0 if hand.is_tournament else max(unpaid, 0)
    hand.events.append(Total(awards[-1].line, "total", pot, rake, rake_unstated=True))
    hand.end = len(hand.events)


def _gives_posts_back(awards: list[Payment], tally: Tally) -> bool:
    """As when nobody would post the big blind."""
    return [(award.player, award.amount) for award in awards] == list(tally.wagered.items())


def _take_out_returned_bet(hand: Hand, award: Payment, uncalled: int) -> None:
    """Most uncalled bets go back with no line. Those of walks, and in some older logs any, are "collected"."""
    if award.amount == uncalled:
        award.kind = "returned"
    else:
        award.amount -= uncalled
        hand.events.insert(hand.events.index(award), Payment(award.line, "returned", uncalled, player=award.player))


def _could_pay_another(hand: Hand) -> bool:
    return sum(event.kind == "show" for event in hand.events) > 1
