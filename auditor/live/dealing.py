"""The cards: the board, the players' hands, and what goes wrong in dealing them."""

from auditor.engine.betting import Player
from auditor.engine.variants import FLOP, TURN
from auditor.live.asking import seats_unsaid
from auditor.live.setting_up import STREETS
from auditor.live.table import LiveTable, is_substantial
from parser.live import Statement, TypingError, card

_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH")
_SHUFFLE = "back into the deck, leaving out the burns and discards"


def street_due(table: LiveTable) -> int | None:
    """The street to deal next: the current one again, if its cards were taken back."""
    street = table.betting.street
    if street and street not in table.board:
        return street
    return street + 1 if street < table.variant.last_street else None


def deal_street(table: LiveTable, statement: Statement) -> None:
    betting = table.betting
    due = street_due(table)
    if due is None:
        last = table.street_name(betting.street)
        raise TypingError(statement.start, f"expected no more board cards: the {last} is out.")
    name = table.street_name(due)
    count = table.variant.streets[due].board_cards
    if statement.start.kind.lower() != name:
        raise TypingError(statement.start, f"expected the {name} as the next street.")
    cards = table.new_cards(statement)
    if 0 < len(cards) < count:
        raise TypingError(statement.words[-1], f"expected {count} cards on the {name}, or none if they do not matter.")
    if due > betting.street and (waiting := _yet_to_act(table, statement)):
        remedy = f"Shuffle it {_SHUFFLE}. Finish the betting, then deal the {name} with no new burn."
        if due == TURN and table.rules.early_turn == "set aside":
            remedy = (
                "Set it aside and finish the betting. Burn, and deal the river card as the turn. After that round, "
                f"shuffle the early card {_SHUFFLE}, and deal the river with no new burn."
            )
        text = f"The {name} came while {waiting} had yet to act, so it does not stand. {remedy}"
        table.rule(statement, "early-turn" if due == TURN else "early-board", text)
    elif len(cards) > count:
        happened = f"The {name} had {len(cards)} cards."
        if table.rules.extra_board_card == "shuffled back":
            table.rule(statement, "extra-board-card", f"{happened} Shuffle them {_SHUFFLE}, and deal it again.")
        elif (due, len(cards)) == (FLOP, 4):
            remedy = "Mix them face down and draw one as the next burn. The other three are the flop."
            table.rule(statement, "extra-board-card", f"{happened} {remedy}")
        else:
            table.rule(statement, "extra-board-card", f"{happened} The floor decides which play.", left_to_floor=True)
    else:
        if due > betting.street:
            betting.next_round()
            table.raised, table.corrected = False, None
            table.may_not_raise.clear()
        table.board[due] = cards
        table.play.append((statement.start.line, " ".join([name.title(), *cards])))


def _yet_to_act(table: LiveTable, street: Statement) -> str:
    """Who the street came too soon for, by the typed words or else by the play."""
    due = table.betting.to_act()
    is_round_typed = table.seated or any(on == table.betting.street for on, _ in table.actions)
    if street.has("NAME"):
        player = table.player(street)
        if is_round_typed and not (due and player in table.betting.waiting):
            cause = f"expected a player who had yet to act. Type the street before {player.name}'s move."
            raise TypingError(street.all("NAME")[0], cause)
        return player.name
    if street.has("EARLY") and not table.seated:
        return "a player"
    if street.has("EARLY") and not due:
        raise TypingError(street.start, "expected an early street before the moves that came after it.")
    return due.name if due else ""


def hold(table: LiveTable, statement: Statement) -> None:
    player = table.player(statement)
    if player in table.dead_hands:
        table.rule(statement, "dead-hand", f"{player.name}'s hand is dead. It cannot win, whatever its cards.")
        return
    count = table.variant.shown
    known = table.hands.pop(player.name, None)
    cards = table.new_cards(statement)
    if len(cards) != count:
        raise TypingError(statement.words[-1], f"expected all {count} of {player.name}'s cards.")
    if known and set(known) != set(cards):
        raise TypingError(statement.words[2], f"expected {' '.join(known)}, as typed for {player.name} before.")
    table.hands[player.name] = cards
    if statement.has("SHOWS") and not player.folded and not betting_is_over(table):
        shown_early(table, statement, player)


