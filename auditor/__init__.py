"""Replays poker hands against the rules. The names in `__all__` are the public ones."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"
_HOME = {
    "audit": "intake.importing",
    "Report": "report",
    "Finding": "checks.findings",
    "load_rules": "rules.loading",
    "player_stats": "stats.players",
    "FloorcallError": "errors",
}
__all__ = ["Finding", "FloorcallError", "Report", "audit", "load_rules", "player_stats"]


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)
