"""The service's settings, in a file beside the database. It holds secrets, so only its owner may read it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from secrets import token_urlsafe
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError

Hidden = Literal["nothing", "money", "league"]

_PATIENCE_SECONDS = 30


class TableChoice(BaseModel):
    """Whether a table in a watched folder, or a whole club, is the league's."""

    model_config = ConfigDict(frozen=True)

    counts: bool
    title: str = ""
    since: datetime | None = None  # the start of a club's first table that counts


class ServiceSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    public_address: str = ""  # such as https://poker.example.org, with no slash at its end
    players_take_part: bool = False
    invitation: str = Field(default="", repr=False)  # the secret in the invitation link; empty until one is made
    hidden: Hidden = "nothing"  # from anyone without the invitation
    watched_folders: tuple[str, ...] = ()
    table_choices: dict[str, TableChoice] = Field(default_factory=dict)  # by the key of a table or a club
    cookie_key: str = Field(default="", repr=False)  # use `cookie_key()`, which makes one if there is none
    sign_ins: dict[str, int] = Field(default={}, repr=False)  # when each expires, by its cookie's hash

    @property
    def needs_invitation(self) -> bool:
        return self.players_take_part or self.hidden != "nothing"


def settings_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.service.json")


def read_settings(database: Path) -> ServiceSettings:
    """A damaged file is an error, since the defaults would show what the organiser had hidden."""
    path = settings_path(database)
    try:
        return ServiceSettings.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return ServiceSettings()
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=path) from None
    except ValidationError:
        advice = "Delete it, then choose again under Settings what is shared and watched."
        raise FloorcallError("this is damaged.", file=path, advice=advice) from None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Against other threads and processes. SQLite's lock works on every system, and ends with its holder."""
    lock = path.with_name(f".{path.stem}.lock")
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(lock, timeout=_PATIENCE_SECONDS)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
    except (OSError, sqlite3.Error) as error:
        advice = "If no other floorcall is running, check that its folder can be written to, and delete it."
        raise FloorcallError(f"the settings cannot be locked: {error}.", file=lock, advice=advice) from None


def change_settings(database: Path, **changes: Any | Callable[[Any], Any]) -> ServiceSettings:
    """Each change is a field's new value, or a function from its present value to the new one."""
    path = settings_path(database)
    with _locked(path):
        values = dict(read_settings(database))
        for name, change in changes.items():
            present = values[name]
            values[name] = change(present) if callable(change) else change
        settings = ServiceSettings.model_validate(values)
        try:
            with atomic_write(path) as draft:
                draft.touch(0o600)
                draft.write_text(settings.model_dump_json(indent=2) + "\n", "utf-8")
        except OSError as error:
            raise FloorcallError(str(error.strerror), file=path) from None
    return settings


def cookie_key(database: Path) -> str:
    """The secret with which cookies are signed."""
    return (
        read_settings(database).cookie_key
        or change_settings(database, cookie_key=lambda key: key or token_urlsafe(32)).cookie_key
    )
