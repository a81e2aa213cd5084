"""Plays the typed lines in order, and keeps the turns straight."""

from collections.abc import Sequence
from functools import partial

from auditor.engine.betting import Player
from auditor.live.asking import Reply, seats_unsaid
from auditor.live.dealing import betting_is_over, deal_street, hold, mishap, street_due
from auditor.live.declaring import in_plain_words
from auditor.live.early_turns import early_turn_in_words, order_taken
from auditor.live.incidents import incident, is_missed, miss_turn
from auditor.live.moments import moment
from auditor.live.setting_up import INCIDENTS, SKIPPED, STREETS, Setup
from auditor.live.table import LiveTable, Question, is_substantial
from auditor.live.wagers import LiveWager, word_of
from auditor.rules.model import Rules
from parser.live import Statement, TypingError

_FOLDS = ("FOLD", "MUCK")
# Rulings that may not be what the table did at the time, so that the lines after them need not fit.
_DIVERTING = ("added-chip", "unclear-amount", "wrong-size", "skipped-player", "missed-burn")
_FOR_THE_SKIPPED = (Reply("The hand is dead", "Floor kills"), Reply("Only a check, call or fold", "Floor limits"))


def _is_race_of_all_ins(setup: Setup) -> bool:
    """Whether everyone answers all-ins once. Such lines ask for the pots, and come in any order."""
    turns = [turn for turn in setup.turns if word_of(turn.moves[0]) != "MUCK"]
    all_ins = sum(turn.moves[0].has("ALL_IN") for turn in turns)
    kinds = {each.kind for each in setup.play}
    is_everyone = len(turns) == len(setup.players) or "everyone" in kinds
    is_about_order = "order" in setup.given or "floor" in kinds
    is_about_pots = not setup.blinds or (all_ins >= 2 and len(turns) >= 3)
    return setup.is_only_all_ins() and is_about_pots and is_everyone and not is_about_order


