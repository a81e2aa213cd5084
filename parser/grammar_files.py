"""Loads the Lark grammars. Building a parser takes far longer than reading a night's log, so it is kept on disk."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Lark

# By path, since a user's own grammars.py would hide a package of that name.
FOLDER = Path(__file__).parent.parent / "grammars"


@cache
def load_grammar(*names: str) -> "Lark":
    """The parser of grammars/NAME.lark. Each further name overrides and extends the rules before it."""
    import lark
    from platformdirs import user_cache_path

    paths = [FOLDER / f"{name}.lark" for name in names]
    rules = "\n".join(path.read_text("utf-8") for path in paths)

    def build(cache_file: Path) -> "Lark":
        """Lark rebuilds a cached parser that is stale or damaged, and does without one that it cannot write."""
        return lark.Lark(
            rules, source_path=str(paths[0]), parser="lalr", maybe_placeholders=False, cache=str(cache_file)
        )

    version = hashlib.sha256(f"{rules}{FOLDER}{lark.__version__}{sys.version}".encode()).hexdigest()[:16]
    cached = user_cache_path("floorcall", appauthor=False) / f"{names[-1]}-{version}.lark-cache"
    with suppress(OSError):
        if cached.exists():
            return build(cached)
        cached.parent.mkdir(parents=True, exist_ok=True)
    # Several workers may build it at once, so each writes a file of its own.
    draft = cached.with_suffix(f".{os.getpid()}")
    parser = build(draft)
    with suppress(OSError):
        draft.replace(cached)
    return parser
