"""Posted results stay put. When the figures would now come out otherwise, the difference waits to be accepted."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from auditor.league.account import Account
from auditor.league.journal import Posted, PostedLine
from auditor.league.people import People, Person
from auditor.league.results.changes import POSTED_FIGURES, changes, is_merged, successors
from auditor.league.results.model import Correction, PlayerResult, Result
from auditor.league.results.payments import list_payments

_POSTED_FACTS = ("season", "venue", "event", "scores", "fund", "currency")


def snapshot(result: Result, note: str = "", author: str = "") -> Posted:
    facts = {name: getattr(result, name) for name in _POSTED_FACTS}
    if result.kind == "tournament":
        facts["buy_in"] = result.terms.buy_in
    else:
        facts["chip_value"] = result.terms.chip_value
    return Posted(game=result.game, lines=tuple(map(_line, result.players)), note=note, author=author, **facts)


def _line(player: PlayerResult) -> PostedLine:
    figures = {name: getattr(player, name) for name in POSTED_FIGURES}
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
    current = snapshot(result)
    result.pending = changes(posted, current, people)
    if result.pending:
        result.if_accepted = current
        _restore(result, posted, current, people)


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
        figures = {name: getattr(was, name) for name in POSTED_FIGURES}
        result.players.append(replace(player, knockouts=Fraction(was.knockouts), unadjusted={}, **figures))
    for name in _POSTED_FACTS:
        setattr(result, name, getattr(posted, name))
    result.terms = result.terms.model_copy(update={"buy_in": posted.buy_in, "chip_value": posted.chip_value})
    result.payments = list_payments(result)
