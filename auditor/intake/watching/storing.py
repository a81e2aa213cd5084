"""Stores what the watcher found in place of its earlier self, in one transaction, so that a kill costs nothing."""

import hashlib
import json
from collections import Counter
from datetime import timedelta
from pathlib import Path

from auditor.intake.house_rules import house_rules
from auditor.intake.importing import importing
from auditor.intake.stored_files import take_out
from auditor.intake.watching.folders import Contents
from auditor.intake.watching.tables import TableLog
from auditor.league.stated.stored import log_of_ledger, opened_at, read_stated, store_stated
from auditor.store import sources
from auditor.store.database import Database, reading, writing
from parser.pokernow_json.splitting import recognises
from parser.results.model import Claim
from parser.sites import split
from parser.text import printable

_SITTING_DOWN = timedelta(minutes=5)  # the most by which a ledger's first session follows its room's first hand


def _name(file: Path) -> str:
    """Without its folder, which names the organiser's accounts."""
    return sources.WATCHED + printable(file.name)


def store_log(database: Path, file: Path, contents: Contents, log: TableLog) -> str | None:
    """Returns its source, or None if a stored log holds all of it already."""
    source = contents.source if log.text == contents.text else hashlib.sha256(log.text.encode()).hexdigest()
    raws = split(log.text)
    with reading(database) as opened:
        if source in sources.audited_under(opened):
            return None
        relatives = opened.column(
            "SELECT DISTINCT source FROM links WHERE link IN (SELECT unnest($keys))", keys=[raw.key for raw in raws]
        )
        stored = {each: sources.name_and_text(opened, each) for each in relatives}
    earlier = [each for each, (name, text) in stored.items() if sources.is_watched(name) and _holds(log.text, text)]
    # The whole file takes the place of an equal part of it, so that adding it by hand later changes nothing.
    parts = [each for each in earlier if source == contents.source and _has_lines(log.text, stored[each][1])]
    rivals = stored.keys() - parts
    if any(_holds(stored[each][1], log.text) for each in rivals):
        return None
    with importing(database, house_rules(database, None), jobs=1, without=earlier[0] if earlier else None) as run:
        run.queue(source, _name(file), log.text, raws)
        run.finish()
    if earlier[1:]:
        take_out(database, earlier[1:])
    return source


def _holds(text: str, part: str) -> bool:
    """Whether nothing is lost with `part`. A changed line or hand makes it another copy."""
    return _has_lines(text, part) or (recognises(part) and recognises(text) and _has_exported_hands(text, part))


def _has_exported_hands(text: str, part: str) -> bool:
    """Each download of PokerNow's JSON has its own head, and may add to the events of the last one's final hand."""
    later = {raw.key: raw.text for raw in split(text)}
    return all(raw.text == later.get(raw.key) or _goes_on(raw.text, later.get(raw.key, "")) for raw in split(part))


def _goes_on(hand: str, later_hand: str) -> bool:
    try:
        before, after = json.loads(hand), json.loads(later_hand)
        return bool(before == after | {"events": after["events"][: len(before["events"])]})
    except (ValueError, TypeError, KeyError, RecursionError):
        return False


def _has_lines(text: str, part: str) -> bool:
    """The last line of `part` may be cut short."""
    *lines, last = filter(None, part.split("\n"))
    return last in text and Counter(lines) <= Counter(text.split("\n"))


def store_ledger(database: Path, file: Path, contents: Contents) -> bool:
    """Only beside its room's log, and only if it is as far on as any ledger of that room that is stored."""
    ledger = contents.ledger
    if ledger is None:
        return False
    with reading(database) as opened:
        same_room = [
            each
            for each in read_stated(opened)
            if each.claim.kind == "ledger" and opened_at(each.claim) == opened_at(ledger)
        ]
        is_outdated = any(each.source == contents.source or _stage(each.claim) > _stage(ledger) for each in same_room)
        if is_outdated or not game_of(opened, ledger):
            return False
    with writing(database) as opened:
        for each in same_room:
            if sources.is_watched(each.file):
                sources.remove(opened, each.source)
        store_stated(opened, contents.source, _name(file), contents.text, [ledger])
    return True


def _stage(ledger: Claim) -> tuple[int, int]:
    return len(ledger.rows), sum(row.ended_at is not None for row in ledger.rows)


def game_of(database: Database, ledger: Claim) -> str | None:
    """Stricter than for a ledger that is added by hand: the same people may go on to a private room."""
    game, opened = log_of_ledger(database, ledger), opened_at(ledger)
    if game is None or opened is None:
        return None
    (started,) = database.column("SELECT started_at FROM games WHERE game = $game", game=game)
    return game if started and opened - started <= _SITTING_DOWN else None
