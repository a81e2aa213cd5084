import json
from pathlib import Path

import pytest
from support.pokernow_json import NAMES, export, hand, play
from support.structured import audited, changed, found, nets, verdicts

from parser.text import decode

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
WORDS = {3: "posts a small blind of {}", 2: "posts a big blind of {}", 11: "folds", 7: "calls {}", 0: "checks"}


def full_log(**stacks_by_hand):
    who = {seat: f'"{name} @ player000{seat}"' for seat, name in NAMES.items()}
    entries = []
    for name, stacks in stacks_by_hand.items():
        number = int(name[1:])
        moves = play(number)
        small, big, button = (who[seat] for _, seat, _ in moves[:3])
        entries += [
            f"-- starting hand #{number} (id: hand{number:08})  No Limit Texas Hold'em (dealer: {button}) --",
            "Player stacks: " + " | ".join(f"#{seat} {who[seat]} ({stacks[seat - 1]})" for seat in who),
            *(f"{who[seat]} {WORDS[kind].format(value)}" for kind, seat, value in moves[:5]),
            "Flop:  [2♣, 7♦, 9♠]",
            f"{small} bets 100",
            f"{big} folds",
            f"Uncalled bet of 100 returned to {small}",
            f"{small} collected 200 from pot",
            f"-- ending hand #{number} --",
        ]
    rows = [
        '"{}",2025-03-01T20:00:00.000Z,{}'.format(e.replace('"', '""'), 174085920000000 + i)
        for i, e in enumerate(entries)
    ]
    return "\n".join(["entry,at,order", *reversed(rows)])


STACKS = {1: [5000, 5000, 5000], 2: [5100, 4900, 5000], 3: [5100, 5000, 4900]}
HANDS = [hand(number, stacks) for number, stacks in STACKS.items()]
NIGHT = export(*HANDS)


@pytest.mark.parametrize("layout", [{"indent": 2}, {"separators": (",", ":")}, {"sort_keys": True}])
def test_a_sound_export_is_clean(layout):
    text = export(*HANDS, **layout)
    assert (found(text), [row["hand"] for row in audited(text)["hands"]]) == ([], [f"pn-{h['id']}" for h in HANDS])


def test_amounts_are_cents_if_the_hand_says_so():
    assert [nets(export(hand(1, STACKS[1], cents=cents)))["Ana"] for cents in (True, False)] == [100, 10000]


@pytest.mark.parametrize(
    ("index", "move", "code", "line"),
    [
        (3, (7, 2, 90), "betting.wrong-call", '"value": 90'),
        (8, (16, 2, 99), "pot.wrong-return", '"value": 99'),
        (10, (10, 3, 200), "pot.wrong-winner", '"value": 200'),
        (4, (13, None, None), "log.unknown-line", '"type": 13'),
        (3, (7, 2, 100.5), "log.damaged-hand", '"value": 100.5'),
    ],
)
def test_a_fault_is_found_on_its_line(index, move, code, line):
    moves = play(2)
    moves[index] = move
    assert found(export(HANDS[0], hand(2, STACKS[2], moves))) == [(code, line)]


def test_a_stack_is_listed_after_a_missed_small_blind():
    moves = [*play(2)[:2], (5, 1, 50), *play(2)[2:-1], (10, 2, 250)]
    assert found(export(HANDS[0], hand(2, [5050, 4900, 5000], moves))) == []


@pytest.mark.parametrize(("delay", "codes"), [(1, ["pot.wrong-winner"]), (3000, ["pot.best-hand-unpaid"])])
def test_cards_shown_with_the_awards_are_tabled(delay, codes):
    all_in = {"value": 5000, "allIn": True}
    payloads = [
        {"type": 8, "seat": 1, **all_in},
        {"type": 7, "seat": 2, **all_in},
        *({"type": 9, "turn": turn, "cards": cards.split()} for turn, cards in enumerate(("2c 7d 9s", "Jc", "3h"), 1)),
        {"type": 15},
        {"type": 10, "seat": 1, "value": 10000, "cards": ["Kd", "Kh"]},
    ]
    played = hand(1, STACKS[1], play(1)[:3])
    played["events"] += [{"at": 0, "payload": payload} for payload in payloads]
    played["events"].append({"at": delay, "payload": {"type": 12, "seat": 2, "cards": ["As", "Ah"]}})
    assert [code for code, _ in found(export(played))] == codes


def test_a_larger_stack_is_a_note_and_a_smaller_one_a_warning():
    assert found(export(HANDS[0], hand(2, [5100, 4900, 6000]))) == [("stacks.top-up", '"stack": 6000')]
    assert found(export(HANDS[0], hand(2, [5100, 4900, 4000]))) == [("stacks.unexplained", '"stack": 4000')]


