"""Finds a profile by name or path, and lays it over its parents."""

import hashlib
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from auditor.errors import FloorcallError
from auditor.rules.habits import habits
from auditor.rules.model import Rules
from auditor.settings_file import SettingsFile, nearest

STANDARD = "tda"
_PROFILES = Path(__file__).with_name("profiles")
_OF_FORMATS = _PROFILES / "formats"  # these describe a way of writing hands, and are no house to choose


def built_in_names() -> list[str]:
    return sorted(path.stem for path in _PROFILES.glob("*.toml"))


def load_rules(name_or_path: str | Path) -> Rules:
    """A built-in profile by its name, or a league's own TOML file. Raises `FloorcallError` for a mistake in it."""
    path = _find(str(name_or_path), Path())
    if path is None:
        choices = nearest(str(name_or_path), built_in_names())
        raise FloorcallError("there is no such rules file or built-in profile.", file=name_or_path, advice=choices)
    return _load(path)


def rules_in(file: SettingsFile, path: Path) -> Rules:
    """The rules that `file` would give if it were saved at `path`."""
    return _lay_over_parents(file, path, ())[0]


@cache
def site_rules(site: str) -> Rules:
    """The profile of a site, or of a format."""
    return _load(_OF_FORMATS / f"{site}.toml") if site in _format_names() else load_rules(site)


@cache
def dealt_by(written_as: str, named: str) -> Rules:
    """The rules for a file that names a site. If any program may have written it, the name may be untrue, so what
    is known of that site's habits is no evidence against the file."""
    return site_rules(named).model_copy(update={"evidence": site_rules(written_as).evidence})


@lru_cache(maxsize=16)
def stored_rules(text: str) -> Rules:
    """Rules as the database keeps them. A setting that is newer than they are takes its standard value."""
    values = json.loads(text)
    if "book" not in values:
        named = (values.get("name"), values.get("parent"), STANDARD)
        values["book"] = next(name for name in named if name in built_in_names() or name in _format_names())
    return Rules.model_validate(json.loads(site_rules(STANDARD).model_dump_json()) | values)


def for_site(house: Rules | None, site: str) -> Rules:
    """The rules that judge one site's log: the house's, or else the site's own; either way with the site's habits."""
    own = site_rules(site)
    return own if house is None else house.model_copy(update={"log": own.log})


@cache
def _format_names() -> frozenset[str]:
    return frozenset(path.stem for path in _OF_FORMATS.glob("*.toml"))


def fingerprint(house: Rules | None) -> str:
    return hashlib.sha256(house.model_dump_json(exclude={"log", "book"}).encode()).hexdigest()[:16] if house else ""


def _find(name: str, folder: Path) -> Path | None:
    if name.lower() in built_in_names():
        return _PROFILES / f"{name.lower()}.toml"
    path = folder / name
    try:
        return path if path.is_file() else None
    except (OSError, ValueError):
        return None


def _load(path: Path) -> Rules:
    return rules_in(SettingsFile.read(path), path)


def _lay_over_parents(file: SettingsFile, path: Path, children: tuple[Path, ...]) -> tuple[Rules, dict[str, Any]]:
    """Returns the rules, and their values as written, for a child to inherit."""
    inherited: dict[str, Any] = {}
    parent = ""
    if path != _PROFILES / f"{STANDARD}.toml":
        parent = str(file.values.get("parent", STANDARD))
        parent_path = _find(parent, path.parent)
        if parent_path is None:
            raise file.error(["parent"], f'there is no profile "{parent}". {nearest(parent, built_in_names())}')
        lineage = (*children, path.resolve())
        if parent_path.resolve() in lineage:
            raise file.error(["parent"], f'"{parent}" leads back to this file, so the parents go in a circle.')
        _, inherited = _lay_over_parents(SettingsFile.read(parent_path), parent_path, lineage)
    built_in = path.parent in (_PROFILES, _OF_FORMATS)
    if "evidence" in inherited and not built_in:
        inherited["evidence"] = _left_to_the_site(inherited["evidence"], file)
    values = inherited | {"name": path.stem, "title": path.stem, "parent": parent} | file.values
    values["book"] = path.stem if built_in else inherited["book"]
    rules = file.validate(Rules, values)
    _check(file, rules, built_in=built_in)
    return rules, values


def _left_to_the_site(evidence: dict[str, int], file: SettingsFile) -> dict[str, int]:
    """What a house sets itself is its rule, and needs no evidence."""
    return {name: tests for name, tests in evidence.items() if file.values.keys().isdisjoint(habits()[name].settings)}


def _check(file: SettingsFile, rules: Rules, *, built_in: bool) -> None:
    """Refuses what is well formed, but would be ignored or misread."""
    if "book" in file.values:
        raise file.error(["book"], "the rules to start from are set with `parent`. Rename this.")
    if "log" in file.values and not built_in:
        raise file.error(["log"], "how a site writes its logs is not for a league to set. Remove this.")
    if "evidence" in file.values and not built_in:
        raise file.error(["evidence"], "a league's own rules need no evidence. Remove this, and set the rule itself.")
    for setting in ("levels", "cash_levels"):
        for index, level in enumerate(getattr(rules, setting)):
            if level.small_blind > level.big_blind:
                cause = "a level needs a big_blind at least as large as its small_blind. A break has neither."
                raise file.error([setting, index], cause)
