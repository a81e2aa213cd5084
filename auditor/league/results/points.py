"""Points for a result: whether it scores, by which scheme, and how many each player gets."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from auditor.league.formula import Scheme, formula_of
from auditor.league.games import LeagueGame
from auditor.league.league_file import season_rules
from auditor.league.people import People
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.prizes import ppt_payouts
from auditor.league.settings import LeagueSettings, Season
from parser.money import exact


def points_scheme(game: LeagueGame, database: Path) -> Scheme:
    """The season's own, or else that of the rules which the game was audited under. Empty if there is none."""
    season = game.season
    own: Scheme = ""
    if season:
        own = season.cash_points if game.kind == "cash" else season.points
    if own or game.kind == "cash":
        return own
    name = game.rules.points
    if season and not game.logged_games:  # a game with no log was audited under no rules, so its season's stand in
        rules = season_rules(database, season)
        name = rules.points if rules else "none"
    return "" if name == "none" else name


def mark_guests(result: Result, settings: LeagueSettings, people: People) -> None:
    for player in result.players:
        member = people.member(player.person)
        player.guest |= member.guest if member else settings.others_are_guests


def give_points(result: Result, season: Season | None, scheme: Scheme) -> None:
    if not scheme:
        return
    names = {str(result.day), result.game, *result.logged_keys}
    if result.left_out or (season and names.intersection(season.left_out)):
        result.notes.append(Note(NoteKind.LEFT_OUT))
    elif result.is_final:
        result.notes.append(Note(NoteKind.FINAL))
    elif season and result.field_size < season.least_field:
        result.notes.append(Note(NoteKind.SMALL_FIELD, counts=[season.least_field]))
    else:
        result.scores = True
        score(result, scheme)


def score(result: Result, scheme: Scheme) -> None:
    """Tied players get the mean of the places that they cover. An unknown figure leaves the points unknown."""
    formula = formula_of(scheme)
    paid = result.paid_places
    if scheme == "ppt" and not (result.terms.buy_in and paid):
        paid = len(ppt_payouts(result.entries))
    of_game = {"players": result.field_size, "entries": result.entries, "paid": paid}
    places = _places(result)
    tied = Counter(places)
    for player, place in zip(result.players, places, strict=True):
        if place is None or player.guest or player.disqualified:
            continue
        variables = of_game | _variables(player, result.terms.buy_in)
        known = {name: Decimal(value) for name, value in variables.items() if value is not None}
        try:
            total = sum(formula(known | {"place": Decimal(place + step)}) for step in range(tied[place]))
            player.points = plain(Decimal(total) / tied[place])
        except KeyError as missing:
            result.notes.append(Note(NoteKind.FORMULA_LACKS_VALUE, [player.person], setting=missing.args[0]))
        except ArithmeticError:
            result.notes.append(Note(NoteKind.FORMULA_FAILS, [player.person]))


def _places(result: Result) -> list[int | None]:
    """In a cash game, the ranks by net."""
    if result.kind == "tournament":
        return [player.place for player in result.players]
    nets = [player.net or 0 for player in result.players if not player.disqualified]
    return [None if each.disqualified else 1 + sum(net > (each.net or 0) for net in nets) for each in result.players]


def _variables(player: PlayerResult, declared_buy_in: int) -> dict[str, int | Decimal | None]:
    cash = player.net if player.balance is None else player.balance
    # With no buy-in declared, it is the site's, at which every purchase is priced.
    buy_in = declared_buy_in or (player.cost or 0) // (player.buy_ins + player.add_ons)
    return {
        "buy_in": exact(buy_in),
        "buy_ins": player.buy_ins,
        "rebuys": player.rebuys,
        "add_ons": player.add_ons,
        "knockouts": Decimal(player.knockouts.numerator) / player.knockouts.denominator,
        "prize": None if player.prize is None else exact(player.prize),
        "cash": None if cash is None else exact(cash),
    }


def plain(points: Decimal) -> Decimal:
    """To two decimals, without trailing zeros."""
    return exact(int(points.scaleb(2).to_integral_value(ROUND_HALF_UP)))
