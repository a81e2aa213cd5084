"""Fair play: the deal against chance for everyone, and pairs worth a look for the organiser."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from functools import partial
from pathlib import Path

import streamlit as st
from markupsafe import escape

from auditor.league.league import League
from auditor.stats.fair_play import FALSE_ALARM_RATE
from auditor.stats.fair_play_deal import MINIMUM_ALL_INS, MINIMUM_DEALS, AllIns, Check, Deal, check_deal
from auditor.stats.fair_play_pairs import BIG_LOSS_BLINDS, MINIMUM_TOGETHER, Pairs, Signal, check_pairs
from auditor.store.games import local
from auditor.views.player import player_names
from auditor.views.wording import count
from dashboard.players.choice import ALL, offer
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, hand_link, line, plain, player_link, table, tabs

_RARELY = f"at most 1 fair league in {1 / FALSE_ALARM_RATE:.0f}"
_NOT_PROOF = "It is a signal, not proof: see whether it lasts in later games."
_HOW_TO_READ = "The dot is what happened, the line is the average of a fair deal, and the band is what chance can give."
_ROWS_IN_VIEW = 12
_MOST_LISTED = 100


@query
def _league(league: League) -> tuple[list[str], tzinfo | None]:
    return [season.name for season in reversed(league.settings.seasons)], league.zone


@query
def _deal(league: League, season: str | None, *, private: bool) -> Deal:
    work_out = partial(check_deal, league, season, private=private)
    return league.remembered(("deal", season, private), league.in_season(season), work_out)


@query
def _pairs(league: League, season: str | None) -> Pairs:
    return league.remembered(("pairs", season), league.in_season(season), partial(check_pairs, league, season))


_names = query(player_names)


def show() -> None:
    st.title("Fair play")
    st.html(Path(__file__).with_suffix(".css"))
    seasons, zone = _league()
    names, organiser = _names(), is_organiser()
    about_pairs = organiser and tabs(["The deal", "Pairs of players"]) == "Pairs of players"
    with st.container(horizontal=True):
        account = None if about_pairs else offer("Player", {ALL: "Everyone"} | names, "player")
        season = offer("Season", {ALL: "All games"} | {name: name for name in seasons}, "season")
    if about_pairs:
        _show_pairs(_pairs(season), zone)
        return
    with st.spinner("Working out the odds of each all-in. This is slow only the first time."):
        deal = _deal(season, private=organiser)
    if account:
        _show_player(deal, names[account], account)
    else:
        _show_deal(deal, organiser=organiser)
        _show_the_rest(deal, names, season)
    st.caption("Stud, draw games and short deck are not counted here.")


def _show_player(deal: Deal, name: str, account: str) -> None:
    st.header(plain(f"Was the deal fair to {name}?"))
    all_ins = deal.all_ins_of.get(account, AllIns())
    checks = [check for check in deal.checks if check.account == account]
    facts = f"{name} has had no all-in before the river with the cards face up."
    if all_ins.tries:
        facts = (
            f"{name} won {_tenths(all_ins.won)} of {count(all_ins.tries, 'all-in')}, "
            f"where the odds gave {_tenths(all_ins.expected)}."
        )
    if all_ins.hidden:
        facts += f" Left out: {count(all_ins.hidden, 'all-in')} in which a hand was not shown."
    if all_ins.tries < MINIMUM_ALL_INS:
        st.info(f"**Too few all-ins to tell.** {plain(facts)} It takes {MINIMUM_ALL_INS} to tell luck from a bias.")
    elif any(check.unusual and check.account == account for check in deal.players):
        st.warning(f"**Worth a look.** {plain(facts)} That is outside what chance usually gives. {_NOT_PROOF}")
    else:
        st.success(f"**No sign of a bias in the all-ins.** {plain(facts)} That is within what chance gives.")
    if any(check.unusual and check.account == account for check in deal.hole_cards):
        st.warning(f"**Worth a look.** Their starting hands lie outside what chance usually gives. {_NOT_PROOF}")
    if checks:
        _rows(checks)
        st.caption(_HOW_TO_READ)
    line(anchor(f"{name}'s winnings and all-ins", address("players", player=account, tab="winnings", hands="all-ins")))


def _show_the_rest(deal: Deal, names: Mapping[str, str], season: str | None) -> None:
    """So that nobody looks for their name in vain."""
    rows = [
        {"player": anchor(names[account], address("fair_play", player=account, season=season)), "count": each.tries}
        | {"won": _tenths(each.won), "expected": _tenths(each.expected)}
        for account, each in deal.all_ins_of.items()
        if each.tries < MINIMUM_ALL_INS
    ]
    if rows:
        with st.expander(f"Too few all-ins to tell: {count(len(rows), 'player')}"):
            headings = {"player": "Player", "count": "All-ins", "won": "Won", "expected": "By the odds"}
            table(headings, rows[:_MOST_LISTED], right=("won", "expected"))
            st.caption("For anyone who is not listed, choose their name at the top of the page.")


def _tenths(number: float) -> str:
    """Split pots make fractions."""
    return f"{number:,.1f}".removesuffix(".0")


def _show_deal(deal: Deal, *, organiser: bool) -> None:
    st.header("Was the deal rigged?")
    basis = f"{deal.flops_seen:,} flops and {deal.all_ins_seen:,} all-ins"
    if not deal.checks:
        st.info(f"**Too little to tell.** The logs hold {basis}. Play a few more nights.")
        return
    if deal.signals:
        st.warning(
            f"**Worth a look.** In {basis}, these counts lie outside what chance usually gives. That happens in "
            f"{_RARELY}. {_NOT_PROOF}"
        )
        _rows(deal.signals)
    else:
        st.success(
            f"**No sign of it.** Everything counted in {basis} is within what chance gives. "
            "A small bias could still hide inside the ranges below, which tighten as you play more."
        )
    st.caption(_HOW_TO_READ)

    st.markdown("##### All-ins won")
    caption = (
        "All-ins before the river with the cards face up. A split pot counts as part of a win. "
        f"Players appear once they have {MINIMUM_ALL_INS}."
    )
    if deal.all_ins_hidden:
        caption += f" The ranges allow for {deal.all_ins_hidden} more in which a hand was not shown."
    st.caption(caption)
    _section([*deal.favourites, *deal.players], f"It takes {MINIMUM_ALL_INS} all-ins.")

    st.markdown("##### Flops")
    st.caption("How many flops held each of these. The ranges allow for players keeping high cards in their hands.")
    _section(deal.flops, f"It takes {MINIMUM_DEALS} flops.", in_view=6, more="Each rank, ace to two")

    st.markdown("##### Starting hands")
    if organiser:
        condition = "a log has all of their hold'em hands. Visitors see nothing that rests on unshown cards."
    else:
        condition = "they showed every hold'em hand of a game."
    st.caption(f"Hands that get shown are mostly good ones, so a player counts here only if {condition}")
    _section(deal.hole_cards, f"It takes {MINIMUM_DEALS} such hands from one player.")


def _section(checks: Sequence[Check], needs: str, in_view: int = _ROWS_IN_VIEW, more: str = "") -> None:
    if not checks:
        st.markdown(f"Too little to tell. {needs}")
        return
    _rows(checks[:in_view])
    if rest := checks[in_view:]:
        with st.expander(more or f"{len(rest)} more"):
            _rows(rest)


def _rows(checks: Sequence[Check]) -> None:
    st.html("".join(map(_row, checks)))


def _row(check: Check) -> str:
    label = player_link(check.label, check.account) if check.account else escape(check.label)
    dot = "dot unusual" if check.unusual else "dot"
    return (
        f'<div class="chance"><span>{label}</span><span class="track"><i class="band"></i>'
        f'<i class="mean" style="left: {_across(check, check.expected):.1f}%"></i>'
        f'<i class="{dot}" style="left: {_across(check, check.seen):.1f}%"></i></span>'
        f"<span><b>{_tenths(check.seen)}</b> of {check.tries:,} <small>(fair: about {check.expected:,.0f}, "
        f"from {check.least:,} to {check.most:,})</small></span></div>"
    )


def _across(check: Check, value: float) -> float:
    """How far along the track, in percent. The band runs from 10 to 90."""
    share = (value - check.least) / (check.most - check.least or 1)
    return min(max(10 + 80 * share, 2), 98)


def _show_pairs(pairs: Pairs, zone: tzinfo | None) -> None:
    st.header("Is someone dumping chips or soft-playing?")
    st.caption("Only the organiser sees this.")
    compared = count(pairs.compared, "pair")
    if not pairs.compared:
        st.info(
            f"**Too little to tell.** A pair needs at least {MINIMUM_TOGETHER} big losses, or "
            f"{MINIMUM_TOGETHER} flops between the two alone, and as many with other players."
        )
    elif not pairs.signals:
        st.success(f"**Nothing stands out** in the {compared} with enough hands. A few odd hands would not show here.")
    else:
        st.warning(
            f"**Worth a look**, out of {compared} compared. Chance does this in {_RARELY}, but a rivalry or a "
            "beginner's habits can too. It is a signal, not proof: watch the hands before you speak to anyone."
        )
    for signal in pairs.signals:
        with st.container(border=True, gap="xsmall"):
            _show_signal(signal, zone)
    st.markdown(
        f"**Chip dumping** shows as one player's big losses ({BIG_LOSS_BLINDS} big blinds, or half a stack) going to "
        "one opponent, far more than other people's do. Losing to everyone, or beating everyone, is no signal.\n\n"
        "**Soft play** shows as two players checking to the end when they are alone in a pot, far more than they do "
        "against others."
    )


def _show_signal(signal: Signal, zone: tzinfo | None) -> None:
    one, other = signal.one, signal.other
    if signal.kind == "dumping":
        heading = f"{one} often loses big to {other}"
        seen = f"Of {signal.tries} big losses by {one} with {other} at the table, {signal.seen} went to {other}."
        size = "lost"
    else:
        heading = f"{one} and {other} seldom bet each other"
        seen = f"Of {signal.tries} flops that {one} and {other} played alone, {signal.seen} were checked to the end."
        size = "pot of"
    usual = (
        f"From their play with others, about {signal.expected:.0f} would be usual, "
        f"and chance and style could explain up to {signal.most}."
    )
    st.subheader(plain(heading))
    st.markdown(plain(f"{seen} {usual}"))
    line("Their pages:", player_link(one, signal.accounts[0]), "and", player_link(other, signal.accounts[1]))
    for hand in signal.hands:
        label = f"{local(hand.started_at, zone):%d %b %Y, %H:%M}" if hand.started_at else f"Hand {hand.number}"
        if hand.blinds:
            label += f" · {size} {hand.blinds:.0f} big blinds"
        line(hand_link(label, hand.hand))