def shown_early(table: LiveTable, statement: Statement, player: Player) -> None:
    if player.folded:
        text = f"{player.name} showed a folded hand with betting still to come. Any penalty is for the floor."
        table.rule(statement, "shown-hand", text, left_to_floor=True)
    elif table.rules.shown_hand == "mucked":
        table.rule(statement, "shown-hand", f"{player.name} showed the hand with betting still to come. It is dead.")
        table.kill(statement, player)
    else:
        text = f"{player.name} showed the hand with betting still to come. It stays live; any penalty is for the floor."
        table.rule(statement, "shown-hand", text)


def betting_is_over(table: LiveTable) -> bool:
    betting = table.betting
    is_last_round = betting.street == table.variant.last_street
    return betting.is_over() or len(betting.live) < 2 or (is_last_round and not betting.to_act())


def mishap(table: LiveTable, statement: Statement) -> None:
    name = table.player(statement).name if statement.has("NAME") else ""
    match statement.kind:
        case "exposed":
            _exposed(table, statement)
        case "off_table":
            _off_table(table, statement)
        case "foreign_card":
            _foreign_card(table, statement)
        case "no_burn":
            _no_burn(table, statement)
        case "twins":
            table.void = "The hand is void, and every bet goes back."
            table.rule(statement, "fouled-deck", f"The deck held {card(statement.start)} twice. {table.void}")
        case "wrong_count":
            _wrong_count(table, statement, table.player(statement))
        case "wrong_start":
            if name == table.betting.players[0].name:
                raise TypingError(statement.start, f"expected another player: the deal rightly starts with {name}.")
            _misdeal(table, statement, "misdeal", f"The deal started with {name}, in the wrong seat")
        case "skipped":
            _misdeal(table, statement, "misdeal", f"{name} was dealt out")
        case "extra_hand":
            _misdeal(table, statement, "misdeal", "A seat was wrongly dealt in")
        case "face_up":
            _misdeal(table, statement, "misdeal", "Two cards lay face up in the deck")


def _too_late(table: LiveTable) -> bool:
    return is_substantial([chips for _, chips in table.actions])


def _misdeal(table: LiveTable, statement: Statement, code: str, happened: str) -> None:
    if _too_late(table):
        text = f"{happened}, but after substantial action it is no misdeal. Play goes on; the floor decides any remedy."
        table.rule(statement, "misdeal", text, left_to_floor=True)
    else:
        table.void = (
            "It is a misdeal: every bet goes back, and the hand is dealt again with the same button and blinds."
        )
        table.rule(statement, code, f"{happened}. {table.void}")
        if table.setup.is_only_incidents:
            table.notes.append(
                "This takes it as found before substantial action. If it was later, type that play first."
            )


def _wrong_count(table: LiveTable, statement: Statement, player: Player) -> None:
    word, due, name = statement.words[1], table.variant.dealt, player.name
    count = int(word.text)
    if count == due:
        raise TypingError(word, f"expected a wrong number of cards: {count} is right for this game.")
    happened = f"{name} was dealt {count}, not {due} cards"
    may_be_made_up = 0 < count < due and (_too_late(table) or table.rules.button_short_of_cards == "made up")
    if may_be_made_up and not table.seated:
        raise seats_unsaid()
    is_short_button = may_be_made_up and player is table.betting.players[-1]
    if is_short_button and player not in table.acted and not player.folded:
        missing = "card" if due - count == 1 else "cards"
        table.rule(
            statement, "short-button", f"{happened}. It is no misdeal, and the button gets the missing {missing}."
        )
    elif not is_short_button and not _too_late(table):
        _misdeal(table, statement, "misdeal", happened)
    elif player.folded:
        table.rule(statement, "wrong-count", f"{happened}. It is no misdeal, and that hand is already out.")
    elif len(table.betting.live) < 2:
        text = f"{happened}, but every other hand is gone. The floor decides; here the pot stays with {name}."
        table.rule(statement, "wrong-count", text, left_to_floor=True)
    else:
        code, when = (
            ("short-button", "and acted on them")
            if is_short_button
            else ("wrong-count", "found after substantial action")
        )
        table.rule(statement, code, f"{happened}, {when}. {name}'s hand is dead, and play goes on.")
        table.kill(statement, player)


