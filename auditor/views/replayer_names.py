"""The replayer calls players what the league calls them. The log's own lines and the findings keep the log's names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from auditor.league.account import Account
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.replay.playing import Replay, play
from parser.events import Event, Payment

AnyEvent = TypeVar("AnyEvent", bound=Event)


class Known(NamedTuple):
    name: str
    account: str  # empty for someone with no page in the league


def league_names(league: League, game: str, replay: Replay) -> dict[str, Known]:
    """Everyone dealt in, by their name in the log. No two get the same name."""
    site = league.logged_games[game]["site"]
    accounts = {logged: Account.of(site, seat.identity) for logged, seat in replay.seats.items()}
    people = {logged: league.people[account] for logged, account in accounts.items() if account in league.people.names}
    distinct = distinct_names(people.values())
    names = {logged: distinct[people[logged]] if logged in people else logged for logged in accounts}
    if any(name != logged for logged, name in names.items()):
        # One person may have two seats, or a league name may be someone else's in the log.
        bearers = Counter([*names.values(), *{event.player for event in replay.hand.events} - names.keys()])
        if max(bearers.values()) > 1:
            names = {logged: logged if name == logged else f"{name} ({logged})" for logged, name in names.items()}
    return {logged: Known(name, people[logged].key if logged in people else "") for logged, name in names.items()}


def renamed(replay: Replay, known: Mapping[str, Known]) -> Replay:
    """The same hand played under those names, so that every sentence made from it has them."""
    names = {logged: each.name for logged, each in known.items() if each.name != logged}
    if not names:
        return replay

    def rename(event: AnyEvent) -> AnyEvent:
        if isinstance(event, Payment) and event.other in names:
            event = replace(event, other=names[event.other])
        return replace(event, player=names[event.player]) if event.player in names else event

    hand = replace(
        replay.hand, events=list(map(rename, replay.hand.events)), seats=list(map(rename, replay.hand.seats))
    )
    return play(hand, replay.context, replay.rules)
