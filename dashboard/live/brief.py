"""An answer in the words for someone who tapped it, and so has nothing to type."""

import re
from collections.abc import Iterable
from itertools import dropwhile

from auditor.live.outcome import sentences

# What to type for another answer, where the page has buttons for that or has already asked.
_TYPING_ADVICE = re.compile(r'^(?:For|To|If it was) .*\b(?:type|add|change)\b.*|: (?:for that, )?(?:add|type) ".*')
_SHORT = 60  # characters; a headline this short takes in the next sentence


def in_brief(paragraphs: Iterable[str]) -> list[str]:
    """A headline, then the paragraphs that add to it. None opens by repeating what came before."""
    brief: list[list[str]] = []

    def is_said(sentence: str) -> bool:
        return any(sentence.rstrip(".").casefold() in " ".join(earlier).casefold() for earlier in brief)

    for paragraph in paragraphs:
        if new := list(dropwhile(is_said, filter(None, map(_without_typing, sentences(paragraph))))):
            brief.append(new)
    first, *others = brief
    count = 2 if len(first[0]) < _SHORT else 1
    return [" ".join(each) for each in (first[:count], first[count:], *others) if each]


def _without_typing(sentence: str) -> str:
    kept = _TYPING_ADVICE.sub("", sentence).replace("chips typed", "chips tapped")
    return f"{kept.removesuffix('.')}." if kept else ""
