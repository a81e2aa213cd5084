"""Takes who owes what out of a result, for pages that anyone on the web may read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.league.results.changes import Change, ChangeKind
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import NoteKind

# What a correction may still tell. Whatever is not listed stays private.
_PUBLIC_DIFFERENCES = {"season", "venue", "event", "player", "place", "points", "knockouts"}
_PUBLIC_CHANGES = {ChangeKind.INTO_STANDINGS, ChangeKind.OUT_OF_STANDINGS, ChangeKind.ADDED, ChangeKind.REMOVED}
_PRIVATE_NOTES = {
    NoteKind.EXPENSE,
    NoteKind.EXPENSE_NOT_SHARED,
    NoteKind.EXPENSE_IN_CHIPS,
    NoteKind.ROUNDED,
    NoteKind.BANKER_UNKNOWN,
}


def without_debts(result: Result) -> Result:
    return replace(
        result,
        players=[_player(player, result) for player in result.players],
        payments=None,
        ruled_payments=[],
        unruled_debts=[],
        banker=None,
        handles={},
        notes=[note for note in result.notes if note.kind not in _PRIVATE_NOTES],
        rulings=[ruling.model_copy(update={"chips": 0, "money": 0}) for ruling in result.rulings],
        corrections=[each._replace(changes=list(_public(each.changes))) for each in result.corrections],
    )


def _player(player: PlayerResult, result: Result) -> PlayerResult:
    """A tournament's net is the very sum that is owed. A cash game's is what the hands show anyway."""
    net = player.net if result.kind == "cash" else None
    hidden = {"balance"} if result.kind == "cash" else {"balance", "net"}
    unadjusted = {name: value for name, value in player.unadjusted.items() if name not in hidden}
    return replace(player, balance=None, net=net, unadjusted=unadjusted)


def _public(changes: Sequence[Change]) -> Iterator[Change]:
    for change in changes:
        differences = tuple(each for each in change.differences if each.name in _PUBLIC_DIFFERENCES)
        if differences or change.kind in _PUBLIC_CHANGES:
            yield replace(change, differences=differences)
