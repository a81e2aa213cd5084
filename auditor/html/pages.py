"""Fills the templates in templates/. Every value is escaped, and a page needs no other file."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.html.cards import cards
from auditor.version import __version__
from auditor.views.wording import count, hand_name
from parser.money import format_number

_TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        bytecode_cache=FileSystemBytecodeCache(),  # compiling a page takes longer than filling it
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["cards"] = cards
    environment.filters["counted"] = count
    environment.filters["in_room"] = hand_name
    environment.filters["number"] = format_number
    environment.filters["script_data"] = script_data
    environment.globals["version"] = __version__
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def macro(template: str, name: str, *arguments: Any) -> Markup:
    """Fills one macro of a template."""
    return Markup(getattr(_environment().get_template(template).module, name)(*arguments))


@cache
def asset(name: str) -> str:
    """The text of a script or a style sheet."""
    return (_TEMPLATES / name).read_text("utf-8")


def script_data(value: Any) -> str:
    """Records as JSON for a script: in ASCII, so that no host's idea of the encoding matters, and without any tag."""
    return json.dumps(value, separators=(",", ":"), default=vars, check_circular=False).replace("<", "\\u003c")


def check_page_name(path: Path) -> None:
    """So that a page can never overwrite a log, or land in a mistyped folder."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise FloorcallError("this is written as a web page, so its name must end in .html.", file=path)
    if not path.parent.is_dir():
        raise FloorcallError("the page could not be written: there is no such folder.", file=path)


def write_page(path: Path, page: str) -> None:
    check_page_name(path)
    try:
        with atomic_write(path) as draft:
            draft.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        raise FloorcallError(f"the page could not be written: {error.strerror}", file=path) from None
