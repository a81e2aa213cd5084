"""What the typed lines say of the game, the seats and the stacks, and where the typed play begins."""

from collections.abc import Sequence

from auditor.engine.betting import Player
from auditor.engine.variants import FLOP, VARIANTS
from auditor.live.asking import Reply, UnsaidError, blinds_unsaid
from parser.hands import Limit
from parser.live import Statement, TypingError, Word
from parser.live_hints import NO_NAMES
from parser.money import LARGEST

MOST_PLAYERS = 11
UNKNOWN_STACK = 1000 * LARGEST  # more than any typed bets can use up
ANYONE, SKIPPED = "The next player", "The skipped player"
NOMINAL_BLINDS = (1, 2)  # below any typed bet; they keep the turns in order where no blinds were typed
STREETS = ("PREFLOP", "FLOP", "TURN", "RIVER")
# These hold for the whole hand wherever they are typed, so that a reply to a question can go at the end.
_ONCE = ("blinds", "ante", "table_ante", "smallest_chip", "game", "order", "no_seats", "begins", "pot", "dead_blind")
_FACTS = (*_ONCE, "started", "position", "meant", "straddle", "from_button")
INCIDENTS = ("clock", "time_up", "away", "leaves", "back", "grace", "touches", "drops", "shows_early", "chop")
_BETTING = ("turn", "everyone", "street", "holds", "floor", "no_burn", "seat", "stack")
_STACKS = ("seat", "stack")
_ASKS = ("may_raise", "asks")
_LIMITS: dict[str, Limit] = {
    "NO_LIMIT": "no-limit",
    "POT_LIMIT": "pot-limit",
    "PLO": "pot-limit",
    "LIMIT": "fixed-limit",
}
# The first that is named counts.
_GAMES = {"HILO": "omaha-hilo", "OMAHA": "omaha", "PLO": "omaha", "PINEAPPLE": "pineapple", "HOLDEM": "holdem"}


def name_key(name: str) -> str:
    return name.casefold().replace("’", "'")


def _with_streets_named_by_a_burn(play: list[Statement]) -> list[Statement]:
    """A street that had no burn has been dealt, whether it is typed before those words, after them or not at all."""
    played: list[Statement] = []
    while play:
        each, *play = play
        street = each.start.kind
        if each.kind == "no_burn" and each.words and all(other.start.kind != street for other in played):
            is_next = bool(play) and (play[0].kind, play[0].start.kind) == ("street", street)
            played.append(play.pop(0) if is_next else each._replace(kind="street"))
        played.append(each)
    return played


