"""The sample hands, each of which starts with its title."""

from auditor.paths import SAMPLES


def examples() -> dict[str, str]:
    """Each hand's text, by its file's name."""
    return {file.stem: file.read_text("utf-8") for file in sorted((SAMPLES / "live").glob("*.txt"))}


def title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")
