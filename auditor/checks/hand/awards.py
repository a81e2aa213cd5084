"""The uncalled bet, and who was paid what from the pots."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from auditor.checks.findings import Finding, listed
from auditor.checks.hand.echoes import CALLS, POSTS
from auditor.engine.pots import debts
from auditor.engine.ranking import High, high_hand, low_hand
from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement, by_player
from parser.hand_names import RANK_WORDS
from parser.money import hundredths

# After one of these the players' stakes are uneven, so the usual pots and uncalled bet do not exist.
_UNEVEN = {*CALLS, *POSTS, "blinds.dead-small-blind", "betting.over-stack", "betting.misstated"}
_RAKE = {"pot.wrong-rake", "pot.rake-without-flop"}
# After one of these nobody can say which hand was best.
CARDS_IN_DOUBT = {
    "cards.duplicate",
    "cards.wrong-count",
    "cards.wrong-street",
    "cards.board-changed",
    "cards.hand-changed",
    "cards.wrong-discard",
}


def check(settlement: Settlement, earlier: Sequence[Finding]) -> Iterator[Finding]:
    """`earlier` holds this hand's findings so far: chips that one of them accounts for are not reported again."""
    faults = [finding for finding in earlier if finding.severity == "violation"] if earlier else []
    shares = None
    if hidden := settlement.hidden_winners():
        yield _cards_hidden(settlement, hidden)
    elif not (faults and any(fault.code in CARDS_IN_DOUBT for fault in faults)):
        shares = settlement.shares()
    over = {} if shares is None else _overpaid(settlement, shares)
    if faults and (_chips_strayed(settlement) or any(fault.code in _UNEVEN for fault in faults)):
        yield from _after_uneven_stakes(settlement, shares or [], over, faults)
        return

    owner, excess = settlement.uncalled
    wrongly_returned = sum(map(abs, _differences(settlement.returned, {owner: excess} if excess else {}).values()))
    if wrongly_returned:
        yield _wrong_return(settlement)
    if shares is None:
        if settlement.missing and not wrongly_returned and not _rake_explains(settlement, faults):
            yield _wrong_total(settlement, {})
    elif not over:
        yield from _pot_labels(settlement, shares)
    elif _has_other_winners(settlement, shares, over):
        yield _wrong_award("pot.wrong-winner", settlement, shares, over)
    elif sum(map(abs, over.values())) <= 2 * wrongly_returned or _rake_explains(settlement, faults):
        return
    elif sum(over.values()):
        yield _wrong_total(settlement, over)
    else:
        off, odd_chips = max(map(abs, over.values())), _odd_chips(settlement, shares)
        code = "pot.odd-chip" if off <= odd_chips else "pot.wrong-split"
        if (slack := _slack(settlement)) and off <= max(slack, odd_chips):
            code = "pot.loose-split"
        yield _wrong_award(code, settlement, shares, over)


def _chips_strayed(settlement: Settlement) -> bool:
    """Whether a turn that was missed, or taken without right, may have changed what somebody put in."""
    return bool(settlement.replay.passed_over or settlement.replay.has_stray_chips)


def _after_uneven_stakes(
    settlement: Settlement, shares: list[Share], over: dict[str, int], faults: Sequence[Finding]
) -> Iterator[Finding]:
    """Only what the earlier faults cannot account for: the best hand going unpaid, or more chips than they moved."""
    replay, paid = settlement.replay, settlement.collected.keys() | settlement.cashed_out.keys()
    unpaid = {share.player for share in shares if share.pot == 0} - paid
    one_pot = not any(step.event.all_in or step.stack <= 0 for step in replay.wagers)
    undeserving = paid - {share.player for share in shares} if shares and one_pot else set()
    sizes = [
        None if fault.expected is None or fault.actual is None else hundredths(abs(fault.expected - fault.actual))
        for fault in faults
        if fault.code in _UNEVEN | _RAKE
    ]
    if over and paid and (unpaid or undeserving):
        yield _wrong_award("pot.wrong-winner", settlement, shares, over)
    elif None in sizes or _chips_strayed(settlement):
        return
    elif abs(settlement.missing) > (moved := sum(filter(None, sizes))):
        yield _wrong_total(settlement, {})
    elif one_pot and not settlement.missing and len(over) > 1 and max(over.values()) > 2 * moved:
        yield _wrong_award("pot.wrong-split", settlement, shares, over)


def _rake_explains(settlement: Settlement, faults: Sequence[Finding]) -> bool:
    """Whether the awards would add up but for a rake that has been reported already."""
    return bool(settlement.missing) and any(
        abs(settlement.missing + settlement.rake - hundredths(fault.expected or 0)) <= settlement.replay.hand.chip
        for fault in faults
        if fault.code in _RAKE
    )


