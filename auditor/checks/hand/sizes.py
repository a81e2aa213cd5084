"""The size of each call, bet and raise, and whether the player could make it."""

from collections.abc import Iterator

from auditor.checks.findings import Finding
from auditor.engine.betting import Options
from auditor.replay.playing import Replay
from auditor.replay.steps import WagerStep
from parser.events import Action


def check(replay: Replay) -> Iterator[Finding]:
    overdrawn: set[str] = set()
    for step in replay.wagers:
        event = step.event
        if event.kind == "fold" or event.player in overdrawn:
            continue
        if step.stack < 0:
            overdrawn.add(event.player)
            yield _over_stack(replay, step)
            continue
        options = step.options
        if options and (step.to != options.call or event.kind not in ("check", "call")):  # most are exact calls
            judge = _call if event.kind in ("check", "call") or step.to <= options.bet else _raise
            if finding := judge(replay, step, options):
                yield finding
        if event.all_in or step.stack == 0 or event.kind in ("bet", "raise"):
            yield from _wording(replay, step)


def _over_stack(replay: Replay, step: WagerStep) -> Finding:
    player, money = step.event.player, replay.hand.money
    had = step.paid + step.stack
    cap = replay.hand.cap
    limit = f"the cap of {money(cap)} left room for only" if cap and cap < replay.seats[player].stack else "had only"
    message = f"{player} put in {money(step.paid)}, but {limit} {money(had)}."
    return Finding.of("betting.over-stack", step.event.line, message, player, had, step.paid)


def _call(replay: Replay, step: WagerStep, options: Options) -> Finding | None:
    event, money = step.event, replay.hand.money
    # When no opponent can put in the full blind, matching the highest all-in comes to the same thing.
    if step.to == options.call or max(options.cover, step.to - step.paid) == step.to < options.call:
        return None
    owed = options.call - (step.to - step.paid)
    if event.kind == "check":
        message = (
            f"{event.player} checked, but faced a bet of {money(options.bet)} and had to put in {money(owed)} or fold."
        )
        return Finding.of("betting.check-facing-bet", event.line, message, event.player, owed, 0)
    if event.kind != "call":
        return _too_small(replay, step, options)
    expected, actual = (owed, step.paid) if event.to is None else (options.call, step.to)
    needed = "There was nothing to call."
    if owed:
        all_in = ", all-in" if options.call < options.bet else ""
        needed = f"The bet was {money(options.bet)}, so the call was {money(expected)}{all_in}."
    message = f"{event.player} called {money(actual)}. {needed}"
    return Finding.of("betting.wrong-call", event.line, message, event.player, expected, actual)


def _raise(replay: Replay, step: WagerStep, options: Options) -> Finding | None:
    player, line, money = step.event.player, step.event.line, replay.hand.money
    # An open pair gives a choice of two sizes, with nothing between them.
    is_between = options.minimum < step.to < options.maximum and replay.hand.limit == "fixed-limit"
    if not options.bar and options.minimum <= step.to <= options.maximum and not is_between:
        return None
    did = f"{player} {'raised to' if options.bet else 'bet'} {money(step.to)}"
    if options.bar == "not reopened" and options.cover > options.bet and not step.turn:
        if options.faced == 0 and step.street > 0:
            message = (
                f"{did} after checking. The all-in of {money(options.bet)} was less than a full bet, "
                f"so {player} could only call or fold."
            )
            return Finding.of("betting.raise-after-checking", line, message, player, options.call, step.to)
        by_half = replay.hand.limit == "fixed-limit" and replay.rules.limit_reopens_at == "half a bet"
        needed = "half a" if by_half else "a full"
        message = (
            f"{did}. The bet had risen by only {money(options.bet - (options.faced or 0))} since {player} last acted, "
            f"short of {needed} raise of {money(options.raise_size)}, so {player} could only call or fold."
        )
        return Finding.of("betting.not-reopened", line, message, player, options.call, step.to)
    if options.bar == "capped":
        message = f"{did}, but the round had reached its cap of {replay.rules.limit_bets_per_round} bets."
        return Finding.of("betting.over-cap", line, message, player, options.call, step.to)
    if is_between or (step.to > options.maximum > options.minimum and replay.hand.limit == "fixed-limit"):
        message = f"{did}. With a pair showing it had to be {money(options.minimum)} or {money(options.maximum)}."
        nearest = options.minimum if is_between else options.maximum
        return Finding.of("betting.over-limit", line, message, player, nearest, step.to)
    if step.to > options.maximum:
        if replay.hand.limit == "pot-limit":
            message = f"{did}. The pot allowed {money(options.maximum)} at most."
            return Finding.of("betting.over-pot", line, message, player, options.maximum, step.to)
        message = (
            f"{did}. The limit on this street was {money(options.raise_size)}, which makes {money(options.maximum)}."
        )
        return Finding.of("betting.over-limit", line, message, player, options.maximum, step.to)
    return _too_small(replay, step, options) if step.to < options.minimum else None


