"""A league's own rules file: where it lies, and changing it one setting at a time without losing its comments."""

from collections.abc import Mapping
from pathlib import Path

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.rules.loading import built_in_names, load_rules, rules_in
from auditor.rules.model import Rules
from auditor.settings_file import SettingsFile


def own_rules_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.rules.toml")


def rule_titles(database: Path) -> dict[str, str]:
    """Of the profiles and the league's own file, by the name that `rules_named` takes."""
    titles = {name: load_rules(name).title for name in built_in_names()}
    own = own_rules_path(database)
    if own.exists():
        titles[own.name] = "Our own rules"
    return titles


def rules_named(database: Path, name: str) -> Rules:
    """A profile, or else a file in the database's folder."""
    return load_rules(name if name.lower() in built_in_names() else database.parent / name)


def change_rules(path: Path, parent: str, settings: Mapping[str, str]) -> None:
    """Each setting is given as TOML. The file is replaced only if it is then sound."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(SettingsFile.text_of(path) if path.exists() else 'title = "Our league\'s rules"\n')
    except TOMLKitError as error:
        raise FloorcallError(str(error), file=path) from None
    document["parent"] = parent
    for name, value in settings.items():
        try:
            document[name] = tomlkit.value(value.strip())
        except TOMLKitError as error:
            raise FloorcallError(f"{name} is not written as in the example: {error}") from None
    text = tomlkit.dumps(document)
    rules_in(SettingsFile(path.name, text), path)
    try:
        with atomic_write(path) as draft:
            draft.write_text(text, "utf-8")
    except OSError as error:
        raise FloorcallError(str(error.strerror), file=path) from None
