"""What changed a game from outside its hands, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from auditor.store.database import Database, Row
from parser.money import format_money

_WORDING = {
    "buy_in": "{player} bought in for {amount}.",
    "entered": "{player} entered with {amount}.",
    "arrived": "{player} came to the table with {amount}.",
    "rebought": "{player} rebought for {amount}.",
    "rebuy": "{player} rebought {amount} chips.",
    "add_on": "{player} took an add-on of {amount}.",
    "quit": "{player} left with {amount}.",
    "moved": "{player} was moved to table {place}.",
    "stack_set": "{host} changed {player}'s stack from {before} to {amount}.",
    "id_changed": "{player} logged in, and got a new id.",
    "blind_changed": "The {detail} changed from {before} to {amount}.",
    "settings": "{host} changed the settings: {detail}",
    "owner": "{player} handed the room to {other}.",
    "paused": "A break of {detail} minutes began.",
    "spectator_on": "Spectator mode, which shows all hole cards, was switched on{whom}.",
    "spectator_off": "Spectator mode was switched off{whom}.",
    "finished": "{player} was knocked out{placed}.",
    "won_tournament": "{player} won the tournament.",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class TimelineEntry:
    time: datetime | None  # UTC
    kind: str
    text: str
    player: str | None = None
    owner: str | None = None  # of the room, just before this
    blind: str | None = None  # the one that changed: "small blind", "big blind" or "ante"
    hand: str | None  # the number of the hand that it came in, or after
    ordinal: int  # of that hand in its game
    file: str
    line: int


def timeline(database: Database, game: str) -> list[TimelineEntry]:
    events = database.rows(
        """SELECT e.*, number, ordinal, table_number, unit, name FROM room_events e JOIN hands USING (game, hand)
           JOIN sources s ON s.source = e.source WHERE game = $game ORDER BY ordinal, step""",
        game=game,
    )
    levels = database.rows(
        """SELECT hands.*, name FROM hands JOIN sources USING (source) WHERE game = $game AND level <> ''
           QUALIFY level <> lag(level) OVER (PARTITION BY table_number ORDER BY ordinal)""",
        game=game,
    )
    entries = [*map(_new_level, levels), *_room(events)]
    return sorted(entries, key=lambda entry: entry.ordinal)


def _new_level(hand: Row) -> TimelineEntry:
    blinds = "/".join(format_money(hand[blind], hand["unit"]) for blind in ("small_blind", "big_blind") if hand[blind])
    return TimelineEntry(
        time=hand["started_at"],
        kind="level",
        text=f"Level {hand['level']} began, with blinds of {blinds}.",
        hand=hand["number"],
        ordinal=hand["ordinal"],
        file=hand["name"],
        line=hand["line"],
    )


def _room(events: list[Row]) -> Iterator[TimelineEntry]:
    # Whoever hands the room over first has owned it from the start.
    owners = {event["table_number"]: event["player"] for event in reversed(events) if event["kind"] == "owner"}
    for event in events:
        kind, table = event["kind"], event["table_number"]
        if event["detail"] == "founder":
            owners[table] = event["player"]
        changes_nothing = kind == "blind_changed" and event["before"] == event["amount"]
        if kind in _WORDING and not changes_nothing:
            yield TimelineEntry(
                time=event["happened_at"],
                kind=kind,
                text=_words(event, owners.get(table)),
                player=event["player"] or None,
                owner=owners.get(table),
                blind=event["detail"] if kind == "blind_changed" else None,
                hand=event["number"] or None,
                ordinal=event["ordinal"],
                file=event["name"],
                line=event["line"],
            )
        if kind == "owner":
            owners[table] = event["other"]


def _words(event: Row, owner: str | None) -> str:
    fields = {
        "amount": format_money(event["amount"], event["unit"]),
        "before": format_money(event["before"], event["unit"]),
        "detail": event["detail"].strip("* ").replace(" * ", "; "),
        "host": f"The host, {owner}," if owner else "The host",
        "whom": f" for {event['player']}" if event["player"] else "",
        "placed": f" in place {event['place']}" if event["place"] else "",
    }
    return _WORDING[event["kind"]].format_map(event | fields)
