"""Ledgers against logs that are whole, cut or lack hands."""

import re
from datetime import UTC, date, datetime, timedelta
from random import Random
from string import ascii_letters, digits

import pytest
from support.cli import as_json, floorcall, write
from support.hands import edited, named
from support.result_cases import audited, cash_night, column, game, ledger

from tools.simulation import log_text
from tools.simulation.nights import play
from tools.simulation.plans import CashGame, Level
from tools.simulation.players import REGULARS

pytestmark = pytest.mark.usefixtures("here")
DAY = date(2026, 3, 12)
HEADER = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n"
LEAVER, LATECOMER, HOST, STAYER = (REGULARS[index].name for index in (4, 3, 0, 1))


def simulated(seed, chip=100, seconds_late=0):
    plan = CashGame(
        site="pokernow",
        seed=seed,
        players=REGULARS[:5],
        start=datetime(DAY.year, DAY.month, DAY.day, 12, 0, seconds_late, tzinfo=UTC),
        chip=chip,
        stack=150 * chip,
        level=Level(5 * chip, 10 * chip),
        hands=8,
        arrivals={LATECOMER: 3},
        departures={LEAVER: 4},
    )
    return play(plan)


def ledger_of(night, hands=None, **errors):
    """As the site would save it after so many hands. An error is added to a player's first cash-out and net."""
    sessions, seated = [], {}
    for hand in night.hands[:hands]:
        for notice in hand.before:
            if notice.kind == "dealt in":
                seated[notice.player] = {"name": notice.player, "start": hand.start, "in": notice.stack, "net": 0}
                sessions.append(seated[notice.player])
            elif notice.kind == "tops up":
                seated[notice.player]["in"] += notice.amount
        for seat in hand.seats:
            seated[seat.player]["net"] += hand.net(seat.player)
        for notice in hand.after:
            seated.pop(notice.player)["end"] = hand.end
    rows = []
    for session in sessions:
        name, bought = session["name"], session["in"] // night.plan.chip
        net = session["net"] // night.plan.chip + errors.pop(name, 0)
        start, end = (session[key].isoformat() if key in session else "" for key in ("start", "end"))
        held = f"{bought + net},0" if end else f",{bought + net}"
        player_id = "".join(Random(name).choices(ascii_letters + digits, k=10))
        rows.append(f"{name},{player_id},{start},{end},{bought},{held},{net}\n")
    return HEADER + "".join(reversed(rows))


def cut(log, start=0, stop=None):
    """Rows are counted from the oldest."""
    header, *rows = log.splitlines(keepends=True)
    return header + "".join(rows[::-1][start:stop][::-1])


def days_later(text, days):
    """The same log or ledger as another night's. A log's last column counts hundredths of a millisecond."""
    text = re.sub(r"\(id: ..", f"(id: {days:02}", text.replace(str(DAY), str(DAY + timedelta(days=days))))
    return re.sub(r"(?m)\d{15}$", lambda order: str(int(order[0]) + days * 8_640_000_000), text)


def until_hand(log, number):
    return cut(log, 0, len(log[log.index(f"-- ending hand #{number} --") :].splitlines()))


def ledger_findings(done):
    found = (f for f in done.json["findings"] if f["code"] in ("stacks.ledger-differs", "stacks.ledger-unchecked"))
    return {(f["severity"], f["player"], f["actual"] and f["actual"] - f["expected"]) for f in found}


