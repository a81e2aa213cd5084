"""A cache for the innermost loops, where a look-up in a dict takes half the time of `lru_cache`."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """`memo[key]` is `work(key)`. When it is full, it starts afresh."""

    def __init__(self, work: Callable[[Key], Value], most: int) -> None:
        self._work = work
        self._most = most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work(key)
        return value
