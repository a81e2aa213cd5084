"""Many distinct hands, made from a folder of PokerStars logs by giving each copy its own numbers and tables."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from parser.sites import split
from parser.text import decode

_NUMBERED = re.compile(r"(PokerStars (?:Home Game |Zoom )?(?:Hand|Game) #|Tournament #|\nTable ')")


def copies(logs: Path, hands: int) -> Iterator[str]:
    """The texts of files that hold at least that many hands between them."""
    texts = [decode(path.read_bytes()) for path in sorted(logs.iterdir())]
    counts = [len(split(text)) for text in texts]
    for copy in count(100):
        for text, held in zip(texts, counts, strict=True):
            if hands <= 0:
                return
            hands -= held
            yield _NUMBERED.sub(rf"\g<1>{copy}", text) + "\n\n\n"


def write_copies(logs: Path, hands: int, folder: Path) -> Path:
    folder.mkdir()
    for index, text in enumerate(copies(logs, hands)):
        (folder / f"{index:06}.txt").write_text(text, "utf-8")
    return folder