def _differences(paid: dict[str, int], due: dict[str, int]) -> dict[str, int]:
    if paid == due:
        return {}
    return {player: over for player in {**paid, **due} if (over := paid.get(player, 0) - due.get(player, 0))}


def _overpaid(settlement: Settlement, shares: list[Share]) -> dict[str, int]:
    """By how much each player's award is above their due; empty if all are right."""

    def against(shares: list[Share]) -> dict[str, int]:
        due = by_player([(share.player, share.amount) for share in shares if share.player not in settlement.cashed_out])
        return _differences(settlement.collected, due)

    over, replay = against(shares), settlement.replay
    if over and settlement.is_early_log and replay.hand.chip == 1:
        return over if against(settlement.shares(replay.rules.log.early_chip) or shares) else {}
    return over


def _has_other_winners(settlement: Settlement, shares: list[Share], over: dict[str, int]) -> bool:
    owed = {share.player for share in shares if share.amount} - settlement.cashed_out.keys()
    paid = {player for player, amount in settlement.collected.items() if amount}
    if not paid or paid == owed or (paid < owed and max(over.values()) <= 0):  # an award is only missing
        return False
    return bool(paid - {share.player for share in shares}) or max(map(abs, over.values())) > _odd_chips(
        settlement, shares
    )


def _odd_chips(settlement: Settlement, shares: list[Share]) -> int:
    """The most that a player's award can change by handing out odd chips differently."""
    chip = settlement.replay.rules.smallest_chip or settlement.replay.hand.chip
    return chip * (len(shares) - len({share.pot for share in shares}))


def _slack(settlement: Settlement) -> int:
    """How far a site's own rounding may move an award. Fees are spread over the pots by no known rule, and
    so is rake in a format that cannot give it pot by pot."""
    pots = [pot.amount for pot in settlement.pots]
    unknown = settlement.fees or settlement.replay.rules.log.omits_rake_by_pot
    side_rake = settlement.rake * sum(pots[1:]) // (sum(pots) or 1) if unknown else 0
    return settlement.replay.rules.log.split_slack + side_rake


def _award_line(settlement: Settlement, players: Sequence[str]) -> int:
    replay = settlement.replay
    awards = [payment for payment in replay.payments if payment.kind == "collect"]
    last = replay.total or replay.hand.events[(replay.hand.end or 0) - 1]
    return next((award for award in awards if award.player in players), awards[0] if awards else last).line


def _cards_hidden(settlement: Settlement, hidden: list[str]) -> Finding:
    message = (
        f"{listed(hidden)} won a contested pot, or may have, but the log does not show the cards. "
        "The winner could not be checked."
    )
    return Finding.of("pot.cards-hidden", _award_line(settlement, hidden), message, hidden[0])


def _wrong_return(settlement: Settlement) -> Finding:
    money, (owner, excess) = settlement.replay.hand.money, settlement.uncalled
    due = "Every bet had been called, so nothing was to go back."
    if excess:
        due = f"Nobody matched {money(excess)} of {owner}'s bet, so that much had to go back to {owner}."
    returns = [payment for payment in settlement.replay.payments if payment.kind == "returned"]
    if not returns:
        line = _award_line(settlement, [owner])
        return Finding.of("pot.wrong-return", line, f"No bet was returned. {due}", owner, excess, 0)
    wrong = next((payment for payment in returns if payment.player != owner), returns[-1])
    expected, amount = excess if wrong.player == owner else 0, settlement.returned[wrong.player]
    message = f"{money(amount)} was returned to {wrong.player}. {due}"
    return Finding.of("pot.wrong-return", wrong.line, message, wrong.player, expected, amount)


def _wrong_total(settlement: Settlement, over: dict[str, int]) -> Finding:
    money, paid = settlement.replay.hand.money, sum(settlement.collected.values())
    due = paid - sum(over.values()) if over else paid + settlement.missing
    taken = [f"{money(settlement.rake)} of rake"] if settlement.rake else []
    sold = settlement.paid_in - settlement.rake - due
    if sold and settlement.cashed_out:
        taken.append(f"{money(sold)} won by a hand that was cashed out")
    leaves = f", which leaves {money(due)} after {listed(taken)}" if taken else ""
    sentences = [f"{money(paid)} was paid out, but the players put in {money(settlement.paid_in)}{leaves}."]
    sentences += [
        f"{player} is owed {money(-amount)} more." if amount < 0 else f"{player} was paid {money(amount)} too much."
        for player, amount in over.items()
    ]
    line = _award_line(settlement, list(over))
    return Finding.of("pot.wrong-total", line, " ".join(sentences), next(iter(over), None), due, paid)


