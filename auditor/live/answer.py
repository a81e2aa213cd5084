"""The answer to a typed hand: the rulings, then who acts next or who wins each pot."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, permutations
from typing import Any, Literal, NamedTuple

from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, split, uncalled
from auditor.engine.ranking import best_five, high_hand
from auditor.engine.showdown import Share, Showdown, claimants
from auditor.engine.variants import HOLDEM, TURN, Variant
from auditor.errors import FloorcallError
from auditor.live.asking import QuestionBack, Reply, UnsaidError, blinds_unsaid
from auditor.live.dealing import betting_is_over, street_due
from auditor.live.moments import Moment
from auditor.live.passing_on import Words
from auditor.live.playing import LiveHand
from auditor.live.rulings import Ruling
from auditor.live.setting_up import name_key
from auditor.live.table import LiveTable
from auditor.rules.model import Rules
from parser.live import LONGEST_LINE, MOST_LINES, TypingError, read_live
from parser.money import LARGEST, exact, format_money

_MOST_GUESSES = 4  # questions in a row whose replies are tried, before one is simply put
# Rulings that are the answer, whatever else they lead to.
_HEADLINES = (
    "clock",
    "absent-player",
    "touched-deck",
    "dropped-card",
    "card-off-table",
    "foreign-card",
    "wrong-count",
    "short-button",
    "shown-hand",
    "replaced-card",
    "skipped-player",
)
_WHY_NO_RAISE = {
    "has checked": "checking gave up that right",
    "checked early": "checking out of turn gave up that right",
    "was skipped": "letting the action pass gave up that right",
    "no chips": "a call takes every chip",
    "no opponent": "nobody has chips to call one",
    "not reopened": "a short all-in does not reopen the betting",
    "capped": "the betting is capped",
}


class MistypedHandError(FloorcallError):
    """A typing mistake. `pointer` is its line, with a caret under the place."""

    def __init__(self, error: TypingError, file: str, text: str) -> None:
        super().__init__(error.cause, file=file, line=error.at.line)
        typed = text.split("\n")[error.at.line - 1][: LONGEST_LINE + 1].replace("\t", " ")
        self.pointer = f"  {typed}\n  {'^'.rjust(error.at.column)}"

    @property
    def message(self) -> str:
        return f"{super().message}\n{self.pointer}"


class Choice(NamedTuple):
    action: str
    minimum: int = 0  # totals for the round
    maximum: int = 0  # 0 where it is the whole of a stack that was not typed

    def __str__(self) -> str:
        if not self.minimum:
            return self.action
        verb = "raise to" if self.action == "raise" else self.action
        if not self.maximum:
            return f"{verb} at least {format_money(self.minimum)}"
        if self.maximum > self.minimum:
            return f"{verb} between {format_money(self.minimum)} and {format_money(self.maximum)}"
        return f"{verb} {format_money(self.minimum)}"


@dataclass
class Answer:
    rulings: list[Ruling]
    play: list[tuple[int, str]]
    stacks: dict[str, int]
    status: Literal["to act", "to deal", "to show", "floor decides", "void", "finished", "asks", "ruled"] = "finished"
    headline: str = ""  # the answer in one sentence
    question: QuestionBack | None = None
    notes: list[str] = field(default_factory=list)  # how the lines were taken
    unplayed_from: int | None = None  # the first line that was not played in full
    why_void: str = ""

    # For the replayer.
    moments: list[Moment] = field(default_factory=list)
    variant: Variant = HOLDEM
    button: str = ""  # empty with no seats

    # While a player is to act.
    to_act: str | None = None  # None if no seats say which of `waiting` is next
    waiting: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    must_raise: bool = False
    already_in: int = 0  # towards the call
    raise_barred: str = ""  # a key of _WHY_NO_RAISE

    # Once a round is over.
    street_due: str = ""  # empty if no line says how far the hand has come
    betting_over: bool = False
    missing_hands: list[str] = field(default_factory=list)  # by player
    missing_streets: list[str] = field(default_factory=list)  # dealt, but their cards were not typed
    pots: list[Pot] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    returned: dict[str, int] = field(default_factory=dict)
    hands: dict[str, str] = field(default_factory=dict)

    @property
    def winnings(self) -> dict[str, int]:
        won = dict.fromkeys([*self.stacks, *(share.player for share in self.shares)], 0)
        for share in self.shares:
            won[share.player] += share.amount
        return {name: amount for name, amount in won.items() if amount}

    @property
    def summary(self) -> str:
        sentences = self._where_play_stands()
        if self.unplayed_from and any(each.line == self.unplayed_from for each in self.rulings):
            sentences.append("Nothing after that was played.")
        elif self.unplayed_from:
            sentences.append(f"Nothing from line {self.unplayed_from} on was played.")
        return " ".join(sentences)

    @property
    def detail(self) -> list[str]:
        """What follows the headline, apart from the rulings and the question."""
        summary = [] if self.summary in ("", self.headline) else [self.summary]
        return [*summary, *self.pot_lines(), *self.notes]

    @property
    def has_replay(self) -> bool:
        """An incident that is told alone has no table to draw."""
        return bool(self.moments) and self.status != "ruled"

    @property
    def words(self) -> Words:
        """All of the answer. What the headline has said is not said again."""

        def is_said(sentence: str) -> bool:
            return sentence.removesuffix(".").casefold() in self.headline.casefold()

        paragraphs = (*(each.message for each in self.rulings), *self.detail)
        unsaid = (" ".join(dropwhile(is_said, _sentences(paragraph))) for paragraph in paragraphs)
        detail = tuple(filter(None, unsaid))
        return Words(headline=self.headline, detail=detail, cited=tuple(each.cited for each in self.rulings))

    def _where_play_stands(self) -> list[str]:
        match self.status:
            case "asks":
                return [self.headline]
            case "ruled":
                return []
            case "to act" if not self.to_act:
                return [f"{_listed(self.waiting, 'and')} are still to act."]
            case "to deal" if not self.street_due:
                return ["The betting is over." if self.betting_over else "Everyone named has acted in this round."]
            case "void":
                return [self.why_void]
            case "floor decides":
                return [f"Play waits for the floor, on line {self.rulings[-1].line}."]
            case "to act":
                return self._turn_in_words()
            case "to deal":
                deal = f"The dealer is to deal the {self.street_due}."
                return [deal, "The betting is over."] if self.betting_over else [deal]
            case "to show":
                wanted = [f"{name}'s cards" for name in self.missing_hands]
                wanted += [f"the cards of the {street}" for street in self.missing_streets]
                return [f"The betting is over. To name the winners, add {', '.join(wanted)}."]
            case "finished":
                return [f"{name} wins {format_money(amount)}." for name, amount in self.winnings.items()]

    def _turn_in_words(self) -> list[str]:
        choices = _listed([str(choice) for choice in self.choices], "or")
        sentences = [f"{self.to_act} is to act, and {'must' if self.must_raise else 'may'} {choices}."]
        if self.already_in:
            sentences.append(f"{self.to_act} already has {format_money(self.already_in)} of that in.")
        if self.raise_barred:
            sentences.append(f"There can be no raise: {_WHY_NO_RAISE[self.raise_barred]}.")
        return sentences

    def pot_lines(self) -> list[str]:
        lines = [
            f"{name} takes back {format_money(amount)} that nobody called." for name, amount in self.returned.items()
        ]
        first_title = "Main pot" if len(self.pots) > 1 else "Pot"
        for index, pot in enumerate(self.pots):
            title = f"Side pot {index}" if index else first_title
            if not pot.amount:
                continue
            wins = "; ".join(_win_in_words(share) for share in self.shares if share.pot == index)
            lines.append(f"{title}, {format_money(pot.amount)} ({', '.join(pot.eligible)}): {wins or 'undecided'}.")
        return lines

    def as_data(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "headline": self.headline,
            "summary": self.summary,
            "notes": self.notes,
            "question": self.question
            and {"text": self.question.text, "replies": [reply._asdict() for reply in self.question.replies]},
            "rulings": [each._asdict() for each in self.rulings],
            "play": [{"line": line, "action": action} for line, action in self.play],
            "to_act": self.to_act,
            "choices": [
                {"action": c.action, "least": exact(c.minimum), "most": exact(c.maximum)} for c in self.choices
            ],
            "returned": {name: exact(amount) for name, amount in self.returned.items()},
            "pots": [
                {
                    "amount": exact(pot.amount),
                    "eligible": pot.eligible,
                    "winners": [
                        {"player": s.player, "amount": exact(s.amount), "winning_hand": s.hand}
                        for s in self.shares
                        if s.pot == index
                    ],
                }
                for index, pot in enumerate(self.pots)
            ],
            "hands": self.hands,
            "stacks": {name: exact(amount) for name, amount in self.stacks.items()},
        }


def _listed(items: list[str], joint: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def _win_in_words(share: Share) -> str:
    wins = f"{share.player} wins {format_money(share.amount)}"
    return f"{wins} with {share.hand}" if share.hand else wins


def judge(text: str, rules: Rules, file: str) -> Answer:
    """Plays a typed hand under the house's rules. Raises `MistypedHandError` for a typing mistake."""
    try:
        return _judge(text, rules, _MOST_GUESSES)
    except TypingError as error:
        raise MistypedHandError(error, file, text) from None


