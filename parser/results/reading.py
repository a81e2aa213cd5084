"""Tells the kind of a claim from its content, and hands it to that kind's reader."""

import re

from parser.errors import UnreadableError
from parser.results.ledger import read_ledger
from parser.results.model import Claim
from parser.results.sheet import read_results
from parser.results.summary import read_summaries

MOST_LINES = 50_000
_QUOTING = re.compile(r"^[ \t]*+(?:> ?){1,9}", re.MULTILINE)


def read_claims(text: str) -> list[Claim]:
    """The claims in a decoded file, if any. Raises `UnreadableError` for one that is damaged or ambiguous."""
    if text.count("\n") > MOST_LINES:
        if _starts_with_a_claim(text):
            raise UnreadableError(
                f"a summary, ledger or results file may have {MOST_LINES:,} lines", advice="split this one"
            )
        return []
    if all(line.lstrip().startswith(">") for line in text.split("\n") if line.strip()):  # quoted in an e-mail
        text = _QUOTING.sub("", text)
    return read_summaries(text) or read_ledger(text) or read_results(text)


def _starts_with_a_claim(text: str) -> bool:
    try:
        return bool(read_claims(text[:MOST_LINES]))
    except UnreadableError:
        return True
