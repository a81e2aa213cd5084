"""A league's own rules file, changed one setting at a time without losing its comments."""

import os
from collections.abc import Mapping
from pathlib import Path

from auditor.errors import FloorcallError
from auditor.rules.loading import load_rules


def own_rules_path(database: Path) -> Path:
    return database.with_name(f"{database.stem}.rules.toml")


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