def _judge(text: str, rules: Rules, guesses: int) -> Answer:
    try:
        return _answer(LiveHand(read_live(text), rules))
    except UnsaidError as unsaid:
        question = unsaid.question
        is_worth_trying = guesses and not unsaid.always and text.count("\n") + 1 < MOST_LINES
    agreed = _whatever_the_reply(text, rules, question, guesses - 1) if is_worth_trying else None
    return agreed or Answer([], [], {}, "asks", headline=question.text, question=question)


def _whatever_the_reply(text: str, rules: Rules, question: QuestionBack, guesses: int) -> Answer | None:
    """The answer to which every reply leads, if there is one. A reply that cannot be played is ruled out."""
    answers: list[tuple[Reply, Answer]] = []
    mistakes = []
    for reply in question.replies:
        try:
            answers.append((reply, _judge(f"{text}\n{reply.line}", rules, guesses)))
        except TypingError as mistake:
            mistakes.append(mistake)
        if answers and _gist(answers[-1][1]) != _gist(answers[0][1]):
            return None
    if not answers:
        if mistakes[0].at.line > text.count("\n") + 1:
            return None
        raise mistakes[0]
    (reply, first), *others = answers
    if any((first.summary, first.rulings) != (other.summary, other.rulings) for _, other in others):
        first.notes.append(f'The details take it as "{reply.line}". The ruling does not depend on that.')
    return first


