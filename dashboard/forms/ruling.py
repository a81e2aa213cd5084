"""The disputes and rulings of a hand or a whole game, with the forms that open, decide and withdraw them."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from auditor.checks.findings import Finding
from auditor.league.actions.ruling import NO_DISPUTE, rule, withdraw
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from auditor.league.user_input import read_adjustment
from auditor.views import results
from auditor.views.payments import payments_in_brief
from auditor.views.ruling_options import RulingOption, game_ruling_options, ruling_options
from auditor.views.rulings import RulingView, game_rulings
from dashboard import writing
from dashboard.rulings import show_ruling
from dashboard.session import is_organiser, query, viewer
from dashboard.widgets import plain, table
from dashboard.writing import Act, Done, Field, FieldError, Form, Question
from parser.money import exact

_AMOUNTS = ("chips", "money", "points")


class _Matter(NamedTuple):
    """A hand, or a game as a whole."""

    key: str
    whole_game: bool
    result: Result
    rulings: list[RulingView]
    options: list[RulingOption]

    @property
    def name(self) -> str:
        """A game has its first hand's key, so that alone would not tell their forms apart."""
        return f"{'game' if self.whole_game else 'hand'}-{self.key}"

    @property
    def own_rulings(self) -> list[RulingView]:
        """A game also lists those on its hands."""
        return [each for each in self.rulings if each.whole_game == self.whole_game]


@query
def _hand(league: League, key: str, private: bool) -> _Matter:
    row = league.find_hand(key)
    (result,) = league.results(league.holding([row["game"]]), check=private)
    rulings = [each for each in game_rulings(league, result) if each.hand_key == row["hand"] and not each.whole_game]
    return _Matter(row["hand"], False, result, rulings, ruling_options(league, row, result) if private else [])


@query
def _game(league: League, key: str, private: bool) -> _Matter:
    (result,) = league.results([key], check=private)
    options = game_ruling_options(league, result) if private else []
    return _Matter(key, True, result, game_rulings(league, result), options)


def show_rulings(hand_key: str, *, one_waits: bool) -> None:
    """Those on one hand, and what the game's rulings make of its result. The caller gives the heading."""
    matter = _hand(hand_key, is_organiser())
    if not (matter.rulings or one_waits):
        advice = "" if is_organiser() or viewer().takes_part else " To dispute it, tell the organiser."
        st.caption(f"No dispute or ruling is on record for this hand.{advice}")
    _show(matter)
    if any(ruling.effects for ruling in matter.rulings):
        _show_effect(matter)


def show_game_rulings(game_key: str) -> None:
    """All those of a game. Its forms are about the game as a whole."""
    _show(_game(game_key, is_organiser()))


def _show(matter: _Matter) -> None:
    for ruling in matter.rulings:
        with st.container(border=True, gap="xsmall"):
            show_ruling(ruling, link_hand=matter.whole_game, link_night=not matter.whole_game)
            offer_withdrawal(ruling, matter.name)
    writing.outcome(matter.name)
    if not is_organiser():
        return
    # Their keys change with each entry, so that a form which has been used comes back closed.
    entries = f"{matter.name}-{len(matter.rulings)}"
    about = " on the whole game" if matter.whole_game else ""
    with st.expander(f"Open a dispute{about}", key=f"disputing-{entries}"):
        _open_dispute(matter)
    is_waiting = any(each.is_open for each in matter.own_rulings)
    with st.expander(f"Make a ruling{about}", expanded=is_waiting, key=f"ruling-{entries}"):
        _make_ruling(matter, matter.name)


def offer_ruling(dispute: RulingView, place: str, *, unfolded: bool = False) -> None:
    """On one open dispute, away from its hand or night."""
    if not is_organiser():
        return
    key = f"rule-on-{dispute.number}"
    opener = st.expander("Rule on this dispute", unfolded, type="compact", key=key, on_change="rerun")
    if opener.open:  # its findings are worked out only then
        matter = _game(dispute.game, True) if dispute.whole_game else _hand(dispute.hand_key, True)
        with opener:
            _make_ruling(matter, place, only=dispute.number)


def offer_finding_ruling(finding: Finding, ruled: RulingView | None, place: str, index: int) -> None:
    """Right under a finding, which is at `index` among those of its code."""
    if not is_organiser():
        return
    # The key changes with each ruling, so that a form which has been used comes back closed.
    key = f"rule-on-{finding.hand_key}-{finding.code}-{index}-{ruled and ruled.number}"
    opener = st.expander("Rule on this again" if ruled else "Rule on this", key=key, on_change="rerun")
    if opener.open:
        matter = _hand(finding.hand_key, True)
        options = [each for each in matter.options if each.code == finding.code]
        with opener:
            _make_ruling(matter._replace(options=options or matter.options), place, key=key)


def _show_effect(matter: _Matter) -> None:
    st.markdown("**The result, after all rulings on this game**")
    table(*results.table(matter.result))
    st.caption(plain(payments_in_brief(matter.result)))


def offer_withdrawal(ruling: RulingView, place: str) -> None:
    if not is_organiser() or ruling.withdrawn or ruling.decision == "withdrawn":
        return
    what = "dispute" if ruling.decision == "disputed" else "ruling"
    lines = [f"It stays on record, and counts no more: {ruling.note}"]
    lines += [f"This lapses: {effect}" for effect in ruling.effects]
    lines += ["The dispute that it answered is open again."] if ruling.closes else []
    key = f"withdraw-{ruling.number}"
    with st.expander(f"Withdraw this {what}", type="compact", key=key), writing.form(key, place=place) as form:
        why = form.field(st.text_input, "Why it is withdrawn", required=True)
        act = Act(
            lambda league: withdraw(league, ruling.number, note=why.value),
            f"The {what} is withdrawn.",
            ask=Question(f"Withdraw this {what}?", lines, "Withdraw it"),
            why=lambda: why.value,
        )
        form.submit("Withdraw", act)


