"""The settings of a rule profile. Their values for the standard rules are in profiles/tda.toml."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from auditor.rules.habits import Evidence
from auditor.settings_file import Amount, Settings

# What a house makes of a practice: nothing, a note, a warning or a violation.
Stance = Literal["allow", "note", "warn", "forbid"]
Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]
Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=4)]
Edition = Annotated[Literal["2024", "2026"], BeforeValidator(str)]  # a year may be written without quotes
GameName = Literal[
    "no-limit holdem",
    "pot-limit holdem",
    "fixed-limit holdem",
    "no-limit pineapple",
    "pot-limit pineapple",
    "fixed-limit pineapple",
    "no-limit omaha",
    "pot-limit omaha",
    "fixed-limit omaha",
    "no-limit omaha-hilo",
    "pot-limit omaha-hilo",
    "fixed-limit omaha-hilo",
    "pot-limit omaha5",
    "pot-limit omaha5-hilo",
    "pot-limit omaha6",
    "pot-limit omaha6-hilo",
    "fixed-limit stud",
    "fixed-limit stud-hilo",
    "fixed-limit razz",
    "no-limit draw5",
    "pot-limit draw5",
    "fixed-limit draw5",
    "no-limit 27-single",
    "pot-limit 27-single",
    "fixed-limit 27-single",
    "no-limit 27-triple",
    "pot-limit 27-triple",
    "fixed-limit 27-triple",
    "no-limit badugi",
    "pot-limit badugi",
    "fixed-limit badugi",
    "no-limit short-deck",
    "pot-limit short-deck",
    "fixed-limit short-deck",
]


class Group(StrEnum):
    """The headings under which people are shown the settings, in order."""

    COMMON = "The usual house rules"
    LEVELS = "Blind levels"
    TOURNAMENTS = "Tournaments"
    GAMES = "Games that may be played"
    BLINDS = "The button, blinds and antes"
    BETTING = "Betting"
    POTS = "Showdowns, pots and rake"
    STUD = "Stud and razz"
    DRAW = "Draw games and short deck"
    LIVE = "At a live table"


def _setting(group: Group, title: str, meaning: str) -> Any:
    return Field(title=title, description=meaning, json_schema_extra={"group": group})


class Level(Settings):
    """A level of the schedule, or a break if it has no blinds. With 0 minutes it lasts `level_minutes`."""

    minutes: Count = 0
    small_blind: Amount = 0
    big_blind: Amount = 0


class LateEntry(Settings):
    """What someone who arrives within these bounds gives up. A bound of 0 is no bound."""

    until_minute: Count = 0
    until_level: Count = 0
    loses_big_blinds: Count = 0
    loses_one_part_in: Count = Field(default=0, title="Loses one chip in")
    blinded_in: bool = False
    posts_big_blind: bool = False


class UsualRake(Settings):
    """One way in which a site has been seen to rake a pot."""

    percent: Percent
    extra: Amount = 0  # from every raked pot, beside the percentage
    cap: Amount = 0  # on both together
    up_to_big_blind: Amount = 0
    play_money: bool = False

    def applies_at(self, big_blind: int) -> bool:
        return not self.up_to_big_blind or big_blind <= self.up_to_big_blind

    def of(self, pot: int) -> int:
        rake = int(pot * self.percent // 100) + self.extra
        return min(rake, self.cap) if self.cap else rake


class LogHabits(Settings):
    """How a site writes its logs. These belong to the log, so they hold under every house's rules."""

    numbers_hands_in_a_row: bool = False
    records_top_ups: bool = False
    switches_cents: bool = False  # which moves the decimal point of every stack
    words_trimmed_bets_loosely: bool = False  # as "all in", or as a raise that only calls
    lists_waiting_players: bool = False  # among the stacks, though they are not dealt in
    omits_stack_changes: bool = False  # it has no way to write a rebuy, a change by the host, or a new seat
    omits_rebuys: bool = False  # a tournament's rebuys and add-ons have no line
    omits_uncalled_bets: bool = False  # they go back with no line to say so
    hides_rake: bool = False  # at times: the winner is paid the whole pot, and starts the next hand with less
    header_level_runs_ahead: bool = False  # a level's last hand may be headed with the next level
    restates_loosely: bool = False  # totals, summaries and the size of a raise, as another program words them
    shows_lone_winner_in_summary: bool = False  # cards shown after all have folded get no line of their own
    names_hands_loosely: bool = False  # as with three of an Omaha player's own cards
    omits_rake_by_pot: bool = False
    usual_rakes: tuple[UsualRake, ...] = ()  # where it never states the rake; the likeliest first
    reads_every_hand: bool = False  # so the best hand wins, whether or not its player shows it
    shows_all_ins: Literal["", "in tournaments", "always"] = ""  # once the betting is over with cards to come
    split_slack: Amount = 0  # how far the site's rounding may leave an award from its exact share
    usual_fee_big_blinds: Count = 0  # the most that the fees beside the rake have come to
    early_until: date | None = None  # before this day, no line for an uncalled bet, and splits in `early_chip`
    early_chip: Amount = 0


