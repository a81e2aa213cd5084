import random
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from parser import UnreadableError, lines, read_hands
from parser.hand_names import read_hand_name
from parser.sites import SITES, read, split
from parser.text import decode

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
STARS = """PokerStars Hand #71:  Hold'em No Limit (5/10) - 2024/03/01 20:00:00 ET
Table 'Oak' 6-max Seat #1 is the button
Seat 1: Ana (500 in chips)
Seat 2: Al (400 in chips)
Ana: posts small blind 5
Al: posts big blind 10
*** HOLE CARDS ***
Dealt to Ana [Ah Td]
Ana: raises 20 to 30
Ana said, "Al: calls 20 PokerStars Hand #9: *** SUMMARY ***"
Al: folds
Uncalled bet (20) returned to Ana
Ana collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0
Seat 1: Ana (button) (small blind) collected (20)
Seat 2: Al (big blind) folded before Flop

"""
A, B = '"Ana @ aaaaaaaaaa"', '"Al @ bbbbbbbbbb"'
NOW = [
    f"-- starting hand #N (id: abcdefghijkN)  No Limit Texas Hold'em (dealer: {A}) --",
    f"Player stacks: #1 {A} (500) | #2 {B} (400)",
    *(f"{A} posts a small blind of 5", f"{B} posts a big blind of 10", f"{A} calls 10", f"{B} checks"),
    *("Flop:  [10♠, 2♥, K♦]", f"{B} folds", f"{A} collected 20 from pot", "-- ending hand #N --"),
]
NAMES = ["Al (host)", "J. R.", "a: b", "PokerStarsMan12", "folds", "Seat 1", "Seat 2", "Board", "Dealt to", "Al B"]
NAMES += ['x"y', "[Ah]", "42", "a @ b", "a | b", " Al", "Al ", "Zoë"]


def now(name="Ana"):
    rows = [
        '"{}",2024-03-01T20:0{}:00.001Z,{}'.format(
            entry.replace("#N", f"#{n}").replace("kN", f"k{n}").replace("Ana", name).replace('"', '""'),
            n,
            (1709323200001 + n * 60_000) * 100 + i,
        )
        for n in (1, 2, 3)
        for i, entry in enumerate(NOW)
    ]
    return "\n".join(["entry,at,order", *rows[::-1]]) + "\n"


def stars():
    return "".join(STARS.replace("#71", f"#7{n}") for n in (1, 2, 3))


def hands(data):
    return [read(raw) for raw in split(decode(data.encode() if isinstance(data, str) else data))]


def story(data):
    return [[asdict(replace(event, line=0)) for event in hand.events] for hand in hands(data)]


def whole(hand):
    return hand.end and hand.events[0].kind == "header" and all(event.kind != "unknown" for event in hand.events)


