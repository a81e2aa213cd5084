"""The items in the inbox. Their answers are in the journal, so an item waits again if its answer is undone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from auditor.errors import FloorcallError
from auditor.intake.files import File
from auditor.league.journal import Answered
from auditor.league.league import League
from auditor.store.games import hands_by_key
from auditor.store.packing import unpack


@dataclass(frozen=True, kw_only=True)
class Item:
    item: str  # its key
    sent_at: datetime  # UTC
    sender: str  # stands for a browser
    name: str  # whatever the sender typed
    kind: Literal["dispute", "log"]
    note: str = ""
    hand: str = ""
    step: int = 0
    file: str = ""
    source: str = ""
    answer: Answered | None = None


def read_inbox(league: League) -> list[Item]:
    """Oldest first."""
    answers = {answer.item: answer for answer in league.journal.of(Answered)}
    rows = league.database.rows("SELECT * EXCLUDE (packed_data) FROM inbox ORDER BY sent_at, item")
    return [Item(**row, answer=answers.get(row["item"])) for row in rows]


def waiting_disputes(league: League, hand: str) -> list[Item]:
    waiting = [item for item in read_inbox(league) if item.kind == "dispute" and not item.answer]
    hands = hands_by_key(league.database, [item.hand for item in waiting])  # a better copy may have changed a key
    return [item for item in waiting if item.hand in hands and hands[item.hand]["hand"] == hand]


def find_item(league: League, key: str) -> Item:
    for item in read_inbox(league):
        if item.item == key:
            return item
    raise FloorcallError("That is no longer in the inbox.")


def waiting_item(league: League, key: str) -> Item:
    item = find_item(league, key)
    if item.answer:
        raise FloorcallError(f"That was {'accepted' if item.answer.accepted else 'declined'} already.")
    return item


def sent_file(league: League, item: Item) -> File:
    (packed,) = league.database.column("SELECT packed_data FROM inbox WHERE item = $item", item=item.item)
    return File(item.file, unpack(packed), named=True)
