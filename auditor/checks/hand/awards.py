"""The uncalled bet, and who was paid what from the pots."""

from collections.abc import Iterator, Sequence

from auditor.checks.findings import Finding, listed
from auditor.engine.pots import debts
from auditor.engine.showdown import Share
from auditor.replay.settlement import Settlement, by_player

# After one of these the players' stakes are uneven, so the usual uncalled bet does not exist.
_UNEVEN = (
    "betting.wrong-call", "betting.check-facing-bet", "betting.round-closed-early", "betting.out-of-turn",
    "betting.over-stack", "betting.not-in-hand", "betting.misstated", "blinds.wrong-amount", "blinds.not-posted",
    "blinds.posted-twice",
)  # fmt: skip


def check(settlement: Settlement, earlier: Sequence[Finding]) -> Iterator[Finding]:
    """`earlier` holds this hand's findings so far: chips that one of them accounts for are not reported again."""
    faults = [finding for finding in earlier if finding.severity == "violation"]
    explained = sum(abs(f.expected - f.actual) for f in faults if f.expected is not None and f.actual is not None)
    uneven = any(finding.code in _UNEVEN for finding in faults)
    owner, excess = settlement.uncalled
    wrongly_returned = sum(map(abs, _differences(settlement.returned, {owner: excess}).values()))
    if wrongly_returned and not uneven:
        yield _wrong_return(settlement)

    shares = None
    if hidden := settlement.hidden_winners():
        message = f"{listed(hidden)} won a contested pot, or may have, but the log does not show the cards. The winner could not be checked."
        yield Finding("pot.cards-hidden", _award_line(settlement, hidden), message, hidden[0])
    elif not any(
        finding.code.startswith("cards.")
        and finding.code != "cards.misdescribed"
        and not finding.code.endswith(("hunt", "twice"))
        for finding in faults
    ):
        shares = settlement.shares()
    if shares is None:
        if settlement.missing and not (uneven or wrongly_returned):
            yield _wrong_total(settlement, {})
        return

    over = _overpaid(settlement, shares)
    if over and settlement.is_early_log and settlement.replay.hand.chip == 1:
        coarse = settlement.shares(settlement.replay.rules.log.early_chip)
        over = coarse and _overpaid(settlement, coarse) and over or {}
    if not over:
        yield from _pot_labels(settlement, shares)
        return
    owed = {share.player for share in shares if share.amount} - settlement.cashed_out.keys()
    if (
        owed != {player for player, amount in settlement.collected.items() if amount}
        and settlement.collected
        and max(map(abs, over.values())) > _odd_chips(settlement, shares)
    ):
        yield _wrong_award("pot.wrong-winner", settlement, shares, over)
    elif sum(map(abs, over.values())) <= 2 * wrongly_returned or (
        uneven and (not explained or abs(settlement.missing) <= explained) and (len(owed) == 1 or settlement.missing)
    ):
        return
    elif sum(over.values()):
        yield _wrong_total(settlement, over)
    elif max(over.values()) <= _odd_chips(settlement, shares):
        yield _wrong_award("pot.odd-chip", settlement, shares, over)
    else:
        yield _wrong_award("pot.wrong-split", settlement, shares, over)


def _differences(paid: dict[str, int], due: dict[str, int]) -> dict[str, int]:
    return {player: over for player in {**paid, **due} if (over := paid.get(player, 0) - due.get(player, 0))}


def _overpaid(settlement: Settlement, shares: list[Share]) -> dict[str, int]:
    due = by_player((share.player, share.amount) for share in shares if share.player not in settlement.cashed_out)
    return {} if due == settlement.collected else _differences(settlement.collected, due)


def _odd_chips(settlement: Settlement, shares: list[Share]) -> int:
    """The most that a player's award can change by handing out odd chips differently."""
    chip = settlement.replay.rules.smallest_chip or settlement.replay.hand.chip
    return chip * (len(shares) - len({share.pot for share in shares}))


