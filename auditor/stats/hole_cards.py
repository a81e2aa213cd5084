"""Whose hole cards a reader may know of, for the lists that draw or search them."""

from collections.abc import Sequence
from typing import NamedTuple

from auditor.checks.findings import codes_where
from auditor.league.league import League


class Held(NamedTuple):
    """One player in one hand."""

    account: str  # their person's key
    name: str
    cards: str  # empty if the reader may not know them
    shown: bool
    folded: bool
    won: int
    matched: bool = False  # these are the cards that a search asked for


def cards_are_sure() -> str:
    """A condition on a `hand`. Where cards are in doubt or unchecked, those stored may not be those shown."""
    doubts = sorted(codes_where(lambda entry: entry.cards_in_doubt))
    return f"""hand NOT IN (
        SELECT hand FROM findings WHERE list_contains({doubts}, code) OR code LIKE 'log.%' AND severity <> 'note')"""


def visible(*, private: bool) -> str:
    """A condition on `seats`: the reader may know these cards."""
    return "cards IS NOT NULL" if private else f"shown AND {cards_are_sure()}"


def held_in(league: League, hands: Sequence[str], games: Sequence[str], *, private: bool) -> dict[str, list[Held]]:
    """The players of each hand, winners first. `games` hold those hands, and spare reading any others."""
    found: dict[str, list[Held]] = {hand: [] for hand in hands}
    for row in league.database.rows(
        f"""SELECT hand, site || ':' || player_id AS account, folded, won, {visible(private=False)} AS public,
                CASE WHEN {visible(private=private)} THEN cards ELSE '' END AS known
            FROM (FROM seats WHERE game IN (SELECT unnest($games::VARCHAR[]))
                AND hand IN (SELECT unnest($hands::VARCHAR[]))) JOIN games USING (game)
            ORDER BY won DESC, folded, seat""",
        hands=list(hands),
        games=list(set(games)),
    ):
        person = league.people[row["account"]]
        found[row["hand"]].append(Held(person.key, person.name, row["known"], row["public"], row["folded"], row["won"]))
    return found
