"""The database's documented views as CSV or Parquet files."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet

from auditor.atomic import atomic_write
from auditor.export.hands import Pseudonyms
from auditor.export.serializing import as_text_cell
from auditor.league.league import League
from auditor.store.games import IN_GAMES

VIEWS = ("games", "hands", "seats", "actions", "pots", "findings")
_NAMED = "JOIN (SELECT hand, player, pseudonym FROM seats_named) USING (hand, player)"
# Free text can hold a name or a card anywhere, so it is dropped rather than searched.
_ANONYMOUS = {
    "games": "SELECT * REPLACE (NULL::VARCHAR AS title) FROM v_games",
    "hands": "SELECT * REPLACE (NULL::VARCHAR AS file) FROM v_hands",
    "seats": f"""SELECT * EXCLUDE pseudonym REPLACE (pseudonym AS player, pseudonym AS player_id,
                 CASE WHEN shown THEN cards END AS cards) FROM v_seats {_NAMED}""",
    "actions": f"SELECT * EXCLUDE pseudonym REPLACE (pseudonym AS player) FROM v_actions {_NAMED}",
    "pots": f"SELECT * EXCLUDE (pseudonym, eligible) REPLACE (pseudonym AS player) FROM v_pots {_NAMED}",
    "findings": (
        f"SELECT * EXCLUDE (pseudonym, file, message) REPLACE (pseudonym AS player) FROM v_findings LEFT {_NAMED}"
    ),
}


def export_tables(
    league: League, games: Sequence[str], folder: Path, format: str, *, anonymous: bool = False
) -> list[Path]:
    connection = league.database.connection
    if anonymous:
        pseudonyms = Pseudonyms(league)
        accounts = league.database.column(
            f"""SELECT site || ':' || player_id FROM stays JOIN games USING (game) WHERE {IN_GAMES}
                GROUP BY ALL ORDER BY min(started_at), hash(min(first_hand), min(position))""",
            games=list(games),
        )
        connection.register(
            "pseudonyms", pa.table({"account": accounts, "pseudonym": list(map(pseudonyms.of, accounts))})
        )
    named = (
        "WITH seats_named AS (FROM seats JOIN games USING (game) JOIN pseudonyms ON account = site || ':' || player_id)"
    )
    write = _write_csv if format == "csv" else _write_parquet
    with ExitStack() as drafts:  # none takes its place until all are written
        for view in VIEWS:
            rows = f"{named} {_ANONYMOUS[view]}" if anonymous else f"FROM v_{view}"
            query = connection.sql(f"FROM ({rows}) WHERE {IN_GAMES}", params={"games": list(games)})
            write(query.to_arrow_reader(), drafts.enter_context(atomic_write(folder / f"{view}.{format}")))
    return [folder / f"{view}.{format}" for view in VIEWS]


def _fetched(batches: Any) -> Iterator[Any]:
    """Arrow makes an `OSError` of the database's own error, which would then be blamed on the file being written."""
    try:
        yield from batches
    except OSError as error:
        raise duckdb.IOException(str(error)) from None


def _write_csv(batches: Any, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # the mark tells Excel that it is UTF-8
        writer = csv.writer(file)
        writer.writerow(batches.schema.names)
        for batch in _fetched(batches):
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                writer.writerow([as_text_cell(cell) for cell in row])


def _write_parquet(batches: Any, path: Path) -> None:
    with pyarrow.parquet.ParquetWriter(path, batches.schema) as writer:
        for batch in _fetched(batches):
            writer.write_batch(batch)
