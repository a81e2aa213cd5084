"""What the organiser can do. Each act is checked, and then added to the journal; one that is refused raises
`FloorcallError`, and the transaction that it ran in keeps nothing."""

from collections.abc import Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.account import LIVE
from auditor.league.games import StatedResult
from auditor.league.journal import AttachedSheet, Declaration, Merge, Ruling, Split, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import Result
from auditor.league.results.rulings import in_force
from auditor.league.terms import Terms
from auditor.settings_file import SettingsFile
from parser.results.model import ClaimRow

_LIKELY_A_SLIP = 0.8


class NoSuchGameError(FloorcallError):
    """A file states the result of a game that has not been audited."""


def merge(league: League, names: Sequence[str], name: str = "") -> Person:
    """One name may stand for several accounts. Two who sat in one hand are two people."""
    everyone = league.people.everyone()
    found = [
        person for wanted in names for person in league.people.called(wanted, everyone) or [league.people.find(wanted)]
    ]
    people = list(dict.fromkeys(found))
    if len(people) < 2 and not name:
        raise FloorcallError("Name at least two people to merge, or give one a new name.")
    accounts = [account for person in people for account in league.people.accounts(person.key)]
    if together := league.database.column(
        """SELECT any_value(number) FROM seats JOIN hands USING (game, hand) JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts)) GROUP BY hand HAVING count(*) > 1 LIMIT 1""",
        accounts=accounts,
    ):
        raise FloorcallError(f"Two of them were both dealt into hand {together[0]}, so they are not one person.")
    append_entry(league.database, Merge(accounts=tuple(accounts), name=name.strip()))
    return league.reopened().people[accounts[0]]


def split(league: League, wanted: str) -> Person:
    """Makes one account, given by its key or by a name that only it has used, a person of its own again."""
    people = league.people
    group = people.accounts(people.find(wanted).key)
    accounts = [account for account in group if account == wanted or wanted in people.names.get(account, ())]
    if len(group) < 2:
        raise FloorcallError(f"{wanted} has only one account, so there is nothing to split.")
    if len(accounts) != 1:
        raise FloorcallError(f"Name the account to split off: {', '.join(group)}")
    append_entry(league.database, Split(account=accounts[0]))
    return league.reopened().people[accounts[0]]


def declare(
    league: League, keys: Sequence[str], *, terms: Mapping[str, Any] | None = None,
    places: Mapping[str, int] | None = None, chop: Mapping[str, int] | None = None, **facts: Any,
) -> Result:  # fmt: skip
    """Several `keys` become one game. `facts` are more fields of a `Declaration`, and `terms` are as typed."""
    games = tuple(game for key in keys for game in league.games[key].part_keys)
    players = [player.person for result in league.results(keys) for player in result.players]
    found = {name: league.people.find(name, set(players)) for name in [*(places or ()), *(chop or ())]}
    entry = Declaration(
        games=games, terms=_terms(terms or {}), places={found[name].key: at for name, at in (places or {}).items()},
        chop=None if chop is None else {found[name].key: amount for name, amount in chop.items()}, **facts,
    )  # fmt: skip
    stated = {
        league.logged_games[game]["kind"]
        for game in games
        if game in league.logged_games and league.logged_games[game]["site"] == "pokerstars"
    }
    if entry.kind and stated - {entry.kind}:
        raise FloorcallError(f"The log itself says that this is no {entry.kind} game.")
    append_entry(league.database, entry)
    later = league.reopened()
    result = later.result(later.holding(games)[0])
    _terms(result.terms.model_dump())  # what is new must also fit what was declared before
    if result.unsettled:
        raise FloorcallError(f"{result.unsettled} Nothing was changed.")
    for name, place in (places or {}).items():
        _check_place(result, found[name], place)
    return result


def _terms(values: Mapping[str, Any]) -> Terms:
    try:
        return SettingsFile("", "").validate(Terms, dict(values))
    except FloorcallError as error:
        raise FloorcallError(str(error).partition(": ")[2]) from None


