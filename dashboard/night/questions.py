"""A night's open questions, one at a time, since an answer can change those after it.

Each is drawn alike: the question, its evidence, and fields that hold the suggested answer. Left as they are, they
accept the suggestion.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from auditor.checks.findings import listed
from auditor.league.actions import declare
from auditor.league.actions.answering import Asked, accept_answer, accept_merges, decline_suggestion, still_asked
from auditor.league.actions.chips import state_added
from auditor.league.journal import Declaration, Merge
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.question import QuestionKind
from auditor.league.results.terms_question import stakes_in_words
from auditor.league.suggestions import SAME_PERSON
from auditor.views.night_progress import NightProgress
from dashboard import writing
from dashboard.forms.fields import IN_CENTS, ask_added_chips, ask_field, ask_places, ask_rake_back, ask_terms
from dashboard.night.steps import PLACE, Unsaved, go, step_button
from dashboard.widgets import plain
from dashboard.writing import Act, Done, Form

_EVIDENCE_SHOWN = 4
_OwnAnswer = Callable[[League, Asked], str]  # stores what the fields hold, and says what that was


class _Kind(NamedTuple):
    fields: Callable[[Form, Asked], _OwnAnswer]
    shows_evidence: bool = False  # beside its fields


def show_questions(night: NightProgress) -> Unsaved | None:
    if not night.questions:
        st.subheader("No questions are open")
        st.write("The logs and your answers say everything that is needed.")
        with st.container(horizontal=True):
            step_button("See the verdict", night.day, "verdict", type="primary")
            step_button("Change the details", night.day, "details")
        return None
    numbered = {str(number): asked for number, asked in enumerate(night.questions, 1)}
    asked = numbered.get(st.query_params.get("question", ""), night.questions[0])
    with writing.form(f"question-{'-'.join(asked.identity)}", place=PLACE, live=True, border=True) as form:
        unsaved = _question(form, asked, night)
    others = {number: each for number, each in numbered.items() if each is not asked}
    if others:
        st.caption("Also open")
    with st.container(gap=None):
        for number, each in others.items():
            label = f"{number}\\. {plain(each.question.text)} :gray[{plain(_about(each))}]"
            step_button(label, night.day, "questions", unsaved, query={"question": number}, type="tertiary")
    step_button("Change other details of this night →", night.day, "details", unsaved, type="tertiary")
    return unsaved


def _about(asked: Asked) -> str:
    return asked.result.title if len(asked.raised) == 1 else f"{len(asked.raised)} games"


def _question(form: Form, asked: Asked, night: NightProgress) -> Unsaved:
    question, kind = asked.question, _KINDS[asked.question.kind]
    st.subheader(plain(question.text))
    waiting = f" Provisional until you answer: {listed(question.hangs)}." if question.hangs else ""
    st.caption(plain(f"{_about(asked)}.{waiting}"))
    if not kind.shows_evidence:
        is_long = len(question.evidence) > _EVIDENCE_SHOWN
        with st.expander("What the logs show") if is_long else st.container():
            st.markdown("  \n".join(map(plain, question.evidence)))
    st.info(f"**Suggested:** {plain(question.suggestion)}")
    own_answer = kind.fields(form, asked)

    def answer(league: League) -> Done:
        current = still_asked(league, asked)
        if form.changed:
            return Done(own_answer(league, current))
        accept_answer(league, current)
        return Done(f"Answered. {question.text} {question.suggestion}")

    act = Act(answer, why="A question was answered", then=partial(go, night.day, None))
    form.submit("Confirm", act, type="primary")
    return Unsaved(form, act)


def _suggested(asked: Asked) -> Declaration:
    declarations = (entry for entry in asked.question.answer if isinstance(entry, Declaration))
    return next(declarations, Declaration(games=(asked.result.game,)))


def _over(form: Form, asked: Asked) -> _OwnAnswer:
    st.caption("While it goes on, there is nothing to do here. Any other questions come after this one.")
    return lambda *_: ""  # with no field to change, there is no other answer


def _one_game(form: Form, asked: Asked) -> _OwnAnswer:
    answers = ["Yes, they are one game", "No, they are separate games"]
    form.field(st.radio, asked.question.text, answers, label_visibility="collapsed")

    def keep_apart(league: League, current: Asked) -> str:
        decline_suggestion(league, current)
        return "The rooms stay separate games."

    return keep_apart


def _people(form: Form, asked: Asked) -> _OwnAnswer:
    merges = [entry for entry in asked.question.answer if isinstance(entry, Merge)]
    ticks = []
    for merge, evidence in zip(merges, asked.question.evidence, strict=True):
        claim, _, why = evidence.partition(SAME_PERSON)
        with st.container(gap="xsmall"):
            label = plain(claim + SAME_PERSON)
            ticks.append(form.field(st.checkbox, label, True, name=" ".join(merge.accounts)))
            st.caption(plain(why.removeprefix("? ")))

    def merge_ticked(league: League, current: Asked) -> str:
        accept_merges(league, current, [merge for merge, tick in zip(merges, ticks, strict=True) if tick.value])
        apart = [merge.name for merge, tick in zip(merges, ticks, strict=True) if not tick.value]
        return f"Kept as separate people: {listed(apart)}." + (
            " The others are joined." if len(apart) < len(merges) else ""
        )

    return merge_ticked


def _field(form: Form, asked: Asked) -> _OwnAnswer:
    size, entrants = ask_field(form, _suggested(asked).field_size)

    def save(league: League, current: Asked) -> str:
        people = [player.person for player in current.result.players]
        named = len(people) + sum(not league.people.called(name, people) for name in entrants.value)
        played = (size.value or 0) if size.changed else max(size.value, named)
        result = declare(league, [current.result.game], field_size=played, entrants=entrants.value)
        return f"Saved: {result.field_size} played."

    return save


def _places(form: Form, asked: Asked) -> _OwnAnswer:
    suggested = _suggested(asked).places
    people: dict[str, Person] = {player.person.key: player.person for player in asked.result.players}
    places = ask_places(form, {people[key]: place for key, place in suggested.items() if key in people})

    def save(league: League, current: Asked) -> str:
        declare(league, [current.result.game], places={key: each.value for key, each in places.items() if each.value})
        return "The places are saved."

    return save


def _chips(form: Form, asked: Asked) -> _OwnAnswer:
    if _suggested(asked).in_cents is not None:
        return _cents(form, asked)
    amounts = ask_added_chips(form, asked.result)

    def save(league: League, current: Asked) -> str:
        result = state_added(league, current.result.game, {key: each.value for key, each in amounts.items()})
        if any(question.kind == QuestionKind.CHIPS for question in result.questions):
            return "Your amounts are saved, but they do not account for every chip. Confirm them, or change them."
        return "Your amounts are saved."

    return save


def _cents(form: Form, asked: Asked) -> _OwnAnswer:
    in_cents = form.field(st.checkbox, IN_CENTS, _suggested(asked).in_cents)

    def save(league: League, current: Asked) -> str:
        declare(league, [current.result.game], in_cents=in_cents.value)
        return "The ledger is read in cents." if in_cents.value else "The ledger is read as it is written."

    return save


def _terms(form: Form, asked: Asked) -> _OwnAnswer:
    is_tournament = asked.result.kind == "tournament"
    suggested = asked.result.terms.updated(_suggested(asked).terms)
    if not asked.question.answer:
        st.write(
            f"If it was played for money, give the {'buy-in and payouts' if is_tournament else 'value of a chip'}."
        )
    changed = ask_terms(form, suggested, tournament=is_tournament, cash=not is_tournament)

    def save(league: League, current: Asked) -> str:
        accept_answer(league, current)
        for result, _ in current.raised:
            saved = declare(league.reopened(), [result.game], terms=changed())
        return f"Saved. {stakes_in_words(saved.terms, saved)}"

    return save


def _rake(form: Form, asked: Asked) -> _OwnAnswer:
    way = ask_rake_back(form, asked.result.terms)

    def save(league: League, current: Asked) -> str:
        declare(league, [current.result.game], terms={"rake_back": way.value})
        return f"Saved. The rake goes back {way.value}."

    return save


_KINDS = {
    QuestionKind.OVER: _Kind(_over),
    QuestionKind.ONE_GAME: _Kind(_one_game),
    QuestionKind.PEOPLE: _Kind(_people, shows_evidence=True),
    QuestionKind.FIELD: _Kind(_field),
    QuestionKind.PLACES: _Kind(_places),
    QuestionKind.CHIPS: _Kind(_chips),
    QuestionKind.TERMS: _Kind(_terms),
    QuestionKind.RAKE: _Kind(_rake),
}