class LiveHand:
    def __init__(self, statements: Sequence[Statement], rules: Rules) -> None:
        setup = Setup(statements)
        self.table = LiveTable(setup, rules)
        self.betting = self.table.betting
        self.early: dict[Player, Statement] = {}  # turns taken too soon, which wait for their place
        self.bound: set[Player] = set()  # whose early turns in this round became substantial action
        self.unplayed = list(setup.play)
        self.as_typed = not setup.seated or _is_race_of_all_ins(setup)
        self.earlier_rulings = 0  # how many came before the last thing that was played
        self.moments = [moment(self.table)]
        while self.unplayed and not self.table.void and not self.table.is_split:
            place = self._floors_reply() if self.table.question else 0
            if place is None:
                break
            self.earlier_rulings = len(self.table.rulings)
            left = self.unplayed.copy()
            statement = self.unplayed.pop(place)
            self._check_typing(statement)
            try:
                self._play(statement)
                self._catch_up()
            except TypingError as misfit:
                if not self._is_diverted():
                    raise
                self.table.notes.append(f"Line {misfit.at.line} does not fit the hand as ruled: {misfit.cause}")
                self.unplayed = left
                break
            self.moments.append(moment(self.table, statement))

    def _check_typing(self, statement: Statement) -> None:
        """Finds the mistakes that no ruling can excuse."""
        if statement.kind in ("seat", "stack"):
            name = statement.start.text
            hint = f'For a bet, type "says" or "pushes" before the amount; for a stack, "{name} started with".'
            raise TypingError(statement.start, f"expected the stacks before the play. {hint}")
        if statement.has("NAME"):
            self.table.player(statement)

    def _is_diverted(self) -> bool:
        return bool(self.table.dead_hands) or any(each.code in _DIVERTING for each in self.table.rulings)

    def _floors_reply(self) -> int | None:
        """Where the floor's choice is among the lines left: next, or added at the end."""
        kinds = [each.kind for each in self.unplayed]
        if kinds[0] == "floor":
            return 0
        return next((place for place in range(len(kinds)) if set(kinds[place:]) == {"floor"}), None)

    def _whole(self, turn: Statement, player: Player) -> Statement:
        """One player's lines in a row are one turn, unless an early bet that now binds may come between them."""
        if self.early and player is self.betting.to_act() and word_of(turn.moves[0]) not in ("BET", "RAISE"):
            return turn
        while self.unplayed and (more := self.unplayed[0]).kind == "turn":
            if self.table.player(more) is not player or word_of(more.moves[0]) == "MUCK":
                break
            turn = turn._replace(words=turn.words + more.words, moves=turn.moves + self.unplayed.pop(0).moves)
        return turn

    def _play(self, statement: Statement) -> None:
        table = self.table
        if not table.seated and statement.kind in ("exposed", "wrong_start"):
            raise seats_unsaid()
        if statement.kind == "turn" and (player := table.player(statement)) in table.dead_hands:
            table.rule(statement, "dead-hand", f"{player.name}'s hand is dead. It cannot act or win.")
            return
        if len(self.betting.live) < 2 and statement.kind in ("turn", "everyone", "street"):
            raise TypingError(statement.start, f"expected no more play: only {self.betting.live[0].name} is left.")
        match statement.kind:
            case "turn":
                self._turn(statement)
            case "everyone":
                self._everyone(statement)
            case "street":
                self._street(statement)
            case "holds":
                if statement.has("SHOWS") and self.betting.street == table.variant.last_street:
                    self._skip_untyped_round()
                hold(table, statement)
            case "floor":
                self._floor(statement)
            case "no_burn":
                self._no_burn(statement)
            case kind if kind in INCIDENTS:
                incident(table, statement)
            case _:
                mishap(table, statement)

    def _floor(self, statement: Statement) -> None:
        table, word = self.table, statement.start
        if not (question := table.question):
            if self._is_diverted():  # a ruling left no choice, or it was typed twice
                return
            raise TypingError(word, "expected play to go on: these rules leave nothing to decide here.")
        choice = {"BINDS": question.binds, "FREES": question.frees, "KILLS": question.kills}[word.kind]
        if not choice:
            raise TypingError(word, 'expected "binds" or "frees": the floor kills no hand for this.')
        table.question = None
        table.play.append((word.line, f"The floor {word.text.lower()}"))
        choice()

    def _street(self, statement: Statement) -> None:
        table, street = self.table, STREETS.index(statement.start.kind)
        is_out = street <= table.first_street and table.board.get(street) == ()
        if is_out and len(statement.all("CARD")) in (0, table.variant.streets[street].board_cards):
            table.board[street] = table.new_cards(statement)  # dealt before the typed play began
            return
        if not (statement.has("NAME") or statement.has("EARLY")):
            self._skip_untyped_round()
        deal_street(table, statement)
        if not self.early:
            self.bound.clear()

    def _no_burn(self, statement: Statement) -> None:
        """Between the end of a round and the next street, the burn is that street's."""
        street = self.betting.street
        following = next((each for each in self.unplayed[:1] if each.kind == "street"), None)
        if following and not statement.words and STREETS.index(following.start.kind) > street:
            if street and self._is_round_untyped():
                choices = (f'"Dealer misses the burn before the {each.lower()}"' for each in STREETS[street:][:2])
                raise TypingError(statement.start, f"expected the street: {' or '.join(choices)}.")
            if self._is_round_untyped() or not self.betting.to_act():
                self._street(self.unplayed.pop(0))
        mishap(self.table, statement)

    def _is_round_untyped(self) -> bool:
        return not self.table.seated and all(street != self.betting.street for street, _ in self.table.actions)

    def _skip_untyped_round(self) -> None:
        """With no seats, a round of which nothing is typed was left out, and not cut short."""
        waiting = self.betting.waiting
        late = [each for each in self.betting.live if self.table.setup.joins_late(each.name)]
        is_over_for_the_rest = len(self.betting.live) - len(late) > 1 and set(waiting) <= set(late)
        if self._is_round_untyped() or is_over_for_the_rest:
            waiting.clear()

    def _due(self, statement: Statement) -> Player:
        street = street_due(self.table)
        player = self.betting.to_act()
        if player and street != self.betting.street:
            return player
        wanted = f"the {self.table.street_name(street)}" if street else 'the hands, such as "Ana shows Ah Kd",'
        raise TypingError(statement.start, f"expected {wanted} here: there is no betting until then.")

    def _everyone(self, statement: Statement) -> None:
        self._due(statement)
        while (player := self.betting.to_act()) and not self.table.question:
            if is_missed(self.table, player):
                miss_turn(self.table, player)
                self._catch_up()
                continue
            if statement.has("CHECK") and self.betting.options(player).call > player.bet:
                raise TypingError(statement.start, f'expected "calls" or "folds": {player.name} faces a bet.')
            name = statement.start._replace(kind="NAME", text=player.name)
            self._in_turn(Statement("turn", name, (name,), (statement._replace(kind="said"),)))
            self._catch_up()

    def _turn(self, turn: Statement) -> None:
        player = self.table.player(turn)
        turn = self._whole(turn, player)
        self.table.away.pop(player, None)
        if player.folded or player.name in self.table.mucked:
            raise TypingError(turn.start, f"expected a player who is still in: {player.name} has folded.")
        if word_of(turn.moves[0]) in _FOLDS and betting_is_over(self.table):
            self._muck(turn, player)
        elif player in self.bound and (player in self.early or player not in self.betting.waiting):
            self.table.rule(turn, "skipped-player", f"{player.name}'s early action binds, and cannot be changed.")
        elif turn.has("OUT_OF_TURN") and player in self.betting.waiting and player not in self.early:
            self._said_to_be_early(turn, player)
        elif player is (due := self._due(turn)):
            self._in_turn(turn)
        elif self.as_typed and player in self.betting.waiting:
            if self.table.seated and not self.table.notes:
                self.table.notes.append(
                    "The all-ins are taken in the order typed. For a ruling on who acted out of turn, "
                    'add "Seats" and the names, small blind first.'
                )
            self.betting.open_with(player)
            self._in_turn(turn)
        elif player not in self.betting.waiting or player in self.early:
            why = "has already acted" if player.stack else "is all-in"
            raise TypingError(turn.start, f"expected {due.name} to act: {player.name} {why}.")
        else:
            self._out_of_turn(turn, player, due)

    def _muck(self, turn: Statement, player: Player) -> None:
        text = f"{player.name} mucked, and gives up any pot that another hand still claims."
        if player.name in self.table.hands:
            text = f"{player.name} mucked, but the cards are known. If they were tabled they speak, as they do here."
        else:
            self.table.mucked.append(player.name)
            if any(not each.stack for each in self.betting.live):
                text += (
                    " With a player all-in the hand had to be shown: if it can be told from the muck, type its cards."
                )
        self.table.rule(turn, "mucked-hand", text)

    def _wager(self, turn: Statement) -> None:
        street_follows = any(each.kind == "street" for each in self.unplayed)
        table, player = self.table, self.table.player(turn)
        if word_of(turn.moves[0]) not in _FOLDS:
            table.need_pot(player)
        if any(move.kind == "motion" or move.has("CHECK") for move in turn.moves):
            table.need_blind_of(player)
        turn = in_plain_words(table, turn)
        with table.others_in():
            wager = LiveWager(table, turn, last=not self.unplayed and not self.early, street_follows=street_follows)
        wager.make()

    def _in_turn(self, turn: Statement) -> None:
        before = self.betting.bet
        self._wager(turn)
        if self.betting.bet > before:
            for player, early in list(self.early.items()):
                if word_of(early.moves[0]) not in _FOLDS:
                    del self.early[player]
                    text = f"{self.table.player(turn).name} changed the bet, so {player.name} is free to act afresh."
                    self.table.rule(early, "out-of-turn", text)

    def _said_to_be_early(self, turn: Statement, player: Player) -> None:
        if not self.table.seated:
            skipped = self._typed_as_skipped(player)
            others = [each for each in self.betting.waiting if each is not player and each not in skipped]
            self.betting.waiting = [*skipped, player, *others]
        if player is (due := self._due(turn)):
            cause = f"expected a player who was not due, but it was {player.name}'s turn. {order_taken(self.table)}"
            raise TypingError(turn.all("OUT_OF_TURN")[0], cause)
        self._out_of_turn(turn, player, due)

    def _typed_as_skipped(self, early: Player) -> list[Player]:
        """With no seats, those who act next, up to the first who answers the early bet."""
        waiting = self.betting.waiting
        skipped = [each for each in waiting if each.name == SKIPPED]
        for turn in (each for each in self.unplayed if each.kind == "turn"):
            player = self.table.player(turn)
            answers = not self.betting.bet and word_of(turn.moves[0]) in ("CALL", "RAISE", *_FOLDS)
            if answers or player is early or player in skipped or player not in waiting:
                break
            skipped.append(player)
        if not skipped:
            raise seats_unsaid()
        return skipped

    def _out_of_turn(self, turn: Statement, player: Player, due: Player) -> None:
        self.early[player] = turn
        waiting = self.betting.waiting
        skipped = [each for each in waiting[: waiting.index(player)] if each not in self.early]
        taken = "" if len(self.early) > 1 else order_taken(self.table)
        text = f"{early_turn_in_words(self.table, turn, skipped or [due])} {taken}"
        self.table.rule(turn, "out-of-turn", text.rstrip())
        if self.table.rules.tda_edition == "2026" and len(self.betting.live) == 2 and turn.moves[0].has("CHECK"):
            self.table.may_not_raise[player] = "checked early"
            text = f"{player.name} checked out of turn with two players left, and may not raise in this round."
            self.table.rule(turn, "early-check", text)
        if is_substantial([word_of(each.moves[0]) not in (*_FOLDS, "CHECK") for each in self.early.values()]):
            self._skipped(turn, due)

    def _skipped(self, turn: Statement, due: Player) -> None:
        """Substantial action out of turn binds, so those whom it passed can no longer change the bet."""
        table, waiting = self.table, self.betting.waiting
        self.bound.update(self.early)
        passed = waiting[: max(waiting.index(player) for player in self.early if player in waiting)]
        skipped = [each for each in passed if each not in self.early and table.may_not_raise.get(each) != "was skipped"]
        if not skipped:
            return
        table.may_not_raise |= dict.fromkeys(skipped, "was skipped")

        names = " and ".join(player.name for player in skipped)

        def limit() -> None:
            text = f"The floor lets {names} play on. There can be a check, a call or a fold, but no bet or raise."
            table.rule(turn, "skipped-player", text)

        def kill() -> None:
            table.rule(turn, "skipped-player", f"The floor rules {names} out of the hand. The early action stands.")
            for player in skipped:
                table.kill(turn, player)

        text = (
            f"{names} let substantial action pass, and that action binds. The floor decides: type "
            '"Floor kills" for a dead hand, or "Floor limits" to allow only a check, a call or a fold.'
        )
        question = Question(partial(self._pass, turn, due), limit, kill, _FOR_THE_SKIPPED)
        table.ask_floor(turn, "skipped-player", text, question)

    def _pass(self, at: Statement, player: Player) -> None:
        if self.betting.options(player).call > player.bet:
            self.table.fold(at, player)
        else:
            self.table.wager(at, player, player.bet)

    def _is_heard_from_next(self, player: Player) -> bool:
        following = self.unplayed[:1]
        return any(each.kind in ("turn", "back", "grace") and self.table.player(each) is player for each in following)

    def _catch_up(self) -> None:
        """Plays each early turn whose place has come, and passes over those who are away."""
        while not self.table.question and not self.table.void and (player := self.betting.to_act()):
            if player not in self.early:
                if not is_missed(self.table, player) or self._is_heard_from_next(player):
                    break
                miss_turn(self.table, player)
                continue
            turn = self.early.pop(player)
            if word_of(turn.moves[0]) in _FOLDS:
                self.table.rule(turn, "out-of-turn", f"{player.name}'s early fold binds.")
            elif player in self.bound:
                self.table.rule(turn, "out-of-turn", f"{player.name}'s early action binds, as substantial action.")
            elif self.table.rules.out_of_turn == "the floor decides":
                text = (
                    f"No skipped player bet or raised, so {player.name}'s early action may stand. "
                    'The floor decides: type "Floor binds" or "Floor frees".'
                )
                self.table.ask_floor(turn, "out-of-turn", text, Question(partial(self._wager, turn), lambda: None))
                return
            else:
                text = f"No skipped player bet or raised, so {player.name}'s early action binds."
                self.table.rule(turn, "out-of-turn", text)
            self._wager(turn)
        if not self.betting.to_act():
            self.early.clear()
