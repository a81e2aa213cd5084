"""Was the deal rigged? The cards seen and the all-in results, beside what chance gives."""

from collections import Counter, defaultdict
from math import comb
from typing import NamedTuple

from auditor.engine.ranking import RANKS
from auditor.league.account import Account
from auditor.league.league import League
from auditor.stats.all_ins import ENDED_ALL_IN, Contender, all_ins
from auditor.stats.equity import WITH_ODDS
from auditor.stats.fair_play import FALSE_ALARM_RATE, IN_SCOPE, SEATED, chance_range, names_of, scope
from parser.hand_names import RANK_WORDS

MINIMUM_ALL_INS = 20
MINIMUM_DEALS = 100
_GROUPS = 4  # favourites, players, flops and hole cards
# Players see flops with high cards and pairs, which leaves a slightly different deck for the flops that are dealt.
_CARD_REMOVAL = 0.1
_UNBROKEN_RUN = 20  # hands in one log with a player's cards known in all; no run of showdowns is that long
_SUITS = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs"}
_STARTING_HANDS = {
    "a pocket pair": ("cards[1] = cards[4]", 3 / 51),
    "an ace": ("contains(cards, 'A')", 1 - comb(48, 2) / comb(52, 2)),
    "two of a suit": ("cards[2] = cards[5]", 12 / 51),
}


class _Count(NamedTuple):
    label: str
    tries: int
    seen: float
    expected: float
    leeway: float = 0  # the share by which a fair deal's chance may differ from the textbook's
    unknown: int = 0  # further tries, whose outcome the logs hide
    account: str = ""


class Check(NamedTuple):
    label: str
    tries: int
    seen: float
    expected: float
    least: int
    most: int
    account: str = ""  # of the person, if the count is of one

    @property
    def unusual(self) -> bool:
        return not self.least - 1 < self.seen < self.most + 1  # split pots make fractions


class AllIns(NamedTuple):
    """One person's, however few."""

    tries: int = 0
    won: float = 0
    expected: float = 0
    hidden: int = 0  # further ones, in which a hand was not shown


class Deal(NamedTuple):
    """A count with too little behind it is left out."""

    favourites: list[Check]  # at most one: the main pots won by whoever was ahead
    players: list[Check]
    flops: list[Check]
    hole_cards: list[Check]
    flops_seen: int
    all_ins_seen: int
    all_ins_hidden: int
    all_ins_of: dict[str, AllIns]  # by each person's key

    @property
    def checks(self) -> list[Check]:
        return [*self.favourites, *self.players, *self.flops, *self.hole_cards]

    @property
    def signals(self) -> list[Check]:
        return [check for check in self.checks if check.unusual]


def check_deal(
    league: League, season: str | None = None, *, private: bool = False, rate: float = FALSE_ALARM_RATE
) -> Deal:
    """Only with `private` does anything depend on hole cards that were never shown."""
    values = scope(league, season)
    flops = _flops(league, values)
    favourites, players = _all_in_counts(league, values)
    return Deal(
        favourites=_checks([favourites], MINIMUM_ALL_INS, rate),
        players=_checks(players, MINIMUM_ALL_INS, rate),
        flops=_checks(_flop_counts(flops), MINIMUM_DEALS, rate),
        hole_cards=_checks(_hole_card_counts(league, values, private), MINIMUM_DEALS, rate),
        flops_seen=flops.total(),
        all_ins_seen=favourites.tries,
        all_ins_hidden=favourites.unknown,
        all_ins_of={each.account: AllIns(each.tries, each.seen, each.expected, each.unknown) for each in players},
    )


def _checks(counts: list[_Count], minimum: int, rate: float) -> list[Check]:
    """Each group has an equal part of the rate, shared among its counts, and then between too few and too many."""
    enough = [count for count in counts if count.tries >= minimum]
    return [_check(count, rate / _GROUPS / len(enough) / 2) for count in enough]


def _check(count: _Count, tail: float) -> Check:
    chance = count.expected / count.tries
    least = chance_range(count.tries, chance * (1 - count.leeway), tail)[0] - count.unknown
    most = chance_range(count.tries, chance * (1 + count.leeway), tail)[1] + count.unknown
    least, most = max(least, 0), min(most, count.tries)
    return Check(count.label, count.tries, count.seen, count.expected, least, most, count.account)