def _open_dispute(matter: _Matter) -> None:
    with writing.form(f"dispute-{matter.name}", place=matter.name) as form:
        note = form.field(st.text_area, "Who objects, and to what", required=True)
        act = Act(
            lambda league: rule(league, matter.key, "disputed", whole_game=matter.whole_game, note=note.value),
            "The dispute is open.",
        )
        form.submit("Open the dispute", act)


def _make_ruling(matter: _Matter, place: str, only: int | None = None, key: str = "") -> None:
    waiting = {each.number: each.note for each in matter.own_rulings if each.is_open and only in (None, each.number)}
    earlier = {
        each.number: each
        for each in matter.own_rulings
        if each.decision in ("upheld", "dismissed") and not each.withdrawn
    }
    with writing.form(f"rule-{matter.name}-{only}{key}", place=place, live=True) as form:
        option = _ask_subject(form, matter.options, is_disputed=bool(waiting))
        chosen = {}
        if waiting:
            choices = waiting | {NO_DISPUTE: "None"} if option.code else waiting
            chosen["dispute"] = form.field(
                st.selectbox, "The dispute that it answers", list(choices), format_func=choices.__getitem__
            )
        upholds = form.field(st.radio, "Decision", ["Uphold", "Dismiss"], horizontal=True).typed == "Uphold"
        remedy = _ask_remedy(form, matter.result, option) if upholds else dict
        note = form.field(st.text_area, "Why", required=True, help="Every player can read this.")
        if earlier:
            chosen["withdraws"] = form.field(
                st.selectbox,
                "In place of",
                list(earlier),
                index=None,
                format_func=lambda number: f"{list(earlier).index(number) + 1}. {earlier[number].summary}",
                placeholder="No other ruling",
            )

        def ask() -> Question | None:
            remedy()  # a mistake in it is told before any question
            replaced = earlier.get(chosen["withdraws"].value) if earlier else None
            return Question("Replace this ruling?", [replaced.text], "Replace it") if replaced else None

        def record(league: League) -> Done:
            fields = {"dispute": NO_DISPUTE, "player": option.about, "note": note.value} | remedy()
            fields |= {name: field.value for name, field in chosen.items()}
            decision = "upheld" if upholds else "dismissed"
            after = rule(league, matter.key, decision, code=option.code, whole_game=matter.whole_game, **fields)
            made = max(game_rulings(league, after), key=lambda each: each.number)
            outcome = made.outcome(f"It withdraws {made.withdraws_words}.") or ["It moves no chips, money or points."]
            return Done(" ".join(["The ruling is recorded.", *outcome]))

        form.submit("Record the ruling", Act(record, ask=ask, why=lambda: note.value), type="primary")


def _ask_subject(form: Form, options: list[RulingOption], *, is_disputed: bool) -> RulingOption:
    if is_disputed and all(each.code for each in options):
        options = [*options, RulingOption("The dispute alone")]
    if len(options) == 1:
        if options[0].code:
            st.caption(plain(options[0].label))
        return options[0]
    option: RulingOption = form.field(st.selectbox, "About", options, format_func=lambda each: each.label).typed
    return option


def _ask_remedy(form: Form, result: Result, option: RulingOption) -> Callable[[], dict[str, Any]]:
    """Starts from what the finding says is owed. Returns what reads the fields, for `rule`."""
    names = {person.key: name for person, name in distinct_names(each.person for each in result.players).items()}
    keys: list[str] = list(names)

    def person(column: Any, label: str, suggested: str, nobody: str) -> Field:
        index = keys.index(suggested) if suggested in keys else None
        return form.field(column.selectbox, label, keys, index=index, format_func=names.get, placeholder=nobody)

    left, right = st.columns(2)
    player = person(left, "Who gets an adjustment", option.payee, "Nobody")
    payer = person(right, "From", option.payer, "All the others, equally")
    is_tournament = result.kind == "tournament"
    columns = st.columns(4 if is_tournament else 3)
    starts = {"chips": str(exact(option.chips)) if option.chips else ""}
    figures = {
        name: form.field(
            column.text_input,
            name.capitalize(),
            value=starts.get(name, ""),
            read=partial(_read_amount, name),
            placeholder="-2 for a penalty" if name == "points" else None,
        )
        for name, column in zip(_AMOUNTS, columns, strict=False)
    }
    if is_tournament:
        figures["place"] = form.field(columns[3].number_input, "New place", 1, max(result.field_size, 1), value=None)
        st.caption("Tournament chips are only put on record. To change the result, give a place, money or points.")

    def read() -> dict[str, Any]:
        values = {name: field.value for name, field in figures.items()}
        if not any(values.values()):
            return {}
        if not player.value:
            raise FieldError(player, "Choose who gets this.")
        if player.value == payer.value:
            raise FieldError(payer, "Choose someone other than who gets it.")
        return values | {"player": player.value, "payer": payer.value or ""}

    return read


def _read_amount(name: str, text: str) -> object:
    return read_adjustment(*(text if each == name else "" for each in _AMOUNTS))[name]
