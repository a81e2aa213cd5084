"""One hand in each of the structured formats: Cy raises, Ben calls, and Cy's aces win 1250 at the showdown."""

import json

from auditor.gathering.games import gather
from auditor.store.rows import audit_games
from parser.sites import split

STACKS = {"Ana": 5000, "Ben": 5000, "Cy": 5000}


def audited(*texts, house=None):
    """The rows that these files give, by table."""
    games = gather({f"file {number}": split(text) for number, text in enumerate(texts)})
    return {name: table.to_pylist() for name, table in audit_games((game, house) for game in games).items()}


def verdicts(*texts):
    return [hand["verdict"] for hand in audited(*texts)["hands"]]


def found(*texts):
    """Each finding's code, with the text of its line."""
    return [
        (row["code"], texts[int(row["source"][5:])].split("\n")[row["line"] - 1].strip().rstrip(","))
        for row in audited(*texts)["findings"]
    ]


def nets(text):
    return {seat["player"]: seat["net"] for seat in audited(text)["seats"]}


def changed(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def act(player, action, amount=None, **more):
    return {"player_id": player, "action": action, **({} if amount is None else {"amount": amount}), **more}


def pot(amount, *wins, **more):
    return {"amount": amount, "player_wins": [{"player_id": who, "win_amount": won} for who, won in wins], **more}


def street(name, cards="", *actions):
    return {"street": name, "cards": cards.split(), "actions": list(actions)}


BLINDS = act(0, "Post SB", 50), act(1, "Post BB", 100)
SHOWS = act(1, "Shows Cards", cards=["Kd", "Kh"]), act(2, "Shows Cards", cards=["As", "Ah"])


def ohh(stacks=STACKS, **changes):
    checks = act(1, "Check"), act(2, "Check")
    hand = {
        "site_name": "Card Shed",
        "game_number": "7",
        "start_date_utc": "2025-03-01T20:00:00Z",
        "table_name": "Oak",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "currency": "USD",
        "dealer_seat": len(stacks),
        "small_blind_amount": 50,
        "big_blind_amount": 100,
        "ante_amount": 0,
        "players": [
            {"id": index, "seat": index + 1, "name": name, "starting_stack": stack}
            for index, (name, stack) in enumerate(stacks.items())
        ],
        "rounds": [
            street("Preflop", "", *BLINDS, act(2, "Raise", 300), act(0, "Fold"), act(1, "Call", 200)),
            street("Flop", "2c 7d 9s", act(1, "Check"), act(2, "Bet", 300), act(1, "Call", 300)),
            street("Turn", "Jc", *checks),
            street("River", "3h", *checks),
            street("Showdown", "", *SHOWS),
        ],
        "pots": [pot(1250, (2, 1250))],
    }
    return json.dumps({"ohh": hand | changes}, indent=2) + "\n\n"


PHH = """variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [5000, 5000, 5000]
actions = [
  # a remark with a "quote" and a ]
  "d dh p1 ????", "d dh p2 KdKh",
  "d dh p3 AsAh",
  "p3 cbr 300",
  "p1 f # too weak",
  "p2 cc",
  "",
  "d db 2c7d9s",
  "p2 cc", "p3 cbr 300", "p2 cc",
  "d db Jc",
  "p2 cc", "p3 cc",
  "d db 3h",
  "p2 cc", "p3 cc",
  "p2 sm -",
  "p3 sm AsAh",
]
players = ["Ana", "Ben", "Cy"]
finishing_stacks = [4950, 4400, 5650]
"""


def phh(**fields):
    defaults = {"variant": "NT", "antes": [0, 0, 0], "blinds_or_straddles": [50, 100, 0], "min_bet": 100}
    fields = defaults | {"starting_stacks": [5000] * 3} | fields
    fields["actions"] = fields["actions"].split(", ")
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())