def _gist(answer: Answer) -> object:
    verdict = answer.headline.rpartition(": it is ")[2]  # without the retelling that comes before it
    return verdict, [each.code for each in answer.rulings], answer.pot_lines()


def _answer(hand: LiveHand) -> Answer:
    table = hand.table
    answer = Answer(table.rulings, table.play, {}, notes=table.notes)
    answer.moments, answer.variant = hand.moments, table.variant
    answer.button = hand.betting.players[-1].name if table.seated else ""
    behind = {player.name: player.stack for player in hand.betting.players}
    answer.stacks = {name: behind[name] for name in table.starting}
    if hand.unplayed:
        answer.unplayed_from = hand.unplayed[0].start.line
    player = hand.betting.to_act()
    asked = table.player(table.setup.asked) if table.setup.asked else None
    if table.void:
        answer.status = "void"
        answer.why_void = table.void
        answer.stacks = table.starting
    elif table.question:
        answer.status = "floor decides"
        answer.question = QuestionBack("What does the floor decide?", table.question.replies)
    elif table.setup.is_only_incidents or (table.is_split and not table.seated):
        answer.status = "ruled"
    elif player and street_due(table) != hand.betting.street:
        waiting = hand.betting.waiting
        if asked and asked in waiting and not hand.early:
            _offer(answer, table, asked if not table.seated else player)
        elif table.seated or table.must_raise or len(waiting) == 1:
            _offer(answer, table, table.must_raise or player)
        else:
            answer.status, answer.waiting = "to act", [each.name for each in waiting]
            replies = tuple(Reply(name, f"May {name} raise?") for name in answer.waiting)
            answer.question = QuestionBack("Who is next?", replies)
    else:
        _settle(answer, table)
    is_order_in_doubt = hand.early.keys() - hand.bound
    is_open = not (table.void or table.question or is_order_in_doubt or answer.status == "ruled")
    answer.headline = _may_raise(hand, asked) if asked and is_open else _headline(answer, hand)
    unknown = {each.name for each in table.unknown_stacks}
    answer.stacks = {name: stack for name, stack in answer.stacks.items() if name not in unknown}
    return answer


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) (?=\w)", text)


