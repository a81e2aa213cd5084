"""Posted results stay put. When the figures would now come out otherwise, the difference waits to be accepted."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from auditor.league.account import Account
from auditor.league.journal import Posted, PostedLine, StoredPayments
from auditor.league.people import People, Person
from auditor.league.results.changes import POSTED_FIGURES, changes, is_merged, successors
from auditor.league.results.model import FUND, Correction, Payment, PlayerResult, Result
from auditor.league.results.transfers import largest_first, settles

_STORED_FIGURES = (*POSTED_FIGURES, "extras")
_POSTED_FACTS = ("season", "venue", "event", "scores", "fund", "currency")


def snapshot(result: Result, note: str = "", author: str = "") -> Posted:
    facts = {name: getattr(result, name) for name in _POSTED_FACTS}
    if result.kind == "tournament":
        facts["buy_in"] = result.terms.buy_in
    else:
        facts["chip_value"] = result.terms.chip_value
    facts["banker"] = result.banker.key if result.banker else ""
    facts["payments"] = None if result.payments is None else stored(result.payments)
    return Posted(game=result.game, lines=tuple(map(_line, result.players)), note=note, author=author, **facts)


def stored(payments: Iterable[Payment]) -> StoredPayments:
    return tuple((payer.key, payee.key, amount) for payer, payee, amount in payments)


def party(account: str, people: People) -> Person:
    return FUND if account == FUND.key else people[account]


def restored(payments: StoredPayments, people: People, as_posted: Mapping[str, Person] | None = None) -> list[Payment]:
    def person(account: str) -> Person:
        return (as_posted or {}).get(account) or party(account, people)

    return [Payment(person(payer), person(payee), amount) for payer, payee, amount in payments]


def _line(player: PlayerResult) -> PostedLine:
    figures = {name: getattr(player, name) for name in _STORED_FIGURES}
    return PostedLine(account=player.person.key, player=player.person.name, knockouts=str(player.knockouts), **figures)


def hold_to_posted(result: Result, postings: Sequence[Posted], people: People, seasons: Collection[str]) -> None:
    """Gives the result its posted figures back, and keeps what they would become as `pending`."""
    posted = postings[-1]
    if result.season and posted.season not in seasons:  # it was renamed, or there was none: no other table has the game
        posted = posted.model_copy(update={"season": result.season})
    result.posted_at = postings[0].made_at
    result.corrections = [
        Correction(later.made_at, later.author, later.note, changes(earlier, later, people))
        for earlier, later in pairwise(postings)
    ]
    if posted.payments is None:
        posted = posted.model_copy(update={"payments": _unstored_payments(posted, result, people)})
    _keep_payments(result, posted, people)
    current = snapshot(result)
    result.pending = changes(posted, current, people)
    if result.pending:
        result.if_accepted = current
        _restore(result, posted, current, people)


def _unstored_payments(posted: Posted, result: Result, people: People) -> StoredPayments | None:
    """The list that release 0.1 showed. Between equal balances, it went by the players' order before sorting."""
    if not posted.lines or any(line.balance is None for line in posted.lines):
        return None
    order = {account: index for index, account in enumerate(result.first_order)}
    lines = sorted(posted.lines, key=lambda line: order.get(people[line.account].key, len(order)))
    balances = {Person(Account(line.account), line.player): line.balance or 0 for line in lines}
    return stored(largest_first(balances | {FUND: posted.fund}))


def _keep_payments(result: Result, posted: Posted, people: People) -> None:
    """The posted list stands for as long as it settles the game, even through a correction of something else."""
    banker = people[posted.banker] if posted.banker else None
    if posted.payments is None or result.payments is None or banker != result.banker:
        return
    announced = restored(posted.payments, people)
    balances = {player.person: player.balance or 0 for player in result.players} | {FUND: result.fund}
    if settles(announced, balances) and all(line.payer != line.payee for line in announced):
        result.payments = announced


def _restore(result: Result, posted: Posted, current: Posted, people: People) -> None:
    players: dict[str, PlayerResult] = {player.person.key: player for player in result.players}
    later = successors(posted, current, people)
    result.players = []
    for was in posted.lines:
        as_posted = Person(Account(was.account), was.player)
        now = later.get(was.account)
        player = players[now.account] if now else PlayerResult(as_posted)
        if now and is_merged(was, now, posted, people):
            player = replace(player, person=as_posted)
        figures = {name: getattr(was, name) for name in _STORED_FIGURES}
        result.players.append(replace(player, knockouts=Fraction(was.knockouts), unadjusted={}, **figures))
    for name in _POSTED_FACTS:
        setattr(result, name, getattr(posted, name))
    result.terms = result.terms.model_copy(update={"buy_in": posted.buy_in, "chip_value": posted.chip_value})
    result.banker = people[posted.banker] if posted.banker else None
    listed = {was.account: player.person for was, player in zip(posted.lines, result.players, strict=True)}
    result.payments = None if posted.payments is None else restored(posted.payments, people, listed)
