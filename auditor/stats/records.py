"""The hands that stand out among some logged games. Only cards that were shown are used."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from auditor.engine.ranking import CARD_IDS, High, high_hand
from auditor.engine.variants import PREFLOP, VARIANTS
from auditor.league.league import League
from auditor.league.results.stays import read_histories
from auditor.league.results.units import Units
from auditor.stats.all_ins import all_ins
from auditor.stats.hole_cards import cards_are_sure, visible
from auditor.store.database import Database, Row
from auditor.store.games import IN_GAMES

# In hold'em nothing is better before the flop than kings against king-deuce, at 95%. The rest allows for sampling.
_BEST_BEFORE_THE_FLOP = 0.97
_CLEAR_FAVOURITE = 0.7  # as ace-king is against ace-queen; to lose with less is everyday poker
# A low cannot be set beside a high hand, nor a short deck's hand beside a full deck's.
_RANKED_ALIKE = [name for name, variant in VARIANTS.items() if variant.has_usual_highs]


class Pot(NamedTuple):
    hand: str
    game: str
    amount: int
    big_blind: int | None
    worth: int  # in the unit that its room ended with, should cents have been switched on or off


class Beat(NamedTuple):
    hand: str
    player_id: str
    equity: float  # in the main pot, of which they won nothing
    street: int  # on which the chips went in


class MadeHand(NamedTuple):
    hand: str
    player_id: str
    high: High
    board: str


class Comeback(NamedTuple):
    hand: str  # that they began at their lowest, and won
    player_id: str
    low: int
    high: int


def biggest_pots(league: League, games: Sequence[str]) -> list[Pot]:
    """That of each game."""
    database = league.database
    switched = database.column(
        f"SELECT DISTINCT game FROM stack_changes WHERE cause = 'unit' AND {IN_GAMES}", games=games
    )
    histories = read_histories(database, league.people, [[game] for game in switched]) if switched else []
    units = dict(zip(switched, map(Units, histories), strict=True))
    biggest: dict[str, Pot] = {}
    for row in database.rows(
        f"""SELECT hand, game, pot, big_blind, table_number, ordinal FROM hands WHERE {IN_GAMES} AND counted AND pot > 0
            QUALIFY row_number() OVER (PARTITION BY game ORDER BY pot DESC, ordinal) = 1
                OR list_contains($switched::VARCHAR[], game)
            ORDER BY started_at, game, ordinal""",
        games=games,
        switched=switched,
    ):
        game, worth = row["game"], row["pot"]
        if game in units:
            worth = units[game].played(worth, (game, row["table_number"]), row["ordinal"])
        if game not in biggest or worth > biggest[game].worth:
            biggest[game] = Pot(row["hand"], game, row["pot"], row["big_blind"], worth)
    return list(biggest.values())


def worst_beat(database: Database, games: Sequence[str]) -> Beat | None:
    """The clear favourite with the best chances who was all-in, or called one, and lost."""
    rows = database.rows(
        f"""SELECT hand, street, street = {PREFLOP} AND variant = 'holdem' AS bounded
            FROM (SELECT hand, min(street) AS street FROM actions WHERE all_in AND {IN_GAMES} GROUP BY hand)
            JOIN (FROM hands WHERE {IN_GAMES} AND {cards_are_sure()}) USING (hand)""",
        games=games,
    )

    def beats(*, bounded: bool) -> list[Beat]:
        streets = {row["hand"]: row["street"] for row in rows if row["bounded"] == bounded}
        chosen = f"""{IN_GAMES} AND hand IN (SELECT unnest(from_json($hands, '["VARCHAR"]')))"""  # binds quickest
        return [
            Beat(all_in.hand, each.player_id, each.equity, streets[all_in.hand])
            for all_in in (all_ins(database, chosen, games=games, hands=json.dumps(list(streets))) if streets else ())
            for each in all_in.contenders
            if each.share == 0 and each.equity >= _CLEAR_FAVOURITE
        ]

    found = beats(bounded=False)
    # Chances before the flop take by far the longest to work out, and in a season seldom matter.
    if not any(beat.equity > _BEST_BEFORE_THE_FLOP for beat in found):
        found += beats(bounded=True)
    return max(found, key=lambda beat: beat.equity, default=None)


def best_hand(database: Database, games: Sequence[str]) -> MadeHand | None:
    """Whoever lost a showdown lost to a better hand, so only winners are ranked."""

    def ranked(which: str, **values: str) -> list[tuple[MadeHand, str]]:
        rows = database.rows(
            f"""SELECT hand, player_id, cards, variant, board, run, winning_hand
                FROM (FROM pots WHERE {IN_GAMES} AND half <> 'low')
                JOIN (FROM seats WHERE {IN_GAMES} AND {visible(private=False)}) USING (hand, player)
                JOIN (FROM hands WHERE {IN_GAMES} AND list_contains({_RANKED_ALIKE}, variant)) h USING (hand)
                {which} ORDER BY started_at, h.ordinal, seat, run""",
            games=games,
            **values,
        )
        return [(made, row["winning_hand"]) for row in rows for made in _made_hand(row)]

    # Hands of one name differ only by their kickers, so one of each finds the best name. A pot that nobody contested
    # has no name, though its winner may have shown.
    found = ranked("QUALIFY winning_hand = '' OR row_number() OVER (PARTITION BY winning_hand) = 1")
    if named := [each for each in found if each[1]]:
        _, name = min(named, key=lambda each: each[0].high)
        found = ranked("WHERE winning_hand = $name", name=name) + found
    return min((made for made, _ in found), key=lambda made: made.high, default=None)


def _made_hand(row: Row) -> Iterator[MadeHand]:
    """Nothing, if too few of the cards are known."""
    variant = VARIANTS[row["variant"]]
    hole, board = row["cards"].split(), row["board"].split("|")[row["run"] - 1].split()
    if variant.has_bring_in and board:
        variant = variant.with_community_card
    is_whole = len(hole) == variant.shown and variant.smallest_board <= len(board) <= variant.full_board
    if is_whole and len(CARD_IDS.keys() & {*hole, *board}) == len(hole) + len(board):
        yield MadeHand(row["hand"], row["player_id"], high_hand(tuple(hole), tuple(board), variant), " ".join(board))


def biggest_comeback(database: Database, games: Sequence[str]) -> Comeback | None:
    """Who lost half their stack or more, and then multiplied it most, to no less than they had sat down with.

    It is sought within runs of hands through which a stack changed by play alone, so no purchase is part of one.
    A stack's lows come before a win and its highs after one, so only the hands that a player won are read.
    """
    rows = database.rows(
        f"""WITH counted AS (SELECT hand, ordinal FROM hands WHERE {IN_GAMES} AND counted), runs AS (
                SELECT stays.rowid AS run, game, player_id, ordinal, first_stack
                FROM stays JOIN (SELECT hand AS first_hand, ordinal FROM hands WHERE {IN_GAMES}) USING (first_hand)
                QUALIFY first_stack IS DISTINCT FROM
                    lag(final_stack) OVER (PARTITION BY game, player_id ORDER BY ordinal)
            ), wins AS (
                SELECT game, player_id, hand, ordinal, stack, stack + net AS after
                FROM (FROM seats WHERE {IN_GAMES} AND net > 0) JOIN counted USING (hand)
            )
            SELECT hand, player_id, stack AS low, max(after) OVER onwards AS high
            FROM wins ASOF JOIN runs USING (game, player_id, ordinal)
            WINDOW earlier AS (PARTITION BY run ORDER BY wins.ordinal ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING),
                onwards AS (PARTITION BY run ORDER BY wins.ordinal ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
            QUALIFY low > 0 AND high >= first_stack
                AND 2 * low <= least(greatest(first_stack, max(after) OVER earlier), high)
            ORDER BY high / low DESC, game, wins.ordinal, player_id LIMIT 1""",
        games=games,
    )
    return Comeback(**rows[0]) if rows else None
