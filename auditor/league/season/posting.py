"""Posted results stay put. When the figures would now come out otherwise, the difference waits to be accepted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from auditor.league.journal import Posted, PostedLine
from auditor.league.model import Correction, PlayerResult, Result
from auditor.league.people import People, Person
from auditor.league.settling import list_payments
from parser.money import exact

_FIGURES = ("place", "points", "net", "prize", "balance")
_STANDING = ("season", "venue", "event", "scores")


def snapshot(result: Result, note: str = "", author: str = "") -> Posted:
    lines = tuple(
        PostedLine(
            account=p.person.key,
            player=p.person.name,
            knockouts=str(p.knockouts),
            **{n: getattr(p, n) for n in _FIGURES},
        )
        for p in result.players
    )
    standing = {name: getattr(result, name) for name in _STANDING}
    return Posted(
        game=result.game, lines=lines, fund=result.fund, currency=result.currency, note=note, author=author, **standing
    )


def hold_to_posted(result: Result, postings: Sequence[Posted], people: People) -> None:
    """Gives the result its posted figures back, and keeps what they would become as `pending`."""
    posted, current = postings[-1], snapshot(result)
    result.posted_at = postings[0].made_at
    result.corrections = [
        Correction(later.made_at, later.author, later.note, list(differences(earlier, later, people)))
        for earlier, later in pairwise(postings)
    ]
    result.pending = list(differences(posted, current, people))
    if not result.pending:
        return
    result.if_accepted = current
    now = {player.person.key: player for player in result.players}
    result.players = [
        replace(
            now.get(line.account) or PlayerResult(Person(line.account, line.player)),
            knockouts=Fraction(line.knockouts), unadjusted={}, **{name: getattr(line, name) for name in _FIGURES},
        )
        for line in posted.lines
    ]  # fmt: skip
    for name in (*_STANDING, "fund", "currency"):
        setattr(result, name, getattr(posted, name))
    result.payments = None
    list_payments(result)


def differences(old: Posted, new: Posted, people: People) -> Iterator[str]:
    for name, words in (
        ("season", "The season"),
        ("venue", "The venue"),
        ("event", "The event"),
        ("currency", "The currency"),
    ):
        if getattr(old, name) != getattr(new, name):
            yield f"{words} goes from {getattr(old, name) or 'none'} to {getattr(new, name) or 'none'}."
    if old.scores != new.scores:
        yield f"The game {'now counts' if new.scores else 'no longer counts'} in the standings."
    if old.fund != new.fund:
        yield f"The fund's share goes from {exact(old.fund)} to {exact(new.fund)}."
    lines = {line.account: line for line in new.lines}
    matched = set()
    for was in old.lines:
        line = lines.get(was.account) or next((lines[a] for a in people.accounts(was.account) if a in lines), None)
        if line is None:
            yield f"{was.player} is no longer listed."
            continue
        matched.add(line.account)
        if line.account != was.account:
            yield f"{was.player} is now counted as one person with {line.player}."
        if changes := [
            f"{name} {_spelt(name, getattr(was, name))} → {_spelt(name, getattr(line, name))}"
            for name in (*_FIGURES, "knockouts")
            if getattr(was, name) != getattr(line, name)
            and not (name == "balance" and (was.net, line.net) == (was.balance, line.balance))
        ]:
            yield f"{line.player}: {', '.join(changes)}."
    yield from (f"{line.player} is added." for line in new.lines if line.account not in matched)


def _spelt(name: str, value: int | Decimal | str | None) -> str:
    return "unknown" if value is None else str(exact(int(value)) if name in ("net", "prize", "balance") else value)
