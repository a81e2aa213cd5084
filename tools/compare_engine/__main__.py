"""Compares the games named on the command line, and prints what arose."""

import argparse

from tools.compare_engine.games import GAMES
from tools.compare_engine.playing import compare


def main() -> int:
    parser = argparse.ArgumentParser(description="Compares the engine with PokerKit on random hands.")
    parser.add_argument("games", nargs="*", default=list(GAMES), metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--hands", type=int, default=10_000, help="of each game")
    parser.add_argument("--first", type=int, default=0, help="the first hand's number, which is its seed")
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no such game: {', '.join(sorted(unknown))}")
    has_failed = False
    for variant in arguments.games:
        tally, disagreements = compare(variant, range(arguments.first, arguments.first + arguments.hands))
        counts = (f"{count:8} {getattr(what, 'name', what)}" for what, count in tally.most_common())
        heading = f"{variant}: {arguments.hands} hands, {len(disagreements)} disagree"
        print(heading, *counts, *disagreements, sep="\n", flush=True)
        has_failed |= bool(disagreements)
    return int(has_failed)


if __name__ == "__main__":
    raise SystemExit(main())
