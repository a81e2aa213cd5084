"""What an act is, who may do it, and doing it so that it can be undone."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.reauditing import audit_again, out_of_date
from auditor.league import undoing
from auditor.league.journal import Recorded, Undoable, append_entry
from auditor.league.league import League
from auditor.league.opening import change_league
from auditor.store.database import database_path, reading, writing
from dashboard.session import is_organiser, viewer

Words = str | Callable[[], str]


class Question(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    yes: str = "Remove"


@dataclass(frozen=True)
class Act:
    do: Callable[..., object]  # given the open league; it may return a `Done`
    done: Words = ""  # says what it did
    ask: Question | Callable[[], Question | None] | None = None  # asked first
    why: Words = ""  # the note beside a correction of a posted result
    then: Callable[[], object] | None = None  # run once it is done, before the page is drawn
    alone: bool = False  # `do` is given nothing, and opens the database itself
    anyone: bool = False  # a visitor may do it
    invited: bool = False  # a player may, who holds the invitation, while players take part
    afterwards: Callable[[], object] | None = None  # more work, once `do` is kept and the database is free


class Done(NamedTuple):
    text: str
    undo: Act | Literal[False] | None = None  # None for the general one
    in_vain: bool = False  # it ran to its end, but came to nothing
    record: str = ""  # its line in the history, if it does not have the general undo


def may(act: Act) -> bool:
    """The one check of who may write. It is made when an act is drawn, and again when it is done."""
    return act.anyone or is_organiser() or (act.invited and viewer().takes_part)


progress_listener: ContextVar[Callable[[float, str], None]] = ContextVar("progress_listener")


def progress(done: int, total: int, text: str = "") -> None:
    """For a long act to say how far it is."""
    progress_listener.get()(min(done / max(total, 1), 1), text)


def _words(words: Words) -> str:
    return words if isinstance(words, str) else words()


def carry_out(act: Act, *, accept: bool = False) -> Done:
    """Raises `WouldCorrectError` if it would alter a posted result, unless that is accepted."""
    answer, changes = _do_alone(act) if act.alone else _do_in_league(act, accept)
    if act.afterwards:
        act.afterwards()
    done = answer if isinstance(answer, Done) else Done("")
    done = done._replace(text=done.text or _words(act.done) or "Done.")
    if done.record:
        # The act is done, and must not be reported as refused for want of this line.
        with suppress(FloorcallError), writing(database_path()) as database:
            append_entry(database, Recorded(note=done.record))
    if done.undo is not None or changes is None:
        return done
    # Its words may read the league, so they are known only now that the act's own transaction is over.
    changes = changes.model_copy(update={"note": done.text})
    with writing(database_path()) as database:
        number = append_entry(database, changes)
    return done._replace(undo=replace(undo_of(changes.model_copy(update={"number": number})), anyone=act.anyone))


def _do_in_league(act: Act, accept: bool) -> tuple[object, Undoable | None]:
    """A correction is not among the changes to undo: players may have seen it, so it takes another to reverse it."""
    with change_league(accept=accept, why=_words(act.why)) as league:
        before = undoing.mark(league.database)
        return act.do(league), undoing.changes_since(before, league.database)


def _do_alone(act: Act) -> tuple[object, Undoable | None]:
    with reading(database_path()) as database:
        before = undoing.mark(database)
    with undoing.files_put_back_on_error(database_path()):
        answer = act.do()
    with reading(database_path()) as database:
        return answer, undoing.changes_since(before, database)


def undo_of(act: Undoable) -> Act:
    def undo(league: League) -> Done:
        undoing.undo(league, act.number)
        return Done(f"Undone: {act.note}", undo=False)

    return Act(undo, why="A change was undone", afterwards=_judge_again if act.files else None)


def _judge_again() -> None:
    """By the rules that were put back."""
    if games := out_of_date(database_path()):
        audit_again(database_path(), games)
