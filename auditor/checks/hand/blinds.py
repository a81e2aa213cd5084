"""Who posted, in which order, and how much."""

from collections import Counter
from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.engine.seating import Blinds, between, blinds_due, clockwise
from auditor.replay.playing import Replay
from auditor.replay.steps import WagerStep
from parser.events import Event, Header

_WORDS = {
    "ante": "ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "button_blind": "button blind",
    "straddle": "straddle",
    "bomb": "bomb-pot bet",
    "missed_small_blind": "missed small blind",
    "missed_big_blind": "missed big blind",
    "both_blinds": "missed blinds",
    "bring_in": "bring-in",
}


def check(replay: Replay) -> Iterator[Finding]:
    posts = [step for step in replay.wagers if step.options is None]
    if replay.context.unannounced:
        yield _unannounced(replay, posts)
    if replay.played_as.has_bring_in:  # which is judged with the up-cards
        posts = [step for step in posts if step.event.kind != "bring_in"]
    if replay.played_as.has_bring_in or "bring_in" in replay.kinds or "button_blind" in replay.kinds:
        yield from _foreign_posts(replay, posts)
    if replay.blinds and (misplaced := _positions(replay, replay.blinds, posts)):
        yield misplaced
    yield from _order(replay, posts)
    yield from _amounts(replay, posts)
    if replay.context.ante or "ante" in replay.kinds:
        yield from _antes(replay, posts)
    if "bomb" in replay.kinds:
        yield Finding.of("blinds.bomb-pot", _line_of(replay, posts, "bomb"), "This hand was a bomb pot.")
        yield from _everyone_pays(replay, posts, "bomb", _bomb_stake(posts))
    if "straddle" in replay.kinds:
        yield from _straddles(replay, posts)
    if replay.rules.log.header_level_runs_ahead:
        yield from _header_ahead(replay)


def _foreign_posts(replay: Replay, posts: list[WagerStep]) -> Iterator[Finding]:
    """A blind in a game that has a bring-in, or the other way round; or a button blind beside the usual two."""
    variant = replay.played_as
    for step in posts:
        event = step.event
        if event.kind == "bring_in" or (variant.has_bring_in and event.kind != "ante"):
            message = f"{event.player} posted the {_WORDS[event.kind]}, but {variant.title} has none."
        elif event.kind == "button_blind" and not replay.has_button_blind:
            message = f"{event.player} posted a button blind, but this hand has a small and a big blind."
        else:
            continue
        yield Finding.of("blinds.wrong-amount", event.line, message, event.player, 0, step.paid)


def _header_ahead(replay: Replay) -> Iterator[Finding]:
    hand, header = replay.hand, replay.hand.events[0]
    if type(header) is Header and header.level != hand.level:
        message = (
            f"The header names level {header.level}, with a big blind of {hand.money(header.high_stake or 0)}, "
            f"but lower blinds were posted. The hand is judged by those, as one of level {hand.level}."
        )
        yield Finding.of("blinds.header-ahead", header.line, message, None, header.high_stake, replay.context.big_blind)


def _unannounced(replay: Replay, posts: list[WagerStep]) -> Finding:
    money = replay.hand.money
    changes = [(kind, was, getattr(replay.context, kind)) for kind, was in replay.context.unannounced.items()]
    moves = listed(f"the {_WORDS[kind]} went from {money(was)} to {money(now)}" for kind, was, now in changes)
    kind, was, now = changes[0]
    message = f"In this hand {moves}, and no line announces it."
    return Finding.of("blinds.unannounced-change", _line_of(replay, posts, kind), message, None, was, now)


def _line_of(replay: Replay, posts: list[WagerStep], kind: str) -> int:
    for step in posts:
        if step.event.kind == kind:
            return step.event.line
    return replay.wagers[0].event.line if replay.wagers else replay.hand.line


