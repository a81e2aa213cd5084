"""Fair play: the deal against chance for everyone, and pairs worth a look for the organiser."""

from collections.abc import Sequence
from datetime import tzinfo
from html import escape
from pathlib import Path

import streamlit as st

from auditor.league.league import League
from auditor.stats.fair_play import FALSE_ALARM_RATE
from auditor.stats.fair_play_deal import LEAST_ALL_INS, LEAST_DEALS, Check, check_deal
from auditor.stats.fair_play_pairs import BIG_LOSS_BLINDS, LEAST_TOGETHER, Pairs, check_pairs
from auditor.store.games import local
from dashboard.session import is_organiser, query
from dashboard.widgets import choose, link, plain

_RARELY = f"at most 1 fair league in {1 / FALSE_ALARM_RATE:.0f}"
_ROWS_IN_VIEW = 12


@query
def _league(league: League) -> tuple[list[str], tzinfo | None]:
    return [season.name for season in reversed(league.settings.seasons)], league.zone


_deal, _pairs = query(check_deal), query(check_pairs)


def show() -> None:
    st.title("Fair play")
    st.html(Path(__file__).with_suffix(".css"))
    seasons, zone = _league()
    options = {"": "All games"} | {name: name for name in seasons}
    with st.container(width=320):
        season = (choose("Season", options, "season") if seasons else "") or None
    if not is_organiser():
        _show_deal(season, organiser=False)
        return
    deal, pairs = st.tabs(["The deal", "Pairs of players"], on_change="rerun")  # only the open one is worked out
    if pairs.open:
        with pairs:
            _show_pairs(_pairs(season), zone)
    else:
        with deal:
            _show_deal(season, organiser=True)


def _show_deal(season: str | None, *, organiser: bool) -> None:
    st.header("Was the deal rigged?")
    with st.spinner("Working out the odds of each all-in. This is slow only the first time."):
        deal = _deal(season, private=organiser)
    basis = f"{deal.flops_seen:,} flops and {deal.all_ins_seen:,} all-ins"
    if not deal.checks:
        st.info(f"**Too little to tell.** The logs hold {basis}. Play a few more nights.")
        return
    if deal.signals:
        st.warning(
            f"**Worth a look.** In {basis}, these counts lie outside what chance usually gives. That happens in "
            f"{_RARELY}. It is a signal, not proof: see whether it lasts in later games."
        )
        _rows(deal.signals)
    else:
        st.success(
            f"**No sign of it.** Everything counted in {basis} is within what chance gives. "
            "A small bias could still hide inside the ranges below, which tighten as you play more."
        )
    st.caption(
        "The dot is what happened, the line is the average of a fair deal, and the band is what chance can give."
    )

    st.markdown("##### All-ins won")
    st.caption(
        "All-ins before the river with the cards face up. A split pot counts as part of a win. "
        f"Players appear once they have {LEAST_ALL_INS}."
        + f" The ranges allow for {deal.all_ins_hidden} more in which a hand was not shown."
        * bool(deal.all_ins_hidden)
    )
    _section([*deal.favourites, *deal.players], f"It takes {LEAST_ALL_INS} all-ins.")

    st.markdown("##### Flops")
    st.caption("How many flops held each of these. The ranges allow for players keeping high cards in their hands.")
    _section(deal.flops, f"It takes {LEAST_DEALS} flops.", in_view=6, more="Each rank, ace to two")

    st.markdown("##### Starting hands")
    st.caption(
        "Hands that get shown are mostly good ones, so a player counts here only if "
        + (
            "a log has all of their hold'em hands. Visitors see nothing that rests on unshown cards."
            if organiser
            else "they showed every hold'em hand of a game."
        )
    )
    _section(deal.hole_cards, f"It takes {LEAST_DEALS} such hands from one player.")


def _section(checks: Sequence[Check], needs: str, in_view: int = _ROWS_IN_VIEW, more: str = "") -> None:
    if not checks:
        st.markdown(f"Too little to tell. {needs}")
        return
    _rows(checks[:in_view])
    if rest := checks[in_view:]:
        with st.expander(more or f"{len(rest)} more"):
            _rows(rest)


def _rows(checks: Sequence[Check]) -> None:
    def row(check: Check) -> str:
        def at(count: float) -> str:
            return f"left: {min(max(10 + 80 * (count - check.least) / (check.most - check.least or 1), 2), 98):.1f}%"

        seen = f"{check.seen:,.1f}".removesuffix(".0")
        return (
            f'<div class="chance"><span>{escape(check.label)}</span><span class="track"><i class="band"></i>'
            f'<i class="mean" style="{at(check.expected)}"></i>'
            f'<i class="dot{" unusual" * check.unusual}" style="{at(check.seen)}"></i></span>'
            f"<span><b>{seen}</b> of {check.tries:,} <small>(fair: about {check.expected:,.0f}, "
            f"from {check.least:,} to {check.most:,})</small></span></div>"
        )

    st.html("".join(map(row, checks)))


def _show_pairs(pairs: Pairs, zone: tzinfo | None) -> None:
    st.header("Is someone dumping chips or soft-playing?")
    st.caption("Only the organiser sees this.")
    compared = f"{pairs.compared} pair{'s' * (pairs.compared != 1)}"
    if not pairs.compared:
        st.info(
            f"**Too little to tell.** A pair needs at least {LEAST_TOGETHER} big losses, or "
            f"{LEAST_TOGETHER} flops between "
            "the two alone, and as many with other players."
        )
    elif not pairs.signals:
        st.success(f"**Nothing stands out** in the {compared} with enough hands. A few odd hands would not show here.")
    else:
        st.warning(
            f"**Worth a look**, out of {compared} compared. Chance does this in {_RARELY}, but a rivalry or a "
            "beginner's habits can too. It is a signal, not proof: watch the hands before you speak to anyone."
        )
    for signal in pairs.signals:
        dumping = signal.kind == "dumping"
        one, other = plain(signal.one), plain(signal.other)
        with st.container(border=True, gap="xsmall"):
            st.subheader(f"{one} often loses big to {other}" if dumping else f"{one} and {other} seldom bet each other")
            st.markdown(plain(signal))
            for hand in signal.hands:
                when = f"{local(at, zone):%d %b %Y, %H:%M}" if (at := hand.started_at) else f"Hand {hand.number}"
                size = f" · {'lost' if dumping else 'pot of'} {hand.blinds:.0f} big blinds" if hand.blinds else ""
                link("hand", when + size, hand=hand.hand)
    st.markdown(
        f"**Chip dumping** shows as one player's big losses ({BIG_LOSS_BLINDS} big blinds, or half a stack) going to "
        "one opponent, far more than other people's do. Losing to everyone, or beating everyone, is no signal.\n\n"
        "**Soft play** shows as two players checking to the end when they are alone in a pot, far more than they do "
        "against others."
    )
