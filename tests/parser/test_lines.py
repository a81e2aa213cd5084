from dataclasses import asdict

import pytest

from parser.sites import SITES

STARS = SITES["pokerstars"].reader.grammar
NOW = SITES["pokernow"].reader.grammar

# "@" stands for a player. Each line is followed by its kind and some of its fields.
STARS_LINES = [
    ("Seat 3: @ (90 in chips, $2 bounty) is sitting out", "seat", {"stack": 9000, "bounty": 200, "sitting_out": True}),
    ("Table 'It's' 6-max (Play Money) Seat #2 is the button", "table", {"name": "It's", "play_money": True}),
    ("@: posts the ante 3 and is all-in", "ante", {"amount": 300, "all_in": True}),
    ("@: posts small & big blinds €0.15", "both_blinds", {"amount": 15}),
    ("@: folds [2c]", "fold", {"cards": ("2c",)}),
    ("@: bets $4 and has reached the $10 cap", "bet", {"amount": 400, "all_in": False}),
    ("*** SECOND TURN *** [2c 3d 4h] [Ks]", "turn", {"run": 2, "cards": ("Ks",)}),
    ("@: shows [As Ad] (a pair of Aces)", "show", {"described": "a pair of Aces"}),
    ("@ collected 1,200 from side pot-2", "collect", {"amount": 120000, "pot": "side pot-2"}),
    ("@ cashed out the hand for $3 | Cash Out Fee $0.03", "cash_out", {"amount": 300, "fee": 3}),
    ("@ finished the tournament in 3rd place and received $7.50.", "finished", {"place": 3, "prize": 750}),
    ("@ wins the $2 bounty for eliminating Cy", "knockout", {"prize": 200, "other": "Cy"}),
    ("@ re-buys and receives 900 chips for $1.00", "rebuy", {"amount": 90000}),
    ('Cy [observer] said, "Al: folds"', "aside", {}),
    ("Total pot 9 Main pot 5. Side pot 3. | Rake 1", "total", {"pots": (500, 300), "rake": 100}),
    ("Seat 1: @ showed [As Ad] and won (5) with a pair of Aces", "outcome", {"won": (500,), "showed": True}),
    ("Seat 1: @ showed [As Ad] and lost with a pair of Aces", "outcome", {"described": ("a pair of Aces",)}),
    ("Seat 1: @ showed [As Ad] and lost with a flush, and lost", "outcome", {"described": ("a flush",)}),
    ("Seat 1: @ showed [As Ad] and lost with a flush (cashed out)", "outcome", {"described": ("a flush",)}),
    ('@ said, "I showed [As Ad]"', "aside", {}),
]
NOW_LINES = [
    ("-- starting hand #7  (Pot Limit Omaha Hi) (dead button) --", "header", {"game": "Pot Limit Omaha Hi"}),
    ("@ posts a missing small blind of 0.25", "missed_small_blind", {"amount": 25}),
    ("@ posts a straddle of 40", "straddle", {"to": 4000}),
    ("@ calls 6 (bomb pot bet)", "bomb", {"to": 600}),
    ("@ raises to 70 and go all in", "raise", {"to": 7000, "all_in": True}),
    ("Turn (second board): 2♣, 3♦, 4♥ [10♠]", "turn", {"run": 2, "double_board": True, "cards": ("Ts",)}),
    ("@ collected 8 from pot with Flush on the second run  (combination: A♠, 9♠)", "collect", {"run": 2}),
    ("@ paid 5 for the 7-2 bounty to @", "bounty_paid", {"amount": 500}),
    ("The admin updated the player @ stack from 1 to 2.", "stack_set", {"before": 100, "amount": 200}),
    ("The game's ante was changed from 0 to 5.", "blind_changed", {"blind": "ante", "amount": 500}),
]


@pytest.mark.parametrize(
    ("grammar", "line", "kind", "fields"), [(STARS, *row) for row in STARS_LINES] + [(NOW, *row) for row in NOW_LINES]
)
def test_a_line_gives_its_kind_and_fields(grammar, line, kind, fields):
    line = line.replace("@", "\x01")
    event_class, values = grammar.read(line)
    assert (event_class, values) == grammar.read_plainly(line)
    assert (fields | {"kind": kind}).items() <= asdict(event_class(*values)).items()


@pytest.mark.parametrize("line", ['Cy: calls 20Di said, "hi"', "\x01: antes up 5", "Board [1c 2d 3h]"])
def test_a_line_that_may_hide_play_is_unknown(line):
    assert STARS.read(line) is None
