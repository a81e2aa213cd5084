"""Writes the sample logs afresh: `python -m tools.make_samples`."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from parser.money import WHOLE
from tools.simulation import REGULARS, CashGame, Level, Scene, Tournament, log_text, play

FOLDER = Path(__file__).parents[1] / "samples"
_ZONE = ZoneInfo("America/New_York")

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
}


def main() -> None:
    for name, plan in SAMPLES.items():
        night, path = play(plan), FOLDER / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(log_text(night).encode())
        print(f"{name}: {len(night.hands)} hands")


if __name__ == "__main__":
    main()