def _foreign_card(table: LiveTable, statement: Statement) -> None:
    happened = "The deck held a card that is not of the game"
    if table.rules.tda_edition == "2026":
        table.void = "The hand is void, and every bet goes back."
        table.rule(statement, "foreign-card", f"{happened}. {table.void}")
    elif table.setup.is_only_incidents:
        text = f"{happened}. It is a misdeal before substantial action, and after it the card is ignored."
        table.rule(statement, "foreign-card", text)
    elif _too_late(table):
        table.rule(statement, "foreign-card", f"{happened}. After substantial action it is ignored, and play goes on.")
    else:
        _misdeal(table, statement, "foreign-card", happened)


def _off_table(table: LiveTable, statement: Statement) -> None:
    happened = "A card went off the table in the deal"
    if table.rules.card_off_table == "misdeal":
        _misdeal(table, statement, "card-off-table", happened)
    elif table.seated and statement.has("NAME"):
        table.rule(statement, "card-off-table", f"{happened}. It counts as exposed.")
        _exposed(table, statement)
    elif _too_late(table) or table.exposed:
        _misdeal(table, statement, "exposed-card", f"{happened}, and counts as exposed")
    else:
        table.exposed[0] = ()  # its place in the deal is not known
        may_be_first = statement.has("FIRST") or not statement.has("NAME")
        may_be_early = may_be_first and table.rules.first_cards_exposed == "misdeal"
        unless = "it was one of the first two off the deck or " if may_be_early else ""
        remedy = f"It is replaced and becomes the burn, but it is a misdeal if {unless}another card was exposed."
        table.rule(statement, "card-off-table", f"{happened}. {remedy}")


def _exposed(table: LiveTable, statement: Statement) -> None:
    player = table.player(statement)
    players = table.betting.players
    ordinal = statement.words[1]
    if (lap := _ORDINALS.index(ordinal.kind)) >= table.variant.dealt:
        raise TypingError(ordinal, f"expected one of the {table.variant.dealt} cards that a player is dealt.")
    place = lap * len(players) + players.index(player) + 1
    if place in table.exposed:
        raise TypingError(ordinal, "expected another card: this one is already exposed.")
    table.exposed[place] = table.new_cards(statement)
    happened = f"The dealer exposed {player.name}'s {ordinal.kind.lower()} card, number {place} off the deck"
    if len(table.exposed) > 1:
        _misdeal(table, statement, "exposed-card", f"{happened}, after exposing another")
    elif _too_late(table) or (place <= 2 and table.rules.first_cards_exposed == "misdeal"):
        _misdeal(table, statement, "exposed-card", happened)
    else:
        remedy = (
            f"Finish the deal and give {player.name} the next card. The exposed one is shown, and is the first burn."
        )
        table.rule(statement, "exposed-card" if place <= 2 else "replaced-card", f"{happened}. {remedy}")


def _no_burn(table: LiveTable, statement: Statement) -> None:
    street = STREETS.index(statement.start.kind) if statement.words else table.betting.street
    if street not in table.board:
        raise TypingError(statement.start, 'expected the street, such as "Dealer misses the burn before the turn".')
    if not statement.words and not table.betting.to_act() and (due := street_due(table)) and table.actions:
        later = f"Dealer misses the burn before the {table.street_name(due)}"
        table.notes.append(f'This takes the burn as the {table.street_name(street)}\'s. For the next, type "{later}".')
    happened = f"The {table.street_name(street)} was dealt with no burn."
    acted = street < table.betting.street or any(on == street for on, _ in table.actions)
    discards = table.rules.missed_burn == "card discarded"
    if acted and street == FLOP and not discards:
        table.rule(statement, "missed-burn", f"{happened} Someone has acted on it, so it stands.")
    elif acted:
        text = f"{happened} Someone has acted on it, so the floor decides. Here play goes on with it."
        table.rule(statement, "missed-burn", text, left_to_floor=True)
    else:
        del table.board[street]
        if discards:
            remedy = "The first card turned up stays face up and out of play, and the next card takes its place."
        elif street == FLOP:
            remedy = "Mix the three cards face down, draw one as the burn, and add the next card to the other two."
        else:
            remedy = "The floor decides which card plays."
        table.rule(statement, "missed-burn", f"{happened} {remedy}", left_to_floor=not discards and street != FLOP)
