"""Loads the demo league: its league file, its logs, and what its organiser did with them."""

import hashlib
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.files import File
from auditor.intake.importing import audit_files
from auditor.intake.replacing import replace_league
from auditor.intake.stored_files import copies_of, put_back
from auditor.league import actions
from auditor.league.journal import (
    Declaration,
    Entry,
    Journal,
    KeptRuling,
    LeftOut,
    Merge,
    Paid,
    Ruling,
    Split,
    Unpaid,
    append_entry,
)
from auditor.league.league import League
from auditor.league.league_file import league_path, write_league
from auditor.league.opening import change_league, open_league
from auditor.league.season.actions import post
from auditor.paths import SAMPLES
from auditor.report import Report, read_report
from auditor.settings_file import Amount, Settings, SettingsFile
from auditor.store.database import Database, reading, writing
from auditor.store.sources import stored_files


class DemoNight(NamedTuple):
    log: str  # its path within the samples
    game: str
    report: Report


class _Night(Settings):
    day: date
    log: str
    title: str
    venue: str | None = None
    posted: bool = True


class _Ruling(Settings):
    day: date
    hand: int
    decision: Literal["disputed", "upheld", "dismissed"]
    note: str
    player: str = ""
    payer: str = ""
    chips: Amount = 0


class _Payment(Settings):
    day: date
    payer: str
    payee: str
    amount: Amount
    note: str


class _Organiser(Settings):
    author: str
    nights: tuple[_Night, ...]
    rulings: tuple[_Ruling, ...]
    payments: tuple[_Payment, ...]


def load_demo(database: Path) -> list[DemoNight]:
    """Returns the nights, oldest first. Loading again adds nothing, and finishes a load that was cut short.

    Raises `FloorcallError`, and changes nothing, if the database or its league file holds anything else.
    """
    league_text = SAMPLES.joinpath("league/league.toml").read_text("utf-8")
    organiser = _organiser()
    logs = [File(night.log, SAMPLES.joinpath(night.log).read_bytes(), named=True) for night in organiser.nights]
    sources = {log.name: hashlib.sha256(log.data).hexdigest() for log in logs}

    _refuse_if_in_use(database, league_text, set(sources.values()), organiser.author)
    write_league(database, league_text)
    audit_files(logs, database, None)
    with change_league(database) as league:
        if not _decisions(league.journal):
            _organise(league, organiser)
    with open_league(database) as league:
        return [
            DemoNight(
                each.log, _game(league, each.day), read_report(league.database, {sources[each.log]: each.log}, [])
            )
            for each in organiser.nights
        ]


def is_demo(league: League) -> bool:
    return any(entry.author == _organiser().author for entry in _decisions(league.journal)[:1])


def _decisions(journal: Journal) -> list[Entry]:
    """What was kept at a live table is about no game, so it can come before the demo and outlast it."""
    return [entry for entry in journal.entries if not isinstance(entry, KeptRuling)]


def own_files(database: Database) -> list[str]:
    """The sources that were added to the demo."""
    demo = {hashlib.sha256(SAMPLES.joinpath(night.log).read_bytes()).hexdigest() for night in _organiser().nights}
    return [file["source"] for file in stored_files(database) if file["source"] not in demo]


def leave_demo(database: Path) -> Path:
    """Keeps the files that were added to the demo, and what was decided about them. Returns where the demo lies."""
    with open_league(database) as league:
        files = copies_of(league.database, own_files(league.database))
        journal = league.database.rows(
            "FROM journal WHERE list_contains($kept::INTEGER[], entry) ORDER BY entry",
            kept=_own_entries(league, {file.source for file in files}),
        )

    def fill(new: Path) -> None:
        with writing(new) as opened:
            opened.insert("journal", journal)
        put_back(new, files)

    return replace_league(database, fill, "demo")[0]


def _own_entries(league: League, sources: set[str]) -> list[int]:
    """The numbers of the journal's entries about these files' games and players."""
    logged = league.database.column(
        "SELECT game FROM game_sources WHERE list_contains($sources::VARCHAR[], source)", sources=list(sources)
    )
    games = [game for game in league.games.values() if set(logged) & set(game.logged_keys) or not game.logged_games]
    parts = {key for game in games for key in game.part_keys}
    results = league.results([game.key for game in games], check=False)
    accounts = {
        each for result in results for player in result.players for each in league.people.accounts(player.person.key)
    }
    kept: list[int] = []

    def is_own(entry: Entry) -> bool:
        match entry:
            case Merge():
                return not accounts.isdisjoint(entry.accounts)
            case Split():
                return entry.account in accounts
            case Paid() if not entry.game:
                return {entry.payer, entry.payee} <= accounts
            case KeptRuling():
                return True
            case Unpaid():
                return entry.payment in kept
            case Declaration() | LeftOut():
                return any(league.game_of(key) in parts for key in entry.games)
            case Ruling():
                return league.game_of(entry.hand) in parts
        return league.game_of(getattr(entry, "game", "")) in parts

    author = _organiser().author
    for entry in league.journal.entries:
        if entry.author != author and is_own(entry):
            kept.append(entry.number)
    return kept


def _organiser() -> _Organiser:
    script = SettingsFile("organiser.toml", SAMPLES.joinpath("league/organiser.toml").read_text("utf-8"))
    return script.validate(_Organiser, script.values)


def _refuse_if_in_use(database: Path, league: str, sources: set[str], author: str) -> None:
    advice = "Nothing was changed. Load the demo into a new database."
    with reading(database) as opened:
        stored = opened.column("SELECT source FROM sources UNION SELECT source FROM claims")
        if set(stored) - sources or any(entry.author != author for entry in _decisions(Journal(opened))):
            raise FloorcallError(
                "this database holds games or decisions that are not the demo's.", file=database, advice=advice
            )
    path = league_path(database)
    if path.exists() and SettingsFile.read(path).text.splitlines() != league.splitlines():
        raise FloorcallError("this league file is not the demo's.", file=path, advice=advice)


def _game(league: League, day: date) -> str:
    return league.find_one(str(day))


def _organise(league: League, organiser: _Organiser) -> None:
    author = organiser.author
    for night in organiser.nights:
        actions.declare(league, [_game(league, night.day)], title=night.title, venue=night.venue, author=author)
    posted = [_game(league, night.day) for night in organiser.nights if night.posted]
    post(league.reopened(), posted, author=author)
    for ruling in organiser.rulings:
        game = _game(league, ruling.day)
        hands = league.database.column("SELECT hand FROM hands WHERE game = $game ORDER BY ordinal", game=game)
        result = actions.rule(
            league.reopened(),
            hands[ruling.hand - 1],
            ruling.decision,
            note=ruling.note,
            player=ruling.player,
            payer=ruling.payer,
            chips=ruling.chips,
            author=author,
        )
        if result.pending:
            post(league.reopened(), [game], accept=True, why=ruling.note, author=author)
    for payment in organiser.payments:
        entry = Paid(
            day=payment.day,
            payer=league.people.find(payment.payer).key,
            payee=league.people.find(payment.payee).key,
            amount=payment.amount,
            currency=league.season().currency,
            note=payment.note,
            author=author,
        )
        append_entry(league.database, entry)
