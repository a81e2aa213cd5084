"""Posted results stay put. When the figures would now come out otherwise, the difference waits to be accepted."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from auditor.league.account import Account
from auditor.league.journal import Posted, PostedLine
from auditor.league.people import People, Person
from auditor.league.results.model import Correction, PlayerResult, Result
from auditor.league.results.payments import list_payments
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
    standing |= (
        {"buy_in": result.terms.buy_in} if result.kind == "tournament" else {"chip_value": result.terms.chip_value}
    )
    return Posted(
        game=result.game, lines=lines, fund=result.fund, currency=result.currency, note=note, author=author, **standing
    )


def hold_to_posted(result: Result, postings: Sequence[Posted], people: People, seasons: Collection[str] = ()) -> None:
    """Gives the result its posted figures back, and keeps what they would become as `pending`."""
    posted, current = postings[-1], snapshot(result)
    if result.season and posted.season not in seasons:  # it was renamed, or there was none: no other table has the game
        posted = posted.model_copy(update={"season": result.season})
    result.posted_at = postings[0].made_at
    result.corrections = [
        Correction(later.made_at, later.author, later.note, list(differences(earlier, later, people)))
        for earlier, later in pairwise(postings)
    ]
    result.pending = list(differences(posted, current, people))
    if not result.pending:
        return
    result.if_accepted = current
    players = {player.person.key: player for player in result.players}
    now = {was: players[Account(line.account)] for was, line in _successors(posted, current, people).items()}
    for line in posted.lines:
        if line.account in now and _is_merged(line, now[line.account].person, posted, people):
            now[line.account] = replace(now[line.account], person=Person(Account(line.account), line.player))
    result.players = [
        replace(
            now.get(line.account) or PlayerResult(Person(Account(line.account), line.player)),
            knockouts=Fraction(line.knockouts), unadjusted={}, **{name: getattr(line, name) for name in _FIGURES},
        )
        for line in posted.lines
    ]  # fmt: skip
    for name in (*_STANDING, "fund", "currency"):
        setattr(result, name, getattr(posted, name))
    result.terms = result.terms.model_copy(update={"buy_in": posted.buy_in, "chip_value": posted.chip_value})
    result.payments = None
    list_payments(result)


def _successors(old: Posted, new: Posted, people: People) -> Mapping[str, PostedLine]:
    """The new line of each old account that still has one."""
    lines = {line.account: line for line in new.lines}
    return {
        was.account: lines[found]
        for was in old.lines
        if (found := next((each for each in (was.account, *people.accounts(was.account)) if each in lines), None))
    }


def _is_merged(was: PostedLine, now: Person, old: Posted, people: People) -> bool:
    """Whether the line would be someone else's. One more account under the same name changes nothing posted."""
    accounts = people.accounts(was.account)
    return now.key != was.account and (
        now.name != was.player or sum(each.account in accounts for each in old.lines) > 1
    )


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
    if (for_money := bool(new.buy_in or new.chip_value)) != bool(old.buy_in or old.chip_value):
        yield f"The game {'now counts' if for_money else 'no longer counts'} in the balances."
    if old.fund != new.fund:
        yield f"The fund's share goes from {exact(old.fund)} to {exact(new.fund)}."
    successors = _successors(old, new, people)
    matched = {line.account for line in successors.values()}
    for was in old.lines:
        if (line := successors.get(was.account)) is None:
            yield f"{was.player} is no longer listed."
            continue
        if _is_merged(was, Person(Account(line.account), line.player), old, people):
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
    return "none" if value is None else str(exact(int(value)) if name in ("net", "prize", "balance") else value)
