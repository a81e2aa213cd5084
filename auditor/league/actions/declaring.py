"""Saying what a game is, what it was played for, and whatever else its logs leave open."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.account import LIVE, UNNAMED, Account
from auditor.league.declared import bring_into_line
from auditor.league.games import LeagueGame
from auditor.league.journal import Declaration, Kind, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.calculation import calculate
from auditor.league.results.debts import read_raked_pots
from auditor.league.results.evidence import Evidence
from auditor.league.results.ledger_nights import may_be_in_cents
from auditor.league.results.model import PlaceSource, Result, ordinal
from auditor.league.results.stays import read_histories
from auditor.league.terms import Terms
from auditor.settings_file import nearest, validated

LARGEST_FIELD = 10_000
_GIVERS: dict[PlaceSource | None, str] = {"hands": "hands give", "site": "site gives", "ruling": "rulings give"}

# The terms and facts that mean something in one kind of game only, as an error names them.
_NEED_A_BUY_IN = {
    "rebuy": "A rebuy's price",
    "add_on": "An add-on's price",
    "bounty": "A bounty",
    "fund": "A share for the fund",
    "payouts": "A list of payouts",
    "payout_percent": "A list of payouts",
    "payouts_by_field": "A payout table",
    "chop": "A chop",
}
_ONLY_FOR: dict[Kind, dict[str, str]] = {
    "tournament": {
        "buy_in": "A buy-in",
        "places": "A place",
        "field_size": "The size of the field",
        "entrants": "An added player",
        **_NEED_A_BUY_IN,
    },
    "cash": {"chip_value": "A chip value", "rake_back": "Giving back the rake"},
}


def declare(
    league: League,
    keys: Sequence[str],
    *,
    terms: Mapping[str, Any] | None = None,
    entrants: Mapping[str, int] | None = None,
    places: Mapping[str, int] | None = None,
    chop: Mapping[str, int] | None = None,
    **facts: Any,
) -> Result:
    """Several `keys` become one game. `facts` are more fields of a `Declaration`, and players go by name.

    It is refused unless all of it takes effect."""
    entrants, places = entrants or {}, places or {}
    parts = tuple(part for key in keys for part in parts_of(league, key))
    before = [_as_calculated(league, key) for key in keys]
    players = {player.person for result in before for player in result.players}
    named = {name: _entrant(league, name, players, count) for name, count in entrants.items()}
    named |= {name: _player(league, name, players | set(named.values())) for name in [*places, *(chop or ())]}
    if max([facts.get("field_size") or 0, *entrants.values(), *places.values()]) > LARGEST_FIELD:
        raise FloorcallError(f"A field, a place or a count of buy-ins can be {LARGEST_FIELD:,} at most.")
    entry = Declaration(
        games=parts,
        terms=validated(Terms, terms or {}),
        entrants={named[name].key: count for name, count in entrants.items()},
        places={named[name].key: place for name, place in places.items()},
        chop=None if chop is None else {named[name].key: amount for name, amount in chop.items()},
        **facts,
    )
    for logged in (logged for key in keys for logged in league.games[key].logged_games):
        if entry.kind and entry.kind != logged["kind"] and logged["site"] == "pokerstars":
            raise FloorcallError(f"The log itself says that this is no {entry.kind} game.")
    if entry.apart:
        _check_parting(league, keys, entry)
    _check_ledgers([league.games[key] for key in keys], entry)
    append_entry(league.database, entry)
    bring_into_line(league.database, league.settings.players)

    after = league.reopened()
    key = after.holding([after.game_of(part) for part in parts])[0]
    result = _as_calculated(after, key)
    _check_applies(result, entry)
    _check_field(result, entry.field_size)
    for name, count in entrants.items():
        _check_entrant(result, named[name], count)
    if len(before) == 1:
        _check_room(before[0], result, entry)
    validated(Terms, result.terms.model_dump())  # what is new must also fit what was declared before
    if result.unsettled:
        raise FloorcallError(f"{result.unsettled} Nothing was changed.", advice=result.unsettled.advice)
    for name, place in places.items():
        _check_place(result, named[name], place)
    return after.result(key)


def _as_calculated(league: League, key: str) -> Result:
    """A posted result keeps its posted figures, which would hide what a declaration does."""
    game = league.games[key]
    (histories,) = read_histories(league.database, league.people, [game.logged_keys])
    evidence = Evidence(game, histories, league.people, read_raked_pots(league.database, league.people, game.rulings))
    return calculate(evidence, league.settings, league.zone, league.database.path)


def parts_of(league: League, key: str) -> list[str]:
    """Names each log that was joined into the game, so that what is declared stays with each if they are parted."""
    game = league.games[key]
    named = (part for entry in game.declarations if len(entry.games) > 1 for part in entry.games)
    return list(dict.fromkeys([*game.part_keys, *(part for part in named if league.game_of(part) in game.part_keys)]))


def _entrant(league: League, name: str, players: Collection[Person], count: int) -> Person:
    """One of the game's players, else someone whom the league knows, else a new person."""
    if not name:
        raise FloorcallError("A player needs a name.")
    if not count or league.people.called(name, players):
        return league.people.find(name, players)
    if league.people.called(name, league.people.everyone()):
        return league.people.find(name)
    return Person(Account.of(LIVE, name), name)


