"""Who posted, in which order, and how much."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.engine.seating import between, blinds_due, clockwise
from auditor.replay.playing import Replay, Step

_WORDS = {
    "ante": "ante", "small_blind": "small blind", "big_blind": "big blind", "straddle": "straddle",
    "bomb": "bomb-pot bet", "missed_small_blind": "missed small blind", "missed_big_blind": "missed big blind",
    "both_blinds": "missed blinds", "bring_in": "bring-in",
}  # fmt: skip


def check(replay: Replay) -> Iterator[Finding]:
    posts = [step for step in replay.steps if step.options is None]
    if replay.blinds:
        yield from _positions(replay, posts)
    yield from _order(replay, posts)
    yield from _amounts(replay, posts)
    yield from _everyone_pays(replay, posts)
    if "straddle" in replay.kinds:
        yield from _straddles(replay, posts)
    for kind, was in replay.context.unannounced.items():
        now, money = getattr(replay.context, kind), replay.hand.money
        message = f"The {_WORDS[kind]} is {money(now)} from this hand on, but the log had put it at {money(was)}."
        yield Finding("blinds.unannounced-change", _line_of(replay, posts, kind), message, None, was, now)


def _line_of(replay: Replay, posts: list[Step], kind: str) -> int:
    first = replay.steps[0].event.line if replay.steps else replay.hand.line
    return next((step.event.line for step in posts if step.event.kind == kind), first)


def _positions(replay: Replay, posts: list[Step]) -> Iterator[Finding]:
    names = {player.seat: name for name, player in replay.players.items()}
    button = replay.button if replay.context.button is None else replay.context.button
    posted = {step.event.kind: step.event for step in reversed(posts)}
    small, big = posted.get("small_blind"), posted.get("big_blind")
    assert replay.blinds
    dead_small = replay.blinds.small is None and (
        "dead_small_blind" in replay.kinds or (big is not None and big.player == names[clockwise(names, button)[0]])
    )
    # A newcomer may have been dealt in without posting, in a seat that the blinds then passed over.
    passed = [names[seat] for seat in between(names, button, replay.blinds.big) if seat != replay.blinds.small]
    if (
        passed
        and len(names) > 2
        and replay.context.newcomers.issuperset(passed)
        and len(replay.context.newcomers) < len(names)
    ):
        message = f"{listed(passed)} was dealt in between the button and the big blind, and posted neither."
        yield Finding("blinds.newcomer-between", _line_of(replay, posts, "big_blind"), message, passed[0])
        return
    due = blinds_due(list(names), button, dead_small_blind=dead_small)
    where = "Heads-up the button posts the small blind" if due.small == button else f"The button was on seat {button}"
    if replay.context.button is None and due.small != button:
        where = "The blinds sit side by side"
    owed = f"{where}, so {f'{names[due.small]} owed the small blind and ' if due.small else ''}{names[due.big]} owed the big blind."
    for kind, post, seat in (("small_blind", small, due.small), ("big_blind", big, due.big)):
        if post and seat and post.player != names[seat]:
            yield Finding(
                "blinds.wrong-player", post.line, f"{post.player} posted the {_WORDS[kind]}. {owed}", post.player
            )
            return
        if (
            seat
            and not post
            and replay.seats[names[seat]].stack > sum(step.paid for step in posts if step.event.player == names[seat])
        ):
            message = f"Nobody posted the {_WORDS[kind]}. {owed}"
            yield Finding(
                "blinds.not-posted",
                _line_of(replay, posts, "big_blind"),
                message,
                names[seat],
                getattr(replay.context, kind),
                0,
            )
            return
    if dead_small and big and (replay.rules.button == "moving" or (len(names) == 2 and button in names)):
        why = (
            "Heads-up the button always posts it."
            if len(names) == 2
            else "With a moving button both blinds are always posted."
        )
        yield Finding(
            "blinds.dead-small-blind",
            big.line,
            f"Nobody posted a small blind. {why}",
            None,
            replay.context.small_blind,
            0,
        )


def _order(replay: Replay, posts: list[Step]) -> Iterator[Finding]:
    seen: set[tuple[str, str]] = set()
    kinds: set[str] = set()
    for index, step in enumerate(posts):
        kind, player = step.event.kind, step.event.player
        what = f"{player} posted the {_WORDS[kind]}"
        repeated = kind in kinds if kind in ("small_blind", "big_blind") else (kind, player) in seen
        if repeated or (kind in ("missed_big_blind", "both_blinds") and ("big_blind", player) in seen):
            yield Finding(
                "blinds.posted-twice", step.event.line, f"{what}, which had been posted already.", player, 0, step.paid
            )
        elif replay.opened_at is not None and index >= replay.opened_at:
            yield Finding("blinds.out-of-order", step.event.line, f"{what} after play had begun.", player)
        elif (kind == "small_blind" and "big_blind" in kinds) or (kind == "big_blind" and "straddle" in kinds):
            before = "big blind" if kind == "small_blind" else "straddle"
            yield Finding("blinds.out-of-order", step.event.line, f"{what} after the {before}, not before it.", player)
        seen.add((kind, player))
        kinds.add(kind)


def _amounts(replay: Replay, posts: list[Step]) -> Iterator[Finding]:
    context, money = replay.context, replay.hand.money
    small, big = context.small_blind, context.big_blind
    stakes = {
        "ante": context.ante, "small_blind": small, "big_blind": big, "missed_small_blind": small, "missed_big_blind": big,
        "both_blinds": small + big if small and big else None,
        "bomb": max((step.to for step in posts if step.event.kind == "bomb"), default=None),
    }  # fmt: skip
    for step in posts:
        event, stake = step.event, stakes.get(step.event.kind)
        stated = step.paid if event.to is None else step.to
        reach = stated + step.stack
        if (
            replay.big_blind_antes
            and event.kind in ("ante", "big_blind")
            and big
            and event.player in (p.player for p in replay.posts if p.kind == "ante")
        ):
            stake, reach = _big_blind_share(replay, event.kind, event.player, stated)
        if stake is not None and stated != (due := min(stake, reach)):
            why = (
                f"all that {event.player} had for it was {money(due)}"
                if due < stake
                else f"the {_WORDS[event.kind].removeprefix('missed ')} was {money(due)}"
            )
            message = f"{event.player} posted {money(stated)} as the {_WORDS[event.kind]}, but {why}."
            yield Finding("blinds.wrong-amount", event.line, message, event.player, due, stated)
        elif event.kind == "small_blind" and big and stated > big:
            message = (
                f"{event.player} posted a small blind of {money(stated)}, more than the big blind of {money(big)}."
            )
            yield Finding("blinds.wrong-amount", event.line, message, event.player, None, stated)


def _big_blind_share(replay: Replay, kind: str, player: str, stated: int) -> tuple[int, int]:
    """The stake, and the chips there are for it, when one stack must pay both the big blind and the table's ante."""
    stack, big = replay.seats[player].stack, replay.context.big_blind or 0
    ante = replay.context.ante or (big if stack <= 2 * big else stated)
    stake, other = (ante, big) if kind == "ante" else (big, ante)
    goes_first = (kind == "ante") == (replay.rules.short_stack_pays_first == "ante")
    return stake, stack if goes_first else max(stack - other, 0)