def pot_name(index: int, pots: int) -> str:
    if index == 0:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {index}"


def _wrong_award(code: str, settlement: Settlement, shares: list[Share], over: dict[str, int]) -> Finding:
    replay, money = settlement.replay, settlement.replay.hand.money
    player = max(over, key=over.__getitem__)
    got = settlement.collected.get(player, 0)
    due, state = got - over[player], ""
    if player in replay.players and replay.players[player].folded:
        state = " after folding"
    elif player in settlement.mucked:
        state = " after mucking"
    sentences = [f"{player} was paid {money(got)}{state}, but was due {money(due) if due else 'nothing'}."]
    for winners in prizes(shares):
        sentences.append(who_wins(settlement, winners))
        if player in beaten(settlement, winners):
            sentences.append(why_beaten(settlement, winners[0], player))
    balances = {name: -amount for name, amount in over.items()}
    sentences += [f"{payer} owes {payee} {money(amount)}." for payer, payee, amount in debts(balances)]
    return Finding.of(
        code, _award_line(settlement, [player]), " ".join(sentences), player, due, got, debts=debts(balances)
    )


def prizes(shares: Sequence[Share]) -> list[list[Share]]:
    """The winners of each pot, or of each board and half of it."""
    return [list(winners) for _, winners in groupby(shares, lambda share: (share.pot, share.run, share.half))]


def beaten(settlement: Settlement, winners: list[Share]) -> list[str]:
    """Those who tabled a hand for this prize, and lost."""
    contenders = settlement.pots[winners[0].pot].eligible if winners[0].hand else ()
    return [name for name in contenders if name in settlement.shown and all(s.player != name for s in winners)]


def high_of(settlement: Settlement, player: str, run: int) -> High:
    assert settlement.replay.variant
    return high_hand(settlement.shown[player], settlement.replay.boards[run - 1], settlement.replay.variant)


def kickers(won: High, lost: High) -> tuple[str, str] | None:
    """The two ranks that decide between hands of one name."""
    if str(won) != str(lost):
        return None
    return next((pair for pair in zip(won.ranks, lost.ranks, strict=True) if pair[0] != pair[1]), None)


def why_beaten(settlement: Settlement, winner: Share, loser: str) -> str:
    if winner.half == "low":
        low = low_hand(settlement.shown[loser], settlement.replay.boards[winner.run - 1])
        return f"{loser} has a worse low, {'-'.join(low)}." if low else f"{loser} has no low."
    lost = high_of(settlement, loser, winner.run)
    if not (ranks := kickers(high_of(settlement, winner.player, winner.run), lost)):
        return f"{loser} has only {lost}."
    better, worse = (RANK_WORDS[rank] for rank in ranks)
    decider = "next card" if lost.category == "flush" else "kicker"
    return f"{loser} also has {lost}, but the {decider} decides: {winner.player}'s {better} beats {loser}'s {worse}."


def who_wins(settlement: Settlement, winners: list[Share]) -> str:
    money, first = settlement.replay.hand.money, winners[0]
    name = pot_name(first.pot, len(settlement.pots))
    total = money(sum(share.amount for share in winners))
    board = f" on board {first.run}" if len(settlement.replay.boards) > 1 and first.hand else ""
    if first.half or board:
        prize = f"{total}, {f'the {first.half} half' if first.half else 'the part'} of {name}{board},"
    else:
        prize = f"{name} of {total}"
    how = f"with {first.hand}" if first.hand else "as the only player left in it"
    if len(winners) == 1:
        return f"{first.player} wins {prize} {how}."
    each = listed(f"{money(share.amount)} to {share.player}" for share in winners)
    return f"{listed(share.player for share in winners)} share {prize} {how}: {each}."


def _pot_labels(settlement: Settlement, shares: list[Share]) -> Iterator[Finding]:
    """Where awards name their pots, each pot must come out right too, not only each player's sum."""
    if len(settlement.pots) < 2:
        return
    for award in settlement.replay.payments:
        if award.kind == "collect" and award.pot not in ("", "pot"):
            index = 0 if award.pot == "main pot" else int(award.pot.partition("-")[2][:6] or 1)
            due = sum(share.amount for share in shares if (share.player, share.pot) == (award.player, index))
            paid = sum(p.amount for p in settlement.replay.payments if (p.player, p.pot) == (award.player, award.pot))
            if paid != due:
                money = settlement.replay.hand.money
                message = (
                    f"{award.player} is said to take {money(paid)} from the {award.pot}, where {money(due)} was due. "
                    "The total paid is right."
                )
                yield Finding.of("pot.summary-differs", award.line, message, award.player, due, paid)
                return