def _player(league: League, name: str, players: Collection[Person]) -> Person:
    named = [person for person in players if person.key.site != UNNAMED]
    if league.people.called(name, named):
        return league.people.find(name, named)
    raise FloorcallError(
        f'There is no player "{name}" in this game.',
        advice=nearest(name, (person.name for person in named)),
        command=f'If they played at a table with no log, add --player "{name}".',
    )


def _given(entry: Declaration) -> set[str]:
    """The names of the facts and terms that it gives a value."""
    terms = {name for name in entry.terms.model_fields_set if getattr(entry.terms, name)}
    facts = entry.model_fields_set - {"games", "terms", "author", "note"}
    return terms | {name for name in facts if getattr(entry, name)}


def _check_parting(league: League, keys: Sequence[str], entry: Declaration) -> None:
    if _given(entry) != {"apart"}:
        raise FloorcallError("Nothing else can be declared while logs are parted.", advice="Part them first.")
    if len(entry.games) == 1:
        raise FloorcallError(f"No logs were declared to be one game with {league.games[keys[0]].label}.")


def _check_ledgers(games: Sequence[LeagueGame], entry: Declaration) -> None:
    ledger = next((game.lone_ledger for game in games if game.lone_ledger), None)
    if ledger is None:
        if entry.in_cents is not None:
            raise FloorcallError("Only a ledger with no log needs to be told whether it is in cents.")
    elif len(games) > 1 or entry.kind == "tournament":
        raise FloorcallError("A ledger with no log is a cash game of its own.", advice="Audit its log first.")
    elif entry.in_cents and not may_be_in_cents(ledger.claim):
        raise FloorcallError("The ledger has amounts with decimals, so it is not in cents.")


def _check_applies(result: Result, entry: Declaration) -> None:
    given = _given(entry)
    for kind, labels in _ONLY_FOR.items():
        if kind != result.kind and (misfits := sorted(given.intersection(labels))):
            raise FloorcallError(
                f"{labels[misfits[0]]} is for a {kind} game only, and this is a {result.kind} game.",
                command=f"If it was a {kind} game, add --kind {kind}.",
            )
    if not result.terms.buy_in and (idle := sorted(given.intersection(_NEED_A_BUY_IN))):
        raise FloorcallError(f"{_NEED_A_BUY_IN[idle[0]]} has no effect without a buy-in.", command="Add --buy-in.")
    if "currency" in given and result.currency != entry.terms.currency:
        price = "chip value" if result.kind == "cash" else "buy-in"
        raise FloorcallError(
            f"The currency has no effect without a {price}: the amounts are the log's own.",
            command=f"Add --{price.replace(' ', '-')}.",
        )


def _check_field(result: Result, stated: int | None) -> None:
    if not stated or (result.whole_field and stated == result.field_size):
        return
    if stated > result.field_size:
        raise FloorcallError(f"The logs show the whole game, and {result.field_size} played in it.")
    listed = len(result.players)
    last = max(player.place or 0 for player in result.players)
    why = "the site's summary counts more"
    if stated < max(listed, last):
        why = f"{listed} players are listed" if stated < listed else f"someone finished {ordinal(last)}"
    raise FloorcallError(f"The field cannot be {stated}: {why}.")


def _check_entrant(result: Result, person: Person, buy_ins: int) -> None:
    player = result.player(person)
    if player is None and buy_ins:
        raise FloorcallError(f"The logs show the whole game, and {person.name} is not in it.")
    if player and player.buy_ins != buy_ins and (buy_ins or player.hands):
        raise FloorcallError(f"The record shows {player.buy_ins} buy-ins by {person.name}, and that stands.")


def _check_place(result: Result, person: Person, place: int) -> None:
    player = result.player(person)
    if player and player.place != place and player.place_from in _GIVERS and (place or player.place_from != "hands"):
        raise FloorcallError(
            f"The {_GIVERS[player.place_from]} {person.name} place {player.place}.",
            advice="Only a ruling can change that.",
        )
    if not place:
        return
    if player and player.place not in (None, place):
        raise FloorcallError(
            f"The results file gives {person.name} place {player.place}.", advice="Correct the file, and add it again."
        )
    holder = next((other for other in result.players if other.place == place and other is not player), None)
    if holder and holder.place_from in ("hands", "site") and not (player and player.place_from == holder.place_from):
        raise FloorcallError(f"The {_GIVERS[holder.place_from]} place {place} to {holder.person.name}.")
    taken = Counter(other.place for other in result.players if other.place)
    under_ties = {top + step for top, tied in taken.items() for step in range(1, tied)}
    if overlaid := under_ties.intersection(taken):
        raise FloorcallError(f"Place {min(overlaid)} is covered by a tie above it.")
    if max(under_ties, default=0) > result.field_size:
        raise FloorcallError(f"That tie would cover place {max(under_ties)}, and only {result.field_size} played.")
    if player and player.place is None:
        raise FloorcallError(f"Place {place} is covered by a tie in the hands.")


def _check_room(before: Result, after: Result, entry: Declaration) -> None:
    """A field that was known grows only when the organiser says so, and not by a slip in a place."""
    if not before.whole_field or entry.field_size is not None:
        return
    last = max(entry.places.values(), default=0)
    if last > max(before.field_size, len(after.players)) or (entry.entrants and not after.whole_field):
        cause = f"This game has no place {last}" if last > before.field_size else "There is no room for more players"
        raise FloorcallError(
            f"{cause}: its field is {before.field_size}.",
            advice="If more played, say how many.",
            command="Add --field.",
        )
