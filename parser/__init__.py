"""Turns poker logs into typed events. The names in `__all__` are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULE_OF = {"read_hands": "sites", "Hand": "hands", "Event": "events", "UnreadableError": "errors"}
__all__ = ["Event", "Hand", "UnreadableError", "read_hands"]

if TYPE_CHECKING:
    from parser.errors import UnreadableError
    from parser.events import Event
    from parser.hands import Hand
    from parser.sites import read_hands
else:

    def __getattr__(name: str) -> object:
        """Imports a public name when it is first used, so that importing one module does not import them all."""
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
