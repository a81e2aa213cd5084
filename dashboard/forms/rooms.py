"""Joining rooms into one game, and parting them again."""

from datetime import timedelta

import streamlit as st

from auditor.league.actions import declare
from auditor.league.actions.declaring import parts_of
from auditor.league.league import League
from auditor.league.results.model import Result
from dashboard import writing
from dashboard.session import query
from dashboard.widgets import plain
from dashboard.writing import Act, Done, Question

_NEAR = timedelta(days=1)


@query
def _neighbours(league: League, key: str) -> dict[str, str]:
    """The other games with logs of that night, the one before and the one after."""
    day = league.games[key].day
    return {
        other: game.label
        for other, game in league.games.items()
        if other != key and game.logged_keys and (not day or not game.day or abs(game.day - day) <= _NEAR)
    }


@query
def _is_joined(league: League, key: str) -> bool:
    return len(parts_of(league, key)) > 1


def join_rooms(result: Result, place: str) -> None:
    neighbours = _neighbours(result.game)
    if not neighbours:
        return
    with st.expander("Join it with another room"), writing.form(f"join-{result.game}", place=place) as form:
        st.caption("For a game that was played at several tables, or that moved to a new room.")
        ticks = {key: form.field(st.checkbox, plain(label), name=key) for key, label in neighbours.items()}
        days = []  # the joined game may begin a night earlier

        def join(league: League) -> Done:
            others = [key for key, tick in ticks.items() if tick.value]
            if not others:
                raise writing.FieldError(next(iter(ticks.values())), "Tick the rooms to join.")
            days.append(declare(league, [result.game, *others], kind=result.kind).day)
            return Done(f"The {len(others) + 1} rooms are now one game.")

        form.submit(
            "Join the rooms",
            Act(join, why="Rooms were joined", then=lambda: st.query_params.update(night=str(days[-1]))),
        )


def part_rooms(result: Result, place: str) -> None:
    if not _is_joined(result.game):
        return
    act = Act(
        lambda league: declare(league, [result.game], apart=True),
        done="The rooms are separate games again.",
        ask=Question("Part these rooms?", ["Each room becomes a game with a result of its own."], "Part them"),
        why="Rooms were parted",
    )
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown("This game was joined from several rooms.", width="stretch")
        writing.button("Part the rooms", act, key=f"part-{result.game}", place=place)
