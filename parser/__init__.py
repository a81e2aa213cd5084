"""Turns poker logs into typed events. The names in `__all__` are the public ones."""

from importlib import import_module
from typing import Any

_HOME = {"read_hands": "sites", "Hand": "hands", "Event": "events", "UnreadableError": "text"}
__all__ = ["Event", "Hand", "UnreadableError", "read_hands"]


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)
