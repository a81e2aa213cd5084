"""Keeps hole cards that were never shown, and the organiser's folders, out of what every player can read."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from auditor.checks.findings import Finding, Quote
from auditor.replay.playing import Replay
from auditor.store.database import Database
from auditor.views.replaying import replay_of
from auditor.views.wording import file_name
from parser.events import Board

HIDDEN = "??"
_CARD = re.compile(r"(?<!\w)(?:10|[2-9TJQKA])(?:[♠♥♦♣]|[shdc](?!\w))")
_LETTER_OF_SUIT = str.maketrans("♠♥♦♣", "shdc")
# Matched on the text, since a line that could not be read, or one from another copy of the log, has no event.
_FOR_ONE_READER = re.compile(r"(?:Dealt to |Your hand is | mucked \[|: discards|: stands pat)[^\"]*")
# Naming the hand that hidden cards make would give them away.
_WHAT_THEY_MAKE = re.compile(r"(\?\?.*? (?:makes|with) )[^.?]*(?=\.)")
_SAID_TO_MAKE = re.compile(r'(?<= given as )"[^"]*"(?=, but [^.]{0,20}\?\?)')
_SUMMARY_NAMES_THEM = re.compile(r"(\?\?[^\]\"]{0,20}\] and (?:won|lost)[^\"]{0,30}? with )[^\"]*")


class Seen(NamedTuple):
    """What the table saw of one hand."""

    cards: Collection[str] = ()
    held_unseen: Collection[str] = ()  # in a faulty deal, a card can be both
    players: Collection[str] = ()


def seen_in(database: Database, hand: str) -> Seen:
    rows = database.rows("SELECT * FROM hands WHERE hand = $hand", hand=hand)
    return seen_by_table(replay_of(database, rows[0])) if rows else Seen()


def seen_by_table(replay: Replay) -> Seen:
    private: set[str] = set()
    shown: set[str] = set()
    board: set[str] = set()
    for event in replay.hand.events:
        # A summary's cards prove nothing: it lists mucked hands too.
        tabled = event.kind in ("show", "fold", "collect")
        (board if isinstance(event, Board) else shown if tabled else private).update(getattr(event, "cards", ()))
    return Seen(shown | board, private - shown, list(replay.seats))


def _hide(text: str, seen: Collection[str], players: Collection[str] = ()) -> str:
    def mask(card: re.Match[str]) -> str:
        listed = text[: card.start()].endswith("[") or text[card.end() :].startswith("]")
        beside = _CARD.search(text[max(card.start() - 4, 0) : card.start()]) or _CARD.match(text, card.end() + 1)
        is_name = not (listed or beside) and any(card[0] in name.split() for name in players)
        return card[0] if is_name or card[0].replace("10", "T").translate(_LETTER_OF_SUIT) in seen else HIDDEN

    return _CARD.sub(mask, text)


def public_text(text: str, seen: Seen) -> str:
    """A line of a log, or words that quote one. A card stays only if the table is known to have seen it."""
    text = _hide(_FOR_ONE_READER.sub(lambda part: _hide(part[0], (), seen.players), text), seen.cards, seen.players)
    return _SUMMARY_NAMES_THEM.sub(r"\1a hand that stays private", text)


def public_finding(database: Database, finding: Finding) -> Finding:
    """The finding as any player may read it."""
    quotes = [*finding.quotes, *filter(None, [finding.other])]
    if not any(_CARD.search(text) for text in (finding.message, *(quote.text for quote in quotes))):
        return finding
    return without_unseen(finding, seen_in(database, finding.hand_key))


def without_unseen(finding: Finding, seen: Seen) -> Finding:
    def public(quote: Quote) -> Quote:
        return replace(quote, text=public_text(quote.text, seen))

    message = public_text(finding.message, seen._replace(cards=set(seen.cards).difference(seen.held_unseen)))
    message = _WHAT_THEY_MAKE.sub(r"\1a hand that stays private", _SAID_TO_MAKE.sub("one thing", message))
    other = finding.other and public(finding.other)
    return replace(finding, message=message, quotes=tuple(map(public, finding.quotes)), other=other)


def without_folders(data: dict[str, Any], files: Collection[str]) -> dict[str, Any]:
    """Notes and messages name files too, and the organiser's folders are nobody else's business."""
    paths = sorted((path for path in files if path != file_name(path)), key=len, reverse=True)
    any_path = re.compile("|".join(map(re.escape, paths)))

    def strip(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: strip(item) for key, item in value.items()}
        if isinstance(value, list):
            return [strip(item) for item in value]
        return any_path.sub(lambda path: file_name(path[0]), value) if isinstance(value, str) else value

    return strip(data) if paths else data
