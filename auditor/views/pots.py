"""A game's biggest pots, with who held what. Every player may read it, so it has only cards that were shown."""

from typing import NamedTuple

from auditor.league.league import League
from auditor.stats.hole_cards import visible
from auditor.views.night_charts import ListedHand, biggest_pots, listed_hands


class Holding(NamedTuple):
    name: str
    account: str
    cards: str  # empty if they were not shown


class BigPot(NamedTuple):
    hand: ListedHand
    boards: list[str]
    winners: list[Holding]
    losers: list[Holding]  # who stayed to the end


def big_pots(league: League, games: list[str]) -> list[BigPot]:
    hands = biggest_pots(listed_hands(league, games))
    seats = league.database.rows(
        f"""SELECT hand, board, site || ':' || player_id AS account, won,
                   CASE WHEN {visible(private=False)} THEN cards END AS cards
            FROM seats JOIN hands USING (game, hand) JOIN games USING (game)
            WHERE list_contains($games::VARCHAR[], game) AND list_contains($hands::VARCHAR[], hand)
              AND (won > 0 OR NOT folded)
            ORDER BY won DESC, seat""",
        games=games,
        hands=[hand.hand_key for hand in hands],
    )
    pots = []
    for hand in hands:
        at_the_end = [seat for seat in seats if seat["hand"] == hand.hand_key]
        boards: list[str] = next((seat["board"].split(" | ") for seat in at_the_end if seat["board"]), [])
        pot = BigPot(hand, boards, winners=[], losers=[])
        for seat in at_the_end:
            person = league.people[seat["account"]]
            (pot.winners if seat["won"] else pot.losers).append(Holding(person.name, person.key, seat["cards"] or ""))
        pots.append(pot)
    return pots