def _everyone_pays(replay: Replay, posts: list[Step]) -> Iterator[Finding]:
    for kind, code in (("ante", "blinds.big-blind-ante"), ("bomb", "blinds.bomb-pot")):
        paid = [step for step in posts if step.event.kind == kind] if kind in replay.kinds else []
        stake = replay.context.ante if kind == "ante" else max((step.to for step in paid), default=0)
        if paid and (kind == "bomb" or replay.big_blind_antes):
            message = (
                "This hand was a bomb pot."
                if kind == "bomb"
                else f"{paid[0].event.player} alone paid an ante, in the big blind."
            )
            yield Finding(code, paid[0].event.line, message)
        if not stake or (
            kind == "ante" and (replay.big_blind_antes or (not paid and _big_blind_is_all_in(replay, posts)))
        ):
            continue
        excused = {step.event.player for step in posts if step.event.kind == kind or step.stack <= 0}
        if unpaid := [name for name in replay.players if name not in excused]:
            message = f"{listed(unpaid)} did not post the {_WORDS[kind]} of {replay.hand.money(stake)}."
            yield Finding(
                "blinds.not-posted", _line_of(replay, posts, kind), message, unpaid[0], stake * len(unpaid), 0
            )


def _big_blind_is_all_in(replay: Replay, posts: list[Step]) -> bool:
    return any(step.event.kind == "big_blind" and step.stack <= 0 for step in posts)


def _straddles(replay: Replay, posts: list[Step]) -> Iterator[Finding]:
    names, money = {player.seat: name for name, player in replay.players.items()}, replay.hand.money
    seat, blind = replay.blinds.big if replay.blinds else replay.button, replay.context.big_blind or 0
    for step in posts:
        if step.event.kind == "straddle":
            player, line = step.event.player, step.event.line
            yield Finding("blinds.straddle", line, f"{player} posted a straddle of {money(step.to)}.", player)
            if player != (next_player := names[clockwise(names, seat)[0]]):
                message = f"{player} straddled, but only {next_player}, next after the blind, could."
                yield Finding("blinds.wrong-player", line, message, player)
            elif blind and step.to != (due := min(2 * blind, step.to + step.stack)):
                message = f"{player} straddled for {money(step.to)}. A straddle doubles the blind of {money(blind)}."
                yield Finding("blinds.wrong-amount", line, message, player, due, step.to)
            seat, blind = replay.players[player].seat, step.to
