"""The stored logs: which there are, which belong together, and replacing what was derived from them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

import pyarrow as pa

from auditor.errors import FloorcallError
from auditor.store.database import Database, Row
from auditor.store.packing import unpack
from auditor.store.schema import DERIVED, Batch, arrow_table

CHOSEN = "chosen:"  # starts the stamp of rules that were named for an audit, not taken from the season or the site
WATCHED = "[watched]/"  # starts the name of a file that was picked up from a watched folder
_BATCHES_AT_A_TIME = 50
_SHORTEST_HASH = 8


class Audited(NamedTuple):
    """A source whose games are in the batches that go with it."""

    name: str
    packed_text: bytes
    links: Any  # an Arrow array
    stamp: str  # stands for the rules that it was audited under


def audited_under(database: Database) -> dict[str, str]:
    return dict(database.connection.execute("SELECT source, audited_under FROM sources").fetchall())


def is_watched(name: str) -> bool:
    return name.startswith(WATCHED)


def of_site(database: Database, site: str) -> set[str]:
    return set(database.column("SELECT source FROM game_sources JOIN games USING (game) WHERE site = $site", site=site))


def name_and_text(database: Database, source: str) -> tuple[str, str]:
    (row,) = database.rows("SELECT name, packed_text FROM sources WHERE source = $source", source=source)
    return row["name"], unpack(row["packed_text"]).decode()


def all_texts(database: Database) -> Iterator[tuple[str, str, str]]:
    """Each log's source, name and text."""
    for row in database.rows("SELECT source, name, packed_text FROM sources ORDER BY imported_at, source"):
        yield row["source"], row["name"], unpack(row["packed_text"]).decode()


def precedence(database: Database) -> dict[str, float]:
    """The share of each log's hands that are counted from it, and not from another copy."""
    query = """SELECT links.source, avg((hands.source = links.source)::INTEGER)
               FROM links JOIN hands ON hand = link GROUP BY ALL"""
    return dict(database.connection.execute(query).fetchall())


def set_imported_at(database: Database, source: str, moment: datetime) -> None:
    for table in ("sources", "claims"):
        database.run(f"UPDATE {table} SET imported_at = $moment WHERE source = $source", moment=moment, source=source)


def overshadowed(database: Database, sources: Sequence[str], given: Sequence[str]) -> list[str]:
    """Those of the sources that hold a hand which is stored from a file that is not among the given ones."""
    return database.column(
        """SELECT DISTINCT links.source FROM links JOIN hands ON hand = link
           WHERE links.source IN (SELECT unnest($sources)) AND hands.source NOT IN (SELECT unnest($given))
               AND game NOT IN (SELECT game FROM findings WHERE code = 'log.copies-differ')""",
        sources=sources,
        given=given,
    )


def stored_files(database: Database) -> list[Row]:
    return database.rows("""
        SELECT source, name, imported_at, list(game ORDER BY game) AS games
        FROM sources JOIN game_sources USING (source) GROUP BY ALL
        UNION ALL SELECT source, name, imported_at, [] FROM claims ORDER BY imported_at, name
    """)


def find_file(database: Database, file: str) -> Row:
    """By its name, with or without its folder, or by the start of its SHA-256."""
    stored = stored_files(database)
    found = [
        row for row in stored if row["name"] == file or (len(file) >= _SHORTEST_HASH and row["source"].startswith(file))
    ]
    found = found or [row for row in stored if row["name"].replace("\\", "/").endswith(f"/{file}")]
    if not found:
        raise FloorcallError(f'No stored file is called "{file}".', advice="`floorcall files` lists them.")
    if len(found) > 1:
        choices = "".join(
            f"\n  {row['source'][:12]}  {row['name']}, imported {row['imported_at']:%Y-%m-%d %H:%M:%S} UTC"
            for row in found
        )
        raise FloorcallError(f'Several stored files are called "{file}". Name one by its SHA-256:{choices}')
    return found[0]


def remove(database: Database, source: str) -> None:
    forget_games(database, [source])
    for table in ("sources", "claims"):
        database.run(f"DELETE FROM {table} WHERE source = $source", source=source)


def link_array(links: Sequence[str]) -> Any:
    return pa.array(links, pa.string())


