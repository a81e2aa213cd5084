"""A league's own rules file: where it lies, and changing it without losing its comments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.rules.explaining import as_toml, meanings
from auditor.rules.loading import built_in_names, load_rules, rules_in
from auditor.rules.model import Rules
from auditor.settings_file import SettingsFile

_NEW_FILE = 'title = "Our league\'s rules"\n'


def own_rules_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.rules.toml")


@cache
def _built_in_title(name: str) -> str:
    return load_rules(name).title


def rule_titles(database: Path) -> dict[str, str]:
    """Of the profiles and the league's own file, by the name that `rules_named` takes."""
    titles = {name: _built_in_title(name) for name in built_in_names()}
    own = own_rules_path(database)
    if own.exists():
        titles[own.name] = "Our own rules"
    return titles


def rules_named(database: Path, name: str) -> Rules:
    """A profile, or else a file in the database's folder."""
    return load_rules(name if name.lower() in built_in_names() else database.parent / name)


@dataclass(frozen=True)
class OwnRules:
    """What a league's own file says: the rules to start from, and the value of each setting that it names."""

    parent: str
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def saved(cls, database: Path) -> "OwnRules | None":
        path = own_rules_path(database)
        if not path.exists():
            return None
        file = SettingsFile.read(path)
        rules = rules_in(file, path)
        return cls(rules.parent, {name: getattr(rules, name) for name in meanings() if name in file.values})

    def rules(self, database: Path) -> Rules:
        """As they would be once saved."""
        path = own_rules_path(database)
        return rules_in(SettingsFile(path.name, self._text(path)), path)

    def save(self, database: Path) -> None:
        """The file is replaced only if it is then sound."""
        self.rules(database)
        path = own_rules_path(database)
        text = self._text(path)
        try:
            with atomic_write(path) as draft:
                draft.write_text(text, "utf-8")
        except OSError as error:
            raise FloorcallError(str(error.strerror), file=path) from None

    def _text(self, path: Path) -> str:
        """A setting that keeps its value is not touched, and so keeps its comments."""
        import tomlkit

        was = SettingsFile.read(path) if path.exists() else SettingsFile(path.name, _NEW_FILE)
        before = rules_in(was, path)
        document = tomlkit.parse(was.text)
        document["parent"] = self.parent
        for name in meanings():
            if name not in self.settings:
                document.pop(name, None)
            elif name not in document or self.settings[name] != getattr(before, name):
                document[name] = tomlkit.value(as_toml(name, self.settings[name]))
        return tomlkit.dumps(document)
