"""A league's own rules file: where it lies, and changing it one setting at a time without losing its comments."""

import os
from collections.abc import Mapping
from pathlib import Path

from auditor.errors import FloorcallError
from auditor.rules.loading import built_in_names, load_rules
from auditor.rules.model import Rules


def own_rules_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.rules.toml")


def rule_titles(database: Path) -> dict[str, str]:
    """Of the profiles and the league's own file, by the name that `rules_named` takes."""
    titles = {name: load_rules(name).title for name in built_in_names()}
    return titles | ({own.name: "Our own rules"} if (own := own_rules_path(database)).exists() else {})


def rules_named(database: Path, name: str) -> Rules:
    """A profile, or else a file in the database's folder."""
    return load_rules(name if name.lower() in built_in_names() else database.parent / name)


def change_rules(path: Path, parent: str, settings: Mapping[str, str]) -> None:
    """Each setting is given as TOML. The file is replaced only if it is then sound."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else 'title = "Our league\'s rules"\n')
        document["parent"] = parent
        for name, text in settings.items():
            try:
                document[name] = tomlkit.value(text.strip())
            except TOMLKitError as error:
                raise FloorcallError(f"{name} is not written as in the example: {error}") from None
        draft.write_text(tomlkit.dumps(document), "utf-8")
        load_rules(draft)
        draft.replace(path)
    except (OSError, UnicodeError, TOMLKitError) as error:
        raise FloorcallError(f"{path}: {getattr(error, 'strerror', error)}") from None
    except FloorcallError as error:
        raise FloorcallError(str(error).replace(str(draft), path.name)) from None
    finally:
        draft.unlink(missing_ok=True)
