"""For each finding between hands, games that raise it once, each beside a near miss that raises nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from support.games import Night
from support.hands import edited, named, pokerstars_log
from support.rotations import HOLDEM, OMAHA_8, RAZZ, STUD, Rotation

THREE = ("Ana", "Ben", "Cy")
FIVE = ("Ana", "Ben", "Cy", "Di", "Ed")

TABLE_MISSING = ("tournament.table-missing",)


class Case(NamedTuple):
    code: str
    story: str
    fault: str | list[str]
    near_miss: str | list[str]
    rules: str | None = None
    near_codes: tuple[str, ...] = ()  # what is rightly said of the near miss instead
    settings: Mapping[str, str] = {}
    also: tuple[str, ...] = ()  # what is rightly said of the fault as well


def cash(*players, **options):
    return Night(*players, tournament=None, **options)


def big_blind_busts():
    return Night(FIVE).bust("Cy", "Di")


def button_busts():
    return Night(THREE).bust("Ana", "Ben")


def restarted():
    night = cash().play(2)
    for player, stack in night.stacks.items():
        night.tell(player, f"joined the game with a stack of {stack}.")
    return night


def away(hands):
    night = Night().play(4).tell("Di", "stand up with the stack of 5000.")
    if hands:
        night.remove("Di").play(hands).seat("Di", 7, 5000)
    return night.tell("Di", "sit back with the stack of 5000.").play(button="Ana")


def spectator(name):
    return cash().play().say(f"IMPORTANT: The player {named(name)} now is in spectator mode.").play(2).now


def host_adds(*, in_hand):
    night = cash().play().host_sets("Di", 5100)
    if in_hand:
        night.entries.insert(-4, night.entries.pop())
    return night.play().now


def unlogged_rise(amount):
    night = Night().play()
    night.hands[0].lines.insert(-1, "Ana re-buys and receives 5000 chips for $10.00")
    return night.change(Ana=5000).play().change(Ben=amount).play().stars


def out_and_back(*, place, back=True, stack=5000):
    night = Night(FIVE).bust("Ana", "Ben", place=place).play()
    return (night.seat("Ana", 1, stack) if back else night).play().stars


def two_tables(first, second, *, hands=5):
    names = [f"P{number}" for number in range(first + second)]
    return [
        Night(players, options={"table": f"900 {table}"}).play(hands).stars.replace("Hand #", f"Hand #{table}0")
        for table, players in enumerate((names[:first], names[first:]), 1)
    ]


def moved(player):
    """Di is next for the big blind."""
    night = Night(FIVE).play().tell(player, "was moved to table #2.").remove(player)
    return night.play(button="Ben", small="Cy", big="Ed" if player == "Di" else "Di").now


def arrives_with(difference):
    first, second = Night(FIVE).play(), Night(("Flo", "Gus", "Hal")).play()
    moment = first.time.replace(second=0) - (first.time - first.hands[0].time) / 4
    first.say(moment).tell("Di", "was moved to table #2.").remove("Di").play()
    second.say(moment).tell("Di", f"will start to play in this table with a stack of {5000 + difference}.")
    return [first.now, second.seat("Di", 7, 5000 + difference).play().now]


def changes_table(difference):
    night = Night(options={"table": "900 1"}).play(2)
    night.options["table"] = "900 2"
    return night.change(Ana=difference).play(2).stars


def seated_again(stack):
    night = Night(FIVE).play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play()
    return night.buy_in("Ana", 2, stack).play(button="Cy", small="Di", big="Ed").now


def gap_at_the_last_table(difference):
    return Night(FIVE).bust("Ana", "Ben").play(2).lose(2).change(Cy=difference).play(2).stars


def in_order(*order):
    hands = Night().play(4).hands
    return pokerstars_log(hands[index] for index in order)


def level_of(minutes, then=(50, 100)):
    return Night().play(minutes).raise_blinds(*then).play().now


def second_copy(*changes):
    log = Night().play(3).stars
    return [log, edited(log, *changes)]


def cases():
    yield Case(
        "blinds.wrong-move",
        "the button skips a player",
        Night().play().play(button="Cy").play().stars,
        Night().play(3).stars,
    )
    yield Case(
        "blinds.wrong-move",
        "the button is held back",
        Night().play().play(button="Ana").play().now,
        Night().play(3).now,
    )
    yield Case(
        "blinds.wrong-move",
        "the small blind pays again when the big blind busts",
        big_blind_busts().play(button="Ana").now,
        big_blind_busts().play(button="Ben", big="Di").now,
    )
    yield Case(
        "blinds.big-blind-twice",
        "going heads-up",
        button_busts().play(button="Ben").now,
        button_busts().play(button="Cy").now,
    )
    yield Case(
        "blinds.big-blind-skipped",
        "the button moves on when the big blind busts",
        big_blind_busts().play().now,
        big_blind_busts().play(button="Ben", big="Di").now,
    )
    yield Case("blinds.reset", "a restart", restarted().play(button="Ana").now, restarted().play().now)
    yield Case(
        "blinds.newcomer-too-soon",
        "straight into the big blind",
        Night().play().seat("Ed", 6, 5000).play().stars,
        Night().play().seat("Ed", 8, 5000).play().stars,
        "lvpl",
    )
    yield Case("blinds.absent-dealt-out", "away for an orbit", away(3).now, away(0).now)
    yield Case(
        "betting.game-not-allowed",
        "a hand of pot-limit",
        Night(options={"limit": "Pot Limit"}).play().stars,
        Night().play(3).stars,
        "lvpl",
    )
    yield Case("cards.spectator-played", "a player is made a spectator", spectator("Ana"), spectator("Zed"))
    for site in ("stars", "now"):
        clean = getattr(Night().play(5), site)
        for story, night in {
            "a stack shrinks": Night().play(2).change(Ana=-1).play(3),
            "a stack grows": Night().play(2).change(Ana=1).play(3),
            "a stack is wrong for one hand": Night().play(2).change(Ana=-200).play().change(Ana=200).play(2),
        }.items():
            yield Case("stacks.mismatch", f"{story} ({site})", getattr(night, site), clean)
        for hands in (1, 2, 3):
            yield Case("log.gap", f"{hands} lost ({site})", getattr(Night().play(2).lose(hands).play(3), site), clean)
    yield Case("stacks.mismatch", "chips grow between tables", arrives_with(100), arrives_with(0))
    yield Case("stacks.unexplained", "a rise among rebuys", unlogged_rise(2000), unlogged_rise(0))
    yield Case("stacks.top-up", "a cash stack grows", cash().play().change(Ana=500).play().stars, cash().play(2).stars)
    yield Case(
        "stacks.host-change",
        "the host adds chips",
        host_adds(in_hand=False),
        cash().play().host_sets("Di", 5000).play().now,
    )
    yield Case(
        "stacks.changed-during-hand",
        "the host adds chips in mid-hand",
        host_adds(in_hand=True),
        host_adds(in_hand=False),
        near_codes=("stacks.host-change",),
    )
    yield Case(
        "tournament.chips-changed",
        "the host adds chips",
        Night().play().host_sets("Di", 7000).play().now,
        Night().host_sets("Di", 7000).play(2).now,
        near_codes=("stacks.host-change",),
    )
    yield Case(
        "tournament.chips-removed",
        "a player quits with chips",
        Night().play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play().now,
        cash().play().tell("Ana", "quits the game with a stack of 5000.").remove("Ana").play().now,
    )
    yield Case(
        "tournament.chips-vanished",
        "at the last table",
        Night(FIVE).bust("Ana", "Ben").play().remove("Ben").play().stars,
        Night(FIVE).bust("Ana", "Ben").play(2).stars,
    )
    yield Case(
        "tournament.chips-vanished",
        "before anyone has a place",
        Night(FIVE).play().remove("Ana").play().bust("Ben", "Ed").stars,
        Night(FIVE).play().remove("Ana").play().stars,
        near_codes=TABLE_MISSING,
    )
    yield Case(
        "tournament.chips-vanished",
        "with no line about a move",
        Night(FIVE).play().remove("Di").play().now,
        moved("Di"),
        near_codes=TABLE_MISSING,
    )
    yield Case("tournament.table-missing", "a player is moved there", moved("Di"), arrives_with(0))
    yield Case("tournament.table-missing", "a stack grows on the way", changes_table(1000), changes_table(0))
    yield Case("tournament.carried-stack", "seated again with more", seated_again(5500), seated_again(5000))
    for story, amount in (("chips are lost", -300), ("an odd amount is added", 330)):
        yield Case(
            "tournament.wrong-total",
            f"{story} in a gap",
            gap_at_the_last_table(amount),
            gap_at_the_last_table(5000),
            near_codes=("log.gap",),
            also=("log.gap",),
        )
    yield Case("tournament.starting-stack", "one player", Night(Di=5025).play(2).stars, Night().play(2).stars, "lvpl")
    yield Case("tournament.starting-stack", "everyone", Night(stack=4000).play(2).now, Night().play(2).now, "lvpl")
    yield Case("tournament.unequal-stacks", "one player", Night(Di=5025).play(2).stars, Night().play(2).stars, "ppt")
    yield Case(
        "tournament.late-entry",
        "more than the others had",
        Night().play().buy_in("Ed", 8, 6000).play().now,
        Night().play().buy_in("Ed", 8, 5000).play().now,
        "ppt",
    )
    yield Case(
        "tournament.unknown-arrival",
        "perhaps from another table",
        Night().play().seat("Ed", 8, 7350).play().stars,
        Night().play().seat("Ed", 8, 5000).play().stars,
        "ppt",
        also=TABLE_MISSING,
    )
    yield Case(
        "tournament.rebuy",
        "after a bust",
        Night().bust("Ana", "Ben").tell("Ana", "rebought. New stack 5000.").seat("Ana", 1, 5000).play().now,
        Night().bust("Ana", "Ben").play().now,
        "tda",
        settings={"rebuy": "forbid"},
    )
    yield Case(
        "tournament.re-entry", "no place given", out_and_back(place=False), out_and_back(place=False, back=False)
    )
    yield Case(
        "tournament.eliminated-plays-on",
        "two hands later, with no starting stack",
        out_and_back(place=True, stack=5100),
        out_and_back(place=True),
        near_codes=("tournament.re-entry",),
        also=TABLE_MISSING,
    )
    yield Case(
        "tournament.eliminated-plays-on",
        "in the very next hand",
        Night().bust("Ana", "Ben").seat("Ana", 1, 5000).play(2).stars,
        Night().bust("Ana", "Ben").play(2).stars,
    )
    rises = Night().play(2).raise_blinds(50, 100).play(2).stars
    for story, blinds, levels in (
        ("a level is skipped", (75, 150), 2),
        ("the blinds go down", (10, 20), 1),
        ("within a level", (50, 100), 0),
    ):
        yield Case(
            "tournament.wrong-level", story, Night().play(2).raise_blinds(*blinds, levels=levels).play(2).stars, rises
        )
    yield Case("tournament.wrong-level", "down, past the schedule's end", level_of(15, (10, 20)), level_of(15), "lvpl")
    yield Case("tournament.level-early", "13 of 15 minutes", level_of(13), level_of(14), "lvpl")
    yield Case("tournament.level-late", "19 of 15 minutes", level_of(20), level_of(19), "lvpl")
    yield Case("tournament.unbalanced", "six and three", two_tables(6, 3), two_tables(5, 3), "tda")
    yield Case(
        "tournament.wrong-player-moved",
        "the button moves",
        moved("Ana"),
        moved("Di"),
        "home-game",
        near_codes=TABLE_MISSING,
        also=TABLE_MISSING,
    )
    for site in ("stars", "now"):
        late, whole = getattr(Night().lose(2).play(2), site), getattr(Night().play(4), site)
        yield Case("log.begins-late", f"at the third hand ({site})", late, whole)
    yield Case(
        "blinds.moved-during-stud",
        "the same big blind before it and after it",
        Rotation().round(HOLDEM, 2).round(STUD, 3).round(HOLDEM, button="Ben").stars,
        Rotation().round(HOLDEM, 2).round(STUD, 3).round(HOLDEM).stars,
    )
    yield Case(
        "betting.game-out-of-order",
        "HORSE leaves out Omaha",
        Rotation("HORSE").round(HOLDEM, 2).round(RAZZ).stars,
        Rotation("HORSE").round(HOLDEM, 2).round(OMAHA_8).round(RAZZ).stars,
    )
    yield Case(
        "betting.round-of-game-cut-short",
        "three hands of stud for four players",
        Rotation(tournament=None).round(HOLDEM).round(STUD, 3).round(HOLDEM).stars,
        Rotation(tournament=None).round(HOLDEM).round(STUD, 4).round(HOLDEM).stars,
        "home-game",
        settings={"cash_levels": ()},
    )
    seated = cash().play(3).stars
    yield Case(
        "log.fast-fold",
        "every header says so",
        seated.replace("PokerStars Hand", "PokerStars Zoom Hand"),
        seated.replace("PokerStars Hand", "PokerStars Zoom Hand", 1),
    )
    yield Case("log.repeated-hand", "twice in one file", in_order(0, 1, 1, 2), [in_order(0, 1), in_order(1, 2)])
    yield Case("log.reordered", "two hands change places", in_order(0, 2, 1, 3), in_order(3, 2, 1, 0))
    yield Case(
        "log.copies-differ",
        "another stack",
        second_copy("Di (5000", "Di (5100"),
        second_copy("*** HOLE CARDS ***", "*** HOLE CARDS ***\nDealt to Di [2c 2d]"),
    )
    yield Case(
        "log.stray-line",
        "an unknown row",
        cash().play().say("The admin gave everyone a present.").play().now,
        cash().play().tell("Ed", "requested a seat.").play().now,
    )


CASES = list(cases())
