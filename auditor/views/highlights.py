"""The highlights of a night or a season. They hold only cards that were shown, so every reader gets the same."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from math import floor

from auditor.engine.variants import VARIANTS
from auditor.league.account import Account
from auditor.league.league import Answer, League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Result
from auditor.stats import records
from auditor.stats.dealt import DealtGames
from auditor.stats.hole_cards import Held, held_in
from auditor.store.database import Database
from auditor.views.wording import count, hand_name, provisional_mark
from parser.money import CURRENCY_OF_SIGN, format_money, format_with_currency

_WHEN = ("before the flop", "on the flop", "on the turn")
_IN_TOURNAMENTS, _IN_CASH_GAMES = "tournament chips", "cash-game chips"


@dataclass(frozen=True, kw_only=True)
class Highlight:
    title: str
    figure: str
    people: Sequence[Person]  # whose it is
    text: str
    held: Sequence[Held] = ()
    board: str = ""  # several are parted by "|"
    hand_key: str = ""  # empty only for knock-outs that no log holds
    hand: str = ""  # the site's number, or else its place in the game
    day: date | None = None
    dealt: str = ""  # the hand's game, where there were several


def highlights(league: League, keys: Collection[str], results: Sequence[Result] | None = None) -> list[Highlight]:
    """Of these league games, whose `results` the caller may have already. What did not happen is not listed."""
    results = league.results(set(keys), check=False) if results is None else results
    games = _Games(league, [result for result in results if not result.left_out] or results)
    found = [*games.biggest_pots(), *games.worst_beat(), *games.best_hand(), *games.comeback()] if games.logged else []
    return [*found, *games.knockouts()]


class _Hand:
    """What any highlight tells of its hand."""

    def __init__(self, league: League, key: str, result_of: dict[str, Result], dealt: DealtGames) -> None:
        (self.row,) = league.database.rows(
            """SELECT game, table_number, site, number, ordinal, board, variant, betting_limit, h.unit, rake
               FROM hands h JOIN games USING (game) WHERE hand = $key""",
            key=key,
        )
        self._league = league
        self._key = key
        self._dealt = dealt.of_hand(self.row)
        self._day = result_of[self.row["game"]].day
        self.stayed = [
            each for each in held_in(league, [key], [self.row["game"]], private=False)[key] if not each.folded
        ]

    def person(self, player_id: str) -> Person:
        return self._league.people[Account.of(self.row["site"], player_id)]

    def amount(self, amount: int) -> str:
        return format_money(amount, self.row["unit"])

    def with_unit(self, amount: int) -> str:
        is_money = self.row["unit"] in CURRENCY_OF_SIGN.values()
        return format_with_currency(amount, self.row["unit"]) if is_money else f"{self.amount(amount)} chips"

    def highlight(self, title: str, figure: str, people: Sequence[Person], text: str) -> Highlight:
        """The cards of those whose highlight it is come first."""
        theirs = {person.key for person in people}
        held = sorted((each for each in self.stayed if each.cards), key=lambda each: each.account not in theirs)
        return Highlight(
            title=title,
            figure=figure,
            people=people,
            text=text,
            held=held,
            board=self.row["board"],
            hand_key=self._key,
            hand=hand_name(self.row["number"] or str(self.row["ordinal"]), self._league.room_of(self.row)),
            day=self._day,
            dealt=self._dealt,
        )


class _Games:
    def __init__(self, league: League, results: Sequence[Result]) -> None:
        self._league = league
        self._results = results
        self._result_of = {logged: result for result in results for logged in result.logged_keys}
        self.logged = list(self._result_of)
        self._dealt = DealtGames(league, self.logged)

    def _hand(self, key: str) -> _Hand:
        return _Hand(self._league, key, self._result_of, self._dealt)

    def _record(self, find: Callable[[Database, Sequence[str]], Answer]) -> Answer:
        league = self._league
        return league.remembered(
            (find, *self.logged), league.holding(self.logged), lambda: find(league.database, self.logged)
        )

    def _measure(self, pot: records.Pot) -> tuple[str, int]:
        """What the pot can be compared in, and its worth in that. Chips that were given a value are money."""
        result = self._result_of[pot.game]
        if result.kind == "tournament":
            return _IN_TOURNAMENTS, pot.worth
        unit = self._league.logged_games[pot.game]["unit"]
        if unit in CURRENCY_OF_SIGN.values():
            return unit, pot.worth
        if result.terms.chip_value is not None and result.currency:
            return result.currency, round(pot.worth * result.terms.chip_value)
        return _IN_CASH_GAMES, pot.worth

    def biggest_pots(self) -> Iterator[Highlight]:
        """One for each currency, and for each kind of chips."""
        by_measure: dict[str, dict[str, tuple[int, records.Pot]]] = defaultdict(dict)
        for pot in records.biggest_pots(self._league, self.logged):
            measure, worth = self._measure(pot)
            of_games, game = by_measure[measure], self._result_of[pot.game].game
            if game not in of_games or worth > of_games[game][0]:  # a game may have had several rooms
                of_games[game] = worth, pot
        for measure, of_games in by_measure.items():
            title = "Biggest pot" if len(by_measure) == 1 else f"Biggest pot in {measure}"
            yield self._biggest_pot(title, measure, list(of_games.values()))

    def _biggest_pot(self, title: str, measure: str, pots: list[tuple[int, records.Pot]]) -> Highlight:
        # Cash games set their own stakes, so one's chips say nothing of another's.
        by_blinds = measure == _IN_CASH_GAMES and len(pots) > 1
        worth, pot = max(pots, key=lambda each: _in_blinds(each[1]) if by_blinds else each[0])
        hand = self._hand(pot.hand)
        winners = [self._league.people[each.account] for each in hand.stayed if each.won]
        variant = VARIANTS.get(hand.row["variant"])
        stake = "small bet" if variant and variant.has_bring_in else "big blind"
        blinds = count(round(_in_blinds(pot)), stake)
        if by_blinds and pot.big_blind:
            figure, taken = blinds, f"a pot of {hand.with_unit(pot.amount)}. Games are compared in big blinds"
        else:
            figure, taken = hand.with_unit(pot.amount), f"a pot of {blinds}" if pot.big_blind else "it"
            if measure not in (_IN_TOURNAMENTS, _IN_CASH_GAMES) and format_with_currency(worth, measure) != figure:
                taken += f", worth {format_with_currency(worth, measure)}"
        text = f"{'shared' if len(winners) > 1 else 'won'} {taken}." if winners else ""
        if rake := hand.row["rake"]:
            text += f" The site took {hand.amount(rake)} of it in rake, which left {hand.amount(pot.amount - rake)}."
        return hand.highlight(title, figure, winners, text)

    def worst_beat(self) -> Iterator[Highlight]:
        if beat := self._record(records.worst_beat):
            hand = self._hand(beat.hand)
            # Rounded down, since someone who lost never had 100%.
            figure = f"{floor(beat.equity * 1000) / 10}%" if beat.street else f"{beat.equity:.0%}"
            text = f"was the favourite when the chips went in {_WHEN[beat.street]}, and lost."
            yield hand.highlight("Worst beat", figure, [hand.person(beat.player_id)], text)

    def best_hand(self) -> Iterator[Highlight]:
        if made := self._record(records.best_hand):
            hand = self._hand(made.hand)
            is_royal = made.high.strength == 1
            figure = "Royal flush" if is_royal else made.high.category.capitalize()
            text = f"showed {'a royal flush' if is_royal else made.high} in {VARIANTS[hand.row['variant']].title}."
            yield replace(hand.highlight("Best hand", figure, [hand.person(made.player_id)], text), board=made.board)

    def comeback(self) -> Iterator[Highlight]:
        if back := self._record(records.biggest_comeback):
            hand = self._hand(back.hand)
            figure = f"{hand.amount(back.low)} to {hand.with_unit(back.high)}"
            text = "came back with no new chips, starting with this hand."
            yield hand.highlight("Biggest comeback", figure, [hand.person(back.player_id)], text)

    def knockouts(self) -> Iterator[Highlight]:
        """As the results count them. The hand is the latest of those knock-outs."""
        tournaments = [result for result in self._results if result.kind == "tournament"]
        players = [player for result in tournaments for player in result.players if player.knockouts]
        totals: dict[Person, Fraction] = defaultdict(Fraction)
        for player in players:
            totals[player.person] += player.knockouts
        if not totals:
            return
        most = max(totals.values())
        leaders = [person for person, total in totals.items() if total == most]
        if most <= 1 and len(leaders) > 1:  # nobody stands out
            return
        people = [person._replace(name=name) for person, name in distinct_names(leaders).items()]
        figure = f"{float(most):.2f}".rstrip("0").rstrip(".")
        figure += provisional_mark(any("places" in result.provisional_figures for result in tournaments))
        text = "knocked out the most players"
        title = "Most knock-outs"
        if hands := [each.last_knockout for each in players if each.person in leaders and each.last_knockout]:
            latest = max(hands, key=lambda hand: hand.began)
            yield self._hand(latest.key).highlight(title, figure, people, f"{text}, the last in this hand.")
        else:
            yield Highlight(title=title, figure=figure, people=people, text=f"{text}.")


def _in_blinds(pot: records.Pot) -> Fraction:
    return Fraction(pot.amount, pot.big_blind) if pot.big_blind else Fraction(0)
