"""The words of a ruling on a turn that was taken too soon."""

from auditor.engine.betting import Player
from auditor.live.outcome import listed
from auditor.live.setting_up import SKIPPED
from auditor.live.table import LiveTable
from auditor.live.wagers import word_of
from parser.live import Statement
from parser.money import format_money


def early_turn_in_words(table: LiveTable, turn: Statement, skipped: list[Player]) -> str:
    """Who was passed over, and what becomes of the early action."""
    name, move = table.player(turn).name, turn.moves[0]
    names = [each.name.lower() if each.name == SKIPPED else each.name for each in skipped]
    happened = f"{name} acted out of turn." if skipped[0].name == SKIPPED else f"{name} acted before {names[0]}."
    back = f"Play goes back to {names[0]}"
    warning = f" {name} gets a warning." if table.rules.out_of_turn == "binds, with a warning" else ""
    if word_of(move) in ("FOLD", "MUCK"):
        return f"{happened} The fold stands. {back}.{warning}"
    action = format_money(sum(move.amounts)) if move.amounts else word_of(move).lower().replace("_", "-")
    ending = "s" if len(names) == 1 else ""
    passes = f"call{ending} or fold{ending}" if table.betting.bet else f"check{ending}"
    stands = "may stand, as the floor decides," if table.rules.out_of_turn == "the floor decides" else "stands"
    frees = f"a {'raise' if table.betting.bet else 'bet'} frees {name}"
    return f"{happened} The {action} {stands} if {listed(names, 'and')} {passes}. {back}, and {frees}.{warning}"


def order_taken(table: LiveTable) -> str:
    """The order on which the ruling rests, and how to type another."""
    betting, given = table.betting, table.setup.given
    if not table.seated:
        return ""
    street = betting.street
    when = f"On the {table.street_name(street)}" if street else "Before the flop"
    first = table.variant.street(street).opener(betting)
    order = [each.name for each in betting.players[first:] + betting.players[:first] if not each.folded]
    taken = f"{when}, the order of play is {', '.join(order)}."
    if "order" in given:
        remedy = 'For other seats, change the "Seats" line.'
    else:
        remedy = 'For other seats, add "Seats" and the names, small blind first, or "No seats".'
    if not street and not table.actions and "begins" not in given:
        return f'{taken} {remedy} For a later round, add "After the flop".'
    return f'{taken} {remedy} For a later round, type its street, such as "Turn", before this line.'