def _check_place(result: Result, person: Person, place: int) -> None:
    player = result.player(person)
    if player and player.place != place and player.place_from in ("hands", "site"):
        giver = "hands give" if player.place_from == "hands" else "site gives"
        raise FloorcallError(f"The {giver} {person.name} place {player.place}. Only a ruling can change that.")
    holders = [other for other in result.players if other.place == place and other is not player]
    if result.kind != "tournament" or place < 1 or (result.whole_field and place > len(result.players)):
        raise FloorcallError(f"This game has no place {place}.")
    if holders and holders[0].place_from == "hands":
        raise FloorcallError(f"The hands give place {place} to {holders[0].person.name}.")
    taken = [other.place for other in result.players if other.place]
    if overlaid := [each for each in taken if any(above < each < above + taken.count(above) for above in taken)]:
        raise FloorcallError(f"Place {min(overlaid)} is covered by a tie above it.")
    if player and player.place is None:
        raise FloorcallError(f"Place {place} is covered by a tie in the hands.")


def game_of_results(league: League, stored: StatedResult, given: Sequence[str]) -> str:
    """The one game that a results file fits: among those that came with it, or else among all."""
    if earlier := [key for key, each in league.games.items() if any(s.source == stored.source for s in each.stated)]:
        return earlier[0]
    rows, fits = stored.claim.rows, {}
    for result in league.results(given or None):
        players = [player.person for player in result.players]
        fits[result.game] = sum(bool(league.people.called(row.player, players)) for row in rows)
    best = [key for key, known in fits.items() if known == max(fits.values()) and 2 * known >= len(rows)]
    if len(best) != 1:
        raise (FloorcallError if best else NoSuchGameError)(
            f"these results fit {'several games' if best else 'no audited game'}.",
            file=stored.file,
            line=1,
            advice="Use `floorcall claim FILE --game GAME`, or `--live DATE` for a night with no log.",
        )
    return best[0]


def attach_results(league: League, stored: StatedResult, key: str) -> None:
    """A later file for the same game takes the place of an earlier one."""
    players = [player.person for player in league.result(key).players]
    accounts: dict[str, str] = {
        row.player: league.people.find(row.player, players, file=stored.file, line=row.line).key
        for row in stored.claim.rows
    }
    _record_claim(league, stored, AttachedSheet(source=stored.source, game=key, accounts=accounts))


def add_live_game(
    league: League, stored: StatedResult, day: date, title: str = "", *, new_players: bool = False
) -> str:
    """A day and a title name one live game, so a corrected file replaces the first."""
    key = "-".join(["live", str(day), *title.lower().split()])
    rows = stored.claim.rows
    accounts = {row.player: _live_account(league, stored, row, new_players) for row in rows}
    if all(row.place is None for row in rows) and sum([row.net or 0 for row in rows]) != 0:
        raise FloorcallError(
            f"{stored.file}:{rows[0].line}: with no places this is a cash game, and its nets must add up to zero."
        )
    taken = sorted(row.place for row in rows if row.place)
    if wrong := [row for row in rows if row.place and row.place <= sum(place < row.place for place in taken)]:
        raise FloorcallError(f"{stored.file}:{wrong[0].line}: place {wrong[0].place} is covered by a tie above it.")
    _record_claim(league, stored, AttachedSheet(source=stored.source, game=key, accounts=accounts, day=day))
    if title:
        append_entry(league.database, Declaration(games=(key,), title=title))
    return key


def _live_account(league: League, stored: StatedResult, row: ClaimRow, new_players: bool) -> str:
    everyone, where = league.people.everyone(), f"{stored.file}:{row.line}: "
    if league.people.called(row.player, everyone):
        return league.people.find(row.player, file=stored.file, line=row.line).key
    names = {person.name.casefold(): person.name for person in everyone}
    if not new_players and (close := get_close_matches(row.player.casefold(), names, 1, _LIKELY_A_SLIP)):
        raise FloorcallError(
            f'{where}There is no player "{row.player}". Did you mean "{names[close[0]]}"? If they are new, '
            "say so with --new-players."
        )
    return f"{LIVE}:{row.player}"