def _why_that_raise(replay: Replay, step: WagerStep, options: Options) -> str:
    size, big_blind = replay.hand.money(options.raise_size), replay.betting.big_blind
    if replay.played_as.has_bring_in and not (step.street or options.full_bet):
        return f"The bring-in is completed to a full bet of {size}"
    if replay.hand.limit == "fixed-limit":
        return f"The limit on this street was {size}"
    before = replay.wagers[: replay.wagers.index(step)]
    if step.street == 0 and not any(s.event.kind == "raise" and s.to == options.full_bet for s in before):
        return f"The {'big blind' if options.raise_size == big_blind else 'straddle'} was {size}"
    if options.full_bet < big_blind:
        return f"A raise adds at least the big blind of {size}"
    return f"The last full bet or raise was {size}"


def _too_small(replay: Replay, step: WagerStep, options: Options) -> Finding:
    player, money = step.event.player, replay.hand.money
    minimum = options.minimum
    only_all_in = minimum == step.to + step.stack < options.bet + options.raise_size
    if not options.bet:
        code = "betting.bet-too-small"
        blind = "the big blind, " if options.raise_size == replay.betting.big_blind else ""
        all_in = f", or all-in for {money(minimum)}" if only_all_in else ""
        message = f"{player} bet {money(step.to)}. The minimum bet was {blind}{money(options.raise_size)}{all_in}."
    else:
        code = "betting.raise-too-small"
        needed = "the only raise was all-in, to" if only_all_in else "the minimum raise was to"
        message = (
            f"{player} raised to {money(step.to)} over a bet of {money(options.bet)}. "
            f"{_why_that_raise(replay, step, options)}, so {needed} {money(minimum)}."
        )
    if step.to == options.cover > options.bet:
        code = "betting.trimmed-bet"
        message += " No opponent could call more, so this cost nobody anything."
    elif options.bet > options.full_bet and step.to >= max(
        options.full_bet + options.raise_size, 2 * options.bet - options.full_bet
    ):
        code = "betting.small-raise-over-all-in"
    return Finding.of(code, step.event.line, message, player, minimum, step.to)


def _wording(replay: Replay, step: WagerStep) -> Iterator[Finding]:
    """What a line says beside its amount: the verb, the size of the raise, and that the player is all-in."""
    event, options, money = step.event, step.options, replay.hand.money
    player, line, cap = event.player, event.line, replay.hand.cap
    trimmed = replay.rules.log.words_trimmed_bets_loosely and options is not None and step.to == options.cover
    capped = cap is not None and cap < replay.seats[player].stack
    if event.all_in and step.stack and not trimmed:
        message = f"{player} is said to be all-in, but still had {money(step.stack)}."
        yield Finding.of("betting.misstated", line, message, player, step.paid + step.stack, step.paid)
    elif options and step.paid and not step.stack and not event.all_in and not capped:
        yield Finding.of(
            "betting.misstated", line, f"This took {player}'s last chip, but the line does not say all-in.", player
        )
    elif not options or not isinstance(event, Action) or event.kind not in ("bet", "raise"):
        return
    elif step.to <= options.bet and not trimmed:
        yield Finding.of(
            "betting.misstated", line, f"{player} is said to {event.kind}, but did not top the bet.", player
        )
    elif (event.kind == "bet") != (options.bet == 0):
        was = f"there was a bet of {money(options.bet)} already" if options.bet else "there was no bet to raise"
        yield Finding.of("betting.misstated", line, f"{player} is said to {event.kind}, but {was}.", player)
    elif event.by is not None and step.to - event.by not in (
        options.highest,
        options.bet,
    ):  # a short blind, or its stake
        if replay.rules.log.restates_loosely and event.by in (step.to, step.paid):
            return
        real = step.to - options.highest
        message = (
            f"{player} is said to raise by {money(event.by)}, "
            f"but from {money(options.highest)} to {money(step.to)} is {money(real)}."
        )
        yield Finding.of("betting.misstated", line, message, player, real, event.by)
