"""Fills the templates in templates/. Every value is escaped, and a page needs no other file."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from auditor import __version__
from auditor.publish.wording import count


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
