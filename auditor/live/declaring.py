"""Turns "pot", and an all-in with an amount, into plain words. Words that contradict a stack get a question."""

from auditor.engine.betting import Player
from auditor.live.asking import Reply, UnsaidError
from auditor.live.table import LiveTable
from parser.live import Statement, TypingError, Word
from parser.money import exact, format_money


def in_plain_words(table: LiveTable, turn: Statement) -> Statement:
    """Also notes the stack of a player who had none typed, once an all-in shows it."""
    player = table.player(turn)
    if turn.has("UNAWARE") and not table.raised:
        raise TypingError(turn.all("UNAWARE")[0], 'expected that raise before this, such as "Ben raises to 1500".')
    first, *later = (_as_a_total(table, move) for move in turn.moves)
    if first.has("POT"):
        first = _pot(table, player, first)
    elif first.has("ALL_IN") and first.amounts:
        is_all_in = _was_all_in(table, player, first, first.amounts[0])
        first = _said(first, "ALL_IN") if is_all_in else _wager_of(table, first, first.amounts[0])
    elif later and later[0].has("ALL_IN") and _in_one_breath(turn, first, later[0]):
        first, later = _ending_in_all_in(table, player, first, later)
    elif first.kind == "said" and first.amounts and not first.has("CALL"):
        _check_covered(table, player, first.amounts[0])
    if player in table.unknown_stacks and any(move.has("ALL_IN") for move in (first, *later)):
        reply = Reply(f"{player.name}'s chips", f"{player.name} started with", "amount")
        raise UnsaidError(f"How many chips did {player.name} have before going all-in?", reply)
    return turn._replace(moves=(first, *later))


def _said(at: Statement, kind: str, amount: int = 0) -> Statement:
    word = at.start._replace(kind=kind)
    size = Word("AMOUNT", str(exact(amount)), word.line, word.column)
    return Statement("said", word, (word, size) if amount else (word,))


def _as_a_total(table: LiveTable, move: Statement) -> Statement:
    is_added = move.kind == "said" and move.has("BY")
    return _said(move, "RAISE", table.betting.bet + move.amounts[0]) if is_added else move


def _wager_of(table: LiveTable, at: Statement, amount: int) -> Statement:
    bet = table.betting.bet
    return _said(at, "CALL" if 0 < amount <= bet else "RAISE" if bet else "BET", amount)


def _pot(table: LiveTable, player: Player, move: Statement) -> Statement:
    if table.betting.limit != "pot-limit":
        table.rule(move, "pot-bet", f'{player.name} said "pot", which names no amount outside pot limit.')
        return _wager_of(table, move, 0)
    options = table.options(player)
    if options.bar:
        return _wager_of(table, move, 0)
    text = f'{player.name} said "pot". It is {table.in_words(player, options.maximum)}.'
    table.rule(move, "pot-bet", text)
    return _wager_of(table, move, options.maximum)


def _in_one_breath(turn: Statement, first: Statement, second: Statement) -> bool:
    between = range(first.start.column, second.start.column)
    return first.start.line == second.start.line and not any(word.column in between for word in turn.all("THEN"))


def _ending_in_all_in(
    table: LiveTable, player: Player, first: Statement, later: list[Statement]
) -> tuple[Statement, list[Statement]]:
    """Such as "raises to 900 all in", "calls all in" or "raises all in for 900"."""
    all_in, *rest = later
    amount = sum(first.amounts) + (player.bet if first.kind == "motion" else 0) or sum(all_in.amounts)
    if not amount and first.has("CALL") and player not in table.unknown_stacks:
        amount = table.options(player).call
    if not amount:
        return first, later
    if not _was_all_in(table, player, first, amount):
        return first if first.amounts else _wager_of(table, first, amount), rest
    if first.kind == "motion" and amount == player.bet + player.stack:
        return first, later  # the chips came first, and the rules on chips decide
    return _said(first, "ALL_IN"), rest


def _was_all_in(table: LiveTable, player: Player, move: Statement, amount: int) -> bool:
    """The amount may be the total for the round, or the chips that were left."""
    name = player.name
    if player in table.unknown_stacks:
        table.learn_stack(player, amount - player.bet if amount > player.bet else amount)
        return True
    everything = player.bet + player.stack
    if amount == everything or (amount == player.stack and move.kind == "said"):
        return True
    if meant := table.setup.about(name, "meant"):
        return meant.has("ALL_IN")
    said, had = format_money(amount), format_money(everything)
    replies = [
        Reply(f"All-in for {said}", f"{name} started with {exact(table.starting[name] - everything + amount)}"),
        Reply(f"All-in for {had}", f"{name} meant all in"),
    ]
    if amount < everything:
        replies.append(Reply(f"{said}, with chips left", f"{name} meant the amount"))
    raise UnsaidError(f"{name} has {had} for this round, not {said}: which was it?", *replies, always=True)


def _check_covered(table: LiveTable, player: Player, amount: int) -> None:
    name, everything = player.name, player.bet + player.stack
    meant = table.setup.about(name, "meant")
    if amount > everything and not (meant and meant.has("ALL_IN")):
        had = format_money(everything)
        raise UnsaidError(
            f"{name} has only {had} for this round, not {format_money(amount)}: which was it?",
            Reply(f"All-in for {had}", f"{name} meant all in"),
            Reply(f"{name} had more chips", f"{name} started with", "amount"),
        )
