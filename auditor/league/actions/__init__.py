"""What the organiser can do to people and games. Each action is checked, and then added to the journal. One that is
refused raises `FloorcallError`, and the transaction that it ran in keeps nothing."""

from auditor.league.actions.declaring import declare
from auditor.league.actions.disqualifying import disqualify
from auditor.league.actions.ledgers import add_ledger
from auditor.league.actions.merging import merge, split
from auditor.league.actions.ruling import rule
from auditor.league.actions.sheets import NoSuchGameError, add_live_game, attach_results, game_of_results

__all__ = [
    "NoSuchGameError",
    "add_ledger",
    "add_live_game",
    "attach_results",
    "declare",
    "disqualify",
    "game_of_results",
    "merge",
    "rule",
    "split",
]
