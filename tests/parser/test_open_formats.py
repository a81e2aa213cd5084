"""No way of writing a hand that OHH or PHH allows is itself a violation, and a fault written that way still is one."""

from datetime import UTC, datetime

import pytest
from support.structured import BLINDS, PHH, act, audited, changed, found, ohh, phh, pot, street, verdicts

from parser.sites import split

FOUR = dict.fromkeys(("Ana", "Ben", "Cy", "Di"), 5000)
FOUR_SEATS = {"antes": [0] * 4, "starting_stacks": [5000] * 4}
RESULT = "finishing_stacks = [4950, 4400, 5650]"
FLOP = street("Flop", "2c 7d 9s", act(0, "Bet", 200), act(1, "Fold"), act(2, "Fold"))


def codes(text):
    return [code for code, _ in found(text)]


@pytest.mark.parametrize(
    "text",
    [
        changed(PHH, '"d dh p2 KdKh",', '"d dh p2 Kd",', '"d dh p3 AsAh"', '"d dh p3 As", "d dh p2 Kh", "d dh p3 Ah"'),
        changed(PHH, '"d db 2c7d9s"', '"d db 2c", "", "d db 7d9s"'),
        changed(PHH, "p3 cbr 300", "p3 cbr 3e2"),
        phh(actions="p3 f, p1 f", winnings=[0, 150, 0]),
        phh(actions="p3 f, p1 f", winnings=[0, 100, 0]),
        phh(blinds_or_straddles=[100, 0, 0], actions="p2 f, p3 f", finishing_stacks=[5000] * 3),
        phh(actions="p3 cbr 900, p1 f, p2 f", winnings=[0, 0, 1050], finishing_stacks=[4950, 4900, 5150]),
        phh(**FOUR_SEATS, blinds_or_straddles=[50, 100, 0, 250], actions="p1 f, p2 f, p3 f", winnings=[0, 0, 0, 400]),
        phh(**FOUR_SEATS, blinds_or_straddles=[50, 100, 400, 200], actions="p4 f, p1 f, p2 f", winnings=[0, 0, 550, 0]),
        phh(
            actions="p3 cbr 5000, p1 f, p2 cc, p2 sm AsKs, p3 sm AhKh, d db 2c7d9d, d db Jc, d db 3d",
            blinds_or_straddles=[25, 100, 0],
            finishing_stacks=[4975, 5012.5, 5012.5],
            _tournament="7",
        ),
        ohh(small_blind_amount=None, big_blind_amount=None, ante_amount=None, flags=None),
        ohh(
            rounds=[street("Preflop", "", *(act(who, "Post Ante", 200) for who in range(3))), FLOP],
            pots=[pot(600, (0, 600))],
            ante_amount=200,
            flags=["Bomb_Pot"],
        ),
        ohh(
            rounds=[
                street(
                    "Preflop",
                    "",
                    act(1, "Post Ante", 30),
                    *BLINDS,
                    *(act(2, "Dealt Cards", cards=[card]) for card in ("As", "Ah")),
                    act(2, "Fold"),
                    act(0, "Fold"),
                ),
                {"street": "Showdown", "actions": None},
            ],
            pots=[pot(130, (1, 130))],
            ante_amount=10,
        ),
    ],
)
def test_a_sound_hand_is_clean_however_it_is_written(text):
    assert verdicts(text) == ["clean"]


def test_a_hand_may_stop_after_any_action():
    actions = "d dh p2 Kd, d dh p3 AsAh, d dh p2 Kh, p3 cbr 300, p1 f, p2 cc, d db 2c, d db 7d9s, p2 cc, p3 cc"
    actions += ", d db Jc, p2 cc, p3 cc, d db 3h, p2 cc, p3 cbr 100"
    starts = [", ".join(actions.split(", ")[:count]) for count in range(17)]
    cuts = [phh(actions=start, finishing_stacks=[4950, 4700, 5350]) for start in starts]
    rows = audited(*cuts)
    assert [row["code"] for row in rows["findings"] if row["severity"] != "note"] == ["log.no-result"] * 17


