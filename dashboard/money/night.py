"""One game's payments, to tick off."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import streamlit as st

from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Payment, Result
from auditor.league.results.payments import can_share_expenses
from auditor.league.season.balances import season_of_game
from auditor.league.season.game_lists import ListLine
from auditor.league.season.paying import balances_of_game, may_have_paid, tick_off, undo_payment
from auditor.views.money_doubts import Doubt, game_doubts
from auditor.views.owing import Owing, owing, payment_remarks
from auditor.views.payments import game_list
from dashboard import writing
from dashboard.money.expenses import expenses
from dashboard.money.rows import mark_all, row, style, who
from dashboard.money.wording import money, sentence
from dashboard.session import query
from dashboard.widgets import address, anchor, line, plain
from dashboard.writing import Act, Question


class _Game(NamedTuple):
    result: Result
    season: str
    lines: list[ListLine]
    doubts: list[Doubt]

    @property
    def names(self) -> Mapping[Person, str]:
        return distinct_names(
            self.result.parties.union(*((each.payment.payer, each.payment.payee) for each in self.lines))
        )


@query
def _game(league: League, key: str) -> _Game:
    (result,) = league.results([key], check=False)
    season = season_of_game(league, key)
    return _Game(result, season.name if season else "", game_list(league, result), game_doubts(league, [result]))


@query
def _may_have_paid(league: League, key: str, due: tuple[Payment, ...]) -> list[Person]:
    return may_have_paid(balances_of_game(league, key), due)


def night_payments(game_key: str) -> None:
    """The list with its ticks, and the shared expenses that go into it. It has no heading of its own."""
    game = _game(game_key)
    result = game.result
    style()
    if remarks := payment_remarks(result):
        (st.warning if result.unruled_debts else st.markdown)(plain(" ".join(remarks)))
    if owing(result) == Owing.LISTED:
        with st.container():  # so that the expenses stay unfolded as the list changes
            _list(game)
        if can_share_expenses(result):
            expenses(result)


def _list(game: _Game) -> None:
    key, currency = game.result.game, game.result.currency
    due = [each.payment._replace(amount=each.left) for each in game.lines if each.left]
    nobody = "Nobody owes anything else." if game.result.unruled_debts else "Nobody owes anything."
    made = f"{len(game.lines) - len(due)} of {len(game.lines)} paid." if game.lines else nobody
    st.caption(plain(" ".join([made, *(f"{doubt.why}." for doubt in game.doubts)])))
    if not game.season:
        st.info("Payments can be ticked off once a season covers this night. Seasons are in Settings.")
    names = game.names
    for each in game.lines:
        _line(game, each, names)
    if game.season:
        mark_all(_tick(game, due), [sentence(each, currency, names) for each in due], key)
        line(anchor("The whole season's money", address("money", season=game.season)))


def _line(game: _Game, listed: ListLine, names: Mapping[Person, str]) -> None:
    payment, left, ticks = listed
    payer, payee, amount = payment
    currency = game.result.currency
    detail = [game.result.handles.get(payee) if left else ""]
    if 0 < left < amount:
        detail.append(f"the rest of {money(amount, currency)}")
    if not left and not ticks:
        detail.append("Covered by payments on the Money page")
    key = f"{game.result.game}-{payer.key}-{payee.key}-{left}"
    words = who(payer._replace(name=names[payer])), "pays" if left else "paid", who(payee._replace(name=names[payee]))
    # The outcome is pinned to the window, since above the list it would move the next line from under the finger.
    with row(key, *words, amount=money(left or amount, currency), detail=detail, done=not left):
        if left and game.season:
            writing.button("Mark as paid", _tick(game, [payment._replace(amount=left)]), key=f"tick-{key}")
        elif ticks:
            untick = Act(
                lambda league: [undo_payment(league, number) for number in ticks],
                f"No longer marked as paid: {sentence(payment, currency, names, 'pays')}.",
            )
            writing.button("Take back", untick, key=f"untick-{ticks}")


def _tick(game: _Game, due: Sequence[Payment]) -> Act:
    key = game.result.game

    def ask() -> Question | None:
        payers = _may_have_paid(key, tuple(due))
        lines = [f"Other payments of this season may cover what {payer.name} owes here." for payer in payers]
        return Question("Was this paid as well?", lines, "Record it") if lines else None

    done = f"Recorded: {', '.join(sentence(each, game.result.currency, game.names) for each in due)}."
    return Act(lambda league: tick_off(league, balances_of_game(league, key), due, key), done, ask)