def test_events_carry_their_values_and_physical_lines():
    events = hands(stars())[1].events
    assert [event.line for event in events] == list(range(19, 36))
    assert (events[8].kind, events[8].player, events[8].by, events[8].to) == ("raise", "Ana", 2000, 3000)
    events = hands(now())[0].events
    assert [event.line for event in events] == [31, 30, *range(30, 21, -1)]
    assert (events[5].kind, events[5].to, events[7].cards) == ("call", 1000, ("Ts", "2h", "Kd"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_changes_nothing(name):
    for plain, renamed in ((STARS, STARS.replace("Ana", name)), (now(), now(name))):
        expected = story(plain)
        for event in (event for hand in expected for event in hand):
            event["player"] = name if event["player"] == "Ana" else event["player"]
        assert story(renamed) == expected


def test_trimmings_around_the_rows_are_no_part_of_a_hand():
    assert story(f"```csv\n{now()}Total,,\n```\n") == story(now())


def test_namesakes_are_told_apart():
    assert [seat.player for seat in hands(now("Al"))[0].seats] == ["Al @ aaaaaaaaaa", "Al @ bbbbbbbbbb"]


@pytest.mark.parametrize("log", [stars(), now()], ids=["pokerstars", "pokernow"])
def test_the_way_of_saving_changes_nothing(log):
    quoted = "> " + log.replace("\n", "\n> ")
    wide = [log.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")]
    garbled = [log.encode("utf-8-sig").decode(code_page) for code_page in ("cp1252", "mac_roman")]
    for saved in (*wide, *garbled, log.replace("\n", "\r\n"), quoted):
        assert story(saved) == story(log)


@pytest.mark.parametrize("code_page", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("entry", ["Your hand is 2♣, A♠", "Turn: 10♦, 2♥, K♠ [3♠]", f"{A} shows a J♠, 4♠."])
def test_a_garbled_suit_is_read_wherever_it_stands(entry, code_page):
    log = now().replace("Flop:  [10♠, 2♥, K♦]", entry.replace('"', '""'))
    assert all(map(whole, hands(log)))
    assert story(log.encode().decode(code_page)) == story(log)


def test_a_word_processors_dashes_change_nothing():
    log = STARS.replace("Hold'em No Limit (5/10)", "Tournament #7, $9+$1 USD Hold'em No Limit - Level I (5/10)")
    log = log.replace("*** SUMMARY ***\nTotal", "Ana wins the tournament - congratulations!\n*** SUMMARY ***\nTotal")
    assert all(map(whole, hands(log)))
    assert story(log.replace(" - ", " – ")) == story(log)


def test_a_one_byte_code_page_keeps_its_accents():
    assert story(STARS.replace("Ana", "Zoë").encode("cp1252")) == story(STARS.replace("Ana", "Zoë"))


def test_a_file_that_cannot_be_read_is_named_with_its_line_and_cause(tmp_path):
    path = tmp_path / "log.csv"
    path.write_bytes(now().encode("ascii", "replace"))
    with pytest.raises(UnreadableError) as refusal:
        read_hands(path)
    error = refusal.value
    assert (error.file, error.line, error.advice) == (path, 5, "download it again")
    assert str(error) == f"{path}:5: {error.cause}: download it again"


def test_rows_sorted_by_time_with_order_rounded():
    header, *rows = now().splitlines()
    rows = sorted((row[:-15] + "1.70932E+14" for row in rows), key=lambda row: row.split(",")[-2])
    assert story("\n".join([header, *rows])) == story(now())


@pytest.mark.parametrize(
    "damaged",
    [
        stars().replace("PokerStars Hand #72", "Pokr #72"),
        stars().replace(STARS.replace("#71", "#72"), STARS.replace("#71", "#72")[:240]),
        now().replace("-- starting hand #2", "-- strting hand #2"),
        now().replace('"-- ending hand #2 --"', '"-- ending hand #2 --'),
    ],
    ids=["header", "joined", "start", "quote"],
)
def test_damage_costs_one_hand(damaged):
    assert [bool(whole(hand)) for hand in hands(damaged)] == [True, False, True]


@pytest.mark.parametrize(
    ("data", "cause", "foreign"),
    [
        (b"", "empty", False),
        (bytes(range(256)), "binary", True),
        ("Dear all", "not a PokerStars", True),
        (STARS.replace("PokerStars", "Oak Tree Poker"), "Oak Tree Poker", False),
        (now().encode("ascii", "replace"), "suit signs", False),
    ],
    ids=["empty", "binary", "letter", "site", "suits"],
)
def test_a_refusal_names_its_cause(data, cause, foreign):
    with pytest.raises(UnreadableError, match=cause) as refusal:
        hands(data)
    assert refusal.value.foreign == foreign


@pytest.mark.skipif(not CORPUS.exists(), reason="the shared logs are absent")
@pytest.mark.parametrize("site", ["pokerstars", "pokernow"])
def test_the_shared_logs_are_known_and_the_cached_path_equals_the_plain_one(site, monkeypatch):
    fill, seen = lines._fill, set()
    monkeypatch.setattr(lines, "_fill", lambda template, text: seen.add(text) or fill(template, text))
    for path in sorted((CORPUS / site).iterdir()):
        assert [e for hand in read_hands(path) for e in hand.events if e.kind == "unknown"] == []
    grammar = SITES[site].reader.grammar
    for text in random.Random(1).sample(sorted(seen), 4_000):
        assert grammar.read(text) == grammar.read_plainly(text)


def test_a_curled_apostrophe_still_changes_the_blinds():
    change = '"The game’s big blind was changed from 10 to 20.",2024-03-01T20:02:30.000Z,170932335000000\n'
    log = now().replace('"-- ending hand #2', f'{change}"-- ending hand #2')
    curled, plain = ([hand.events for hand in hands(text)] for text in (log, log.replace("’", "'")))
    assert curled == plain != [hand.events for hand in hands(now())]


@pytest.mark.parametrize(("words", "ranks"), [("Two Pair, A’s & 9’s", "A9"), ("a pair of Aces – King kicker", "A")])
def test_a_hands_name_keeps_its_ranks_through_a_word_processor(words, ranks):
    assert read_hand_name(words).ranks == ranks
