"""What changes who gets what after a game: a deal, or a disqualification."""

from functools import partial

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.actions import declare, disqualify
from auditor.league.deals import Deal, work_out_deal
from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from dashboard import writing
from dashboard.forms.fields import player_names
from dashboard.session import query
from dashboard.widgets import plain, table
from dashboard.writing import Act, Question
from parser.money import exact


@query
def _deal(league: League, key: str, hand: str) -> Deal | str:
    """Or why there is none."""
    try:
        return work_out_deal(league, key, hand or None)
    except FloorcallError as error:
        return error.reason


def offer_deal(result: Result) -> None:
    if not (result.audited and result.terms.buy_in):
        return
    with st.expander("Work out a deal"):
        hand = st.text_input("Before which hand was it made?", placeholder="As the log ends", width=260)
        deal = _deal(result.game, hand.strip())
        if isinstance(deal, str):
            st.write(plain(deal))
            return
        ways = {"by chips": deal.by_chips} | ({"by ICM": deal.by_icm} if deal.by_icm else {})
        names = distinct_names(deal.stacks)
        rows = [
            {"player": names[person], "stack": exact(stack)} | {way: exact(ways[way][person]) for way in ways}
            for person, stack in deal.stacks.items()
        ]
        table({"player": "Player", "stack": "Stack"} | {way: f"Prize {way}" for way in ways}, rows)
        st.caption("ICM weighs each stack by its chance of finishing in each paid place.")
        for way, shares in ways.items():
            chop: dict[str, int] = {person.key: share for person, share in shares.items()}
            record = partial(declare, keys=[result.game], chop=chop)
            act = Act(record, done=f"The prizes are shared {way}.", why="A deal was recorded")
            writing.button(f"Share the prizes {way}", act, key=f"deal-{result.game}-{hand}-{way}")


def disqualify_player(result: Result) -> None:
    names = player_names(result)
    with st.expander("Disqualify a player"):
        for key in (player.person.key for player in result.players if player.disqualified):
            act = Act(
                partial(disqualify, key=result.game, name=key, undo=True),
                done=f"{names[key]} is no longer disqualified.",
                why="A disqualification was undone",
            )
            writing.button(plain(f"Reinstate {names[key]}"), act, key=f"reinstate-{result.game}-{key}")
        with writing.form(f"disqualify-{result.game}") as form:
            who = form.field(st.selectbox, "Player", list(names), None, names.__getitem__, required=True)
            why = form.field(st.text_input, "Why, for everyone to read")
            loses = ["They lose their place, prize, points and knock-outs in this game."]
            act = Act(
                lambda league: disqualify(league, result.game, who.value, note=why.value),
                done=lambda: f"{names[who.value]} is disqualified.",
                ask=lambda: Question(f"Disqualify {names[who.value]}?", loses, "Disqualify them"),
                why=lambda: why.value or "A player was disqualified",
            )
            form.submit("Disqualify", act)