class Rules(Settings):
    name: str = ""
    title: str = ""
    parent: str = ""
    book: str = ""  # the nearest built-in profile: this one, or the one that a league's own files start from
    log: LogHabits = LogHabits()
    evidence: Evidence = Evidence()

    tournament_games: tuple[GameName, ...] = _setting(
        Group.GAMES, "Tournament games", "The games that tournaments may use. Empty means any."
    )
    cash_games: tuple[GameName, ...] = _setting(
        Group.GAMES, "Cash games", "The games that cash tables may use. Empty means any."
    )
    order_of_games: tuple[GameName, ...] = _setting(
        Group.GAMES,
        "The order of games",
        "The order in which a table changes games. Empty means any, or that of a named mix such as HORSE.",
    )
    games_for_a_full_round: tuple[GameName, ...] = _setting(
        Group.GAMES, "Games that last a full round", "Once chosen, these are dealt once for each player at the table."
    )
    pineapple_discard: Literal["before the flop", "after the flop"] = _setting(
        Group.GAMES,
        "The Pineapple discard",
        "When a Pineapple player gives up a card: once that round's betting is over.",
    )
    bomb_pot: Stance = _setting(
        Group.COMMON, "Bomb pots", "A hand in which all pay a fixed bet and play starts on the flop."
    )
    side_bounty: Stance = _setting(
        Group.COMMON, "The seven-deuce game", "A payment from every player for winning with seven-deuce."
    )

    button: Literal["dead", "moving"] = _setting(
        Group.BLINDS,
        "The button",
        "Dead: the big blind moves on one player, and the small blind and button follow even onto empty seats. "
        "Moving: the button moves on one player, and both blinds are always posted.",
    )
    big_blind_twice: Stance = _setting(
        Group.BLINDS,
        "Big blind twice running",
        "The same big blind twice running as the table goes to or from two players.",
    )
    big_blind_skipped: Stance = _setting(
        Group.BLINDS,
        "Skipping the big blind",
        "The big blind passing someone by as a player leaves, or a table of two grows.",
    )
    blinds_reset: Stance = _setting(
        Group.BLINDS,
        "Blinds starting afresh",
        "The blinds starting afresh after a restart, or when a newcomer joins among them.",
    )
    button_moved_during_stud: Stance = _setting(
        Group.BLINDS,
        "Moving the button during stud",
        "In a mixed game, the button coming back after stud in another place than where it was due to go.",
    )
    newcomer_between_blinds: Stance = _setting(
        Group.BLINDS,
        "A newcomer between the blinds",
        "Dealing in a newcomer between the button and the big blind, unposted.",
    )
    newcomer_waits_on: tuple[Literal["button", "small blind", "big blind"], ...] = _setting(
        Group.TOURNAMENTS,
        "Seats in which a newcomer waits",
        "The positions in which a player who arrives at a tournament table may not be dealt in.",
    )
    straddle: Stance = _setting(
        Group.COMMON, "Straddles", "A voluntary third blind, of twice the big blind, from the next seat."
    )
    any_straddle: bool = _setting(
        Group.BLINDS, "Straddles from any seat", "Whether a straddle may come from any seat, and be of any larger size."
    )
    big_blind_ante: Stance = _setting(
        Group.BLINDS, "Big-blind ante", "The big blind paying one ante for the whole table."
    )
    short_stack_pays_first: Literal["blind", "ante"] = _setting(
        Group.BLINDS,
        "A short big blind pays first",
        "What a big blind who cannot also pay the table's ante pays first.",
    )

    short_big_blind: Literal["called in full", "called as it is"] = _setting(
        Group.BETTING,
        "A short big blind is",
        "What the others must call when the big blind, or stud's bring-in, is all-in for less.",
    )
    short_opening_bet: Literal["called in full", "called as it is"] = _setting(
        Group.BETTING,
        "A short opening bet is",
        "What the others must call when a round opens with an all-in below the big blind.",
    )
    raise_over_straddle: Literal["straddle", "big blind"] = _setting(
        Group.BETTING, "A raise over a straddle adds the", "How much the first raise must add to a straddle."
    )
    small_raise_over_short_all_in: Stance = _setting(
        Group.BETTING,
        "A small raise over a short all-in",
        "After a short all-in, a raise that is a full one only when counted from the last full bet.",
    )
    raise_when_not_reopened: Stance = _setting(
        Group.BETTING,
        "Raising when the betting was not reopened",
        "Raising again when only a short all-in has come since one's last turn.",
    )
    raise_after_checking_to_short_bet: Stance = _setting(
        Group.BETTING, "Check-raising a short all-in", "Checking, then raising an all-in bet below the big blind."
    )
    trimmed_bet: Stance = _setting(
        Group.BETTING,
        "Betting only what others can call",
        "A bet or raise below the minimum that is all that any opponent can call.",
    )
    limit_bets_per_round: Count = _setting(
        Group.BETTING,
        "Cap on bets in fixed limit",
        "In fixed limit, the most bets and raises in a round. 0 means no cap.",
    )
    limit_cap_lifted: Literal["never", "two dealt in", "two left in a cash hand"] = _setting(
        Group.BETTING, "The cap is lifted", "When that cap does not apply. The last choice includes the second."
    )
    limit_reopens_at: Literal["half a bet", "a full bet"] = _setting(
        Group.BETTING, "An all-in reopens fixed limit at", "In fixed limit, the all-in that counts as a raise."
    )
    limit_raise_over_all_in: Literal["adds a full bet", "completes it"] = _setting(
        Group.BETTING,
        "A fixed-limit raise over a short all-in",
        "In fixed limit, the raise after an all-in that counts as a raise but is less than a full one.",
    )
    pot_limit_blinds: Literal["as posted", "short ones in full", "short and dead ones in full"] = _setting(
        Group.BETTING, "Blinds in the pot limit", "How the blinds count towards the pot limit before the flop."
    )
    pot_limit_counts_antes: bool = _setting(
        Group.BETTING, "Antes in the pot limit", "Whether antes count towards the pot limit before the flop."
    )

    smallest_chip: Amount = _setting(
        Group.POTS, "Smallest chip", "The chip that a split pot is counted in. 0 means the log's own: one chip or cent."
    )
    odd_chips: Literal["one each", "all to the first"] = _setting(
        Group.POTS, "Odd chips", "How odd chips go to tied winners, from the button's left."
    )
    rake: Stance = _setting(Group.COMMON, "Rake", "The house keeping part of a cash game's pot.")
    rake_without_flop: Stance = _setting(
        Group.POTS, "Rake with no flop", "Rake from a hand that ended before the flop."
    )
    most_rake_percent: Percent = _setting(
        Group.POTS, "Most rake, in percent", "The largest share of a pot that may be raked."
    )
    play_money_rake_percent: Percent = _setting(
        Group.POTS,
        "Play-money rake, in percent",
        "The fixed rake of a club's play-money table, if it takes any. 0 means none is fixed.",
    )
    run_it_twice: Stance = _setting(
        Group.COMMON, "Running it twice", "Dealing the rest of the board twice once the betting is over."
    )
    cash_out: Stance = _setting(
        Group.POTS, "Cashing out an all-in", "Selling an all-in hand to the site before the last card."
    )
    rabbit_hunt: Stance = _setting(Group.COMMON, "Rabbit hunting", "Looking at the cards that would have come.")
    all_in_hand_not_shown: Stance = _setting(
        Group.POTS,
        "Hiding an all-in hand",
        "Keeping a hand hidden at a tournament showdown in which someone is all-in.",
    )
    showing_out_of_order: Stance = _setting(
        Group.POTS,
        "Showing out of order",
        "Showing before the last aggressor or, with no bet, before the first seat left of the button.",
    )

    equal_boards: Literal["the higher suit", "the first seat"] = _setting(
        Group.STUD,
        "Of equal up-cards, first to act is",
        "Who opens a round when the best up-cards tie: the top card's suit decides, or the seat nearest the dealer.",
    )
    all_in_opener: Literal["the next to the left", "the next by cards"] = _setting(
        Group.STUD,
        "In place of an all-in player, first to act is",
        "Who brings it in, or opens a round, when the up-cards name a player who is all-in.",
    )
    open_pair_doubles: bool = _setting(
        Group.STUD,
        "An open pair allows a double bet",
        "In seven-card stud played for high only, whether a pair showing on fourth street lets anyone bet the big bet.",
    )
    stud_odd_chip: Literal["the highest card", "the first seat"] = _setting(
        Group.STUD,
        "The odd chip in stud goes to",
        "Which tied winner gets it: the highest of the five cards by rank and suit, or the seat nearest the dealer.",
    )

    most_cards_drawn: Count = _setting(
        Group.DRAW, "Most cards in one draw", "How many cards a player may change at once. 0 means the whole hand."
    )
    trips_beat_straights: bool = _setting(
        Group.DRAW,
        "Three of a kind beats a straight",
        "In short deck, whether three of a kind ranks above a straight. A flush always beats a full house there.",
    )

    starting_stack: Amount = _setting(
        Group.COMMON, "Starting stack", "Each tournament player's chips at the start. 0 means any amount."
    )
    unequal_starting_stacks: Stance = _setting(
        Group.COMMON, "Unequal starting stacks", "Starting a tournament with different stacks."
    )
    levels: tuple[Level, ...] = _setting(
        Group.LEVELS,
        "Tournament levels",
        "A tournament's levels and breaks, in order. Past its end, any rise is accepted.",
    )
    cash_levels: tuple[Level, ...] = _setting(
        Group.LEVELS, "Cash-game levels", "A cash game's levels and breaks, in order."
    )
    level_minutes: Count = _setting(
        Group.LEVELS, "Minutes in a level", "The length of a tournament level that states none. 0 means any."
    )
    level_overrun_minutes: Count = _setting(
        Group.LEVELS,
        "Minutes that a level may overrun",
        "How much longer than its time the director may let a level run.",
    )
    late_entry: tuple[LateEntry, ...] = _setting(
        Group.TOURNAMENTS,
        "Late entry",
        "The terms for late arrivals; the first that fits applies, and if none fits, entry is closed. Empty means any.",
    )
    rebuy: Stance = _setting(Group.COMMON, "Rebuys and add-ons", "Buying more tournament chips: a rebuy or an add-on.")
    re_entry: Stance = _setting(Group.COMMON, "Re-entry", "Playing on in a tournament after being knocked out.")
    chips_added_during_hand: Stance = _setting(
        Group.BETTING, "Adding chips during a hand", "Changing the stack of a player who is in a hand."
    )
    largest_table_difference: Count = _setting(
        Group.TOURNAMENTS,
        "Largest difference between tables",
        "By how many players a tournament's tables may differ. 0 means any.",
    )
    moving_another_player: Stance = _setting(
        Group.TOURNAMENTS,
        "Moving any player to balance tables",
        "Balancing the tables by moving someone other than the next big blind.",
    )
    absent_player_dealt_out: Stance = _setting(
        Group.TOURNAMENTS,
        "Dealing out an absent player",
        "Dealing a tournament player out while away, so that they pay no blinds.",
    )
    points: Literal["none", "badger", "ppt"] = _setting(
        Group.TOURNAMENTS, "Points outside a season", "The points that a tournament scores outside any season."
    )
    equal_stacks_out_together: Literal["tie", "left of the button"] = _setting(
        Group.TOURNAMENTS,
        "Equal stacks out together",
        "Two out in one hand: the larger starting stack places higher, and this decides between equal stacks.",
    )

    tda_edition: Edition = _setting(
        Group.LIVE, "The TDA's edition", "The edition that is followed and cited where the house has no rule."
    )
    silent_raise_needs: Literal["half a raise", "more than half a raise"] = _setting(
        Group.LIVE, "A silent raise needs", "Live: how much beyond the call makes chips pushed in silence a raise."
    )
    several_chips: Literal["a call if each is needed", "judged by their total"] = _setting(
        Group.LIVE, "Several chips in silence", "Live: several chips pushed in silence, such as two 500s facing 600."
    )
    out_of_turn: Literal["binds", "binds, with a warning", "the floor decides"] = _setting(
        Group.LIVE, "Acting out of turn", "Live: an action out of turn, when no skipped player then bets or raises."
    )
    first_cards_exposed: Literal["misdeal", "replaced"] = _setting(
        Group.LIVE, "A first card exposed", "Live: the dealer exposing one of the first two cards off the deck."
    )
    early_turn: Literal["shuffled back", "set aside"] = _setting(
        Group.LIVE, "An early turn card", "Live: a turn card dealt before the betting is over."
    )
    missed_burn: Literal["flop mixed", "card discarded"] = _setting(
        Group.LIVE, "A missed burn", "Live: board cards dealt with no burn."
    )
    extra_board_card: Literal["flop mixed", "shuffled back"] = _setting(
        Group.LIVE, "An extra board card", "Live: too many cards dealt to the board."
    )
    chip_added_to_blind: Literal["counts in full", "a check"] = _setting(
        Group.LIVE, "One chip added to a blind", "Live: one chip added in silence to a blind that nobody has raised."
    )
    button_short_of_cards: Literal["made up", "misdeal"] = _setting(
        Group.LIVE,
        "The button short of a card",
        "Live: too few cards dealt to the button, found before substantial action.",
    )
    shown_hand: Literal["stays live", "mucked"] = _setting(
        Group.LIVE, "A hand shown too soon", "Live: a player showing their cards with betting still to come."
    )
    clock_seconds: Count = _setting(Group.LIVE, "Seconds on the clock", "Live: the time to act once a clock is called.")
    clock_count: Count = _setting(
        Group.LIVE, "The clock's countdown", "Live: the count that follows those seconds; 0 for none."
    )
    clock_runs_out: Literal["dead if facing a bet", "dead"] = _setting(
        Group.LIVE, "When the clock runs out", "Live: the hand of a player who has not acted in time."
    )
    absent_player: Literal["dead at the deal", "dead at the deal, but for the big blind", "dead at their turn"] = (
        _setting(Group.LIVE, "An absent player's hand", "Live: the hand of a player who is away from the table.")
    )
    touched_deck: Literal["the floor decides", "pot split"] = _setting(
        Group.LIVE, "A touched deck", "Live: anyone but the dealer touching the deck."
    )
    card_off_table: Literal["counts as exposed", "misdeal"] = _setting(
        Group.LIVE, "A card dealt off the table", "Live: a card leaving the table during the deal."
    )
    dropped_card: Literal["the floor decides", "a repeat costs a hand"] = _setting(
        Group.LIVE, "A dropped card", "Live: the penalty for a player who drops their own card off the table."
    )