def test_no_cut_of_a_log_accuses_anyone_with_its_honest_ledger():
    random = Random(12)
    nights = [simulated(seed, chip) for seed, chip in enumerate((100, 1, 100))]
    for index in range(48):
        night = nights[index % len(nights)]
        log = log_text(night)
        rows = log.count("\n") - 1
        start, stop = random.randrange(rows // 2), random.randrange(rows // 2 + 20, rows)
        kept = random.choice([(start, None), (0, stop - start), (start, stop)])
        saved_after = random.choice([None, random.randint(6, 8)])
        # Each cut becomes a night of its own, so that one audit takes them all.
        write(f"logs/{index}.csv", days_later(cut(log, *kept), index))
        write(f"logs/{index}-ledger.csv", days_later(ledger_of(night, saved_after), index))
    done = floorcall("audit", "logs", "--format", "json")
    assert [f["message"] for f in done.json["findings"] if f["severity"] == "violation"] == []
    assert sum(f["code"] == "stacks.ledger-unchecked" for f in done.json["findings"]) > 24


NIGHT = simulated(0)
LOG = log_text(NIGHT)
MOVED = {("violation", HOST, 7), ("violation", STAYER, -7)}
UNCHECKED = {("warning", None, None)}
FORGERIES = {
    "none": (LOG, ledger_of(NIGHT), set()),
    "chips moved": (LOG, ledger_of(NIGHT, **{HOST: 7, STAYER: -7}), MOVED),
    "chips moved in a ledger saved early": (LOG, ledger_of(NIGHT, 6, **{HOST: 7, STAYER: -7}), MOVED),
    "chips made": (until_hand(LOG, 6), ledger_of(NIGHT, 6, **{HOST: 7}), {("violation", HOST, 7)}),
    "chips lost": (until_hand(LOG, 6), ledger_of(NIGHT, 6, **{HOST: -7}), {("violation", HOST, -7)}),
    "a session that a cut log covers": (
        until_hand(LOG, 6),
        ledger_of(NIGHT, **{LEAVER: 7, HOST: -7}),
        {("violation", LEAVER, 7), *UNCHECKED},
    ),
    "a finished session, beside a hand that is cut off": (
        cut(until_hand(LOG, 7), 0, -3),
        ledger_of(NIGHT, **{LEAVER: -7, HOST: 7}),
        {("violation", LEAVER, -7), *UNCHECKED},
    ),
    "chips made after a cut log": (until_hand(LOG, 6), ledger_of(NIGHT, **{HOST: 7}), {("violation", None, 7)}),
    "what one more hand would explain": (until_hand(LOG, 6), ledger_of(NIGHT, 6, **{HOST: 7, STAYER: -7}), UNCHECKED),
}


@pytest.mark.parametrize(("log", "stated", "expected"), FORGERIES.values(), ids=FORGERIES)
def test_a_forged_ledger_is_accused_of_what_no_reading_explains(log, stated, expected):
    assert ledger_findings(audited(log, stated)) == expected


def test_a_buy_in_cannot_shrink_after_the_log():
    stated = edited(ledger(Ben=-125, Cy=25), "5000,,5025,25", "4900,,5025,125")
    stated += "Ed,Ed,2025-03-07T21:00:00Z,,50,,50,0\n"
    night = cash_night(0)
    for player, seat in night.seats.items():
        night.buy_in(player, seat, 5000)
    assert ledger_findings(audited(night.play(5).now, stated)) == {("violation", "Cy", 100), *UNCHECKED}


def test_an_unchecked_ledger_keeps_the_night_from_being_clean_or_complete():
    assert "CLEAN" in floorcall("audit", write("log.csv", until_hand(LOG, 6))).out
    assert game()["complete"]
    done = floorcall("audit", "log.csv", write("ledger.csv", ledger_of(NIGHT)))
    assert "NOT FULLY CHECKED" in done.out
    assert not game()["complete"]
    assert "CLEAN" in floorcall("audit", write("whole.csv", LOG)).out


def test_a_player_who_logs_in_after_the_log_ends_is_not_accused():
    old_id = "".join(Random(LEAVER).choices(ascii_letters + digits, k=10))
    stated = ledger_of(NIGHT).replace(f"{LEAVER},{old_id}", "Another name,AnotherId0")
    assert ledger_findings(audited(until_hand(LOG, 6), stated)) == UNCHECKED


def test_a_ledger_is_not_held_against_another_room_of_the_same_players():
    other_room = log_text(simulated(1, seconds_late=17))
    assert ledger_findings(audited(other_room, ledger_of(NIGHT))) == UNCHECKED
    assert floorcall("audit", write("own.csv", until_hand(LOG, 2))).status == 0
    checked = [each for each in as_json("results")["games"] if each["findings"]]
    assert [max(column("hands", each).values()) for each in checked] == [2]


def test_a_ledger_agrees_with_the_stacks_across_missing_hands():
    done = audited(cash_night(2).lose(2).play().now, ledger(Ben=-25, Cy=25))
    assert ledger_findings(done) == set()
    assert column("net") == {"Ana": 0, "Ben": -25, "Cy": 25, "Di": 0}
    assert any("log lacks: Ben +25 and Di -25" in note for note in game()["notes"])


def test_a_player_who_is_away_when_the_log_is_cut_off_keeps_their_chips():
    night = cash_night(2)
    night.tell("Ana", "stand up with the stack of 5000.").remove("Ana")
    audited(cut(night.play(2).now, 0, -3))
    assert (column("cashed_out")["Ana"], column("unlogged")["Ana"]) == (5000, 0)


def test_a_wrong_payment_is_not_blamed_on_the_ledger_or_on_missing_hands():
    night = cash_night(5)
    log = night.now.replace("collected 50 from pot", "collected 80 from pot")
    head, _, tail = log.rpartition("collected 80")
    done = audited(head.replace("collected 80", "collected 50") + "collected 80" + tail, ledger(Ben=-25, Cy=25))
    assert (done.status, ledger_findings(done)) == (1, set())
    notes = " ".join(game()["notes"])
    assert "not what that hand paid: Cy -30" in notes
    assert "lacks" not in notes
    assert "top-ups" not in notes


def test_a_buy_in_from_before_cents_were_switched_on_counts_in_cents():
    night = cash_night(0)
    night.say(f"The admin approved the player {named('Ana')} participation with a stack of 5000.")
    night.say(f"The admin updated the player {named('Ana')} stack from 50.00 to 5000.00.")
    audited(night.play().now)
    (ana,) = (player for player in as_json("results")["games"][0]["players"] if player["player"] == "Ana")
    assert (ana["bought_in"], ana["cashed_out"]) == (5000, 5000)
    assert [step["amount"] for step in ana["trace"][:3]] == [5000, 50, 4950]
    assert any("switched cents on" in note for note in game()["notes"])


def test_cents_that_were_switched_on_and_off_again_make_one_note():
    night = cash_night(0)
    night.say(f"The admin approved the player {named('Ana')} participation with a stack of 5000.")
    night.say(f"The admin updated the player {named('Ana')} stack from 50.00 to 50.00.")
    audited(night.play().now)
    (note,) = (note for note in game()["notes"] if "cents" in note)
    assert note.startswith("The room switched cents on and off")
    assert note.endswith("with cents off.")
