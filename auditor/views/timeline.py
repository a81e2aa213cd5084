"""What changed a game from outside its hands, in order."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo

from auditor.league.results.stays import HandRef
from auditor.store.database import Database, Row
from auditor.store.games import local
from parser.money import CURRENCY_OF_SIGN, format_money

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
_IN_BRIEF = {
    "stack_set": "{player}'s stack: {before} → {amount}{chips}",
    "spectator_on": "Spectator mode on{whom}: it shows all hole cards",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class TimelineEntry:
    time: datetime | None  # UTC
    kind: str
    text: str
    brief: str = ""  # only of a change that every player should hear of
    player: str | None = None
    owner: str | None = None  # of the room, just before this
    blind: str | None = None  # the one that changed: "small blind", "big blind" or "ante"
    hand: str | None  # the number of the hand that it came in, or after
    game: str
    table: int
    ordinal: int  # of that hand in its game
    dealt_at: datetime | None  # that hand
    file: str
    line: int


def time_of(hand: HandRef, zone: tzinfo | None) -> datetime | None:
    """When it was dealt, by the organiser's clock."""
    dealt_at = hand.began[0]
    return None if dealt_at == datetime.min else local(dealt_at, zone)


def timeline(database: Database, *games: str) -> list[TimelineEntry]:
    """The tables are merged by the clock, but each keeps its own order."""
    latest: dict[tuple[str, int], datetime] = {}
    timed = []
    for entry in (entry for game in games for entry in _in_playing_order(database, game)):
        table = entry.game, entry.table
        latest[table] = max(latest.get(table, datetime.min), entry.time or entry.dealt_at or datetime.min)
        timed.append((latest[table], entry))
    return [entry for _, entry in sorted(timed, key=lambda each: each[0])]


def _in_playing_order(database: Database, game: str) -> list[TimelineEntry]:
    events = database.rows(
        """SELECT e.*, number, ordinal, started_at, table_number, unit, name
           FROM room_events e JOIN hands USING (game, hand) JOIN sources s ON s.source = e.source
           WHERE game = $game ORDER BY ordinal, step""",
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
        game=hand["game"],
        table=hand["table_number"],
        ordinal=hand["ordinal"],
        dealt_at=hand["started_at"],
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
                text=_words(_WORDING[kind], event, owners.get(table)),
                brief=_words(_IN_BRIEF.get(kind, ""), event, owners.get(table)),
                player=event["player"] or None,
                owner=owners.get(table),
                blind=event["detail"] if kind == "blind_changed" else None,
                hand=event["number"] or None,
                game=event["game"],
                table=table,
                ordinal=event["ordinal"],
                dealt_at=event["started_at"],
                file=event["name"],
                line=event["line"],
            )
        if kind == "owner":
            owners[table] = event["other"]


def _words(wording: str, event: Row, owner: str | None) -> str:
    fields = {
        "amount": format_money(event["amount"], event["unit"]),
        "before": format_money(event["before"], event["unit"]),
        "chips": "" if event["unit"] in CURRENCY_OF_SIGN.values() else " chips",
        "detail": event["detail"].strip("* ").replace(" * ", "; "),
        "host": f"The host, {owner}," if owner else "The host",
        "whom": f" for {event['player']}" if event["player"] else "",
        "placed": f" in place {event['place']}" if event["place"] else "",
    }
    return wording.format_map(event | fields)
