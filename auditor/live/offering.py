"""What a player who is still to act may do."""

from auditor.engine.betting import Player
from auditor.live.asking import blinds_unsaid
from auditor.live.outcome import WHY_NO_RAISE, Answer, Choice, listed
from auditor.live.playing import LiveHand
from auditor.live.rulings import house_rule
from auditor.live.table import LiveTable
from parser.money import LARGEST

# Any other bar is a ruling of its own, or needs no rule.
_BARS = {"not reopened": ["not-reopened"], "capped": ["capped"]}


def offer(answer: Answer, table: LiveTable, player: Player) -> None:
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


def may_raise(answer: Answer, hand: LiveHand, player: Player) -> str:
    """The headline. The rules behind it are added to the answer."""
    name, table, betting = player.name, hand.table, hand.betting
    if player in hand.early:
        return f"No: {name}'s early action binds."
    if player.folded or not player.stack:
        return f"No: {name} {'has folded' if player.folded else 'is all-in'}."
    if player not in betting.waiting or not betting.to_act():
        return f"No: {name} has no bet to answer, and no turn left in this round unless someone raises."
    turn = Answer([], [], {})
    offer(turn, table, player)
    answer.basis += [house_rule(table.rules, code) for code in _rules_of_raising(turn, table)]
    if turn.raise_barred:
        choices = listed([str(choice) for choice in turn.choices], "or")
        return f"No, {name} may only {choices}: {WHY_NO_RAISE[turn.raise_barred]}."
    most = turn.choices[-1]
    assert table.setup.asked
    amounts = table.setup.asked.amounts
    fits = all(most.minimum <= amount <= (most.maximum or amount) for amount in amounts)
    when = " in turn, if the bet stays as it is" if table.seated and player is not betting.to_act() else ""
    return f"{'Yes' if fits else 'Not to that amount'}: {name} may {most}{when}."


def _rules_of_raising(turn: Answer, table: LiveTable) -> list[str]:
    if turn.raise_barred:
        return _BARS.get(turn.raise_barred, [])
    if table.betting.limit == "fixed-limit":
        return ["betting.over-limit"]
    minimum = "betting.raise-too-small" if turn.choices[-1].action == "raise" else "betting.bet-too-small"
    return [minimum, "betting.over-pot"] if table.betting.limit == "pot-limit" else [minimum]
