"""Loads the demo league: its league file, its logs, and what its organiser did with them."""

import hashlib
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.files import File
from auditor.intake.importing import audit_files
from auditor.league import actions
from auditor.league.journal import Journal, Paid, append_entry
from auditor.league.league import League
from auditor.league.league_file import league_path, write_league
from auditor.league.opening import change_league, open_league
from auditor.league.season.actions import post
from auditor.paths import SAMPLES
from auditor.report import Report, read_report
from auditor.rules.editing import own_rules_path
from auditor.settings_file import Amount, Settings, SettingsFile
from auditor.store.database import reading, writing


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
        if not league.journal.entries:
            _organise(league, organiser)
    with open_league(database) as league:
        return [
            DemoNight(
                each.log, _game(league, each.day), read_report(league.database, {sources[each.log]: each.log}, [])
            )
            for each in organiser.nights
        ]


def is_demo(league: League) -> bool:
    return any(entry.author == _organiser().author for entry in league.journal.entries[:1])


def set_demo_aside(database: Path) -> str:
    """Nothing is deleted, since real nights may have been added to the demo. The password stays."""
    with writing(database):  # waits for any import, and leaves everything in the one file
        pass
    folder = database.with_name(f"demo {datetime.now():%Y-%m-%d %H.%M.%S}")
    try:
        folder.mkdir()
        for path in (database, league_path(database), own_rules_path(database)):
            if path.exists():
                path.rename(folder / path.name)
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=folder) from None
    return folder.name


def _organiser() -> _Organiser:
    script = SettingsFile("organiser.toml", SAMPLES.joinpath("league/organiser.toml").read_text("utf-8"))
    return script.validate(_Organiser, script.values)


def _refuse_if_in_use(database: Path, league: str, sources: set[str], author: str) -> None:
    advice = "Nothing was changed. Load the demo into a new database."
    with reading(database) as opened:
        stored = opened.column("SELECT source FROM sources UNION SELECT source FROM claims")
        if set(stored) - sources or any(entry.author != author for entry in Journal(opened).entries):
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
