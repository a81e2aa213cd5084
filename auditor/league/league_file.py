"""The league file, which lies beside the database: reading it, starting it, and changing it without losing comments."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.league.people import Member
from auditor.league.settings import LeagueSettings, Season
from auditor.rules.editing import rules_named
from auditor.rules.loading import built_in_names
from auditor.rules.model import Rules
from auditor.settings_file import SettingsFile, nearest

Place = tuple[str | int, ...]  # such as ("seasons", 0, "buy_in")
_LONGEST_FILE_NAME = 200  # a longer one would be an error of the file system
_REMOVED = f"removed-{os.urandom(8).hex()}"  # marks a heading for a moment, and is in no one's own text


def league_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.league.toml")


def load_settings(database: Path) -> LeagueSettings:
    """With no file, a league that has no seasons."""
    path = league_path(database)
    return read_settings(path, SettingsFile.read(path).text) if path.exists() else LeagueSettings.model_construct()


@lru_cache(maxsize=4)
def read_settings(path: Path, text: str) -> LeagueSettings:
    file = SettingsFile(str(path), text)
    settings = file.validate(LeagueSettings, file.values)
    for place, cause in chain(_season_mistakes(settings, path.parent), _roster_mistakes(settings)):
        raise file.error(place, cause)
    return settings


def _season_mistakes(settings: LeagueSettings, folder: Path) -> Iterator[tuple[Place, str]]:
    for index, season in enumerate(settings.seasons):
        for earlier in settings.seasons[:index]:
            if earlier.name == season.name:
                yield ("seasons", index, "name"), f'two seasons are called "{season.name}".'
            if earlier.starts <= season.ends and season.starts <= earlier.ends:
                yield (
                    ("seasons", index, "starts"),
                    f'this season overlaps "{earlier.name}", so a night would be in both.',
                )
        if season.venue and season.venue not in settings.venues:
            hint = nearest(season.venue, settings.venues)
            yield ("seasons", index, "venue"), f'"{season.venue}" is not among the venues. {hint}'
        rules = season.rules
        if rules and rules.lower() not in built_in_names() and not (folder / rules[:_LONGEST_FILE_NAME]).is_file():
            hint = nearest(rules, built_in_names())
            yield ("seasons", index, "rules"), f'there is no profile or file "{rules}". {hint}'


def _roster_mistakes(settings: LeagueSettings) -> Iterator[tuple[Place, str]]:
    owners: dict[str, Member] = {}
    for index, member in enumerate(settings.players):
        for name in (member.name, *member.aliases):
            owner = owners.setdefault(name.casefold(), member)
            if owner is not member:
                key = "name" if name == member.name else "aliases"
                yield ("players", index, key), f'"{name}" already stands for {owner.name}.'


def season_rules(database: Path, season: Season) -> Rules | None:
    return rules_named(database, season.rules) if season.rules else None


def start_league(database: Path, name: str, zone: str, starts: date, ends: date) -> Path:
    path = league_path(database)
    if path.exists():
        raise FloorcallError("there is a league file already. Nothing was written.", file=path)
    if ends < starts:
        raise FloorcallError(f"The season would end on {ends}, before it starts on {starts}. Nothing was written.")
    starter = Path(__file__).with_name("starter.toml").read_text("utf-8")
    changes: dict[Place, Any] = {
        ("name",): name,
        ("time_zone",): zone,
        ("seasons", 0, "name"): str(starts.year),
        ("seasons", 0, "starts"): starts,
        ("seasons", 0, "ends"): ends,
    }
    write_league(database, edited(starter, changes))
    return path


def change_settings(database: Path, changes: Mapping[Place, Any]) -> None:
    write_league(database, edited(SettingsFile.read(league_path(database)).text, changes))


def edited(text: str, changes: Mapping[Place, Any]) -> str:
    """A value of None removes the setting or block, and an index just past the last block adds one."""
    import tomlkit

    document = tomlkit.parse(text)
    for (*above, last), value in changes.items():
        holder: Any = document
        for step in above:
            holder = holder.setdefault(step, tomlkit.aot()) if isinstance(step, str) else holder[step]
        _put(holder, last, value)
        text = tomlkit.dumps(document)
        if _REMOVED in text:
            document = tomlkit.parse(re.sub(rf"(?m)^.*{_REMOVED}.*\n?", "", text))
    return tomlkit.dumps(document)


def _put(holder: Any, key: str | int, value: Any) -> None:
    """Touches as little as it can, since whatever is replaced loses the comments within it."""
    from tomlkit.items import AoT, Table

    exists = key < len(holder) if isinstance(key, int) else key in holder
    old = holder[key] if exists else None
    if isinstance(old, AoT):
        for index, (_, block) in enumerate(list(zip_longest(old, value or ()))):
            _put(old, index, block)
    elif isinstance(old, Table):
        for name in dict.fromkeys([*old, *(value or ())]):
            _put(old, name, (value or {}).get(name))
        if value is None:  # only its heading goes: the comments above the next block are held as part of this one
            old.comment(_REMOVED)
    elif value is None:
        if old is not None:
            del holder[key]
    elif old is None and isinstance(key, int):
        holder.append(_as_item(value))
    elif old != (item := _as_item(value)) or isinstance(old, bool) != isinstance(item, bool):
        holder[key] = item


def _as_item(value: Any) -> Any:
    import tomlkit

    if isinstance(value, Mapping):
        return {key: _as_item(each) for key, each in value.items() if each is not None}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_as_item(each) for each in value]
    return tomlkit.value(f"{value:f}") if isinstance(value, Decimal) else value


def write_league(database: Path, text: str) -> None:
    """Only a sound file is written, and it replaces the old one whole."""
    path = league_path(database)
    read_settings(path, text)
    try:
        with atomic_write(path) as draft:
            draft.write_text(text, "utf-8")
    except OSError as error:
        raise FloorcallError(error.strerror or str(error), file=path) from None
