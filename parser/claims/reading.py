"""Tells the kind of a claim from its content, and hands it to that kind's reader."""

import re

from parser.claims.ledger import read_ledger
from parser.claims.model import Claim
from parser.claims.results import read_results
from parser.claims.summary import read_summaries

_QUOTING = re.compile(r"^[ \t]*+(?:> ?){1,9}", re.MULTILINE)


def read_claims(text: str) -> list[Claim]:
    """The claims in a decoded file, if any. Raises `UnreadableError` for one that is damaged or ambiguous."""
    if all(line.lstrip().startswith(">") for line in text.split("\n") if line.strip()):  # quoted in an e-mail
        text = _QUOTING.sub("", text)
    return read_summaries(text) or read_ledger(text) or read_results(text)
