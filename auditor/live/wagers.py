"""What a player's words and chips amount to, once it is their turn."""

from auditor.engine.betting import Player
from auditor.live.table import LiveTable, Question
from parser.live import Statement, TypingError
from parser.money import WHOLE, exact, format_money

_FORFEITS = {
    "has checked": ("wrong-word", "had checked"),
    "checked early": ("early-check", "checked out of turn"),
    "was skipped": ("skipped-player", "let the action pass"),
}
_CHIP_VALUES = [first * 10**zeros for first in (1, 5, 25) for zeros in range(12)]


def word_of(move: Statement) -> str:
    """AMOUNT for chips or a bare number."""
    return move.start.kind if move.kind == "said" else "AMOUNT"


def _is_one_chip(move: Statement) -> bool:
    return len(move.amounts) == 1 and (move.has("CHIP") or move.has("ONE"))


class LiveWager:
    def __init__(self, table: LiveTable, turn: Statement, *, last: bool = False, street_follows: bool = False) -> None:
        """`last` means that nothing was typed after this turn."""
        self.table = table
        self.turn = turn
        self.last = last
        self.stands = street_follows and turn.has("UNNOTICED")
        self.player: Player = table.player(turn)
        self.name = self.player.name
        self.options = table.betting.options(self.player)
        self.everything = self.player.bet + self.player.stack

    def make(self) -> None:
        first, *later = self.turn.moves
        if word_of(first) in ("BET", "RAISE", "AMOUNT"):
            first, later = self._clarified(first), [self._clarified(move) for move in later]
        word, options = word_of(first), self.options
        if word == "CHECK" and options.call > self.player.bet:
            text = f"{self.name} checked facing {format_money(options.bet)}, and may now only call or fold."
            self.table.rule(first, "wrong-word", text)
            self.table.may_not_raise[self.player] = "has checked"
            if later:
                self.turn = self.turn._replace(moves=tuple(later))
                self.make()
        elif word in ("FOLD", "MUCK"):
            if any(word_of(move) not in ("FOLD", "MUCK") for move in later):
                self.table.rule(first, "binding-words", f"{self.name} folded first, so the hand is folded.")
            self.table.fold(first, self.player)
        elif word in ("AMOUNT", "CALL") and self._calls_wrong_size(first):
            assert self.table.corrected
            wrong, right = map(format_money, self.table.corrected)
            self._rule("wrong-size", f"{self.name} called the {wrong}, which is {right} for everyone", options.call)
            self._finish(options.call, first, later)
        elif word == "AMOUNT":
            self._silent(first, later)
        elif word in ("CHECK", "CALL"):
            if word == "CALL" and not options.bet:
                self._rule("wrong-word", f'{self.name} said "call" with no bet to call', options.call)
            elif first.amounts and first.amounts[0] not in (options.call, options.call - self.player.bet):
                self._rule("binding-words", f'{self.name} said "call", but named another amount', options.call)
            self._finish(options.call, first, later)
        elif word == "ALL_IN":
            self._finish(self._allowed(self.everything), first, later)
        else:
            self._announced(first, later)

    def _clarified(self, move: Statement) -> Statement:
        """A spoken number far too small to be a bet, such as "five", is in hundreds or thousands."""
        betting, options = self.table.betting, self.options
        if move.kind != "said" or not move.amounts or move.has("CALL") or move.has("ALL_IN"):
            return move
        said = move.amounts[0]
        if not WHOLE <= said < 100 * WHOLE or 10 * said > betting.big_blind or said >= self.everything:
            return move
        readings = [
            each
            for each in (100 * said, 1000 * said)
            if each >= options.minimum or (each == options.call and word_of(move) == "AMOUNT")
        ]
        if not readings or options.bar or self.player in self.table.may_not_raise:
            return move
        if len(readings) > 1 and readings[-1] <= options.maximum:
            self.table.need_earlier_pot()
        meant = max((each for each in readings if each <= min(betting.pot, options.maximum)), default=readings[0])
        meant = min(meant, options.maximum)
        self._rule("unclear-amount", f'{self.name} said "{format_money(said)}", which is short for more', meant)
        words = (word._replace(text=str(exact(meant))) if word.kind == "AMOUNT" else word for word in move.words)
        return move._replace(words=tuple(words))

    def _calls_wrong_size(self, move: Statement) -> bool:
        """Whether the player matched the bet as it was made, before it was put right."""
        if not self.table.corrected or not move.amounts:
            return False
        wrong, right = self.table.corrected
        total = self._total(move)
        return right == self.options.bet and total != self.options.call and (total == wrong or wrong < total < right)

    def _announced(self, first: Statement, later: list[Statement]) -> None:
        said = f'{self.name} said "{word_of(first).lower()}"'
        size = next((move for move in (first, *later) if move.amounts or move.has("ALL_IN")), None)
        if size is None:
            to = self._allowed(self.options.minimum)
            if self.last and self.options.call < to < self.options.maximum:
                self._rule("binding-words", f"{said} and gave no amount", to, "at least ")
                self.table.must_raise = self.player
                return
            if to > self.options.call and self.options.minimum < self.options.maximum:
                self._rule("binding-words", f"{said} and gave no amount", to)
        else:
            to = self._allowed(self._total(size))
            if _is_one_chip(size) and to > self.options.call:
                self._rule("oversized-chip", f"{said} and then pushed one chip of {format_money(size.amounts[0])}", to)
        if word_of(first) == "RAISE" and not self.options.bet:
            self._rule("wrong-word", f"{said} with no bet to raise", to)
        rest = later[later.index(size) + 1 :] if size in later else later
        self._finish(to, size or first, rest)

    def _silent(self, move: Statement, later: list[Statement]) -> None:
        options = self.options
        chips = move.amounts
        total = self._total(move)
        one_chip = _is_one_chip(move)
        pushed = f"one chip of {format_money(chips[0])}" if one_chip else " + ".join(map(format_money, chips))
        did = f"{self.name} silently pushed {pushed}" if move.kind == "motion" else f"{self.name} said only {pushed}"
        if self.player.bet and move.kind == "motion":
            did += f" on top of {format_money(self.player.bet)}"
        did += f", facing {format_money(options.bet)}" if options.bet else ", with no bet to call"
        each_needed = len(chips) > 1 and total - min(chips) < options.call
        is_covered = 0 < options.call == self.player.bet and self.table.rules.chip_added_to_blind == "counts in full"
        to = options.call
        if total < options.call:
            if self.table.raised and len(self.table.betting.live) > 2 and not self._makes_up(total, later):
                self._ask_about_short_call(move, did, total)
                return
            self._rule("short-call", did, to)
        elif not options.bet:
            to = self._allowed(total)
            if one_chip:
                self._rule("oversized-chip", did, to)
        elif total == options.call:
            pass
        elif one_chip and is_covered and total >= options.minimum:
            to = self._allowed(total)
            self._rule("added-chip", f"{did}, and the chips already out covered the call", to)
        elif one_chip and not is_covered:
            self._rule("oversized-chip", did, to)
        elif each_needed and self.table.rules.several_chips == "a call if each is needed":
            self._rule("several-chips", f"{did}, and needed every chip to call", to)
        elif total >= options.minimum:
            to = self._allowed(total)
            if to > options.call and len(chips) > 1:
                self._rule("several-chips", did, to)
        elif self.stands:
            to = self._allowed(total)
        else:
            over, full = total - options.bet, options.raise_size
            exactly_half_raises = self.table.rules.silent_raise_needs == "half a raise"
            if 2 * over > full or (2 * over == full and exactly_half_raises):
                to = self._allowed(options.minimum)
                self.table.corrected = (total, to) if to > options.call else self.table.corrected
            share = "more than" if 2 * over > full else "less than" if 2 * over < full else "exactly"
            adds = f"which adds {share} half a full raise ({format_money(over)} of {format_money(full)})"
            self._rule("short-raise", f"{did}, {adds}", to)
            if each_needed and to > options.call:
                self._rule("several-chips", f"{self.name} needed every chip to call, but the total decides", to)
        could_be_a_call = options.bet and not is_covered and not self.stands
        if could_be_a_call and to > options.call and move.kind == "motion" and len(chips) == 1:
            self._warn_of_large_chips(move)
        self._finish(to, move, later)

    def _warn_of_large_chips(self, move: Statement) -> None:
        """A total that raises would only call, if it was made of chips so large that each was needed."""
        (total,), owed = move.amounts, self.options.call - self.player.bet
        large = [chip for chip in _CHIP_VALUES if total % chip == 0 and total - chip < owed]
        pushed = format_money(total)
        advice = []
        if total in large:
            advice.append(f'One chip of that value would only call: for that, type "pushes a {pushed} chip".')
        if set(large) - {total} and self.table.rules.several_chips == "a call if each is needed":
            advice.append('If every chip was needed to call, it is a call: for that, type "pushes" and each chip.')
        if advice:
            text = " ".join([f"{pushed} is read as a total in several chips.", *advice])
            self.table.rule(move, "oversized-chip", text)

    def _makes_up(self, total: int, later: list[Statement]) -> bool:
        """Whether the player went on to call, which leaves nothing for the floor to decide."""
        added = sum(sum(move.amounts) for move in later if move.kind == "motion")
        return total + added >= self.options.call or any(word_of(move) == "CALL" for move in later)

    def _ask_about_short_call(self, move: Statement, did: str, total: int) -> None:
        def forfeit() -> None:
            self.table.betting.put_in(self.player, max(total, self.player.bet))
            self.table.fold(move, self.player)

        text = (
            f'{did}, which is too little. The floor decides: type "Floor binds" for a full call, '
            f'or "Floor frees" for a fold that leaves those chips in the pot.'
        )
        call = Question(lambda: self.table.wager(move, self.player, self.options.call), forfeit)
        self.table.ask_floor(move, "short-call", text, call)

    def _total(self, move: Statement) -> int:
        """Words name the total for the round. Chips add to those already in front."""
        if move.kind == "said":
            return min(move.amounts[0], self.everything) if move.amounts else self.everything
        for word, chip, following in zip(move.all("AMOUNT"), move.amounts, move.amounts[1:], strict=False):
            is_small = chip < min(following, 10 * WHOLE) and 5 * chip < self.table.betting.small_blind
            if is_small:  # a count, as in "2 500 chips"
                raise TypingError(word, 'expected the value of each chip, such as "pushes 500 500", or their total.')
        if sum(move.amounts) > self.player.stack:
            raise TypingError(
                move.start, f"expected at most the {format_money(self.player.stack)} that {self.name} has left."
            )
        return self.player.bet + sum(move.amounts)

    def _allowed(self, wanted: int) -> int:
        """The nearest legal total to the bet or raise that was wanted."""
        options = self.options
        if options.bar == "not reopened":
            more = self.table.against_a_full_raise(self.player)
            self._rule("not-reopened", f"{self.name} has acted and faces only {more}, so may not raise", options.call)
        elif options.bar == "capped":
            self._rule("capped", f"The betting is capped, so {self.name} may not raise", options.call)
        elif self.player in self.table.may_not_raise and not options.bar:
            code, why = _FORFEITS[self.table.may_not_raise[self.player]]
            self._rule(code, f"{self.name} {why}, so may not {'raise' if options.bet else 'bet'}", options.call)
        elif not options.bar:
            to = min(max(wanted, options.minimum), options.maximum)
            if to != wanted:
                bound = f"the {'minimum' if wanted < to else 'maximum'} was {format_money(to)}"
                did = f"{self.name} made it {format_money(wanted)}, where {bound}"
                if self.stands and wanted > options.bet:
                    to = wanted
                    did += ", but nobody noticed before the next street"
                elif wanted > options.bet:
                    self.table.corrected = (wanted, to)
                self._rule("wrong-size", did, to)
            return to
        return options.call

    def _finish(self, to: int, deciding: Statement, later: list[Statement]) -> None:
        """Makes the wager, and rules on whatever came too late to change it."""
        pushed = self.player.bet + sum(sum(m.amounts) for m in (deciding, *later) if m.kind == "motion")
        more_chips = pushed > to and any(move.kind == "motion" for move in later)
        if more_chips and deciding.kind == "motion":
            self._rule("string-bet", f"{self.name} went back for more chips, and only the first motion counts", to)
        elif more_chips or any(self._contradicts(move, to) for move in later if move.kind == "said"):
            first = "words" if deciding.kind == "said" else "chips"
            self._rule("binding-words", f"{self.name}'s first {first} bind, and what came after does not count", to)
        elif deciding.kind == "said" and self.player.bet < pushed < to:
            self._rule("binding-words", f"{self.name} pushed less than was said, and must make it up", to)
        self.table.wager(deciding, self.player, to)

    def _contradicts(self, said: Statement, to: int) -> bool:
        raises = to > self.options.call
        if word_of(said) in ("CALL", "CHECK"):
            return raises or (word_of(said) == "CHECK" and to > self.player.bet)
        if word_of(said) in ("BET", "RAISE") and not said.amounts:
            return not raises
        return word_of(said) in ("FOLD", "MUCK") or self._total(said) != to

    def _rule(self, code: str, happened: str, to: int, bound: str = "") -> None:
        self.table.rule(self.turn, code, f"{happened}. It is {bound}{self.table.in_words(self.player, to)}.")
