"""What a player who is still to act may do."""

from auditor.engine.betting import Player
from auditor.live.asking import blinds_unsaid
from auditor.live.outcome import Answer, Choice, listed
from auditor.live.playing import LiveHand
from auditor.live.rulings import house_rule
from auditor.live.table import LiveTable
from auditor.rules.loading import STANDARD
from parser.money import LARGEST

_WHY_NO_RAISE = {
    "has checked": "checking gave up that right",
    "checked early": "checking out of turn gave up that right",
    "was skipped": "letting the action pass gave up that right",
    "no chips": "a call takes every chip",
    "no opponent": "nobody has chips to call one",
    "not reopened": "a short all-in does not reopen the betting ({sum})",
    "capped": "the betting is capped",
}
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
    if bar := _bar(table, player):
        answer.why_no_raise = _WHY_NO_RAISE[bar].format(sum=table.against_a_full_raise(player))
    elif player.faced is not None:  # a full raise would have cleared it
        answer.why_reopened = f"the short all-ins add up to {table.against_a_full_raise(player)}"
        _cite_adding_up(answer, table)
    if not answer.must_raise:
        call = Choice("call", options.call, options.call)
        answer.choices += [Choice("fold"), call] if faces_bet else [Choice("check")]
    if not bar:
        maximum = options.maximum if options.maximum < 100 * LARGEST else 0
        answer.choices.append(Choice("raise" if options.bet else "bet", options.minimum, maximum))


def _bar(table: LiveTable, player: Player) -> str:
    return table.may_not_raise.get(player, table.options(player).bar)


def _cite_adding_up(answer: Answer, table: LiveTable) -> None:
    answer.basis.append(house_rule(table.rules, "reopened"))
    if (book := house_rule(table.rules, "not-reopened").book) not in ("", STANDARD):
        answer.notes.append(
            f"After one short all-in, the {book} book lets those who have acted only call or fold. "
            "Adding up several is the TDA's rule, which applies where that book is silent."
        )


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
    rules = [house_rule(table.rules, code) for code in _rules_of_raising(turn, table, player)]
    answer.basis += [rule for rule in (*turn.basis, *rules) if rule not in answer.basis]
    answer.notes += [note for note in turn.notes if note not in answer.notes]
    choices = listed([str(choice) for choice in turn.choices], "or")
    if turn.why_no_raise:
        return f"No, {name} may only {choices}: {turn.why_no_raise}."
    most = turn.choices[-1]
    assert table.setup.asked
    amounts = table.setup.asked.amounts
    fits = all(most.minimum <= amount <= (most.maximum or amount) for amount in amounts)
    when = " in turn, if the bet stays as it is" if table.seated and player is not betting.to_act() else ""
    why = f", since {turn.why_reopened}" if turn.why_reopened else ""
    if table.setup.asked.has("HOW_MUCH"):
        return f"{name} may {choices}{when}{why}."
    return f"{'Yes' if fits else 'Not to that amount'}: {name} may {most}{when}{why}."


def _rules_of_raising(turn: Answer, table: LiveTable, player: Player) -> list[str]:
    if bar := _bar(table, player):
        return _BARS.get(bar, [])
    if table.betting.limit == "fixed-limit":
        return ["betting.over-limit"]
    minimum = "betting.raise-too-small" if turn.choices[-1].action == "raise" else "betting.bet-too-small"
    return [minimum, "betting.over-pot"] if table.betting.limit == "pot-limit" else [minimum]
