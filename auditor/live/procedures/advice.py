"""What a procedure tells the director."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.live.rulings import HouseRule


class Advice(NamedTuple):
    headline: str
    detail: Sequence[str]
    rule: HouseRule
