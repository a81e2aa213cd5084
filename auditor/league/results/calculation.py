"""Calculates one game's result, stage by stage."""

from collections.abc import Sequence
from datetime import tzinfo
from decimal import Decimal
from itertools import count
from pathlib import Path

from auditor.league.games import LeagueGame
from auditor.league.journal import Ruling
from auditor.league.people import People, Person, by_name
from auditor.league.results.disqualification import disqualified_in, disqualify, take_knockouts
from auditor.league.results.evidence import Evidence
from auditor.league.results.ledger_nights import give_ledger_nets
from auditor.league.results.model import Result
from auditor.league.results.nets import give_nets
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.payments import give_payments, settle_cash
from auditor.league.results.points import give_points, mark_guests, points_scheme
from auditor.league.results.prizes import give_own_prizes, give_stated_prizes
from auditor.league.results.rulings import Adjustments, in_force, keep_unadjusted
from auditor.league.results.terms_question import states_stakes
from auditor.league.results.tournaments import give_places
from auditor.league.settings import LeagueSettings
from auditor.store.games import local


def calculate(evidence: Evidence, settings: LeagueSettings, zone: tzinfo | None, database: Path) -> Result:
    """With rulings it is calculated twice, so that the figures without them can stand beside the final ones."""
    game, people = evidence.game, evidence.people

    def under(rulings: Sequence[Ruling], disqualified: dict[Person, str]) -> Result:
        result = _without_players(game, people, zone)
        if result.kind == "cash" and evidence.histories:
            give_nets(result, evidence)
        elif game.lone_ledger:
            give_ledger_nets(result, evidence, game.lone_ledger)
        else:
            give_places(result, evidence)
        adjustments = Adjustments(result, rulings, people)
        if result.kind == "cash":  # in a tournament, chips are worth nothing once the places are settled
            adjustments.move_chips(evidence.raked_pots)
            disqualify(result, disqualified)
            settle_cash(result)
        else:
            give_stated_prizes(result, evidence)
            adjustments.move_places()
            disqualify(result, disqualified)
            if result.terms.buy_in:
                give_own_prizes(result, game.season)
            take_knockouts(result)
        if game.season:
            mark_guests(result, settings, people)
        give_points(result, game.season, points_scheme(game, database))
        adjustments.move_money()
        adjustments.add_points()
        give_payments(result, people)
        return result

    disqualified = disqualified_in(game, people)
    result = under(game.rulings, disqualified)
    if disqualified or any(ruling.account for ruling in in_force(game.rulings)):
        keep_unadjusted(result, under([], {}))
    for namesakes in by_name(player.person for player in result.players):
        if len(namesakes) > 1:
            result.notes.append(Note(NoteKind.NAMESAKES, namesakes, counts=[len(namesakes)]))
    return result


def _without_players(game: LeagueGame, people: People, zone: tzinfo | None) -> Result:
    terms = game.terms
    is_live = not (game.logged_games or game.lone_ledger)
    if game.kind == "cash" and is_live and not any(entry.terms.chip_value for entry in game.declarations):
        # Its nets are money already, whatever the season's chips are worth.
        terms = terms.model_copy(update={"chip_value": Decimal(1)})
    unit = game.logged_games[0]["unit"] if game.logged_games else ""
    if game.lone_ledger:
        unit = "chips"  # as in its log
    result = Result(
        game=game.key,
        logged_keys=game.logged_keys,
        kind=game.kind,
        title=game.title,
        started_at=game.started_at and local(game.started_at, zone),
        day=game.day,
        unit=unit,
        currency=unit if game.kind == "cash" and not terms.chip_value else terms.currency,
        venue=game.declared("venue") or (game.season.venue if game.season else ""),
        event=game.declared("event") or "",
        left_out=bool(game.declared("left_out")),
        terms=terms,
        stakes_stated=states_stakes(game),
        chop={people[account]: amount for account, amount in (game.declared("chop") or {}).items()},
        rake=sum(logged["rake"] for logged in game.logged_games),
        rulings=game.rulings,
        season=game.season.name if game.season else "",
    )
    is_guessed = not game.declared("kind") and any(logged["kind_guessed"] for logged in game.logged_games)
    if is_guessed and result.kind == "tournament":
        result.notes.append(Note(NoteKind.KIND_GUESSED))
    return result


def put_in_order(result: Result) -> None:
    if result.kind == "cash":
        result.players.sort(key=lambda player: (-(player.net or 0), player.person.name))
    else:
        taken = {player.place for player in result.players}
        best_open = next(place for place in count(1) if place not in taken)
        result.players.sort(key=lambda player: (player.place or best_open, player.person.name))
        for player in result.players:
            player.trace.sort(key=lambda step: step.hand.began)
