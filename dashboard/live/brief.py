"""An answer's sentences, each said once."""

import re
from collections.abc import Iterable

# What to type for another answer, where the page has buttons for that or has already asked.
_TYPING_ADVICE = re.compile(r'^(?:For|To) .*\b(?:type|add|change)\b.*|: (?:for that, )?(?:add|type) ".*')
_SHORT = 60  # characters; a headline this short takes in the next sentence


def in_brief(paragraphs: Iterable[str], *, is_tapped: bool) -> list[str]:
    """A headline, then the paragraphs that add to it."""
    said, brief = "", []
    for paragraph in paragraphs:
        sentences = re.split(r"(?<=\.) (?=\w)", paragraph)
        if is_tapped:
            sentences = [_without_typing(sentence) for sentence in sentences]
        if new := [sentence for sentence in sentences if sentence.rstrip(".").casefold() not in said]:
            said += " ".join(new).casefold()
            brief.append(new)
    first, *others = brief
    count = 2 if len(first[0]) < _SHORT else 1
    return [" ".join(sentences) for sentences in (first[:count], first[count:], *others) if sentences]


def _without_typing(sentence: str) -> str:
    kept = _TYPING_ADVICE.sub("", sentence).replace("chips typed", "chips tapped")
    return f"{kept.removesuffix('.')}." if kept else ""