class Setup:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.facts: list[Statement] = []
        self.play: list[Statement] = []
        self.question: Statement | None = None  # to be answered once all the play is typed
        for each in statements:
            if each.kind in _FACTS or (each.kind in _STACKS and not self.play):
                self.facts.append(each)
            elif each.kind in _ASKS:
                self.question = each
            else:
                self.play.append(each)
                if each.kind in ("turn", "everyone") and self.question and self.question.kind == "may_raise":
                    self.question = None
        self.play = _with_streets_named_by_a_burn(self.play)
        self.asked = self.question if self.question and self.question.kind == "may_raise" else None
        self.passed_over = [each for each in statements if each.kind in _ASKS and each is not self.question]
        self.given: dict[str, Statement] = {}
        for each in self.facts:
            if each.kind in _ONCE and (first := self.given.setdefault(each.kind, each)) is not each:
                raise TypingError(each.start, f"expected this once, and line {first.start.line} has it.")
        self.amounts = {kind: each.amounts[0] for kind, each in self.given.items() if each.amounts}
        self.turns = [each for each in self.play if each.kind == "turn"]
        self.seated = "order" in self.given or (bool(self.all("seat")) and "no_seats" not in self.given)
        # With no betting, and no table set up for any, only the rule is wanted.
        kinds = {each.kind for each in self.play}
        is_set_up = self.seated and "blinds" in self.given and kinds != {"chop"}
        self.is_only_incidents = not is_set_up and bool(kinds) and kinds.isdisjoint(_BETTING)
        # Where a missing part was expected.
        self.end = (self.play or statements[-1:] or [Statement("", Word("", "", 1, 1), ())])[0].start
        self._read_game()
        self.blinds = self._blinds()
        self.has_nominal_blinds = not (self.blinds or self.is_only_incidents or self.is_only_all_ins())
        self.players = self._players(statements)

    def all(self, kind: str) -> list[Statement]:
        return [each for each in self.facts if each.kind == kind]

    def about(self, name: str, *kinds: str) -> Statement | None:
        """The last such fact about a player, since a reply may put an earlier line right."""
        facts = (each for each in reversed(self.facts) if each.kind in kinds)
        return next((each for each in facts if name_key(each.start.text) == name_key(name)), None)

    def _read_game(self) -> None:
        words = {word.kind: word for word in self.given["game"].words} if "game" in self.given else {}
        if other := words.get("OTHER_GAME"):
            cause = f"live rulings cover hold'em, Omaha and Pineapple, not {other.text}. That hand is for the floor."
            raise TypingError(other, cause)
        limits = {limit for word, limit in _LIMITS.items() if word in words}
        games = [name for word, name in _GAMES.items() if word in words]
        if len(limits) > 1 or len({name.removesuffix("-hilo") for name in games}) > 1:
            raise TypingError(self.given["game"].start, 'expected one limit and one game, such as "pot limit Omaha".')
        self.limit: Limit = limits.pop() if limits else "no-limit"
        self.variant = VARIANTS[games[0] if games else "holdem"]
        self.is_cash = "CASH" in words

    def _blinds(self) -> tuple[int, int] | None:
        """None if the hand can be played without them. Its answer may still need them."""
        if "blinds" in self.given:
            small, big = self.given["blinds"].amounts
            if small > big:
                raise TypingError(self.given["blinds"].start, "expected the small blind first, then the big blind.")
            return small, big
        if not self.play:
            raise TypingError(self.end, 'expected the blinds before the play, such as "Blinds 100 200".')
        moves = [move for turn in self.turns for move in turn.moves]
        wagers = [move for move in moves if move.start.kind not in ("FOLD", "MUCK", "CHECK", "CALL")]
        is_sized = self.limit == "no-limit" and all(
            move.has("ALL_IN") or (move.start.kind in ("BET", "RAISE") and move.amounts and not move.has("BY"))
            for move in wagers
        )
        has_late_all_in = any(move.has("ALL_IN") for move in wagers) and self.seated and not self.is_only_all_ins()
        if self.all("straddle") or (wagers and not is_sized) or has_late_all_in:
            raise blinds_unsaid()
        return None

    def is_only_all_ins(self) -> bool:
        """Whether the betting is an all-in, and then only all-ins, calls and folds."""
        said = (move for each in self.play for move in ((each,) if each.kind == "everyone" else each.moves))
        moves = [move for move in said if not move.has("FOLD") and not move.has("MUCK")]
        return bool(moves) and moves[0].has("ALL_IN") and all(m.has("ALL_IN") or m.has("CALL") for m in moves)

    def _players(self, statements: Sequence[Statement]) -> list[Player]:
        """From the small blind on, or with no seats as they are first named."""
        seats = [each.start for each in self.all("seat")]
        for index, word in enumerate(seats):
            if name_key(word.text) in (name_key(other.text) for other in seats[:index]):
                name = word.text
                raise TypingError(word, f'expected a new name. For a bet, type "{name} says" or "{name} pushes".')
        if "order" in self.given:
            seats = self.given["order"].all("NAME")
        elif not self.seated:
            seats = [word for each in statements for word in each.all("NAME")]
        named: dict[str, Word] = {}
        for word in seats:
            if not self.seated and word.text in NO_NAMES:
                raise TypingError(word, f'expected a name in place of "{word.text}".')
            if self.seated or name_key(word.text).removesuffix("'s") not in named:
                named.setdefault(name_key(word.text), word)
        if len(named) > MOST_PLAYERS:
            raise TypingError(list(named.values())[MOST_PLAYERS], f"expected at most {MOST_PLAYERS} players.")
        if len(named) < 2 and (self.seated or not (self.play or self.asked)):
            cause = 'expected two or more players before the play, small blind first, such as "Ana 5000".'
            if self.seated:
                cause += ' For one stack alone, type "Ana started with 5000", and for the pot, "The pot is 400".'
            raise TypingError(self.end, cause)
        names = [word.text for word in named.values()]
        # Whoever acts, or is asked about, after all the others named have folded, plays against someone not named.
        folds = [turn for turn in self.turns if turn.moves[0].has("FOLD")]
        goes_on = not self.seated and (self.asked or self.turns[-1:] != folds[-1:])
        still_in = len(names) - (len(folds) if goes_on else 0)
        unnamed = [] if self.seated else self._spoken_of()
        others = [name for name in (ANYONE, "Another player") if name not in unnamed]
        names += unnamed + others[: max(2 - still_in - len(unnamed), 0)]
        return [Player(name, seat, self.stack_of(name)) for seat, name in enumerate(names, 1)]

    def stack_of(self, name: str) -> int:
        stack = self.about(name, *_STACKS, "started")
        return stack.amounts[0] if stack else UNKNOWN_STACK

    def _spoken_of(self) -> list[str]:
        """Whoever the last words are about, if they give no name."""
        if any(each.has("OUT_OF_TURN") for each in self.turns[-1:]) or any(
            each.has("EARLY") for each in self.play[-1:]
        ):
            return [SKIPPED]
        return [ANYONE] if self.asked and not self.asked.has("NAME") else []

    def joins_late(self, name: str) -> bool:
        """Whether only the last words speak of a player, whose part in the earlier rounds is then not known."""
        if name in (ANYONE, SKIPPED):
            return True
        asked, played = (
            {name_key(word.text) for each in said for word in each.all("NAME")}
            for said in ([self.asked] if self.asked else [], self.play)
        )
        return not self.seated and self.limit != "pot-limit" and name_key(name) in asked - played

    def opens_with_a_street(self) -> bool:
        """With no seats, the betting before the first typed street may be left out."""
        kinds = (each.kind for each in self.play if each.kind in ("turn", "everyone", "street"))
        return not self.seated and next(kinds, "") == "street"

    def first_street(self) -> int:
        """The street on which the typed play begins."""
        if "begins" in self.given:
            return STREETS.index(self.given["begins"].start.kind.replace("POSTFLOP", "FLOP"))
        if self.seated or self.all("straddle") or not self.play or self.is_only_incidents:
            return 0
        streets = [STREETS.index(each.start.kind) for each in self.play if each.kind == "street"]
        if streets:  # the first of them is still to be dealt
            return streets[0] - 1
        moves = (move for turn in self.turns for move in turn.moves if not move.has("FOLD"))
        first = next(moves, None)
        if not self.blinds and self.is_only_all_ins():
            return FLOP
        if not first or first.has("CALL") or first.has("RAISE") or "raise" in first.start.text.lower():
            return 0
        if not self.blinds:
            return FLOP
        # A check, or a bet too small to raise the big blind, cannot open the first round.
        is_later = first.has("CHECK") or (first.has("BET") and 0 < sum(first.amounts) < 2 * self.blinds[1])
        # A fixed limit doubles on the turn, and only the river ends in a showdown.
        shows = any(each.has("SHOWS") or any(move.has("MUCK") for move in each.moves) for each in self.play)
        is_exact = shows or self.limit == "fixed-limit"
        lines = ["On the flop", "On the turn", "On the river"] if is_exact else ["After the flop"]
        if not is_later and "pot" not in self.given:
            lines.append("Before the flop")
        raise UnsaidError("When in the hand was this?", *(Reply(line, line) for line in lines))
