"""Lists of payments: the shortest one for some balances, and what is left of one as it is paid."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import prod

from auditor.engine.pots import debts
from auditor.league.people import Person
from auditor.league.results.model import Payment

Amounts = tuple[int, ...]  # in ascending order
_MOST_SUBSETS = 2**13  # that are searched in full: those of 13 different balances, or of many more equal ones
_MOST_PEOPLE = 100  # among whom groups are looked for


def payments(balances: Mapping[Person, int], banker: Person | None = None) -> list[Payment]:
    """With a banker, everyone pays them or is paid by them. Otherwise the fewest that can be found quickly."""
    if banker:
        return netted(Payment(banker, person, amount) for person, amount in balances.items())
    plain = largest_first(balances)
    owed = [amount for amount in balances.values() if amount]
    debtors = sum(amount < 0 for amount in owed)
    is_shortest = len(plain) == max(debtors, len(owed) - debtors)
    if is_shortest or len(owed) > _MOST_PEOPLE:
        return plain
    holders = defaultdict(list)
    for person, amount in balances.items():
        holders[amount].append(person)
    # A group whose balances add up to zero settles in one payment fewer than it has people.
    groups = [{holders[amount].pop(): amount for amount in group} for group in _groups(tuple(sorted(owed)))]
    grouped = netted(payment for group in groups for payment in largest_first(group))
    return min(plain, grouped, key=len)


def largest_first(balances: Mapping[Person, int]) -> list[Payment]:
    """Postings that store no list were announced with this one, so it must not change."""
    people: dict[str, Person] = {person.key: person for person in balances}
    owed = {key: balances[person] for key, person in people.items()}
    return [Payment(people[payer], people[payee], amount) for payer, payee, amount in debts(owed)]


@lru_cache(maxsize=4096)
def _groups(amounts: Amounts) -> tuple[Amounts, ...]:
    """Parts the amounts into as many groups that add up to zero as it can."""
    groups = []
    while amounts and _subset_count(amounts) > _MOST_SUBSETS:
        group = _small_group(amounts) or amounts
        groups.append(group)
        amounts = _without(amounts, group)
    if not amounts:
        return tuple(groups)
    subsets: list[Amounts] = [amounts[:1]]
    for amount, count in Counter(amounts[1:]).items():
        subsets = [subset + (amount,) * times for subset in subsets for times in range(count + 1)]
    partings = ((group, *_groups(_without(amounts, group))) for group in subsets if sum(group) == 0)
    return (*groups, *max(partings, key=len, default=(amounts,)))


def _subset_count(amounts: Amounts) -> int:
    return prod(count + 1 for count in Counter(amounts).values())


def _small_group(amounts: Amounts) -> Amounts | None:
    """Two, three or four that add up to zero."""
    held = Counter(amounts)
    halves = [*combinations(held, 1), *combinations_with_replacement(held, 2)]
    by_sum = defaultdict(list)
    for half in halves:
        by_sum[sum(half)].append(half)
    groups = (half + other for half in halves for other in by_sum.get(-sum(half), ()))
    return next((group for group in sorted(groups, key=len) if Counter(group) <= held), None)


def _without(amounts: Amounts, group: Amounts) -> Amounts:
    return tuple((Counter(amounts) - Counter(group)).elements())


def netted(lines: Iterable[Payment]) -> list[Payment]:
    """One payment at most between any two people, largest first."""
    totals: Counter[tuple[Person, Person]] = Counter()
    for payer, payee, amount in lines:
        totals[payer, payee] += amount
        totals[payee, payer] -= amount
    due = [Payment(payer, payee, amount) for (payer, payee), amount in totals.items() if amount > 0]
    return sorted(due, key=lambda line: (-line.amount, line.payer.name, line.payee.name, line))


def less(lines: Iterable[Payment], made: Iterable[Payment]) -> list[Payment]:
    """What is left to pay. Whatever was paid beyond a line is owed back."""
    return netted([*lines, *(Payment(payee, payer, amount) for payer, payee, amount in made)])


def amount_due(lines: Iterable[Payment], payer: Person, payee: Person) -> int:
    return sum(line.amount for line in lines if (line.payer, line.payee) == (payer, payee))


def settles(lines: Iterable[Payment], balances: Mapping[Person, int]) -> bool:
    left = Counter(balances)
    for payer, payee, amount in lines:
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())