def _headline(answer: Answer, hand: LiveHand) -> str:
    """The ruling on the last thing typed, or else the winners, the pots or the next to act."""
    if answer.status == "void":
        return _sentences(answer.why_void)[0]
    if answer.status == "floor decides":
        return f"The floor decides: {_after_colon(_sentences(answer.rulings[-1].message)[0], hand)}"
    latest = answer.rulings[hand.earlier_rulings :]
    if leading := [each for each in latest if each.code in _HEADLINES or answer.status == "ruled"]:
        return _in_one_sentence(leading[-1], hand)
    if answer.status == "finished":
        wins = [f"{name} wins {format_money(amount)}" for name, amount in answer.winnings.items()]
        if not wins:
            return f"{hand.betting.live[0].name} is the last player left of those named."
        return f"{_listed(wins, 'and')}."
    is_side_pots = len(answer.pots) > 1
    if hand.early:
        since = min(turn.start.line for turn in hand.early.values())
        latest = [each for each in answer.rulings if each.line >= since]
    elif not (hand.table.seated or is_side_pots):
        latest = answer.rulings  # the lines were typed for the sake of whatever went wrong in them
    if latest:
        on_wagers = [each for each in latest[1:] if _sentences(each.message)[-1].startswith("It is ")]
        return _in_one_sentence((latest[:1] + on_wagers)[-1], hand)
    if is_side_pots:
        main, *sides = (f"{format_money(pot.amount)} ({', '.join(pot.eligible)})" for pot in answer.pots)
        side_pots = "the side pots are" if len(sides) > 1 else "the side pot is"
        return f"The main pot is {main}, and {side_pots} {_listed(sides, 'and')}."
    return _sentences(answer.summary)[0]


def _in_one_sentence(ruling: Ruling, hand: LiveHand) -> str:
    first, *rest = _sentences(ruling.message)
    return f"{first.removesuffix('.')}: {_after_colon(rest[0], hand)}" if rest else first


def _after_colon(sentence: str, hand: LiveHand) -> str:
    is_name = sentence.split()[0].removesuffix("'s") in hand.table.starting
    return sentence if is_name else sentence[0].lower() + sentence[1:]


def _may_raise(hand: LiveHand, player: Player) -> str:
    name, table, betting = player.name, hand.table, hand.betting
    if player in hand.early:
        return f"No: {name}'s early action binds."
    if player.folded or not player.stack:
        return f"No: {name} {'has folded' if player.folded else 'is all-in'}."
    if player not in betting.waiting or not betting.to_act():
        return f"No: {name} has no bet to answer, and no turn left in this round unless someone raises."
    turn = Answer([], [], {})
    _offer(turn, table, player)
    if turn.raise_barred:
        choices = _listed([str(choice) for choice in turn.choices], "or")
        return f"No, {name} may only {choices}: {_WHY_NO_RAISE[turn.raise_barred]}."
    most = turn.choices[-1]
    assert table.setup.asked
    amounts = table.setup.asked.amounts
    fits = all(most.minimum <= amount <= (most.maximum or amount) for amount in amounts)
    when = " in turn, if the bet stays as it is" if table.seated and player is not betting.to_act() else ""
    return f"{'Yes' if fits else 'Not to that amount'}: {name} may {most}{when}."


def _offer(answer: Answer, table: LiveTable, player: Player) -> None:
    if not table.setup.blinds:
        raise blinds_unsaid()
    table.need_pot(player)
    options = table.options(player)
    faces_bet = options.call > player.bet
    answer.status = "to act"
    answer.to_act = player.name
    answer.must_raise = player is table.must_raise
    answer.already_in = player.bet if faces_bet else 0
    answer.raise_barred = table.may_not_raise.get(player, options.bar)
    if not answer.must_raise:
        call = Choice("call", options.call, options.call)
        answer.choices += [Choice("fold"), call] if faces_bet else [Choice("check")]
    if not answer.raise_barred:
        maximum = options.maximum if options.maximum < 100 * LARGEST else 0
        answer.choices.append(Choice("raise" if options.bet else "bet", options.minimum, maximum))


