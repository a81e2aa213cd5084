"""Keeps what is slow to work out, for as long as all that it was worked out from stays the same."""

from collections.abc import Hashable
from typing import Any


class Memory:
    """It holds one answer for each name. The leagues of one process can share it, across changes."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def recall(self, name: Hashable, basis: object) -> Any:
        """None unless it was kept on an equal basis."""
        kept_on, answer = self._kept.get(name, (None, None))
        return answer if kept_on == basis else None

    def keep(self, name: Hashable, basis: object, answer: object) -> None:
        self._kept[name] = basis, answer
