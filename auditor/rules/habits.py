"""The habits in which sites differ, and how often real logs have put each one to the test."""

from functools import cache
from typing import Annotated, NamedTuple

from auditor.settings_file import Settings

ENOUGH_TESTS = 30  # with fewer, a departure from a site's habit is a warning


class Habit(NamedTuple):
    words: str
    settings: tuple[str, ...] = ()  # a house that sets one of these has made the habit its rule


Tests = int | None  # None for a rule, which needs no evidence


class Evidence(Settings):
    """Counted by `python -m tools.count_habits`."""

    button_after_leaving: Annotated[
        Tests, Habit("the button when a player near it leaves", ("button", "big_blind_skipped"))
    ] = None
    button_after_joining: Annotated[
        Tests, Habit("the button when a player joins near it", ("button", "blinds_reset", "newcomer_between_blinds"))
    ] = None
    button_into_heads_up: Annotated[
        Tests, Habit("the button when a table shrinks to two", ("button", "big_blind_twice", "big_blind_skipped"))
    ] = None
    button_out_of_heads_up: Annotated[
        Tests, Habit("the button when a table of two grows", ("button", "big_blind_twice", "big_blind_skipped"))
    ] = None
    absent_player: Annotated[
        Tests, Habit("dealing in a tournament player who is away", ("absent_player_dealt_out",))
    ] = None
    straddle: Annotated[Tests, Habit("the seat and size of a straddle", ("any_straddle",))] = None
    short_big_blind_ante: Annotated[
        Tests, Habit("a big blind who cannot also pay the table's ante", ("short_stack_pays_first",))
    ] = None
    short_big_blind: Annotated[Tests, Habit("calling a short big blind", ("short_big_blind",))] = None
    short_opening_bet: Annotated[Tests, Habit("calling an all-in below the big blind", ("short_opening_bet",))] = None
    raise_over_straddle: Annotated[Tests, Habit("the minimum raise over a straddle", ("raise_over_straddle",))] = None
    raise_over_short_all_in: Annotated[
        Tests, Habit("the minimum raise over a short all-in", ("small_raise_over_short_all_in", "limit_reopens_at"))
    ] = None
    reopening: Annotated[
        Tests, Habit("raising again after a short all-in", ("raise_when_not_reopened", "limit_reopens_at"))
    ] = None
    reopening_after_check: Annotated[
        Tests, Habit("check-raising an all-in below the big blind", ("raise_after_checking_to_short_bet",))
    ] = None
    trimmed_bet: Annotated[Tests, Habit("betting when nobody can call the minimum", ("trimmed_bet",))] = None
    limit_cap: Annotated[
        Tests, Habit("the cap on raises in fixed limit", ("limit_bets_per_round", "limit_cap_lifted"))
    ] = None
    pot_limit_blinds: Annotated[Tests, Habit("the pot limit when a blind is short or dead", ("pot_limit_blinds",))] = (
        None
    )
    odd_chip: Annotated[Tests, Habit("who gets an odd chip", ("odd_chips", "smallest_chip"))] = None
    equal_boards: Annotated[Tests, Habit("who opens in stud when up-cards tie", ("equal_boards",))] = None
    all_in_opener: Annotated[Tests, Habit("who opens in stud in place of an all-in player", ("all_in_opener",))] = None
    open_pair: Annotated[Tests, Habit("a double bet on an open pair in stud", ("open_pair_doubles",))] = None
    community_card: Annotated[Tests, Habit("how few cards call for a community card in stud")] = None
    stud_odd_chip: Annotated[Tests, Habit("who gets an odd chip in stud", ("stud_odd_chip",))] = None
    trips_against_straight: Annotated[
        Tests, Habit("three of a kind against a straight in short deck", ("trips_beat_straights",))
    ] = None
    rake_rate: Annotated[Tests, Habit("the rate of the rake", ("most_rake_percent",))] = None
    club_rake_rate: Annotated[
        Tests, Habit("the rake at a club's play-money table", ("most_rake_percent", "play_money_rake_percent"))
    ] = None
    rake_without_flop: Annotated[Tests, Habit("rake from a hand with no flop", ("rake_without_flop",))] = None
    fees_in_summary: Annotated[Tests, Habit("how a summary writes fees beside the rake")] = None
    cash_outs_in_summary: Annotated[Tests, Habit("how a summary writes a cash-out")] = None


@cache
def habits() -> dict[str, Habit]:
    return {name: field.metadata[0] for name, field in Evidence.model_fields.items()}


def doubt_about(habit: str, evidence: Evidence) -> str:
    """Why a departure from this habit proves nothing, and what to do about it. Empty if it is a violation."""
    tests = getattr(evidence, habit)
    if tests is None or tests >= ENOUGH_TESTS:
        return ""
    words, settings = habits()[habit]
    cure = "make it one of your league's own" if settings else "judge them by a rule book, such as the TDA's"
    return (
        f"This may be the site's own way: too few real hands like these ({tests}, where {ENOUGH_TESTS} are needed) "
        f"show its habit for {words}. To hold your games to the rule, {cure}."
    )