@pytest.mark.parametrize("key", ['"number": "2",', '"handVersion": 2,\n      "number": "2",', '"id": "hand00000002",'])
def test_a_damaged_hand_costs_only_itself(key):
    assert sorted(verdicts(changed(NIGHT, key, '"number" "2"'))) == ["clean", "clean", "unverified"]


def test_an_export_that_is_cut_short_keeps_its_whole_hands():
    assert verdicts(NIGHT[:-300]) == ["clean", "clean", "unverified"]


@pytest.mark.parametrize("order", [1, -1])
def test_both_downloads_of_a_game_are_one_game(order):
    rows = audited(*[NIGHT, full_log(h1=STACKS[1], h2=STACKS[2])][::order])
    assert (len(rows["games"]), len(rows["hands"]), rows["findings"]) == (1, 3, [])


def test_a_top_up_is_a_note_only_where_the_full_log_does_not_reach():
    richer = [5100, 5000, 9000]
    text = export(*HANDS[:2], hand(3, richer))
    assert [code for code, _ in found(text, full_log(h1=STACKS[1], h2=STACKS[2]))] == ["stacks.top-up"]
    assert [code for code, _ in found(text, full_log(h2=STACKS[2], h3=richer))] == ["stacks.mismatch"]


@pytest.mark.parametrize(("old", "new"), [('"7d"', '"8d"'), ('"stack": 5000', '"stack": 5001')])
def test_downloads_that_disagree_are_reported(old, new):
    assert [code for code, _ in found(changed(export(HANDS[0]), old, new), full_log(h1=STACKS[1]))] == [
        "log.copies-differ"
    ]


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the real logs are not here")
@pytest.mark.parametrize("files", ["ohh/*", "phh/*", "pokernow-json/*-a.json"])
def test_real_files_are_clean_wherever_they_claim_a_result(files):
    texts = [decode(path.read_bytes()) for path in sorted(CORPUS.glob(files))]
    rows = audited(*texts)
    resultless = sum("starting_stacks" in text and "finishing_stacks" not in text for text in texts)
    # The files are no whole games, and some give only their year.
    of_single_hands = ("log.begins-late", "log.fast-fold", "tournament.table-missing", "log.time-unread")
    said = [row["code"] for row in rows["findings"] if row["severity"] != "note" and row["code"] not in of_single_hands]
    assert said == ["log.no-result"] * resultless
    assert len(rows["hands"]) == sum(text.count('"handVersion"') or 1 for text in texts) > 0


@pytest.mark.parametrize(
    ("vote", "runs", "codes"),
    [
        ({"approved": True}, 1, ["cards.second-run-missing"]),
        ({"approved": True}, 2, []),
        ({"approved": False}, 1, []),
        ({"approved": False}, 2, ["cards.wrong-street"]),
        ({"approved": True, "deniedSeats": [2]}, 2, ["cards.wrong-street"]),
    ],
)
def test_a_vote_is_held_to_the_boards_dealt(vote, runs, codes):
    all_in = {"value": 5000, "allIn": True}
    boards = [("2c 7d 9s", "Jc", "3h"), ("2d 7h 9c", "Js", "3c")][:runs]
    payloads = [
        {"type": 8, "seat": 1, **all_in},
        {"type": 7, "seat": 2, **all_in},
        {"type": 14, **vote},
        {"type": 12, "seat": 2, "cards": ["Qs", "Qh"]},
        *(
            {"type": 9, "turn": turn, "run": run, "cards": cards.split()}
            for run, board in enumerate(boards, 1)
            for turn, cards in enumerate(board, 1)
        ),
        {"type": 15},
        {"type": 10, "seat": 1, "value": 10000, "cards": ["Kd", "Kh"]},
    ]
    played = hand(1, STACKS[1], play(1)[:3])
    played["events"] += [{"at": 0, "payload": payload} for payload in payloads]
    assert [code for code, _ in found(export(played)) if code != "cards.run-twice"] == codes


@pytest.mark.parametrize("number", [1, 2, 3, 9])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_tournaments_export_follows_its_player_to_another_table(number, sort_keys):
    moved = hand(number, [5100, 4000, 6000], id="moved0000001", startedAt=1740859260000)
    for player in moved["players"][1:]:
        player.update(id=f"other{player['id']}", name=f"Other {player['name']}")
    hands = [hand(1, [5000] * 3), hand(2, [5100, 4900, 5000]), moved]
    text = json.dumps({"generatedAt": "", "tournamentSlug": "cup", "hands": hands}, indent=1, sort_keys=sort_keys)
    rows = audited(text)
    assert [game["kind"] for game in rows["games"]] == ["tournament"]
    assert sorted(row["table_number"] for row in rows["hands"]) == [1, 1, 2]
    assert "violating" not in verdicts(text)
