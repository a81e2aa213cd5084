"""The cards: each once, the right number, the same each time they are named, and rightly described."""

from collections.abc import Iterator

from auditor.checks.card_words import card_name, cards_text
from auditor.checks.findings import Finding
from auditor.checks.hand import draw_cards, runs, stud_cards
from auditor.engine.ranking import RANKS, Low, high_hand
from auditor.engine.variants import FLOP, PREFLOP, Variant
from auditor.replay.playing import Replay
from auditor.replay.steps import BoardStep
from parser.events import Action, Board, Cards, Holding, Outcome
from parser.hand_names import RANK_WORDS, HandName, read_hand_name


def check(replay: Replay) -> Iterator[Finding]:
    variant = replay.variant
    assert variant
    holes: dict[str, dict[str, int]] = {}  # each player's known cards, with the line that first names each
    # The board and the hands can go wrong apart from each other; the later checks need both to be sound.
    board_fault = next(_board(replay, variant), None)
    hole_fault = next(draw_cards.faults(replay, holes) if variant.draws else _hole_cards(replay, variant, holes), None)
    if variant.deck != RANKS:
        hole_fault = next(_not_in_deck(replay, variant), hole_fault)
    if replay.rounds or not variant.full_board:
        board_fault = next(_rounds(replay, variant), board_fault)
    if variant.face_up:
        hole_fault = next(stud_cards.deal_faults(replay), hole_fault)
        yield from stud_cards.last_card(replay)
    if board_fault or hole_fault:
        yield from filter(None, (board_fault, hole_fault))
    elif duplicate := next(draw_cards.duplicates(replay) if variant.draws else _duplicates(replay, holes), None):
        yield duplicate
    elif holes:
        yield from _descriptions(replay, variant, holes)
    if variant.discards:
        yield from _discards(replay, variant)
    if "rabbit" in replay.kinds:
        line = next(event.line for event in replay.hand.events if event.kind == "rabbit")
        yield Finding.of("cards.rabbit-hunt", line, "The cards that would have come were shown after the hand.")
    if len(replay.boards) > 1 or "run_twice" in replay.kinds:
        yield from runs.check(replay)


def _format_cards(cards: Cards) -> str:
    return cards_text(cards) or "empty"


def _count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


def _is_same_board(one: Cards, other: Cards) -> bool:
    """The cards of a flop come in no order."""
    return one == other or (sorted(one[:3]) == sorted(other[:3]) and one[3:] == other[3:])


def _misdealt(deal: BoardStep, variant: Variant) -> Finding | None:
    event, before = deal.event, deal.before
    count = variant.streets[deal.street].board_cards
    due_before = variant.board_before[deal.street]
    code = "cards.wrong-street"
    if deal.live < 2:
        message = f"The {event.kind} was dealt after all but one player had folded."
    elif deal.after_award:
        message = f"The {event.kind} was dealt after the pot had been paid."
    elif len(before) != due_before:
        message = f"The {event.kind} was dealt when the board held {_count(len(before))}, not {due_before}."
    elif len(event.cards) != count:
        code = "cards.wrong-count"
        message = f"The {event.kind} has {_count(len(event.cards))}, not {count}."
    elif not _is_same_board(event.earlier, before):
        code = "cards.board-changed"
        message = f"The board was {_format_cards(before)}, and is now given as {_format_cards(event.earlier)}."
    else:
        return None
    return Finding.of(code, event.line, message, cards=())


def _board(replay: Replay, variant: Variant) -> Iterator[Finding]:
    for deal in replay.deals:
        if fault := _misdealt(deal, variant):
            yield fault
    if replay.hand.end is None:
        return
    live = len(replay.betting.live)
    short = min(map(len, replay.boards))
    if live > 1 and not replay.cut_short and short < variant.full_board:
        line = replay.payments[-1].line if replay.payments else replay.hand.line
        board = f"a board of only {_count(short)}" if short else "no board"
        yield Finding.of("cards.wrong-street", line, f"The hand ended with {live} players in it, but {board}.")
    for event in replay.boards_repeated if replay.boards[0] or "summary_board" in replay.kinds else ():
        dealt = replay.boards[event.run - 1] if event.run <= len(replay.boards) else ()
        stated = event.cards if event.kind == "summary_board" else event.earlier
        if not _is_same_board(stated, dealt):
            message = f"The board was {_format_cards(dealt)}, and is given here as {_format_cards(stated)}."
            yield Finding.of("cards.board-changed", event.line, message, cards=())


