"""Notes, as a hand is stored, the spots in which each player decided and what they did there.

Working this out from the stored actions takes seconds for a large league, so it is kept in `seats`.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from auditor.replay.playing import Replay

# A spot has four bits, one for each answer to it. They are stored, so their order is part of the database's format.
FOLD, CHECK, CALL, RAISE = 1, 2, 4, 8
ANY = FOLD | CHECK | CALL | RAISE
(
    PREFLOP, MAY_LIMP, MAY_3BET, FACING_3BET, MAY_4BET, MAY_SQUEEZE, MAY_STEAL, FACING_STEAL,
    POSTFLOP, MAY_CBET, FACING_CBET, MAY_CHECK_RAISE_FLOP, MAY_CHECK_RAISE_TURN, MAY_CHECK_RAISE_RIVER,
) = (1 << 4 * index for index in range(14))  # fmt: skip
SAW_FLOP, SHOWDOWN = 1 << 56, 1 << 57

_ANSWERS = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE, "raise": RAISE}
_MAY_CHECK_RAISE = {1: MAY_CHECK_RAISE_FLOP, 2: MAY_CHECK_RAISE_TURN, 3: MAY_CHECK_RAISE_RIVER}
_FROM_THE_BUTTON = ("BTN", "CO", "MP", "MP")
_EXTRA_POSTS = frozenset(("straddle", "missed_big_blind", "both_blinds"))

Play = list[Any]  # the last columns of `seats`: position, spots, bets and raises after the flop, calls after it
NO_PLAY = (None, 0, 0, 0)


def plays(replay: "Replay", actions: Iterable[tuple[Any, ...]]) -> dict[str, Play]:
    """By player, from the hand's rows of `actions`. It runs for every hand of an audit, hence one plain loop."""
    found = _positions(replay)
    opener = raiser = None
    raises = flop_bets = big_blinds = 0
    may_steal: tuple[str, ...] = ("CO", "BTN", "SB") if _EXTRA_POSTS.isdisjoint(replay.kinds) else ()
    stolen = open_called = continued = False
    checked_on: dict[str, int] = {}
    for _, _, _, _, street, name, kind, _, all_in, to_call, can_raise in actions:
        play = found[name]
        if to_call is None:
            big_blinds += kind == "big_blind"
            if street:
                play[1] |= SAW_FLOP
            elif big_blinds > 1 or (all_in and play[0] in ("EP", "MP", "CO")):  # in the pot, with no turn to fold
                may_steal = ()
            elif all_in and play[0] == "BTN":
                may_steal = may_steal[:1]
            continue
        answer = _ANSWERS[kind]
        can_raise = can_raise or answer == RAISE
        if street:
            spot = POSTFLOP
            if street == 1 and not flop_bets and name == raiser:
                spot, continued = spot | MAY_CBET, answer == RAISE
            elif street == 1 and flop_bets == 1 and continued:
                spot |= FACING_CBET
            if answer == CHECK:
                checked_on[name] = street
            elif to_call and can_raise and checked_on.get(name) == street:
                spot |= _MAY_CHECK_RAISE.get(street, 0)
            if answer == RAISE:
                play[2] += 1
                flop_bets += 1
            elif answer == CALL:
                play[3] += 1
            play[1] |= spot * answer | SAW_FLOP
        elif play[0]:  # a bomb pot has no positions, and nothing before the flop
            spot = PREFLOP
            if not raises:
                if to_call:
                    spot |= MAY_LIMP
                if can_raise and play[0] in may_steal:
                    spot, stolen = spot | MAY_STEAL, answer == RAISE
            elif raises == 1:
                if can_raise:
                    spot |= MAY_3BET | MAY_SQUEEZE if open_called else MAY_3BET
                if stolen and not open_called and play[0] in ("SB", "BB"):
                    spot |= FACING_STEAL
            elif raises == 2:
                spot |= MAY_4BET * can_raise | FACING_3BET * (name == opener)
            play[1] |= spot * answer
            if answer == RAISE:
                raises, opener, raiser = raises + 1, opener or name, name
            elif answer != FOLD:
                may_steal, open_called = (), raises > 0
    live = replay.betting.live
    for player in live:
        found[player.name][1] |= SAW_FLOP * bool(replay.boards[0]) | SHOWDOWN * (len(live) > 1)
    return found


def _positions(replay: "Replay") -> dict[str, Play]:
    players = replay.betting.players
    if replay.blinds is None:
        return {player.name: [*NO_PLAY] for player in players}
    small, big = replay.blinds if len(players) > 2 else (None, replay.blinds.big)
    others = iter(_FROM_THE_BUTTON)
    return {
        player.name: ["BB" if player.seat == big else "SB" if player.seat == small else next(others, "EP"), 0, 0, 0]
        for player in reversed(players)
    }
