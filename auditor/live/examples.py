"""The sample hands, each of which starts with its title."""

from importlib.resources import files


def examples() -> dict[str, str]:
    """Each hand's text, by its file's name."""
    found = sorted((files("samples") / "live").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".txt"): file.read_text("utf-8") for file in found if file.name.endswith(".txt")}


def title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")
