"""Writes PokerNow's JSON export for tests."""

import json

NAMES = {1: "Ana", 2: "Ben", 3: "Cy"}


def play(number):
    """The button folds, the small blind calls, and then takes the pot with a bet of one big blind."""
    small, big, button = ((number + step - 1) % 3 + 1 for step in range(3))
    return [
        (3, small, 50),
        (2, big, 100),
        (11, button, None),
        (7, small, 100),
        (0, big, None),
        (9, None, None),
        (7, small, 100),
        (11, big, None),
        (16, small, 100),
        (15, None, None),
        (10, small, 200),
    ]


def hand(number, stacks, moves=None, **changes):
    payloads = [
        {"type": 9, "turn": 1, "run": 1, "cards": ["2c", "7d", "9s"]}
        if kind == 9
        else {name: each for name, each in (("type", kind), ("seat", seat), ("value", value)) if each is not None}
        for kind, seat, value in moves or play(number)
    ]
    return {
        "id": f"hand{number:08}",
        "handVersion": 2,
        "number": str(number),
        "gameType": "th",
        "cents": False,
        "smallBlind": 50,
        "bigBlind": 100,
        "dealerSeat": (number + 1) % 3 + 1,
        "startedAt": 1740859200000 + number,
        "players": [
            {"id": f"player000{seat}", "seat": seat, "name": name, "stack": stack}
            for (seat, name), stack in zip(NAMES.items(), stacks, strict=True)
        ],
        "events": [{"at": 0, "payload": payload} for payload in payloads],
    } | changes


def export(*hands, **layout):
    return json.dumps({"gameId": "g", "hands": hands}, **layout or {"indent": 2})