def _record_claim(league: League, stored: StatedResult, entry: AttachedSheet) -> None:
    seen: dict[Person, str] = {}
    for row in stored.claim.rows:
        if (first := seen.setdefault(league.people[entry.accounts[row.player]], row.player)) != row.player:
            raise FloorcallError(f'{stored.file}:{row.line}: "{row.player}" and "{first}" are one person.')
    latest = [each for each in league.journal.of(AttachedSheet) if each.game == entry.game][-1:]
    if [(each.source, each.accounts) for each in latest] != [(entry.source, entry.accounts)]:
        append_entry(league.database, entry)


def rule(
    league: League, hand: str, decision: Any, *, code: str = "", player: str = "", payer: str = "", **fields: Any
) -> Result:
    """`hand` is a hand's key or a game's, and `fields` are the other fields of a `Ruling`."""
    result = league.result(league.holding([league.game_of(hand)])[0])
    players = [each.person for each in result.players]
    who, source = (league.people.find(name, players) if name else None for name in (player, payer))
    ruling = Ruling(decision=decision, hand=hand, **fields)
    adjusts = ruling.chips or ruling.money or ruling.points or ruling.place is not None
    if adjusts and (who is None or who == source):
        raise FloorcallError("An adjustment needs the player who gets it, and a payer who is someone else.")
    if ruling.place is not None and (result.kind != "tournament" or not 1 <= ruling.place <= result.field_size):
        raise FloorcallError(f"This game has no place {ruling.place}.")
    if ruling.withdraws is not None and ruling.withdraws not in (each.number for each in result.rulings):
        raise FloorcallError(f"This game has no ruling {ruling.withdraws}.")
    if not ruling.note.strip():
        raise FloorcallError("A dispute or a ruling needs a note that says why.")
    found = _finding(league, result, hand, code, who) if decision != "disputed" or code else ("", "")
    update = {
        "code": found[0],
        "finding_player": found[1],
        "account": who.key if who and adjusts else "",
        "payer": source.key if source else "",
    }
    if decision == "dismissed" and found[0] and ruling.withdraws is None:  # a finding cannot be dismissed and still pay
        same = [
            each for each in in_force(result.rulings) if (each.hand, each.code, each.finding_player) == (hand, *found)
        ]
        ruling = ruling.model_copy(
            update={"withdraws": next((each.number for each in reversed(same) if each.decision == "upheld"), None)}
        )
    append_entry(league.database, ruling.model_copy(update=update))
    after = league.reopened().result(result.game)
    if after.unsettled and not result.unsettled:
        raise FloorcallError(f"{after.unsettled} Nothing was changed.")
    return after


def _finding(league: League, result: Result, hand: str, code: str, who: Person | None) -> tuple[str, str]:
    """The code and player of the finding meant: the one named, or the hand's only one; none for a plain dispute."""
    rows = league.database.rows("SELECT code, player, severity FROM findings WHERE hand = $hand", hand=hand)
    found = [(row["code"], row["player"] or "") for row in rows if row["severity"] != "note" or code]
    found += [(each.code, each.player or "") for each in result.findings if each.hand_key == hand]
    fitting = list(dict.fromkeys(each for each in found if code in ("", each[0])))
    if len(fitting) > 1 and who:
        fitting = [each for each in fitting if each[1] in league.people.known_as(who)] or fitting
    if len(fitting) > 1 or (code and not fitting):
        choices = ", ".join(f"{each[0]}{f' ({each[1]})' if each[1] else ''}" for each in found) or "none"
        raise FloorcallError(f"Say which finding is meant, by its code and player. This hand has: {choices}")
    return fitting[0] if fitting else ("", "")