def _flops(league: League, values: dict[str, str]) -> Counter[tuple[str, str]]:
    """By ranks and suits. Whether a turn or river is dealt depends on the board so far, so those are left out."""
    rows = league.database.rows(
        f"""
        SELECT board[1] || board[4] || board[7] AS ranks, board[2] || board[5] || board[8] AS suits, count(*) AS flops
        FROM hands WHERE replayed AND {IN_SCOPE} AND {WITH_ODDS} AND length(split_part(board, '|', 1)) >= 8
        GROUP BY ALL
        """,
        games=values["games"],
    )
    return Counter({(row["ranks"], row["suits"]): row["flops"] for row in rows})


def _flop_counts(flops: Counter[tuple[str, str]]) -> list[_Count]:
    by_ranks, by_suits = Counter[str](), Counter[str]()
    for (ranks, suits), times in flops.items():
        by_ranks[ranks] += times
        by_suits[suits] += times
    total, every = flops.total(), comb(52, 3)

    def count(label: str, seen: int, ways: int, leeway: float = _CARD_REMOVAL) -> _Count:
        return _Count(label, total, seen, total * ways / every, leeway)

    def holding(mark: str, kinds: Counter[str]) -> int:
        return sum(times for kind, times in kinds.items() if mark in kind)

    paired = sum(times for ranks, times in by_ranks.items() if len(set(ranks)) < 3)
    one_suit = sum(by_suits[suit * 3] for suit in _SUITS)
    return [
        count("A pair or three alike", paired, every - comb(13, 3) * 4**3),
        count("All one suit", one_suit, 4 * comb(13, 3)),
        *(count(name, holding(suit, by_suits), every - comb(39, 3), leeway=0) for suit, name in _SUITS.items()),
        *(count(RANK_WORDS[rank].title(), holding(rank, by_ranks), every - comb(48, 3)) for rank in RANKS[::-1]),
    ]


def _all_in_counts(league: League, values: dict[str, str]) -> tuple[_Count, list[_Count]]:
    # A loser is likelier to muck than a winner, so each such all-in widens the range by one.
    hidden = league.database.column(
        f"""
        WITH {SEATED}, ended AS ({ENDED_ALL_IN})
        SELECT list(person) FROM seated SEMI JOIN ended USING (hand) WHERE NOT folded
        GROUP BY hand HAVING count(*) > 1 AND NOT bool_and(shown)
        """,
        **values,
    )
    unknown = Counter(person for people in hidden for person in people)
    favourites = []
    by_person: dict[str, list[Contender]] = defaultdict(list)
    for all_in in all_ins(league.database, IN_SCOPE, games=values["games"]):
        favourites.append(max(all_in.contenders, key=lambda each: each.equity))
        for each in all_in.contenders:
            account = Account.of(league.logged_games[all_in.game]["site"], each.player_id)
            by_person[league.people[account].key].append(each)

    def count(label: str, results: list[Contender], unknown: int, account: str = "") -> _Count:
        seen = sum(each.share for each in results)
        expected = sum(each.equity for each in results)
        return _Count(label, len(results), seen, expected, unknown=unknown, account=account)

    names = names_of(league, {*by_person, *unknown})
    players = [count(name, by_person[key], unknown[key], key) for key, name in names.items()]
    return count("The favourite", favourites, len(hidden)), sorted(players, key=lambda c: (-c.tries, c.label))


def _hole_card_counts(league: League, values: dict[str, str], private: bool) -> list[_Count]:
    """Hands at showdown are the good ones, so only logs that give every one of a player's hands are counted."""
    tallies = ", ".join(f"count(*) FILTER ({test})" for test, _ in _STARTING_HANDS.values())
    rows = league.database.rows(
        f"""
        WITH {SEATED}
        SELECT person, count(*) AS hands, [{tallies}] AS seen
        FROM seated JOIN chosen USING (hand) WHERE variant = 'holdem' GROUP BY source, person
        HAVING count(*) >= {_UNBROKEN_RUN} AND count(*) = count(*) FILTER (length(cards) = 5 AND (shown OR $private))
        """,
        **values,
        private=private,
    )
    hands, seen = Counter[str](), Counter[tuple[str, str]]()
    for row in rows:
        hands[row["person"]] += row["hands"]
        seen.update({(row["person"], kind): times for kind, times in zip(_STARTING_HANDS, row["seen"], strict=True)})
    return [
        _Count(f"{name}: {kind}", hands[key], seen[key, kind], hands[key] * chance, account=key)
        for key, name in sorted(names_of(league, set(hands)).items(), key=lambda pair: (-hands[pair[0]], pair[1]))
        for kind, (_, chance) in _STARTING_HANDS.items()
    ]
