"""What players do apart from betting: taking too long, being away, and handling the cards."""

from auditor.engine.betting import Player
from auditor.engine.pots import split
from auditor.live.dealing import betting_is_over, shown_early
from auditor.live.outcome import listed
from auditor.live.table import LiveTable
from parser.live import Statement, TypingError
from parser.money import format_money


def incident(table: LiveTable, statement: Statement) -> None:
    player = table.player(statement)
    match statement.kind:
        case "clock" | "time_up":
            _clock(table, statement, player)
        case "away" | "leaves" | "back" | "grace":
            _absence(table, statement, player)
        case "touches":
            _touched_deck(table, statement, player)
        case "drops":
            _dropped_card(table, statement, player)
        case "chop":
            _chop(table, statement)
        case "shows_early":
            if betting_is_over(table):
                raise TypingError(statement.start, f'expected the cards, such as "{player.name} shows Ah Kd".')
            shown_early(table, statement, player)


def _chop(table: LiveTable, at: Statement) -> None:
    names = list(dict.fromkeys(table.player(at._replace(words=(word,))).name for word in at.all("NAME")))
    if len(names) < 2:
        raise TypingError(at.start, "expected each player's name once.")
    (pot,) = at.amounts
    shares = split(pot, len(names), table.chip, one_each=table.rules.odd_chips == "one each")
    outcome = f"Each gets {format_money(shares[0])}."
    is_uneven = len(set(shares)) > 1
    if is_uneven:
        outcome = f"In their order from the button's left, they get {listed(list(map(format_money, shares)), 'and')}."
    if "smallest_chip" not in table.setup.given and not table.rules.smallest_chip:
        table.notes.append(
            f'This takes the smallest chip as {format_money(table.chip)}: add "Smallest chip 25" if not.'
        )
    code = "pot.odd-chip" if is_uneven else "pot.wrong-split"
    table.rule(at, code, f"{listed(names, 'and')} tie for {format_money(pot)}. {outcome}")


def _clock(table: LiveTable, at: Statement, player: Player) -> None:
    rules, betting, name = table.rules, table.betting, player.name
    is_due = player is betting.to_act() if _is_order_known(table) else player in betting.waiting
    if not is_due:
        table.rule(at, "clock", f"It is not {name}'s turn. Only the player who is to act can be on the clock.")
        return
    is_dead = rules.clock_runs_out == "dead"
    if not is_dead and table.setup.is_only_incidents:
        outcome = "dead if it faces a bet, and checked if not"
    else:
        if not is_dead:
            table.need_blind_of(player)
            is_dead = _faces_bet(table, player)
        outcome = "dead" if is_dead else "checked"
    if at.kind == "clock":
        count = f" and a count of {rules.clock_count}" if rules.clock_count else ""
        text = f"{name} has {rules.clock_seconds} seconds{count} to act. After that the hand is {outcome}."
        table.rule(at, "clock", text)
        return
    table.rule(at, "clock", f"{name} ran out of time. The hand is {outcome}.")
    if is_dead:
        table.kill(at, player)
    elif not table.setup.is_only_incidents:
        table.wager(at, player, player.bet)


def _is_order_known(table: LiveTable) -> bool:
    return table.seated and not table.setup.is_only_incidents


def _faces_bet(table: LiveTable, player: Player) -> bool:
    return table.options(player).call > player.bet


def _absence(table: LiveTable, at: Statement, player: Player) -> None:
    name = player.name
    if player.folded:
        text = f"{name} is out of this hand. That stands, and {name} is dealt into the next one."
    elif at.kind == "back":
        table.away.pop(player, None)
        table.given_grace.discard(player)
        text = f"{name} is back. A hand that was not yet ruled dead plays on."
    elif at.kind == "grace" and table.rules.absent_player == "dead at their turn":
        table.given_grace.add(player)
        text = f"{name} asked for a minute. Play waits that long at {name}'s turn, and then the hand is dead."
    elif at.kind == "grace":
        text = f"{name} asked for a minute. These rules give no such grace, and a clock may be called."
    elif at.kind == "away" and not table.betting.street and player not in table.acted:
        text = f"{name} was away when the deal ended. {_away_at_the_deal(table, at, player)}"
    elif not player.stack:
        text = f"{name} left during the hand. It is all-in and stays live, but the floor may give a penalty."
    elif table.rules.absent_player == "dead at the deal":
        text = f"{name} left during the hand. It stays live, but the floor may call a clock and give a penalty."
    else:
        text = f"{name} left during the hand. {_dead_at_their_turn(table, at, player)}"
    table.rule(at, "absent-player", text)


