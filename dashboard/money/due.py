"""The payments that are still to be made, and recording one that is on no list."""

from collections.abc import Sequence

import streamlit as st

from auditor.league.league import League
from auditor.league.results.model import Payment
from auditor.league.season.paying import balances_in, mark_paid, tick_off
from auditor.views.money_doubts import Doubt
from auditor.views.wording import count
from dashboard import writing
from dashboard.money.expenses import read_sum
from dashboard.money.paid import paid_rows
from dashboard.money.rows import mark_all, row, who
from dashboard.money.season import Purse, SeasonMoney, earlier_dues, season_money
from dashboard.money.wording import money, sentence
from dashboard.session import is_organiser, query
from dashboard.widgets import joined, line, night_link, note, plain
from dashboard.writing import Act, FieldError, Question

_GAMES_NAMED = 6
_LATEST_SHOWN = 5
_SHORT_LIST = 10


def show_due(season: str) -> None:
    found, earlier = season_money(season), earlier_dues(season)
    st.caption(_summary(found, has_earlier=bool(earlier)))
    with st.container():  # so that the form below stays unfolded as the list shortens
        account = _whose([*found.purses, *earlier])
        for purse in found.purses:
            _list(purse, account)
        for purse in earlier:
            st.subheader(plain(f"Still due from {purse.balances.season.name}"))
            _list(purse, account)
    if found.purses and is_organiser():
        with st.expander("Record another payment"):
            _record_form(season, found.purses)
    if found.doubts:
        st.subheader("Why this is not final")
        for doubt in found.doubts:
            _doubt(doubt)
    if any(purse.balances.in_force for purse in found.purses):
        st.subheader("Last paid")
        paid_rows(season, latest=_LATEST_SHOWN)


def _summary(found: SeasonMoney, *, has_earlier: bool) -> str:
    is_due = has_earlier or any(purse.balances.to_settle for purse in found.purses)
    if not found.purses:
        return "No game of this season has payments yet."
    if not found.doubts:
        return "These payments would settle everything." if is_due else "Everything is settled."
    games = count(sum(len(doubt.games) for doubt in found.doubts), "game")
    return f"{'Due' if is_due else 'Nothing is due'} so far. This is not final: see the {games} below."


def _doubt(doubt: Doubt) -> None:
    links = [night_link(label, night) for label, night in doubt.games[-_GAMES_NAMED:]]
    more = len(doubt.games) - len(links)
    line(f"{doubt.why}.", note(joined(*links, f"and {more} earlier" if more else "", by=" · ")))


def _whose(purses: Sequence[Purse]) -> str | None:
    """A long list can be narrowed to one player."""
    due = [(purse, payment) for purse in purses for payment in purse.balances.to_settle]
    if len(due) <= _SHORT_LIST:
        return None
    names = {person.key: purse.named(person).name for purse, each in due for person in (each.payer, each.payee)}
    return st.selectbox(
        "Player",
        sorted(names, key=lambda account: names[account].casefold()),
        index=None,
        format_func=names.__getitem__,
        key="whose-payments",
        placeholder="Find a player",
        label_visibility="collapsed",
        width=320,
    )


def _list(purse: Purse, account: str | None) -> None:
    currency = purse.balances.currency
    due = []
    for payment, shown in zip(purse.balances.to_settle, purse.sheet.payments, strict=True):
        payer, payee, amount = payment
        if account not in (None, payer.key, payee.key):
            continue
        due.append(payment)
        key = f"{purse.key}-{payer.key}-{payee.key}-{amount}"
        detail = shown.payee.handle, "provisional" if shown.provisional else ""
        words = who(purse.named(payer)), "pays", who(purse.named(payee))
        with row(key, *words, amount=money(amount, currency), detail=detail):
            writing.button("Mark as paid", _tick(purse, [payment]), key=f"tick-{key}")
    mark_all(_tick(purse, due), [purse.sentence(each) for each in due], purse.key)


def _tick(purse: Purse, due: Sequence[Payment]) -> Act:
    season, currency = purse.balances.season.name, purse.balances.currency
    return Act(
        lambda league: tick_off(league, balances_in(league, league.season(season), currency), due),
        f"Recorded: {', '.join(purse.sentence(each) for each in due)}.",
    )


@query
def _repeats(league: League, season: str, currency: str, payment: Payment) -> bool:
    last = balances_in(league, league.season(season), currency).just_paid(payment.payer, payment.payee)
    return last is not None and last.amount == payment.amount


def _record_form(season: str, purses: Sequence[Purse]) -> None:
    apart = {person: name for purse in purses for person, name in purse.names.items()}
    people = {person.key: person for person in apart}
    names = {person.key: name for person, name in apart.items()}
    accounts = sorted(names, key=lambda account: names[account].casefold())
    currencies = [purse.balances.currency for purse in purses]
    with writing.form(f"record-payment-{season}") as form:
        with st.container(horizontal=True):
            payer = form.field(st.selectbox, "From", accounts, index=None, format_func=names.get, required=True)
            payee = form.field(st.selectbox, "To", accounts, index=None, format_func=names.get, required=True)
            amount = form.field(st.text_input, "Amount", read=read_sum, required=True)
            chosen = form.field(st.selectbox, "Currency", currencies) if len(currencies) > 1 else None
        how = form.field(st.text_input, "Note", placeholder="Such as how it was paid", read=str.strip)

        def typed() -> tuple[Payment, str]:
            if payer.value == payee.value:
                raise FieldError(payee, "Choose someone other than who paid.")
            payment = Payment(people[payer.value], people[payee.value], amount.value)
            return payment, chosen.value if chosen else currencies[0]

        def ask() -> Question | None:
            payment, currency = typed()
            if not _repeats(season, currency, payment):
                return None
            return Question(
                "Is this another payment?", [f"{sentence(payment, currency, apart)} already."], "Record it again"
            )

        def record(league: League) -> None:
            (one, other, paid), currency = typed()
            mark_paid(league, league.season(season), one.key, other.key, paid, currency, how.value, again=True)

        form.submit("Record", Act(record, lambda: f"Recorded: {sentence(*typed(), apart)}.", ask))
