"""Loads the Lark grammars. Building a parser takes far longer than reading a night's log, so it is kept on disk."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import lark
import platformdirs

# By path, since a user's own grammars.py would hide a package of that name.
FOLDER = Path(__file__).parent.parent / "grammars"


@cache
def load_grammar(*names: str) -> lark.Lark:
    """The parser of grammars/NAME.lark. Each further name overrides and extends the rules before it."""
    rules = "\n".join(_text(name) for name in names)
    version = hashlib.sha256(f"{rules}{_text('tokens')}{lark.__version__}{sys.version}".encode()).hexdigest()[:16]
    saved = platformdirs.user_cache_path("floorcall", appauthor=False) / f"{names[-1]}-{version}.lark-cache"
    with suppress(Exception), saved.open("rb") as file:  # a damaged file can raise anything
        return lark.Lark.load(file)
    parser = lark.Lark(rules, source_path=str(FOLDER / f"{names[0]}.lark"), parser="lalr", maybe_placeholders=False)
    with suppress(OSError):
        _save(parser, saved)
    return parser


def _text(name: str) -> str:
    return (FOLDER / f"{name}.lark").read_text("utf-8")


def _save(parser: lark.Lark, path: Path) -> None:
    """Lark's `cache` option writes in place, where two workers that start together would mix their bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as file:
        parser.save(file)
    draft.replace(path)
