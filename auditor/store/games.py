"""Finding a stored game or hand by what people call it."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo

from auditor.errors import FloorcallError
from auditor.store.database import Database, Row
from parser.sites import site_title

IN_GAMES = "game IN (SELECT unnest($games::VARCHAR[]))"
NIGHT_ENDS = timedelta(hours=6)  # a game that starts before six in the morning belongs to the evening before
_EARLIEST = datetime(2, 1, 1)  # a damaged log can claim a time that has no evening before it


def game_title(site: str, title: str, kind: str) -> str:
    """Such as "PokerNow cash game", where the log gives no title."""
    untitled = "tournament" if kind == "tournament" else "cash game"
    return f"{site_title(site)} {title or untitled}"


def local(moment: datetime, zone: tzinfo | None = None) -> datetime:
    """A stored time, in the given zone or else this computer's."""
    try:
        return moment.replace(tzinfo=UTC).astimezone(zone)
    except (OverflowError, ValueError, OSError):  # a damaged log can claim any year
        return moment.replace(tzinfo=UTC)


def night_of(started_at: datetime | None, zone: tzinfo | None) -> date | None:
    return (local(max(started_at, _EARLIEST), zone) - NIGHT_ENDS).date() if started_at else None


def clock(time: datetime | None, night: date | None, form: str = "%H:%M") -> str:
    """A local time, to stand beside its night's date. After midnight it names its own day: 01:08 (Sat)."""
    if time is None:
        return ""
    return f"{time:{form}}" if night in (None, time.date()) else f"{time:{form}} ({time:%a})"


def list_games(database: Database) -> list[Row]:
    """Oldest first, each with its counts of verdicts, its files and a `label` for people to read."""
    games = database.rows("""
        SELECT v.*, tournament, kind_guessed, buy_in, files,
            (SELECT count(*) FROM findings f WHERE f.game = v.game AND severity = 'warning') AS warnings
        FROM v_games v JOIN games USING (game)
        JOIN (SELECT game, list(DISTINCT name ORDER BY name) AS files
              FROM game_sources JOIN sources USING (source) GROUP BY game) USING (game)
        ORDER BY v.started_at, game
    """)
    for game in games:
        when = f"{local(game['started_at']):%Y-%m-%d %H:%M} " if game["started_at"] else ""
        game["label"] = when + game_title(game["site"], game["title"], game["kind"])
    return games


def hands_by_key(database: Database, keys: Sequence[str]) -> dict[str, Row]:
    """The `hand` and the `game` that each key stands for now. A better copy of a hand can change its key."""
    if not keys:
        return {}
    rows = database.rows(
        """SELECT * FROM (
               SELECT hand AS key, hand, game FROM hands
               UNION ALL SELECT unnest(former_keys), hand, game FROM hands WHERE former_keys IS NOT NULL
           ) WHERE key IN (SELECT unnest($keys::VARCHAR[]))""",
        keys=keys,
    )
    return {row["key"]: row for row in rows}


def games_holding(database: Database, keys: Sequence[str]) -> dict[str, str]:
    return {key: row["game"] for key, row in hands_by_key(database, keys).items()}


def find_games(database: Database, wanted: str) -> list[Row]:
    """By its key or any of its hands' keys, its tournament's number, its table, its day, or its file's name."""
    games = list_games(database)
    holding = games_holding(database, [wanted]).values()

    def is_called(game: Row) -> bool:
        names = (game["tournament"], game["title"], game["label"][:10])
        return wanted in names or any(_is_file(path, wanted) for path in game["files"])

    found = [game for game in games if game["game"] in holding] or [game for game in games if wanted in game["files"]]
    found = found or [game for game in games if wanted and is_called(game)]
    if not found:
        raise FloorcallError(f'There is no game "{wanted}". `floorcall games` lists those that have been audited.')
    return found


def find_hand(database: Database, wanted: str, game: str | None = None) -> Row:
    """By its key, or by the site's number for it."""
    hands = database.rows(
        "SELECT * FROM hands WHERE hand = $key OR number = $number OR list_contains(former_keys, $key)",
        key=wanted,
        number=wanted.lstrip("#"),
    )
    if game is not None:
        keys = {found["game"] for found in find_games(database, game)}
        hands = [hand for hand in hands if hand["game"] in keys]
        if len(hands) > 1:
            tables = _tables_called(database, game)
            hands = [hand for hand in hands if (hand["game"], hand["table_number"]) in tables] or hands
    if not hands:
        raise FloorcallError(f'There is no hand "{wanted}" in {"that game" if game else "the database"}.')
    if len(games := {hand["game"] for hand in hands}) > 1:
        choices = _choices([each for each in list_games(database) if each["game"] in games])
        raise FloorcallError(f"Hand {wanted} is in several games. Choose one with --game:\n{choices}")
    if len(hands) > 1:
        keys_by_table = ", ".join(f"{hand['hand']} (table {hand['table_number']})" for hand in hands)
        advice = f"Choose one with --game and its file's name, or name the hand by its key: {keys_by_table}"
        raise FloorcallError(f"Several tables of that game have a hand {wanted}.", advice=advice)
    return hands[0]


def _tables_called(database: Database, wanted: str) -> set[tuple[str, int]]:
    """The game and number of each table in a file of this name, or with a hand of this key that is not the game's."""
    files = database.rows("SELECT source, name FROM sources")
    named = [file for file in files if file["name"] == wanted] or [f for f in files if _is_file(f["name"], wanted)]
    rows = database.rows(
        """SELECT DISTINCT game, table_number FROM hands
           WHERE (hand = $wanted AND hand <> game)
               OR hand IN (SELECT link FROM links WHERE list_contains($sources::VARCHAR[], source))""",
        wanted=wanted,
        sources=[file["source"] for file in named],
    )
    return {(row["game"], row["table_number"]) for row in rows}


def _is_file(path: str, wanted: str) -> bool:
    """Whatever its folder, and with or without its ending."""
    name, wanted_name = (each.replace("\\", "/").rpartition("/")[2] for each in (path, wanted))
    return wanted_name == name or wanted == name.rpartition(".")[0]


def _choices(games: list[Row]) -> str:
    return "\n".join(f"  {game['game']}  {game['label']}  ({', '.join(game['files'])})" for game in games)
