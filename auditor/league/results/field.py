"""A tournament's field: those whom the logs or a file list, those whom the organiser adds, and those nobody names."""

from typing import NamedTuple

from auditor.league.account import UNNAMED, Account
from auditor.league.journal import Declaration
from auditor.league.results.evidence import Evidence
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.places import FinishingOrder, covered
from auditor.league.results.question import ALL_FIGURES, Question, QuestionKind
from auditor.league.results.stays import HandRef
from parser.money import format_money

_SIGNS_OF_MORE = (
    NoteKind.ONE_TABLE,
    NoteKind.BEGINS_LATE,
    NoteKind.FROM_UNSEEN_TABLE,
    NoteKind.TO_UNSEEN_TABLE,
    NoteKind.TABLE_LEFT,
)


class ChipCount(NamedTuple):
    """The most chips that one hand shows, and how many buy-ins beyond the counted ones it takes to make them."""

    hand: HandRef
    chips: int
    starting_stack: int
    counted: int
    uncounted: int


def add_stated_players(result: Result, evidence: Evidence) -> None:
    """The organiser's word can add players and buy-ins to those that are on record, but takes none away."""
    entrants = evidence.stated_entrants()
    if evidence.summary and evidence.game.declared("field_size"):
        entrants = dict.fromkeys(evidence.last_entries(evidence.summary), 1) | entrants
    for person, buy_ins in entrants.items():
        player = result.player(person)
        if player is None and buy_ins:
            result.players.append(PlayerResult(person, entries=1, rebuys=buy_ins - 1, stated=True))
        elif player and buy_ins > player.buy_ins:
            player.rebuys += buy_ins - player.buy_ins
            player.stated = True
    if people := [player.person for player in result.players if player.stated]:
        result.notes.append(Note(NoteKind.PLAYERS_STATED, people))


def size_field(result: Result, evidence: Evidence, order: FinishingOrder | None) -> None:
    """Where it is not known, the likeliest size stands in, and the organiser is asked."""
    by_site = (evidence.summary.claim.players or 0) if evidence.summary else 0
    least = max(len(result.players), by_site, *(player.place or 0 for player in result.players))
    stated = evidence.game.declared("field_size") or 0
    result.field_size = least
    if result.whole_field and not stated and least == len(result.players):
        return
    count = _count_chips(result, order) if order and order.from_the_start else None
    likely = max(least, len(result.players) + (count.uncounted if count else 0))
    result.whole_field = stated >= least
    result.field_size = stated if result.whole_field else likely
    if result.whole_field:
        _take_as_stated(result, count)
    elif result.players:
        result.questions.append(_field_question(result, count, by_site, stated))


def _count_chips(result: Result, order: FinishingOrder) -> ChipCount:
    """Every chip was bought. Stacks are added up only within one hand, so that none is counted twice."""
    chips: dict[HandRef, int] = {}
    for history in order.histories.values():
        for stay in history.stays:
            chips[stay.last] = chips.get(stay.last, 0) + stay.final_stack
    hand = max(chips, key=chips.__getitem__)
    counted = sum(player.buy_ins for player in result.players)
    bought = counted * order.starting_stack
    for history in order.histories.values():
        for booking in history.bookings:
            if booking.cause == "add-on":
                bought += booking.amount
            elif booking.cause == "rebuy":
                bought += booking.amount - order.starting_stack
    uncounted = -((bought - chips[hand]) // (order.starting_stack or 1))  # rounded up
    return ChipCount(hand, chips[hand], order.starting_stack, counted, max(uncounted, 0))


def _take_as_stated(result: Result, count: ChipCount | None) -> None:
    result.notes.append(Note(NoteKind.FIELD_STATED, counts=[result.field_size]))
    unnamed = result.field_size - len(result.players)
    if count and count.uncounted > unnamed:
        counts = [count.counted + count.uncounted, count.counted + unnamed]
        result.notes.append(Note(NoteKind.BUY_INS_UNCOUNTED, counts=counts))


def add_unnamed_players(result: Result, evidence: Evidence) -> None:
    """In a game for money, each has a line that owes one buy-in and takes a place that is left, so that it adds up."""
    unnamed = result.field_size - len(result.players)
    if not (unnamed and result.whole_field and result.terms.buy_in):
        return
    places = {player.person: player.place for player in result.players if player.place}
    free = sorted(set(range(1, result.field_size + 1)) - covered(places))
    for number in range(1, unnamed + 1):
        person = evidence.people[Account.of(UNNAMED, f"Unnamed {number} of {result.day}")]
        player = PlayerResult(person, entries=1, guest=True, stated=True)
        if len(free) == unnamed:
            player.place, player.place_from = free[number - 1], "organiser"
        result.players.append(player)
    result.notes.append(Note(NoteKind.UNNAMED_PLAYERS, counts=[unnamed]))


def _field_question(result: Result, count: ChipCount | None, by_site: int, stated: int) -> Question:
    listed, likely = len(result.players), result.field_size
    evidence = [f"{listed} players are listed.", *(str(note) for note in result.notes if note.kind in _SIGNS_OF_MORE)]
    if count and count.uncounted:
        evidence.append(
            f"{format_money(count.chips)} chips were in play in {count.hand}, and a player starts with "
            f"{format_money(count.starting_stack)}. That takes at least {count.counted + count.uncounted} buy-ins, "
            f"and those listed made {count.counted}."
        )
    last = max(result.players, key=lambda player: player.place or 0)
    if last.place and last.place > listed:
        evidence.append(f"{last.person.name} finished {ordinal(last.place)}.")
    if by_site:
        evidence.append(f"The site's summary counts {by_site} players.")
    if stated:
        evidence.append(f"You stated a field of {stated}, which is now too small.")
    others = f"the {listed} listed, and {likely - listed} more with one buy-in each"
    return Question(
        kind=QuestionKind.FIELD,
        text="How many played?",
        evidence=tuple(evidence),
        suggestion=f"{likely} players: {others if likely > listed else 'those listed, and nobody else'}.",
        answer=(Declaration(games=(result.game,), field_size=likely),),
        otherwise=f"floorcall declare {result.game} --field N [--player NAME]",
        hangs=ALL_FIGURES,
        subject=str(likely),
    )
