"""Accepting and declining what was sent, each once, and taking an answer back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from auditor.errors import FloorcallError
from auditor.gathering.games import links
from auditor.intake.files import File
from auditor.intake.house_rules import house_rules
from auditor.intake.importing import Progress, importing
from auditor.intake.inbox.items import Item, find_item, sent_file, waiting_item
from auditor.intake.stored_files import chosen_rules, take_out
from auditor.league.actions.ruling import rule
from auditor.league.declared import roster_beside
from auditor.league.journal import Answered, Ruling, append_entry
from auditor.league.league import League
from auditor.league.opening import change_league, open_league
from auditor.league.results.rulings import in_force
from auditor.league.undoing import void
from auditor.rules.loading import stored_rules
from auditor.store import sources
from auditor.store.database import reading
from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.sites import split
from parser.text import decode, printable


def accept_dispute(database: Path, key: str) -> None:
    """Opens it in the sender's name."""
    with change_league(database) as league:
        item = waiting_item(league, key)
        hand = league.find_hand(item.hand)["hand"]
        after = rule(league, hand, "disputed", note=item.note, author=item.name, step=item.step)
        _answer(league, item, accepted=True, dispute=max(each.number for each in after.rulings))


def accept_log(database: Path, key: str, progress: Progress | None = None) -> None:
    """The answer is recorded last, so a log whose import is cut short still waits."""
    with open_league(database) as league:
        item = waiting_item(league, key)
        file = sent_file(league, item)
        is_new = item.source not in sources.audited_under(league.database)
    if is_new:
        import_sent(database, item.source, file, home=database, progress=progress)
    with change_league(database) as league:
        _answer(league, waiting_item(league, key), accepted=True, added=is_new)


def decline(database: Path, key: str, why: str = "") -> None:
    with change_league(database) as league:
        _answer(league, waiting_item(league, key), accepted=False, note=printable(why.strip()))


def _answer(league: League, item: Item, **fields: Any) -> None:
    append_entry(league.database, Answered(item=item.item, author=league.settings.organiser, **fields))


def undo_answer(database: Path, key: str) -> None:
    """The item waits again, and the league is as it was. A log goes first, so that none counts while it waits."""
    with open_league(database) as league:
        item = find_item(league, key)
    if (answer := item.answer) is None:
        raise FloorcallError("That has been undone already.")
    if answer.added:
        take_out(database, [item.source])
    with change_league(database) as league:
        rulings = league.journal.of(Ruling)
        if answer.dispute and any(answer.dispute in (each.closes or ()) for each in in_force(rulings)):
            raise FloorcallError("You have ruled on this dispute.", advice="Withdraw the ruling first, on its hand.")
        entries = [answer.number]
        if answer.dispute:
            withdrawals = (each for each in rulings if each.decision == "withdrawn")
            entries += [answer.dispute, *(each.number for each in withdrawals if each.withdraws == answer.dispute)]
        void(league, entries)


def import_sent(database: Path, source: str, file: File, *, home: Path, progress: Progress | None = None) -> None:
    """Into the league at `home`, or a copy of it.

    Unlike the organiser's own import, it leaves the night its rules, and its list of files that were not read.
    """
    try:
        text = decode(file.data)
        hands = split(text)
    except UnreadableError as error:
        raise FloorcallError(error.reason, file=file.name, line=error.line) from None
    chosen = _rules_of_relatives(database, hands)
    rules = house_rules(home, stored_rules(chosen) if chosen else None)
    with importing(database, rules, jobs=1, progress=progress, roster=roster_beside(home)) as run:
        run.queue(source, file.name, text, hands)
        run.finish()


def _rules_of_relatives(database: Path, hands: Sequence[RawHand]) -> str | None:
    """Those that the organiser chose for the stored logs of the same game, if any."""
    with reading(database) as opened:
        chosen = chosen_rules(opened)
        relatives = opened.column(
            "SELECT DISTINCT source FROM links WHERE link IN (SELECT unnest($links))", links=links(hands)
        )
    return min(filter(None, map(chosen.get, relatives)), default=None)