def _from_the_button(table: LiveTable) -> list[Player]:
    names = [name_key(word.text) for fact in table.setup.all("from_button") for word in fact.words]
    places = {name: place for place, name in enumerate(names)}
    return sorted(table.betting.players, key=lambda player: places.get(name_key(player.name), len(names)))


def _check_no_odd_chip(shares: list[Share]) -> None:
    """It goes by seat, and so needs the winners' seats."""
    amounts = {(share.pot, share.half): share.amount for share in shares}
    uneven = {(share.pot, share.half) for share in shares if share.amount != amounts[share.pot, share.half]}
    winners = list(dict.fromkeys(share.player for share in shares if (share.pot, share.half) in uneven))
    if not winners:
        return
    replies = [Reply("The winners, in order", "From the button", "names")]
    if len(winners) <= 3:
        replies = [Reply(", ".join(order), f"From the button {' '.join(order)}") for order in permutations(winners)]
    raise UnsaidError("There is an odd chip: how do the winners sit, from the button's left?", *replies, always=True)


def _equal_shares(index: int, pot: Pot, table: LiveTable) -> list[Share]:
    names = claimants(pot, table.mucked)
    amounts = split(pot.amount, len(names), table.chip, one_each=table.rules.odd_chips == "one each")
    return [Share(name, amount, index) for name, amount in zip(names, amounts, strict=True)]


def _settle(answer: Answer, table: LiveTable) -> None:
    players, variant = table.betting.players, table.variant
    owner, excess = uncalled(players)
    if owner in table.forfeits_blind:
        excess = 0
    answer.pots = build_pots(players, (owner, excess), table.earlier_pot)
    if not table.earlier_pot and (table.first_street or not table.seated):
        answer.notes.append(
            "Only the chips typed are counted. Other blinds, antes and earlier bets belong to the main pot: "
            'add "The pot is" and their total.'
        )
    if not table.seated:
        players = _from_the_button(table)
        places = [player.name for player in players]
        answer.pots = [pot._replace(eligible=tuple(sorted(pot.eligible, key=places.index))) for pot in answer.pots]
    answer.returned = {owner: excess} if excess else {}
    answer.betting_over = betting_is_over(table)
    board = tuple(card for _, cards in sorted(table.board.items()) for card in cards)
    showdown = Showdown(variant, [board], table.chip, table.rules.odd_chips == "one each")
    awards = showdown.award_pots(answer.pots, table.hands if answer.betting_over else {}, table.mucked, wait=True)
    if table.is_split:
        awards = [_equal_shares(index, pot, table) for index, pot in enumerate(answer.pots)]
    answer.shares = [share for shares in awards for share in shares]
    if not table.seated and not table.setup.all("from_button"):
        _check_no_odd_chip(answer.shares)
    for name, amount in (*answer.winnings.items(), *answer.returned.items()):
        answer.stacks[name] += amount
    if len(board) == variant.full_board:
        for player in table.betting.live:
            if hole := table.hands.get(player.name):
                five = " ".join(best_five(hole, board, variant))
                answer.hands[player.name] = f"{' '.join(hole)}: {high_hand(hole, board, variant)} ({five})"

    undecided = [pot for pot, shares in zip(answer.pots, awards, strict=True) if pot.amount and not shares]
    if not undecided:
        answer.status = "finished"
    elif not table.seated and not any(each.kind == "street" for each in table.setup.play):
        answer.status = "to deal"
    elif due := street_due(table):
        answer.status = "to deal"
        answer.street_due = table.street_name(due)
        if variant.discards and due == TURN:
            answer.notes.append("Each player still in discards one card before the turn is dealt.")
    else:
        answer.status = "to show"
        contenders = {name for pot in undecided for name in claimants(pot, table.mucked)}
        answer.missing_hands = [name for name in table.starting if name in contenders and name not in table.hands]
        answer.missing_streets = [table.street_name(street) for street, cards in table.board.items() if not cards]
