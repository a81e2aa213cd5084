"""Who is looking, and the one way in which a page reads the league."""

import gc
import os
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import streamlit as st
from starlette.requests import Request

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.league_file import league_path
from auditor.league.memory import Memory
from auditor.password import stored_password
from auditor.rules.editing import own_rules_path
from auditor.service import invitation, sign_ins
from auditor.service.settings import read_settings
from auditor.store.database import Database, database_path, reading
from auditor.views.scoreboard import Scoreboard
from dashboard.server.signing_in import cookie_name, cookie_of_this_tab

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
NEEDS_INVITATION = "This needs the league's invitation link. Ask the organiser for it."

# By default, a page now and then waits a third of a second while everything that is remembered is searched for cycles.
gc.set_threshold(50_000)


def is_shared() -> bool:
    return bool(os.environ.get("FLOORCALL_SHARED") or read_settings(database_path()).public_address)


def is_organiser() -> bool:
    return _is_organisers(cookie_of_this_tab())


def _is_organisers(cookie: str) -> bool:
    """With no password, whoever is at this computer. With one, only who gave it, since a tunnel arrives as loopback."""
    stored = stored_password(database_path())
    if stored is None:
        return not is_shared()
    return bool(stored) and sign_ins.is_signed_in(database_path(), stored, cookie)


@dataclass(frozen=True)
class Viewer:
    role: Literal["organiser", "player", "visitor"]  # a player holds today's invitation
    takes_part: bool = False  # may send disputes and logs to the organiser
    sees_money: bool = True
    sees_league: bool = True


def viewer() -> Viewer:
    """Worked out anew at each call, so that a change of password or invitation reaches pages that are open."""
    return _viewer(cookie_of_this_tab(), st.context.cookies)


def viewer_of(request: Request) -> Viewer:
    return _viewer(request.cookies.get(cookie_name(), ""), request.cookies)


def _viewer(sign_in: str, cookies: Mapping[str, str]) -> Viewer:
    if _is_organisers(sign_in):
        return Viewer("organiser")
    settings = read_settings(database_path())
    if invitation.is_invited(settings, cookies.get(invitation.COOKIE, "")):
        return Viewer("player", takes_part=settings.players_take_part)
    return Viewer("visitor", sees_money=settings.hidden == "nothing", sees_league=settings.hidden != "league")


def organiser_only() -> None:
    if not is_organiser():
        raise FloorcallError("Only the organiser can do this.")


def _version(database: Path) -> Hashable:
    stamps = []
    for path in (database, database.with_name(f"{database.name}.wal"), league_path(database), own_rules_path(database)):
        with suppress(OSError):
            status = path.stat()
            stamps.append((path, status.st_mtime_ns, status.st_size))
    return tuple(stamps)


_memory = Memory()
_kept: dict[Hashable, League] = {}  # the latest, by its version


def _keep_league(database: Database) -> Hashable:
    """Queries share what the league has read, until it changes. They take turns, since the database is opened so.

    Returns the version under which it is kept.
    """
    version = _version(database.path)
    if version in _kept:
        _kept[version].resume(database)
    else:
        _kept.clear()
        _kept[version] = League(database, memory=_memory)
    return version


def query(read: Callable[Concatenate[League, Arguments], Answer]) -> Callable[Arguments, Answer]:
    """Gives `read` the open league, and remembers its answer until the league changes.

    The answer is shared by all visitors, so it must not be changed, and whatever depends on who is looking must be an
    argument. The database is closed again before the page draws anything.
    Any answer may hold money, so whoever is kept from money is refused.
    """
    return _remembering(read, has_scoreboard=False)


def scoreboard_query(read: Callable[Concatenate[League, Arguments], Answer]) -> Callable[Arguments, Answer]:
    """A `query` that takes no amount from anywhere but results. Whoever is kept from money gets those without it."""
    return _remembering(read, has_scoreboard=True)


def _remembering(
    read: Callable[Concatenate[League, Arguments], Answer], *, has_scoreboard: bool
) -> Callable[Arguments, Answer]:
    @lru_cache(maxsize=32)
    def worked_out(version: Hashable, sees_money: bool, /, *arguments: Any, **named: Any) -> Answer:
        league = _kept[version]
        return read(league if sees_money else Scoreboard(league), *arguments, **named)

    @lru_cache(maxsize=32)
    def remembered(_: Hashable, /, *arguments: Any, **named: Any) -> Answer:
        # After a change, many tabs ask at once. Those that had to wait for the database take the first one's answer.
        with reading(database_path()) as database:
            return worked_out(_keep_league(database), *arguments, **named)

    @wraps(read)
    def ask(*arguments: Any, **named: Any) -> Answer:
        looking = viewer()
        if not (looking.sees_money or (has_scoreboard and looking.sees_league)):
            raise FloorcallError(NEEDS_INVITATION)
        return remembered(_version(database_path()), looking.sees_money, *arguments, **named)

    return ask
