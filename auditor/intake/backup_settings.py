"""The league, rules and password files in a backup. They are saved byte for byte, whether or not they can be read.

A restore writes only within the new database's folder. So a rules file from elsewhere is given a place there, and the
files that name it are pointed at that place.
"""

import hashlib
import json
import posixpath
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field

from auditor.errors import FloorcallError
from auditor.intake.house_rules import SeasonRules
from auditor.league.league_file import league_path
from auditor.password import check_password_file, password_path
from auditor.rules.editing import own_rules_path
from auditor.rules.loading import built_in_names, load_rules
from auditor.settings_file import Settings, SettingsFile
from parser.errors import UnreadableError
from parser.text import decode

_STRING = r'''""".*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'[^'\n]*\''''
# Found without parsing the file, so that a damaged one does not keep the files that it names out of a backup.
_REFERENCE = re.compile(rf"""#.*|(?P<key>["']?\b(?:rules|parent)["']?[ \t]*=[ \t]*)(?P<name>{_STRING})|{_STRING}""")


class SavedFile(Settings):
    role: Literal["league", "rules", "password"]
    place: str  # from the database's folder
    was_outside: str | None = None  # its path, if it had to be given a place
    repointed: dict[str, str] = Field(default_factory=dict)  # each path that it names, and what is to stand for it


def gather_settings(database: Path, notices: list[str]) -> list[tuple[SavedFile, bytes]]:
    """The files beside the database, and every rules file that they lead to."""
    folder = database.parent.resolve()
    saved: list[tuple[SavedFile, bytes]] = []
    places: dict[Path, str] = {}

    def save(path: Path, role: Literal["league", "rules", "password"]) -> str | None:
        """Returns the file's place, or None if it is not saved."""
        try:
            if not path.is_file():
                return None
            path = path.parent.resolve() / path.name
            if path in places:
                return places[path]
            data = path.read_bytes()
        except OSError as error:
            notices.append(f"{path} could not be read, and is not in the backup: {error.strerror}.")
            return None
        place = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else ""
        outside = role == "rules" and not is_within(place)
        if outside:  # the rules take their name from the file's, so that is kept
            stem = re.sub(r"[\\:]", "-", path.stem)
            place = f"rules-{hashlib.sha256(bytes(path) + data).hexdigest()[:8]}/{stem}.toml"
        places[path] = place
        repointed = {}
        for name in _names_in(data):
            if target := save(path.parent / name, "rules"):
                new_name = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{place}"))
                if PurePosixPath(name) != PurePosixPath(new_name):
                    repointed[name] = new_name
        was_outside = str(path) if outside else None
        saved.append((SavedFile(role=role, place=place, was_outside=was_outside, repointed=repointed), data))
        return place

    save(league_path(database), "league")
    save(own_rules_path(database), "rules")
    save(password_path(database), "password")
    return saved


def is_within(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix == ".toml" and not path.is_absolute() and ".." not in path.parts and not set(name) & set("\\:")


def _names_in(data: bytes) -> Iterator[str]:
    """The rules files that a league file gives its seasons, or that a rules file has for a parent."""
    with suppress(UnreadableError):
        for found in _REFERENCE.finditer(decode(data)):
            if (name := _name(found)) and name.lower() not in built_in_names():
                yield name


def _name(found: re.Match[str]) -> str:
    try:
        return str(tomllib.loads(f"name = {found['name']}")["name"]) if found["name"] else ""
    except tomllib.TOMLDecodeError:
        return ""


def files_to_restore(saved: list[tuple[SavedFile, bytes]], database: Path) -> dict[Path, bytes]:
    own = {"league": league_path(database), "password": password_path(database)}
    return {
        own.get(file.role, database.parent / file.place): _repointed(file, data)
        for file, data in saved
        if file.role in own or is_within(file.place)
    }


def _repointed(file: SavedFile, data: bytes) -> bytes:
    def replacement(found: re.Match[str]) -> str:
        new_name = file.repointed.get(_name(found))
        return found["key"] + json.dumps(new_name, ensure_ascii=False) if new_name else found[0]

    if file.repointed:
        with suppress(FloorcallError, UnreadableError):  # a damaged file comes back just as it was
            return _REFERENCE.sub(replacement, SettingsFile(file.place, decode(data)).text).encode()
    return data


def settings_mistakes(database: Path) -> list[str]:
    """What is wrong with the league, rules and password files beside the database."""
    mistakes = []
    for check in (SeasonRules, _check_own_rules, check_password_file):
        try:
            check(database)
        except FloorcallError as error:
            mistakes.append(error.message.strip())
    return list(dict.fromkeys(mistakes))


def _check_own_rules(database: Path) -> None:
    if own_rules_path(database).exists():
        load_rules(own_rules_path(database))
