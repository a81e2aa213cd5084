"""The tables of schema.sql: which are primary and which derived, and how Arrow sees them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from auditor.engine.variants import VARIANTS
from auditor.replay.spots import PLAY_COLUMNS, Play

NewRow = Mapping[str, object]  # by column
Batch = dict[str, Any]  # an Arrow table for each derived table
_PLAY_COLUMNS = ", ".join(f"{name} {kind}" for name, kind in PLAY_COLUMNS.items())
_STREETS = {name: [street.name for street in variant.streets] for name, variant in VARIANTS.items()}
_STREET_NAMES = " ".join(f"WHEN '{name}' THEN {streets}" for name, streets in _STREETS.items())
SCHEMA = (
    Path(__file__)
    .with_name("schema.sql")
    .read_text("utf-8")
    .replace("PLAY_COLUMNS", _PLAY_COLUMNS)
    .replace("STREET_NAMES", f"{_STREET_NAMES} ELSE {_STREETS['holdem']}")
)
PRIMARY = ("sources", "claims", "journal", "inbox")
# What an audit writes. Each has a `game` column, by which it is replaced.
DERIVED = (
    "games",
    "game_sources",
    "hands",
    "hand_texts",
    "seats",
    "stays",
    "stack_changes",
    "actions",
    "pots",
    "room_events",
    "findings",
)


@cache
def arrow_schema(table: str) -> Any:
    """Read from the SQL, so that the columns are listed once."""
    import pyarrow as pa

    types = {
        "VARCHAR": pa.string(),
        "BLOB": pa.binary(),
        "TINYINT": pa.int8(),
        "INTEGER": pa.int32(),
        "BIGINT": pa.int64(),
        "BOOLEAN": pa.bool_(),
        "TIMESTAMP": pa.timestamp("us"),
        "VARCHAR[]": pa.list_(pa.string()),
        "INTEGER[]": pa.list_(pa.int32()),
    }
    body = re.sub(r"--.*", "", SCHEMA).partition(f"CREATE TABLE {table} (")[2].partition(");")[0]
    return pa.schema([(name, types[kind]) for name, kind in map(str.split, body.split(","))])


def arrow_table(table: str, rows: Sequence[NewRow]) -> Any:
    return _from_rows(table, arrow_schema(table), rows)


def seats_table(rows: Sequence[NewRow], plays: Sequence[Play]) -> Any:
    """Each row lacks the columns of its `Play`. Copying those into it would take as long as all the rest."""
    import pyarrow as pa

    schema = arrow_schema("seats")
    own = _from_rows("seats", pa.schema(field for field in schema if field.name not in PLAY_COLUMNS), rows)
    of_play = pa.struct(map(schema.field, PLAY_COLUMNS))
    played = pa.array(list(map(attrgetter(*PLAY_COLUMNS), plays)), of_play)
    columns = {name: own[name] for name in own.column_names} | {name: played.field(name) for name in PLAY_COLUMNS}
    return pa.table(columns, schema=schema)


def _from_rows(table: str, schema: Any, rows: Sequence[NewRow]) -> Any:
    import pyarrow as pa

    if rows and (wrong := rows[0].keys() ^ schema.names):  # Arrow would store a misspelt column as nulls
        raise TypeError(f"The rows for {table} and its columns differ in {sorted(wrong)}")
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(schema)))