def _positions(replay: Replay, blinds: Blinds, posts: list[WagerStep]) -> Finding | None:
    if replay.has_button_blind:
        return _button_blind(replay, replay.names[blinds.big], posts)
    names = replay.names
    button = replay.button if replay.context.button is None else replay.context.button
    posted: dict[str, Event] = {step.event.kind: step.event for step in reversed(posts)}
    line = _line_of(replay, posts, "big_blind")
    if passed := _newcomers_passed(replay, blinds, names, button):
        was = "was" if len(passed) == 1 else "were"
        message = f"{listed(passed)} {was} dealt in between the button and the big blind, and posted neither blind."
        return Finding.of("blinds.newcomer-between", line, message, passed[0])
    dead_small = blinds.small is None and (
        "dead_small_blind" in replay.kinds or ("big_blind" in posted and blinds.big == clockwise(names, button)[0])
    )
    due = blinds_due(list(names), button, dead_small_blind=dead_small)
    for kind, seat in (("small_blind", due.small), ("big_blind", due.big)):
        if seat is None:
            continue
        post, owner = posted.get(kind), names[seat]
        if post and post.player != owner:
            message = f"{post.player} posted the {_WORDS[kind]}. {_who_owed(replay, names, button, due)}"
            return Finding.of("blinds.wrong-player", post.line, message, post.player)
        if not post and replay.seats[owner].stack > sum(step.paid for step in posts if step.event.player == owner):
            message = f"Nobody posted the {_WORDS[kind]}. {_who_owed(replay, names, button, due)}"
            return Finding.of("blinds.not-posted", line, message, owner, getattr(replay.context, kind), 0)
    heads_up = len(names) == 2 and button in names
    if dead_small and "big_blind" in posted and (heads_up or replay.rules.button == "moving"):
        why = "Heads-up the button always posts it" if heads_up else "With a moving button it is always posted"
        message = f"Nobody posted a small blind. {why}."
        return Finding.of("blinds.dead-small-blind", line, message, None, replay.context.small_blind, 0)
    return None


def _button_blind(replay: Replay, owner: str, posts: list[WagerStep]) -> Finding | None:
    posters = [step.event for step in posts if step.event.kind == "button_blind"]
    why = f"The button was on seat {replay.button}, so {owner} owed it."
    if posters and (post := posters[0]).player != owner:
        message = f"{post.player} posted the button blind. {why}"
        return Finding.of("blinds.wrong-player", post.line, message, post.player)
    has_chips = replay.seats[owner].stack > sum(step.paid for step in posts if step.event.player == owner)
    if not posters and has_chips and replay.button in replay.names:
        line = next((step.event.line for step in replay.wagers if step.options), replay.hand.line)
        stake = replay.context.big_blind
        return Finding.of("blinds.not-posted", line, f"Nobody posted the button blind. {why}", owner, stake, 0)
    return None


def _newcomers_passed(replay: Replay, blinds: Blinds, names: dict[int, str], button: int) -> list[str]:
    """Those whom the blinds passed over, if all are new to a table at which a game was already going."""
    newcomers = replay.context.newcomers
    if not newcomers or len(names) - len(newcomers) < 2:
        return []
    passed = [names[seat] for seat in between(names, button, blinds.big) if seat != blinds.small]
    small_is_sound = blinds.small is not None or "dead_small_blind" in replay.kinds
    return passed if small_is_sound and newcomers.issuperset(passed) else []


def _who_owed(replay: Replay, names: dict[int, str], button: int, due: Blinds) -> str:
    if due.small == button:
        why = "Heads-up the button posts the small blind"
    elif replay.context.button is None:
        why = "The blinds sit side by side"
    else:
        why = f"The button was on seat {button}"
    small = f"{names[due.small]} owed the small blind and " if due.small else ""
    return f"{why}, so {small}{names[due.big]} owed the big blind."


def _order(replay: Replay, posts: list[WagerStep]) -> Iterator[Finding]:
    seen: set[tuple[str, str]] = set()
    kinds: set[str] = set()
    for index, step in enumerate(posts):
        kind, player = step.event.kind, step.event.player
        repeated = kind in kinds if kind in ("small_blind", "big_blind", "button_blind") else (kind, player) in seen
        if kind == "straddle" and replay.rules.any_straddle:
            repeated = step.paid <= 0
        if repeated or (kind in ("missed_big_blind", "both_blinds") and ("big_blind", player) in seen):
            message = f"{player} posted the {_WORDS[kind]}, which had been posted already."
            yield Finding.of("blinds.posted-twice", step.event.line, message, player, 0, step.paid)
        elif replay.opened_at is not None and index >= replay.opened_at:
            message = f"{player} posted the {_WORDS[kind]} after play had begun."
            yield Finding.of("blinds.out-of-order", step.event.line, message, player)
        elif (kind == "small_blind" and "big_blind" in kinds) or (kind == "big_blind" and "straddle" in kinds):
            before = "big blind" if kind == "small_blind" else "straddle"
            message = f"{player} posted the {_WORDS[kind]} after the {before}, not before it."
            yield Finding.of("blinds.out-of-order", step.event.line, message, player)
        seen.add((kind, player))
        kinds.add(kind)


