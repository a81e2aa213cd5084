"""Notes, as a hand is stored, the spots in which each player decided and what they did there.

Working this out from the stored actions takes seconds for a large league, so it is kept in `seats`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Annotated, TypedDict

if TYPE_CHECKING:
    from auditor.replay.playing import Replay

# A player can meet a spot twice in a hand, so a spot holds a set of these answers: 0 if it never came up.
FOLD, CHECK, CALL, RAISE = 1, 2, 4, 8
Answers = Annotated[int, "a set of answers"]

_ANSWERS = {"fold": FOLD, "check": CHECK, "call": CALL, "bet": RAISE, "raise": RAISE}
STREETS = ("flop", "turn", "river")
LATER = "later"  # all the rounds of stud or draw after the first
_FROM_THE_BUTTON = ("BTN", "CO", "MP", "MP")
_EXTRA_POSTS = frozenset(("straddle", "missed_big_blind", "both_blinds", "button_blind"))


class ActionRow(TypedDict):
    """A row of `actions`."""

    game: str
    hand: str
    step: int
    line: int
    street: int
    player: str
    kind: str
    paid: int
    all_in: bool
    to_call: int | None
    can_raise: bool


@dataclass(slots=True, eq=False)
class Play:
    """How one player played one hand. Each field is a column of `seats`."""

    position: str | None = None
    preflop: Answers = 0
    may_limp: Answers = 0
    may_three_bet: Answers = 0
    facing_three_bet: Answers = 0
    may_four_bet: Answers = 0
    may_squeeze: Answers = 0
    may_steal: Answers = 0
    facing_steal: Answers = 0
    on_flop: Answers = 0
    on_turn: Answers = 0
    on_river: Answers = 0
    on_later: Answers = 0
    may_donk_flop: Answers = 0
    may_cbet_flop: Answers = 0
    may_cbet_turn: Answers = 0
    may_cbet_river: Answers = 0
    facing_cbet_flop: Answers = 0
    facing_cbet_turn: Answers = 0
    facing_cbet_river: Answers = 0
    may_check_raise_flop: Answers = 0
    may_check_raise_turn: Answers = 0
    may_check_raise_river: Answers = 0
    may_check_raise_later: Answers = 0
    saw_flop: bool = False  # or the second round of stud or draw
    saw_showdown: bool = False
    bets_flop: int = 0  # and raises
    bets_turn: int = 0
    bets_river: int = 0
    bets_later: int = 0
    calls_flop: int = 0
    calls_turn: int = 0
    calls_river: int = 0
    calls_later: int = 0

    def note(self, spot: str, answer: int) -> None:
        setattr(self, spot, getattr(self, spot) | answer)

    def count(self, column: str) -> None:
        setattr(self, column, getattr(self, column) + 1)


_SQL_TYPES: dict[object, str] = {str | None: "VARCHAR", Answers: "TINYINT", bool: "BOOLEAN", int: "INTEGER"}
PLAY_COLUMNS = {field.name: _SQL_TYPES[field.type] for field in fields(Play)}
NO_PLAY = Play()


def plays(replay: "Replay", actions: Iterable[ActionRow]) -> dict[str, Play]:
    """How each player played the hand."""
    by_player = _with_positions(replay)
    betting = _BettingSoFar(replay)
    variant = replay.played_as
    for action in actions:
        play = by_player[action["player"]]
        street, kind, to_call = action["street"], action["kind"], action["to_call"]
        if street:
            play.saw_flop = True
        if to_call is None:  # a post, or the automatic fold of someone sitting out
            if not street:
                betting.note_forced(play, kind, action["all_in"])
            continue
        answer = _ANSWERS[kind]
        can_raise = action["can_raise"] or answer == RAISE
        if street and variant.hands_change:
            betting.note_later(play, answer, street, bool(to_call and can_raise))
        elif street:
            name = STREETS[min(street, len(STREETS)) - 1]  # a damaged log can bet on after the river
            betting.note_postflop(play, answer, name, bool(to_call and can_raise))
        elif play.position or variant.has_bring_in:  # a bomb pot has no positions, and nothing before the flop
            betting.note_preflop(play, answer, to_call, can_raise)
        if action["all_in"] and play is betting.next_leader:
            betting.next_leader = None
    live = replay.betting.live
    for each in live:
        play = by_player[each.name]
        play.saw_flop |= bool(replay.boards[0] or replay.rounds)
        play.saw_showdown = len(live) > 1
    return by_player


class _BettingSoFar:
    """What has happened in a hand, which decides the spots that the next player is in."""

    def __init__(self, replay: "Replay") -> None:
        self.steal_from: tuple[str, ...] = ("CO", "BTN", "SB") if _EXTRA_POSTS.isdisjoint(replay.kinds) else ()
        self.big_blinds = 0
        self.raisers: list[Play] = []  # before the flop
        self.open_was_steal = False
        self.open_was_called = False
        self.street = ""
        self.bets = 0  # and raises, on this street
        self.checked: set[Play] = set()
        # The leader has yet to c-bet: on the flop the last raiser, and later whoever made a c-bet that nobody raised.
        self.leader: Play | None = None
        self.next_leader: Play | None = None
        self.cbet_stands = False

    def note_forced(self, play: Play, kind: str, all_in: bool) -> None:
        """Nobody can steal behind a player who is in the pot and has no turn to fold."""
        if kind == "big_blind":
            self.big_blinds += 1
        if self.big_blinds > 1 or (all_in and play.position in ("EP", "MP", "CO")):
            self.steal_from = ()
        elif all_in and play.position == "BTN":
            self.steal_from = self.steal_from[:1]

    def note_preflop(self, play: Play, answer: int, to_call: int, can_raise: bool) -> None:
        play.preflop |= answer
        raises = len(self.raisers)
        if raises == 0:
            if to_call:
                play.may_limp |= answer
            if can_raise and play.position in self.steal_from:
                play.may_steal |= answer
                self.open_was_steal = answer == RAISE
        elif raises == 1:
            if can_raise:
                play.may_three_bet |= answer
            if can_raise and self.open_was_called:
                play.may_squeeze |= answer
            if self.open_was_steal and not self.open_was_called and play.position in ("SB", "BB"):
                play.facing_steal |= answer
        elif raises == 2:
            if can_raise:
                play.may_four_bet |= answer
            if play is self.raisers[0]:
                play.facing_three_bet |= answer

        if answer == RAISE:
            self.raisers.append(play)
            self.next_leader = play
        elif answer != FOLD:
            self.steal_from = ()
            self.open_was_called = raises > 0

    def note_postflop(self, play: Play, answer: int, street: str, may_raise_a_bet: bool) -> None:
        if street != self.street:
            self._begin(street)
        play.note(f"on_{street}", answer)
        may_cbet = play is self.leader and not self.bets
        if may_cbet:
            play.note(f"may_cbet_{street}", answer)
            self.leader = None
        elif self.cbet_stands:
            play.note(f"facing_cbet_{street}", answer)
        elif street == "flop" and not self.bets and self.leader:
            play.may_donk_flop |= answer
        self._note_answer(play, answer, street, may_raise_a_bet)
        if answer == RAISE:
            self.bets += 1
            self.cbet_stands = may_cbet
            self.next_leader = play if may_cbet else None

    def note_later(self, play: Play, answer: int, street: int, may_raise_a_bet: bool) -> None:
        """These rounds have no c-bets, and are counted together."""
        if str(street) != self.street:
            self._begin(str(street))
        play.on_later |= answer
        self._note_answer(play, answer, LATER, may_raise_a_bet)

    def _note_answer(self, play: Play, answer: int, street: str, may_raise_a_bet: bool) -> None:
        if may_raise_a_bet and play in self.checked:
            play.note(f"may_check_raise_{street}", answer)
        if answer == CHECK:
            self.checked.add(play)
        elif answer == CALL:
            play.count(f"calls_{street}")
        elif answer == RAISE:
            play.count(f"bets_{street}")

    def _begin(self, street: str) -> None:
        self.street, self.bets, self.checked, self.cbet_stands = street, 0, set(), False
        self.leader, self.next_leader = self.next_leader, None


def _with_positions(replay: "Replay") -> dict[str, Play]:
    players = replay.betting.players
    if replay.has_button_blind:
        blinds = {}
    elif replay.blinds is None:
        return {player.name: Play() for player in players}
    else:
        blinds = {replay.blinds.small: "SB"} if len(players) > 2 else {}  # heads-up, the small blind is the button
        blinds[replay.blinds.big] = "BB"
    others = iter(_FROM_THE_BUTTON)
    return {player.name: Play(blinds.get(player.seat) or next(others, "EP")) for player in reversed(players)}
