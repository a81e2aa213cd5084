"""The DuckDB file: its schema, and every write to it and query of it."""

from collections.abc import Callable
from pathlib import Path

# Called on meeting an outdated database. That takes an audit, which lies above the store, so `auditor` supplies it.
upgrade: Callable[[Path], None]
