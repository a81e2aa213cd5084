"""Chips added to a stack are never silently clean, whatever single line is put before them.

Each trial takes a game's first hands, adds chips to one stack in the last of them, and puts one line anywhere in the
hand before. FLOORCALL_TRIALS sets how many trials each game gets.
"""

import os
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support.cli import SAMPLES

from auditor.gathering.games import gather
from auditor.pipeline import audit_game
from auditor.replay.declared import NOTHING_DECLARED
from parser.money import WHOLE, format_money
from parser.sites import read, split
from parser.text import decode

CORPUS = Path(__file__).parents[5] / "shared" / "corpus"
TRIALS = int(os.environ.get("FLOORCALL_TRIALS", 0))
JUNK = ("gg", "{old} {new}", "*** {name} ***", "{name} {added}")
LINES = {
    "pokernow": (
        *JUNK,
        "The admin approved the player {who} participation with a stack of {amount}.",
        "The player {who} created the game with a stack of {amount}.",
        "The player {who} is in the tournament with a stack of {amount}.",
        "The player {who} will start to play in this table with a stack of {amount}.",
        "The player {who} rebought. New stack {amount}.",
        "The player {who} joined the game with a stack of {amount}.",
        "The player {who} stand up with the stack of {amount}.",
        "The player {who} sit back with the stack of {amount}.",
        "The player {who} quits the game with a stack of {amount}.",
        "The player {who} was moved to table #2.",
        "The player {who} changed the ID from {other_id} to {id} because authenticated login.",
        'The player "Zed @ zzzzzzzzzz" changed the ID from {id} to zzzzzzzzzz because authenticated login.',
        "The admin updated the player {who} stack from {new} to {new}.",
        "WARNING: the admin queued the stack change for the player {who} adding {added} chips in the next hand.",
        "{who} collected {added} from the 7-2 bounty",
        "{who} collected {added} from pot",
        "Uncalled bet of {added} returned to {who}",
        "Game Config Changes",
        "Game entering in a break returning in 5 minutes.",
        "Asking to busted players the rebuy decision.",
    ),
    "pokerstars": (
        *JUNK,
        "{name} leaves the table",
        "{name} joins the table at seat #9",
        "{name} was removed from the table for failing to post",
        "{name} is sitting out",
        "{name} finished the tournament in 3rd place",
        "{name} wins the tournament - congratulations!",
        "{name} collected {added} from pot",
        "{name} cashed out the hand for {added}",
        "Uncalled bet ({added}) returned to {name}",
        "Hand cancelled",
    ),
}


def is_clean(raws):
    (game,) = gather({"log": raws})
    findings = [
        each for found in audit_game(game, None, NOTHING_DECLARED, lambda *_: None).findings.values() for each in found
    ]
    return not any(each.severity == "violation" or each.entry.unchecked for each in findings)


def with_line(raw, line, chance):
    lines = raw.text.split("\n")
    place = chance.choice([len(lines), chance.randint(1, len(lines))])
    lines.insert(place, line)
    numbers, times = list(raw.line_numbers), list(raw.line_times)
    if times:
        numbers.insert(place, max(numbers) + 1)
        times.insert(place, times[place - 1])
    return replace(raw, text="\n".join(lines), line_numbers=numbers, line_times=times)


def forged(raws, chance):
    """The hands with the chips added, and the line that was put before them."""
    *earlier, last, final = raws
    hand, before = read(final), {seat.identity for seat in read(last).seats}
    seat, other = chance.sample([seat for seat in hand.seats if seat.identity in before], 2)
    added = chance.choice([hand.chip, 1000 * WHOLE, seat.stack, 99 * seat.stack])

    def written(amount):
        return f"{amount // WHOLE}.{amount % WHOLE:02}" if hand.chip == 1 else format_money(amount, grouped=False)

    old, new = written(seat.stack), written(seat.stack + added)
    stated = f'@ {seat.player_id}" (' if seat.player_id else f"Seat {seat.position}: {seat.player} ("
    text, found = re.subn(rf"(?<={re.escape(stated)})[\d.,]+", new, final.text, count=1)
    assert found
    line = chance.choice(LINES[final.site]).format(
        name=seat.player,
        who=f'"{seat.player} @ {seat.player_id}"',
        id=seat.player_id,
        other_id=other.player_id,
        old=old,
        new=new,
        added=written(added),
        amount=chance.choice([old, new, new, written(added), written(0)]),
    )
    return [*earlier, with_line(last, line, chance), replace(final, text=text)], line


def silently_clean(path, trials):
    """The lines that hid added chips, or None if the game is not one that logs every purchase and starts clean."""
    chance = random.Random(path.name)
    game = gather({"log": split(decode(path.read_bytes()))})[0]
    raws = [copies[0].raw for copies in game.tables[0]][: chance.randint(3, 6)]
    if len(raws) < 3 or not (raws[0].site == "pokernow" or raws[0].tournament) or not is_clean(raws):
        return None
    return [line for hands, line in (forged(raws, chance) for _ in range(trials)) if is_clean(hands)]


@pytest.mark.parametrize(
    "name", ["clean/pokernow-cash.csv", "clean/pokerstars-tournament.txt", "league/logs/02-19-pokernow.csv"]
)
def test_in_simulated_games(name):
    assert silently_clean(SAMPLES / name, TRIALS or 200) == []


@pytest.mark.skipif(not (TRIALS and CORPUS.is_dir()), reason="needs FLOORCALL_TRIALS and the shared logs")
def test_in_real_games():
    paths = sorted([*CORPUS.glob("pokernow/*"), *CORPUS.glob("pokerstars/*")])
    tried = {path.name: hid for path in paths if (hid := silently_clean(path, TRIALS)) is not None}
    print(f"{len(tried)} games, {TRIALS} trials each")
    assert tried
    assert {name: hid for name, hid in tried.items() if hid} == {}
