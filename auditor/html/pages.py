"""Fills the templates in templates/. Every value is escaped, and a page needs no other file."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from auditor import __version__
from auditor.errors import FloorcallError
from auditor.views.wording import count


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = count
    environment.globals["version"] = __version__
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def check_page_name(path: Path) -> None:
    """So that a page can never overwrite a log."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise FloorcallError(f"{path}: this is written as a web page, so its name must end in .html.")


def write_page(path: Path, page: str) -> None:
    check_page_name(path)
    try:
        path.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        raise FloorcallError(f"{path}: the page could not be written: {error.strerror}") from None
