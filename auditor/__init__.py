"""Replays poker hands against the rules. The names in `__all__` are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

from auditor import store
from auditor.version import __version__ as __version__

_MODULE_OF = {
    "audit": "intake.importing",
    "Report": "report",
    "Finding": "checks.findings",
    "load_rules": "rules.loading",
    "player_stats": "stats.players",
    "FloorcallError": "errors",
}
__all__ = ["Finding", "FloorcallError", "Report", "audit", "load_rules", "player_stats"]

if TYPE_CHECKING:
    from auditor.checks.findings import Finding
    from auditor.errors import FloorcallError
    from auditor.intake.importing import audit
    from auditor.report import Report
    from auditor.rules.loading import load_rules
    from auditor.stats.players import player_stats
else:

    def __getattr__(name: str) -> object:
        """Imports a public name when it is first used, so that importing one module does not import them all."""
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


# Imported only when it is needed, since it brings in the whole audit.
store.upgrade = lambda database: import_module(f"{__name__}.intake.upgrading").upgrade(database)
