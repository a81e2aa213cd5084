"""Nights with a stated result and, for each finding about one, files that raise it beside a near miss."""

from datetime import timedelta
from typing import NamedTuple

from support.cli import as_json, floorcall, write
from support.games import Night
from support.hands import edited, named


def freeze_out(prizes=("$28.00", "$12.00")):
    """Four pay $10+$1. Di goes out in hand 2, Cy in hand 3 and Ben in hand 4, all to Ana."""
    night = Night().play().bust("Di", "Ana").bust("Cy", "Ana")
    night.button = night.seats["Ana"]  # so that Ben does not post the big blind twice
    night.bust("Ben", "Ana", place=not prizes)
    if prizes:
        night.hands[-1].lines += [
            f"Ben finished the tournament in 2nd place and received {prizes[1]}.",
            f"Ana wins the tournament and receives {prizes[0]} - congratulations!",
        ]
    return night


def summary(*rows, players=None):
    return (
        f"PokerStars Tournament #900, No Limit Hold'em\nBuy-In: $10.00/$1.00 USD\n{players or len(rows)} players\n"
        f"Total Prize Pool: ${10 * (players or len(rows))}.00 USD\nTournament started 2025/03/07 20:00:00 ET\n"
    ) + "".join(f"  {place}: {row}\n" for place, row in enumerate(rows, 1))


SUMMARY = summary("Ana (Peru), $28.00 (70%)", "Ben (Peru), $12.00 (30%)", "Cy (Peru),", "Di (Peru),")
SHEET = "player,place,prize\nAna,1,28\nBen,2,12\nCy,3,\nDi,4,\n"


def cash_night(hands=5):
    """After five hands Ana and Di are even, Ben is 25 down and Cy is 25 up."""
    return Night(tournament=None).play(hands)


def ledger(scale=1, **nets):
    rows = (
        f"{name},{named(name)[-11:-1]},2025-03-07T19:59:00.000Z,,{5000 * scale},,{(5000 + net) * scale},{net * scale}\n"
        for name, net in (dict.fromkeys(("Ana", "Ben", "Cy", "Di"), 0) | nets).items()
    )
    return "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net\n" + "".join(rows)


def reseated(error=0):
    night = Night().play(2)
    stack = night.stacks["Di"]
    night.tell("Di", f"quits the game with a stack of {stack}.").remove("Di").play()
    night.time += timedelta(minutes=1)
    return night.buy_in("Di", 7, stack + error).play(2)


def audited(*texts, rules=None):
    """Audits the texts as files in the working folder."""
    names = [write(f"{number}.txt", text) for number, text in enumerate(texts)]
    return floorcall("audit", *names, "--format", "json", *(["--rules", rules] if rules else []))


def game():
    (only,) = as_json("results")["games"]
    return only


def column(name, result=None):
    return {player["player"]: player[name] for player in (result or game())["players"]}


class ResultCase(NamedTuple):
    code: str
    log: str
    fault: str
    near_miss: str
    rules: str | None = None


_STARS, _CASH, _RIGHT = freeze_out().stars, cash_night().now, ledger(Ben=-25, Cy=25)
_NETS = "player,net\nAna,0\nBen,-25\nCy,25\nDi,0\n"
RESULT_CASES = [
    ResultCase("tournament.wrong-place", _STARS, edited(SHEET, "Cy,3", "Cy,4", "Di,4", "Di,3"), SHEET),
    ResultCase("tournament.wrong-prize", _STARS, edited(SHEET, "12", "13"), SHEET),
    ResultCase("tournament.wrong-points", _STARS, "player,points\nAna,5\n", "player,points\nAna,4\n", "badger"),
    ResultCase("tournament.carried-stack", "", reseated(27).now, reseated().now),
    ResultCase(
        "tournament.result-unchecked",
        Night().play().bust("Di", "Ana").play().now,
        "player,place\nAna,1\nDi,2\nBen,3\nCy,4\n",
        "player,place\nAna,1\nCy,2\nBen,3\nDi,4\n",
    ),
    ResultCase("stacks.net-differs", _CASH, edited(_NETS, "-25", "-52"), _NETS),
    ResultCase("stacks.net-unchecked", _CASH, edited(_NETS, "-25", "-52", "Cy,25", "Cy,52"), _NETS),
    ResultCase("stacks.ledger-differs", _CASH, ledger(Ben=-25, Cy=52), _RIGHT),
    ResultCase("stacks.ledger-unchecked", _CASH, ledger(Ben=-400, Cy=400), _RIGHT),
    ResultCase("stacks.ledger-explained", _CASH, ledger(100, Ben=-25, Cy=25), _RIGHT),
]