def _rounds(replay: Replay, variant: Variant) -> Iterator[Finding]:
    """The streets that deal no community cards."""
    for step in replay.rounds:
        if step.street > variant.last_street:
            fault = f"after the last one that {variant.title} has"
        elif step.live < 2:
            fault = "after all but one player had folded"
        elif step.after_award:
            fault = "after the pot had been paid"
        else:
            continue
        yield Finding.of("cards.wrong-street", step.event.line, f"Another round began {fault}.")
    for event in replay.boards_repeated:
        if event.kind not in ("summary_board", "rabbit"):
            yield Finding.of(
                "cards.wrong-street", event.line, f"A {event.kind} was dealt, but {variant.title} has none."
            )
    live, played = len(replay.betting.live), len(replay.rounds) + len(replay.deals)
    if replay.hand.end is not None and live > 1 and not replay.cut_short and played < variant.last_street:
        line = replay.payments[-1].line if replay.payments else replay.hand.line
        message = f"The hand ended with {live} players in it, after {played + 1} of its {len(variant.streets)} rounds."
        yield Finding.of("cards.wrong-street", line, message)


def _hole_cards(replay: Replay, variant: Variant, holes: dict[str, dict[str, int]]) -> Iterator[Finding]:
    claims: list[Holding | Outcome | Action] = [shown.event for shown in replay.holdings if shown.event.cards]
    claims += [outcome for outcome in replay.outcomes if outcome.cards]
    claims += [step.event for step in replay.wagers if type(step.event) is Action and step.event.cards]
    for event in claims:
        player, cards = event.player, event.cards
        if not player:  # the log does not say whose they are, so they are whoever's shows one of them
            player = next((other.player for other in claims if other.player and set(other.cards) & set(cards)), "")
        name = player or "The player who saved the log"
        known = holes.setdefault(player, {})
        allowed = variant.shown if event.kind == "show" and len(replay.betting.live) > 1 else variant.dealt
        if len(set(cards)) < len(cards):
            message = f"{name} holds {_format_cards(cards)}: one card twice."
            yield Finding.of("cards.duplicate", event.line, message, player or None, cards=cards)
        elif len(cards) > allowed or (event.kind == "dealt" and len(cards) != allowed and not variant.face_up):
            message = f"{name} holds {_count(len(cards))}. In {variant.title} a player has {allowed}."
            yield Finding.of("cards.wrong-count", event.line, message, player or None, cards=())
        elif len(known.keys() | cards) > variant.dealt:
            held = _format_cards(tuple(known))
            message = f"{name} held {held} on line {min(known.values())}, but holds {_format_cards(cards)} here."
            yield Finding.of("cards.hand-changed", event.line, message, player or None, cards=[*known, *cards])
        for card in cards:
            known.setdefault(card, event.line)


def _not_in_deck(replay: Replay, variant: Variant) -> Iterator[Finding]:
    for event in replay.hand.events:
        for card in event.cards if isinstance(event, Board | Holding | Outcome | Action) else ():
            if card[0] not in variant.deck:
                lowest = RANK_WORDS[variant.deck[0]]
                message = (
                    f"The {card_name(card)} was dealt, but {variant.title} is played with no card below a {lowest}."
                )
                yield Finding.of("cards.not-in-deck", event.line, message, event.player or None, cards=[card])


def _duplicates(replay: Replay, holes: dict[str, dict[str, int]]) -> Iterator[Finding]:
    boards = [deal.event for deal in replay.deals]
    if "rabbit" in replay.kinds:
        boards += [event for event in replay.boards_repeated if event.kind == "rabbit"][-1:]
    cards = [card for event in boards for card in event.cards]
    for known in holes.values():
        cards += known
    if len(set(cards)) == len(cards):
        return
    places = [
        (event.line, card, f"the {event.kind}" if event.kind != "rabbit" else "the undealt cards")
        for event in boards
        for card in event.cards
    ]
    places += [
        (line, card, f"{player or 'the recorder'}'s hand")
        for player, known in holes.items()
        for card, line in known.items()
    ]
    first: dict[str, tuple[int, str]] = {}
    newest_first = bool(replay.hand.raw.line_times)
    for line, card, place in sorted(places, key=lambda each: each[0], reverse=newest_first):
        if card in first:
            was_on, was_in = first[card]
            twice = f"The {card_name(card)} in {place} is also in {was_in}, on line {was_on}."
            message = f"{twice} A deck has one of each card."
            yield Finding.of("cards.duplicate", line, message, cards=[card])
        first[card] = (line, place)


