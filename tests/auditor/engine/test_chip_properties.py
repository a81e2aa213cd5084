"""However chips are divided, none is made or lost, and nobody is favoured by more than the rules allow."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.engine.pots import Pot, debts, rake_shares, split

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
chips = st.sampled_from([1, 5, 100])


@seeded
@given(st.integers(0, 5000), st.integers(1, 10), chips)
def test_a_split_is_even_to_one_chip_and_favours_the_first(amount, ways, chip):
    shares = split(amount, ways, chip)
    assert (len(shares), sum(shares)) == (ways, amount)
    assert shares == sorted(shares, reverse=True)
    assert shares[0] - shares[-1] <= chip


@seeded
@given(st.lists(st.integers(1, 500), min_size=1, max_size=5), st.integers(0, 100), chips)
def test_the_rake_is_spread_in_proportion_to_the_nearest_chip(sizes, percent, chip):
    rake = sum(sizes) * percent // 100 * chip
    shares = rake_shares([Pot(size * chip, ()) for size in sizes], rake, chip)
    assert (len(shares), sum(shares)) == (len(sizes), rake)
    for count in range(1, len(sizes)):
        error = sum(shares[:count]) * sum(sizes) - rake * sum(sizes[:count])
        assert 2 * abs(error) <= chip * sum(sizes)


@seeded
@given(st.lists(st.integers(-20, 20), max_size=8))
def test_debts_settle_everyone_in_fewer_payments_than_players(amounts):
    balances = {f"player {number}": amount for number, amount in enumerate([*amounts, -sum(amounts)])}
    payments = debts(balances)
    received = Counter()
    for payer, payee, amount in payments:
        assert balances[payer] < 0 < balances[payee] and amount > 0
        received.update({payer: -amount, payee: amount})
    assert {player: received[player] for player in balances} == balances
    assert len(payments) < len(balances)
