"""The question about the places that nothing gives, with the likeliest finishing order as its suggestion."""

from auditor.checks.findings import listed
from auditor.league.journal import Declaration
from auditor.league.people import Person
from auditor.league.results.model import Result, ordinal
from auditor.league.results.places import FinishingOrder, covered
from auditor.league.results.question import ALL_FIGURES, Question, QuestionKind
from parser.money import format_money


def ask_open_places(result: Result, order: FinishingOrder | None) -> None:
    unplaced = [player.person for player in result.players if not player.place]
    if not unplaced:
        return
    fates = order.fates if order else {}
    seen = order.likeliest_first(person for person in unplaced if person in fates) if order else []
    places = _suggest(result, [*seen, *(person for person in unplaced if person not in fates)], order)
    suggested = [f"{person.name} {ordinal(place)}" for person, place in places.items()]
    basis = "by the last stacks and by who was seen last" if seen else "in the order listed"
    question = Question(
        kind=QuestionKind.PLACES,
        text="Where did these players finish?" if len(unplaced) > 1 else f"Where did {unplaced[0].name} finish?",
        evidence=tuple(_last_seen(person, order) for person in places),
        suggestion=f"A guess, {basis}: {listed(suggested)}. Accepting it makes it your word, as organiser.",
        answer=(Declaration(games=(result.game,), places={person.key: place for person, place in places.items()}),),
        otherwise=f"floorcall declare {result.game} --place NAME=PLACE",
        hangs=ALL_FIGURES,
        subject=" ".join(sorted(person.key for person in unplaced)),
    )
    result.questions.append(question)


def _suggest(result: Result, best_first: list[Person], order: FinishingOrder | None) -> dict[Person, int]:
    """Each takes the best free place below all who are known to have outlasted them."""
    given = {player.person: player.place for player in result.players if player.place}
    free = sorted(set(range(1, result.field_size + 1)) - covered(given))
    places: dict[Person, int] = {}
    if (
        order and not order.has_final_table
    ):  # others may have been playing on elsewhere, so those who are out go below them
        out = [person for person in best_first if person in order.fates and order.fates[person].how == "bust"]
        for person in reversed(out):
            behind = (place for other, place in (given | places).items() if person in order.known_to_outlast(other))
            best_behind = min(behind, default=result.field_size + 1)
            places[person] = next((place for place in reversed(free) if place < best_behind), free[0])
            free.remove(places[person])
    for person in [person for person in best_first if person not in places]:
        ahead = order.known_to_outlast(person) if order else []
        worst_ahead = max((given.get(other) or places.get(other, 0) for other in ahead), default=0)
        places[person] = next((place for place in free if place > worst_ahead), free[-1])
        free.remove(places[person])
    return dict(sorted(places.items(), key=lambda each: each[1]))


def _last_seen(person: Person, order: FinishingOrder | None) -> str:
    if order is None or person not in order.fates:
        return f"{person.name} is in none of the logged hands."
    stay = order.fates[person].stay
    if stay.final_stack <= 0:
        return f"{person.name} went out in {stay.last}, while others may have played elsewhere."
    return f"{person.name} was last seen with {format_money(stay.final_stack)} chips, in {stay.last}."