@contextmanager
def _as_table(database: Database, name: str, table: Any) -> Iterator[None]:
    database.connection.register(name, table)
    yield
    database.connection.unregister(name)


def _link_table(links: Mapping[str, Any]) -> Any:
    return pa.concat_tables(
        pa.table({"source": pa.repeat(source, len(each)), "link": each}) for source, each in links.items()
    )


def related(database: Database, links: Mapping[str, Any], joined: Sequence[Sequence[str]]) -> list[tuple[str, str]]:
    """Pairs of sources, given or stored, that must be audited together. Longer chains follow from the pairs.

    Each of `joined` has the keys of hands whose games the organiser has made one.
    """
    joins = _link_table({"": link_array([])} | {keys[0]: link_array(keys) for keys in joined})
    with _as_table(database, "given", _link_table(links)), _as_table(database, "joins", joins):
        pairs: list[tuple[str, str]] = database.connection.execute("""
            WITH shared AS (
                SELECT hash(link) AS tie, source FROM given
                UNION ALL SELECT hash(link), source FROM links SEMI JOIN given USING (link)
                UNION ALL SELECT hash('game', game), source FROM game_sources
                UNION ALL SELECT hash('join', joins.source), every.source
                    FROM joins JOIN (FROM given UNION ALL FROM links) every USING (link)
            ), many AS (FROM shared SEMI JOIN (SELECT tie FROM shared GROUP BY tie HAVING count(*) > 1) USING (tie))
            SELECT DISTINCT min(source) OVER (PARTITION BY tie), source FROM many
        """).fetchall()
    return pairs


def forget_games(database: Database, sources: Collection[str]) -> None:
    """Removes all that was derived from these sources."""
    games = database.column(
        "SELECT DISTINCT game FROM game_sources WHERE source IN (SELECT unnest($s))", s=list(sources)
    )
    delete_games(database, games)
    database.run("DELETE FROM links WHERE source IN (SELECT unnest($s))", s=list(sources))


def delete_games(database: Database, games: Sequence[str]) -> None:
    for table in DERIVED if games else ():
        database.run(f"DELETE FROM {table} WHERE game IN (SELECT unnest($games))", games=games)


def replace(database: Database, sources: Mapping[str, Audited], batches: Sequence[Batch]) -> None:
    database.run("SET threads = 1; SET memory_limit = '256MB'")  # the rest of the computer is the workers'
    known = database.column("SELECT source FROM sources WHERE source IN (SELECT unnest($s))", s=list(sources))
    if known:
        forget_games(database, known)
        database.run(
            """UPDATE sources SET audited_under = stamp
               FROM (SELECT unnest($known) AS known, unnest($stamps) AS stamp) WHERE source = known""",
            known=known,
            stamps=[sources[source].stamp for source in known],
        )
    now = datetime.now(UTC)
    new = [
        {
            "source": source,
            "name": each.name,
            "imported_at": now,
            "audited_under": each.stamp,
            "packed_text": each.packed_text,
        }
        for source, each in sources.items()
        if source not in known
    ]
    _insert(database, "sources", [arrow_table("sources", new)])
    _insert(database, "links", [_link_table({source: each.links for source, each in sources.items()})])
    insert_games(database, batches)


def insert_games(database: Database, batches: Sequence[Batch]) -> None:
    for table in DERIVED:
        for start in range(0, len(batches), _BATCHES_AT_A_TIME):
            _insert(database, table, [_expanded(batch[table]) for batch in batches[start : start + _BATCHES_AT_A_TIME]])


def _insert(database: Database, name: str, parts: Sequence[Any]) -> None:
    if (table := pa.concat_tables(parts)).num_rows:
        with _as_table(database, "incoming", table):
            database.run(f"INSERT INTO {name} SELECT * FROM incoming")


def shrunk(batch: Batch) -> Batch:
    """Compressed, for one that must wait long: a file's games are written together, however many there are."""
    small = {}
    for name, table in batch.items():
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
            writer.write_table(table)
        small[name] = sink.getvalue().to_pybytes()
    return small


def _expanded(table: Any) -> Any:
    return pa.ipc.open_stream(table).read_all() if isinstance(table, bytes) else table
