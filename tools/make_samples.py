"""Writes the sample logs afresh: `python -m tools.make_samples`."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from parser.money import WHOLE
from tools.simulation import REGULARS, CashGame, Character, Level, Scene, Tournament, log_text, play

FOLDER = Path(__file__).parents[1] / "samples"
_ZONE = ZoneInfo("America/New_York")
# Those who play under other names. The league's roster lists all but Keiko's, which is left for the organiser to merge.
_ON_POKERSTARS = {"Luis": "luisito_88", "Fen": "FenCalls"}
_ON_POKERNOW = {"Big Dev": "dev", "Old Tom": "Tom (iPad)", "Priya": "Pri"}


def _field(names: Mapping[str, str], *absent: str) -> list[Character]:
    return [each._replace(name=names.get(each.name, each.name)) for each in REGULARS if each.name not in absent]


def _on_pokerstars(seed: int, month: int, day: int, players: list[Character], scenes: dict[int, Scene]) -> Tournament:
    start = datetime(2026, month, day, 20, tzinfo=_ZONE)
    days = (start - datetime(2026, 3, 5, 20, tzinfo=_ZONE)).days  # the site's numbers grow with time
    return Tournament(
        site="pokerstars",
        seed=seed,
        players=players,
        start=start,
        stack=1_500 * WHOLE,
        scenes=scenes,
        number=3_900_000_101 + 7 * days,
        first_hand_number=259_100_204_117 + 14_333_387 * days,
        buy_in=18 * WHOLE + 40,
        fee=WHOLE + 60,
    )


def _on_pokernow(seed: int, month: int, day: int, players: list[Character]) -> Tournament:
    start = datetime(2026, month, day, 20, tzinfo=_ZONE)
    return Tournament(site="pokernow", seed=seed, players=players, start=start, stack=1_500 * WHOLE)


SAMPLES: dict[str, CashGame | Tournament] = {
    "clean/pokerstars-tournament.txt": Tournament(
        site="pokerstars",
        seed=1,
        players=REGULARS[:6],
        start=datetime(2026, 3, 5, 20, tzinfo=_ZONE),
        stack=1_500 * WHOLE,
        number=3_900_000_101,
        first_hand_number=259_100_204_117,
        buy_in=18 * WHOLE + 40,
        fee=WHOLE + 60,
        scenes={9: Scene.SPLIT_POT, 21: Scene.SIDE_POT},
    ),
    "clean/pokernow-cash.csv": CashGame(
        site="pokernow",
        seed=2,
        players=REGULARS[:7],
        start=datetime(2026, 3, 12, 20, tzinfo=_ZONE),
        stack=40 * WHOLE,
        chip=1,
        level=Level(25, 50),
        hands=50,
        arrivals={"Luis": 8},
        departures={"Old Tom": 37},
        scenes={14: Scene.SPLIT_POT, 29: Scene.SIDE_POT},
    ),
    "faulty/pokerstars-tournament.txt": Tournament(
        site="pokerstars",
        seed=3,
        players=REGULARS[:6],
        start=datetime(2026, 3, 19, 20, tzinfo=_ZONE),
        stack=1_500 * WHOLE,
        number=3_900_000_202,
        first_hand_number=259_300_871_552,
        buy_in=18 * WHOLE + 40,
        fee=WHOLE + 60,
        scenes={6: Scene.WRONG_BLINDS, 17: Scene.KICKER_OVERLOOKED},
    ),
    "faulty/pokernow-cash.csv": CashGame(
        site="pokernow",
        seed=4,
        players=REGULARS[:6],
        start=datetime(2026, 3, 26, 20, tzinfo=_ZONE),
        stack=40 * WHOLE,
        chip=1,
        level=Level(25, 50),
        hands=40,
        scenes={7: Scene.SMALL_RAISE, 22: Scene.SIDE_POT_TO_SHORT_STACK, 33: Scene.UNEQUAL_SPLIT},
    ),
    "league/logs/02-12-pokerstars.txt": _on_pokerstars(5, 2, 12, _field(_ON_POKERSTARS, "Odile"), {}),
    "league/logs/02-19-pokernow.csv": _on_pokernow(6, 2, 19, _field(_ON_POKERNOW, "Odile", "Jonah")),
    "league/logs/02-26-pokernow.csv": _on_pokernow(7, 2, 26, _field(_ON_POKERNOW)),
    "league/logs/04-02-pokernow.csv": _on_pokernow(8, 4, 2, _field(_ON_POKERNOW | {"Keiko": "Keiko2"}, "Odile")),
    "league/logs/04-09-pokerstars.txt": _on_pokerstars(
        9, 4, 9, _field(_ON_POKERSTARS, "Odile", "Old Tom"), {12: Scene.SPLIT_POT}
    ),
}


def main() -> None:
    for name, plan in SAMPLES.items():
        night, path = play(plan), FOLDER / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(log_text(night).encode())
        print(f"{name}: {len(night.hands)} hands")


if __name__ == "__main__":
    main()