def _amounts(replay: Replay, posts: list[WagerStep]) -> Iterator[Finding]:
    context, money = replay.context, replay.hand.money
    small, big = context.small_blind, context.big_blind
    stakes = {
        "ante": context.ante,
        "small_blind": small,
        "big_blind": big,
        "button_blind": big,
        "missed_small_blind": small,
        "missed_big_blind": big,
        "both_blinds": small + big if small and big else None,
        "bomb": _bomb_stake(posts) if "bomb" in replay.kinds else None,
    }
    for step in posts:
        event, stake = step.event, stakes.get(step.event.kind)
        stated = step.paid if event.to is None else step.to
        reach = stated + step.stack
        if replay.big_blind_antes and event.kind in ("ante", "big_blind") and big:
            stake, reach = _big_blind_share(replay, event.kind, event.player, stated)
        if stake is not None and stated != (due := min(stake, reach)):
            why = f"had only {money(due)} for it" if due < stake else f"{money(due)} was due"
            if replay.big_blind_antes and due < stake:
                why += f", since the {replay.rules.short_stack_pays_first} is paid first"
            message = f"{event.player} posted {money(stated)} as the {_WORDS[event.kind]}, but {why}."
            yield Finding.of("blinds.wrong-amount", event.line, message, event.player, due, stated)
        elif event.kind == "small_blind" and big and stated > big:
            message = (
                f"{event.player} posted a small blind of {money(stated)}, more than the big blind of {money(big)}."
            )
            yield Finding.of("blinds.wrong-amount", event.line, message, event.player, None, stated)


def _big_blind_share(replay: Replay, kind: str, player: str, stated: int) -> tuple[int, int]:
    """The stake, and the chips there are for it, when one stack must pay both the big blind and the table's ante."""
    stack, big = replay.seats[player].stack, replay.context.big_blind or 0
    ante = replay.context.ante or (big if stack <= 2 * big else stated)
    stake, other = (ante, big) if kind == "ante" else (big, ante)
    goes_first = (kind == "ante") == (replay.rules.short_stack_pays_first == "ante")
    return stake, stack if goes_first else max(stack - other, 0)


def _bomb_stake(posts: list[WagerStep]) -> int:
    """What most of those who had the chips paid, and of two such amounts the first."""
    bombs = [step for step in posts if step.event.kind == "bomb"]
    full = Counter(step.to for step in bombs if step.stack > 0)
    return full.most_common(1)[0][0] if full else max((step.to for step in bombs), default=0)


def _antes(replay: Replay, posts: list[WagerStep]) -> Iterator[Finding]:
    if replay.big_blind_antes:
        ante = next(post for post in replay.hand.posts if post.kind == "ante")
        yield Finding.of("blinds.big-blind-ante", ante.line, f"{ante.player} alone paid an ante, in the big blind.")
    # With no ante at all, it may be a big-blind ante that the blind left no chips for.
    elif "ante" in replay.kinds or not any(step.event.kind == "big_blind" and step.stack <= 0 for step in posts):
        yield from _everyone_pays(replay, posts, "ante", replay.context.ante or 0)


def _everyone_pays(replay: Replay, posts: list[WagerStep], kind: str, stake: int) -> Iterator[Finding]:
    excused = {step.event.player for step in posts if step.event.kind == kind or step.stack <= 0}
    if stake and (unpaid := [name for name in replay.players if name not in excused]):
        message = f"{listed(unpaid)} did not post the {_WORDS[kind]} of {replay.hand.money(stake)}."
        yield Finding.of("blinds.not-posted", _line_of(replay, posts, kind), message, unpaid[0], stake * len(unpaid), 0)


def _straddles(replay: Replay, posts: list[WagerStep]) -> Iterator[Finding]:
    names, money = replay.names, replay.hand.money
    seat = replay.blinds.big if replay.blinds else replay.button
    blind = replay.context.big_blind or 0
    last = None
    for step in posts:
        # One that repeats the last is reported as posted twice.
        if step.event.kind == "straddle" and step.event.player != last:
            last = step.event.player
            player, line = step.event.player, step.event.line
            yield Finding.of("blinds.straddle", line, f"{player} posted a straddle of {money(step.to)}.", player)
            if replay.rules.any_straddle:
                if step.to < (minimum := min(2 * blind, step.to + step.stack)):
                    message = f"{player} straddled for {money(step.to)}, less than twice the blind of {money(blind)}."
                    yield Finding.of("blinds.wrong-amount", line, message, player, minimum, step.to)
            elif player != (next_player := names[clockwise(names, seat)[0]]):
                message = f"{player} straddled, but only {next_player}, next after the blind, could."
                yield Finding.of("blinds.wrong-player", line, message, player)
            elif blind and step.to != (due := min(2 * blind, step.to + step.stack)):
                message = f"{player} straddled for {money(step.to)}. A straddle doubles the blind of {money(blind)}."
                yield Finding.of("blinds.wrong-amount", line, message, player, due, step.to)
            seat, blind = replay.players[player].seat, step.to