def _award_line(settlement: Settlement, players: Sequence[str]) -> int:
    replay = settlement.replay
    awards = [payment for payment in replay.payments if payment.kind == "collect"]
    last = replay.total or replay.hand.events[(replay.hand.end or 0) - 1]
    return next((award for award in awards if award.player in players), awards[0] if awards else last).line


def _wrong_return(settlement: Settlement) -> Finding:
    money, (owner, excess) = settlement.replay.hand.money, settlement.uncalled
    due = (
        f"Nobody matched {money(excess)} of {owner}'s bet, so that much had to go back to {owner}."
        if excess
        else "Every bet had been called, so nothing was to go back."
    )
    returns = [payment for payment in settlement.replay.payments if payment.kind == "returned"]
    if not returns:
        return Finding(
            "pot.wrong-return", _award_line(settlement, [owner]), f"No bet was returned. {due}", owner, excess, 0
        )
    wrong = next((payment for payment in returns if payment.player != owner), returns[-1])
    amount = settlement.returned[wrong.player]
    message = f"{money(amount)} was returned to {wrong.player}. {due}"
    return Finding(
        "pot.wrong-return", wrong.line, message, wrong.player, excess if wrong.player == owner else 0, amount
    )


def _wrong_total(settlement: Settlement, over: dict[str, int]) -> Finding:
    money, paid = settlement.replay.hand.money, sum(settlement.collected.values())
    due = paid - sum(over.values()) if over else paid + settlement.missing
    rake = f", which leaves {money(due)} after {money(settlement.rake)} of rake" if settlement.rake else ""
    message = f"{money(paid)} was paid out, but the players put in {money(settlement.paid_in)}{rake}."
    for player, amount in over.items():
        message += (
            f" {player} is owed {money(-amount)} more."
            if amount < 0
            else f" {player} was paid {money(amount)} too much."
        )
    return Finding("pot.wrong-total", _award_line(settlement, list(over)), message, next(iter(over), None), due, paid)


def pot_name(index: int, pots: int) -> str:
    return (
        "the pot"
        if pots == 1
        else "the main pot"
        if index == 0
        else "the side pot"
        if pots == 2
        else f"side pot {index}"
    )


def _wrong_award(code: str, settlement: Settlement, shares: list[Share], over: dict[str, int]) -> Finding:
    replay, money = settlement.replay, settlement.replay.hand.money
    player = max(over, key=lambda name: over[name])
    got = settlement.collected.get(player, 0)
    state = (
        " after folding"
        if player in replay.players and replay.players[player].folded
        else " after mucking"
        if player in settlement.mucked
        else ""
    )
    sentences = [
        f"{player} was paid {money(got)}{state}, but was due {money(got - over[player]) if got != over[player] else 'nothing'}."
    ]
    for part in dict.fromkeys((share.pot, share.run, share.half) for share in shares):
        winners = [share for share in shares if (share.pot, share.run, share.half) == part]
        name = pot_name(part[0], len(settlement.pots))
        name = f"the {part[2]} half of {name}" if part[2] else name
        name += f" on board {part[1]}" if len(replay.boards) > 1 and winners[0].hand else ""
        how = f"with {winners[0].hand}" if winners[0].hand else "as the only player left in it"
        each = (
            f": {listed(money(share.amount) for share in winners)}, from the button's left" if len(winners) > 1 else ""
        )
        total = money(sum(share.amount for share in winners))
        sentences.append(
            f"{listed(share.player for share in winners)} {'share' if each else 'wins'} {name} of {total} {how}{each}."
        )
    sentences += [
        f"{payer} owes {payee} {money(amount)}."
        for payer, payee, amount in debts({name: -amount for name, amount in over.items()})
    ]
    return Finding(code, _award_line(settlement, [player]), " ".join(sentences), player, got - over[player], got)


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
                message = f"{award.player} is said to take {money(paid)} from the {award.pot}, where {money(due)} was due. The total paid is right."
                yield Finding("pot.summary-differs", award.line, message, award.player, due, paid)
                return