def preflop(*actions, stacks=FOUR, **changes):
    return ohh(stacks, rounds=[street("Preflop", "", *actions)], pots=[pot(250, (2, 250))], **changes)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (changed(PHH, RESULT, "finishing_stacks = [4950, 4400, 4400]"), "log.no-result"),
        (changed(PHH, RESULT, "finishing_stacks = [4950, 4400.333, 5649.667]"), "log.uncountable"),
        (changed(PHH, "p3 cbr 300", "p3 cbr 300.125"), "log.uncountable"),
        (changed(PHH, "d db Jc", "d db ??"), "log.unsupported-game"),
        (phh(blinds_or_straddles=[50, 100, 150], actions="p1 f, p2 f", winnings=[0, 0, 250]), "log.unsupported-game"),
        (phh(blinds_or_straddles=[0, 0, 100], actions="p1 f, p2 f", winnings=[0, 0, 100]), "log.unsupported-game"),
        (phh(blinds_or_straddles=[100, 50, 0], actions="p2 f, p3 f", winnings=[100, 0, 0]), "log.unsupported-game"),
        (phh(antes=[0, 0, 100], actions="p3 f, p1 f", winnings=[0, 200, 0]), "log.unsupported-game"),
        (preflop(*BLINDS, act(2, "Post Extra Blind", 200), act(3, "Fold")), "log.unsupported-game"),
        (preflop(*BLINDS, act(2, "Post Dead", 70), act(2, "Fold")), "log.unsupported-game"),
        (preflop(*BLINDS, act(3, "Straddle", 200), act(2, "Call", 200)), "log.unsupported-game"),
        (preflop(act(3, "Post Ante", 100), *BLINDS, act(2, "Fold"), ante_amount=100), "log.unsupported-game"),
        (preflop(act(0, "Bet", 100), small_blind_amount=None, big_blind_amount=None), "log.unsupported-game"),
        (ohh(pots=None), "log.no-result"),
    ],
)
def test_what_cannot_be_judged_is_unverified(text, code):
    assert (codes(text), verdicts(text)) == ([code], ["unverified"])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (phh(actions="p3 f, p1 f", winnings=[0, 200, 0]), "pot.wrong-total"),
        (phh(actions="p3 cbr 150", finishing_stacks=[4950, 4900, 4850]), "betting.raise-too-small"),
        (changed(PHH, '"d dh p2 KdKh",', '"d dh p2 Kd", "d dh p2 Kh", "d dh p2 Kc",'), "cards.wrong-count"),
        (
            ohh(
                rounds=[street("Preflop", "", act(0, "Post Ante", 200), act(1, "Post Ante", 200)), FLOP],
                pots=[pot(400, (0, 400))],
                flags=["Bomb_Pot"],
            ),
            "blinds.not-posted",
        ),
    ],
)
def test_a_fault_is_still_found(text, code):
    assert code in codes(text)


@pytest.mark.parametrize(
    ("fields", "hour", "is_doubted"),
    [
        ('time = 15:00:00\ntime_zone_abbreviation = "ET"', 19, False),
        ('time = 15:00:00\ntime_zone_abbreviation = "EST"', 20, False),
        ('time = 15:00:00\ntime_zone_abbreviation = "CEST"', 13, False),
        ('time = 15:00:00\ntime_zone = "Asia/Tokyo"\ntime_zone_abbreviation = "ET"', 6, False),
        ('time = 15:00:00\ntime_zone_abbreviation = "XYZ"', 15, True),
        ('time = "teatime"', 12, True),
    ],
)
def test_the_time_is_read_in_its_zone_or_the_hand_says_why_not(fields, hour, is_doubted):
    text = f"{PHH}year = 2025\nmonth = 7\nday = 1\n{fields}\n"
    assert split(text)[0].time == datetime(2025, 7, 1, hour, tzinfo=UTC)
    assert (codes(text), verdicts(text)) == (["log.time-unread"] * is_doubted, ["clean"])


@pytest.mark.parametrize("text", [f"{PHH}year = 2025\nmonth = 2\nday = 30\n", ohh(start_date_utc="soon")])
def test_a_date_is_not_dropped_in_silence(text):
    assert codes(text) == ["log.time-unread"]


def test_a_tournaments_start_is_not_its_hands():
    info = '"tournament_info": {"start_date_utc": "2025-03-01T18:00:00Z", "speed": {"type": "Turbo"}}, "site_name"'
    assert split(changed(ohh(), '"site_name"', info))[0].time.hour == 20