def _descriptions(replay: Replay, variant: Variant, holes: dict[str, dict[str, int]]) -> Iterator[Finding]:
    boards = replay.boards
    holdings = replay.final_holdings
    claims = [(s.event.line, s.event.player, s.event.described, s.board) for s in holdings if s.event.described]
    claims += [
        (p.line, p.player, p.described, boards[min(p.run, len(boards)) - 1]) for p in replay.payments if p.described
    ]
    claims += [
        (o.line, o.player, words, board)
        for o in replay.outcomes
        if o.described
        for words, board in zip(o.described, boards, strict=False)
    ]
    if not claims and not any(payment.cards for payment in replay.payments):
        return
    played = _cards_played(replay, holes)
    checked: set[tuple[str, str, Cards]] = set()  # the summary repeats what was shown
    for line, player, words, board in claims:
        hole = played.get(player, ())
        if len(hole) != variant.shown or len(board) < variant.smallest_board or (player, words, board) in checked:
            continue
        checked.add((player, words, board))
        if not (truth := _truth_if_misnamed(read_hand_name(words), hole, board, variant)):
            continue
        held = _format_cards(hole) + (f" on a board of {_format_cards(board)}" if board else "")
        message = f'{player}\'s hand is given as "{words}", but {held} makes {truth}.'
        code = "cards.loosely-named" if replay.rules.log.names_hands_loosely else "cards.misdescribed"
        yield Finding.of(code, line, message, player, cards=hole)
        return
    for payment in replay.payments:
        hole = played.get(payment.player, ()) if payment.cards else ()
        if len(hole) == variant.shown and (foreign := set(payment.cards).difference(hole, *boards)):
            cards = _format_cards(tuple(sorted(foreign)))
            message = f"{payment.player} is said to win with {cards}, neither in that hand nor on the board."
            yield Finding.of("cards.misdescribed", payment.line, message, payment.player, cards=sorted(foreign))
            return


def _truth_if_misnamed(said: HandName, hole: Cards, board: Cards, variant: Variant) -> str:
    if said.category and variant.draws and "high" not in variant.rankings:  # a lowball hand named as a high one
        said = HandName("", "", said.ranks, said.category)
    if said.category:
        high = high_hand(hole, board, variant)
        if said.category != high.category or not high.ranks.startswith(said.ranks):
            return str(high)
    if said.low or said.low_category:
        values = (ranking(hole, board, variant) for ranking in variant.rankings.values())
        low = next((value for value in values if isinstance(value, Low)), None)
        if low is None:
            return "no low"
        if said.low_category and low.category and said.low_category != low.category:
            return str(low)
        # A low with a pair in it may name the pair once or twice, and first or in its place.
        each_once = "".join(dict.fromkeys(low.ranks))
        is_reordered = each_once != low.ranks and sorted(said.low) == sorted(low.ranks)
        if not (low.ranks.startswith(said.low) or each_once.startswith(said.low) or is_reordered):
            return str(low)
    return ""


def _cards_played(replay: Replay, holes: dict[str, dict[str, int]]) -> dict[str, Cards]:
    discarded = [card for step in replay.holdings if step.event.kind == "discard" for card in step.event.cards]
    return {player: tuple([card for card in known if card not in discarded]) for player, known in holes.items()}


def _discards(replay: Replay, variant: Variant) -> Iterator[Finding]:
    """Pineapple: each player gives up one card, after the betting of the street that the house names."""
    street = FLOP if replay.rules.pineapple_discard == "after the flop" else PREFLOP
    events = replay.hand.events
    betting_ends = max((events.index(step.event) for step in replay.wagers if step.street <= street), default=0)
    discards = [(step.event, step.board) for step in replay.holdings if step.event.kind == "discard"]
    for event, board in discards:
        if len(board) != variant.board_before[street + 1] or events.index(event) < betting_ends:
            when = f"{replay.rules.pineapple_discard}, once that round's betting is over"
            message = f"{event.player} discarded at the wrong time: it is done {when}."
            yield Finding.of("cards.wrong-discard", event.line, message, event.player)
            return
    thrown = {card for event, _ in discards for card in event.cards}
    for step in replay.holdings:
        event = step.event
        if event.kind == "show" and not step.late and thrown & set(event.cards):
            message = f"{event.player} showed a card that had been discarded."
            yield Finding.of("cards.wrong-discard", event.line, message, event.player)