def _away_at_the_deal(table: LiveTable, at: Statement, player: Player) -> str:
    if table.rules.absent_player == "dead at their turn":
        return f"{_dead_at_their_turn(table, at, player)} Blinds and antes are still paid."
    if table.rules.absent_player == "dead at the deal, but for the big blind":
        if table.setup.is_only_incidents and not table.seated and not table.setup.about(player.name, "position"):
            return (
                f"The hand is dead, unless {player.name} is the big blind. "
                "The big blind has until their turn, and is checked if nobody has raised."
            )
        table.need_blind_of(player)
        if player is table.in_big_blind:
            table.away[player] = at
            return "The big blind has until their turn, and is checked if nobody has raised."
    table.kill(at, player)
    table.forfeits_blind.add(player.name)
    return "The hand is dead, and any blind or ante stays in the pot."


def _dead_at_their_turn(table: LiveTable, at: Statement, player: Player) -> str:
    table.away[player] = at
    has_grace = table.rules.absent_player == "dead at their turn"
    grace = ", unless a minute's grace was asked for" if has_grace else ""
    return f"The hand is dead if {player.name} is still away when the turn comes{grace}."


def is_missed(table: LiveTable, player: Player) -> bool:
    """Whether play goes on without the player who is to act. That needs the seats, and a hand in play."""
    return _is_order_known(table) and player in table.away and player not in table.given_grace


def miss_turn(table: LiveTable, player: Player) -> None:
    at = table.away[player]
    happened = f"{player.name} was still away when the turn came."
    is_spared = table.rules.absent_player == "dead at the deal, but for the big blind" and player is table.in_big_blind
    if is_spared and not table.betting.street and not _faces_bet(table, player):
        table.rule(at, "absent-player", f"{happened} The big blind is checked, and has until the next turn.")
        table.wager(at, player, player.bet)
        return
    table.rule(at, "absent-player", f"{happened} The hand is dead.")
    if player not in table.acted:
        table.forfeits_blind.add(player.name)
    table.kill(at, player)


def _touched_deck(table: LiveTable, at: Statement, player: Player) -> None:
    name = player.name
    if table.rules.touched_deck == "the floor decides":
        text = f"{name} touched the deck. Play goes on, and any penalty is for the floor."
        table.rule(at, "touched-deck", text, left_to_floor=True)
    elif table.seated and len(table.betting.live) < 2:
        table.rule(at, "touched-deck", f"{name} touched the deck after the pot was won. {name} sits out one hand.")
    else:
        remedy = f"The hand ends here, the others still in split the pot, and {name} sits out one hand."
        table.rule(at, "touched-deck", f"{name} touched the deck. {remedy}")
        table.kill(at, player)
        table.betting.waiting.clear()
        table.is_split = True


def _dropped_card(table: LiveTable, at: Statement, player: Player) -> None:
    name = player.name
    is_repeat = at.has("AGAIN") or player in table.dropped_a_card
    table.dropped_a_card.add(player)
    if table.rules.dropped_card == "the floor decides":
        penalty = "any penalty is for the floor"
    elif is_repeat:
        penalty = f"{name} sits out one hand, or gets the director's ruling if that has been tried"
    else:
        penalty = "another drop costs one hand"
    hand = "That hand is already over" if player.folded else "The hand stays live"
    table.rule(at, "dropped-card", f"{name} dropped a card{' again' if is_repeat else ''}. {hand}, and {penalty}.")
