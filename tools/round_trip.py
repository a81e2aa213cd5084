"""Exports every hand of some logs, audits each export under the same rules, and lists what came out differently.

python -m tools.round_trip FOLDER... [--format ohh] [--anonymous] [--keep DIR]
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from auditor import audit
from auditor.export.hands import AFRESH, HAND_BEFORE, SIDE_MONEY, WRITERS, Exported, HandExport
from auditor.league.opening import open_league
from auditor.rules.loading import stored_rules
from auditor.store.database import Row, reading

_BETWEEN_HANDS = ("blinds.wrong-move", "tournament.wrong-level")


def outcomes(db: Path) -> list[Row]:
    with reading(db) as database:
        return database.rows(
            """SELECT hand, name, line, verdict, coalesce(nets, []) AS nets, coalesce(codes, []) AS violations
               FROM hands JOIN sources USING (source)
               LEFT JOIN (SELECT hand, list([seat, net] ORDER BY seat) AS nets FROM seats GROUP BY hand) USING (hand)
               LEFT JOIN (SELECT hand, list(code) AS codes FROM findings WHERE severity = 'violation' GROUP BY hand)
                   USING (hand)
               ORDER BY name, line"""
        )


def differences(before: Row, after: Row, hand: Exported) -> Iterator[tuple[str, bool]]:
    """Each with whether the export said that it would be there."""
    if before["nets"] != after["nets"]:
        yield "other nets", SIDE_MONEY in hand.without
    for code in sorted(set(after["violations"]) - set(before["violations"])):
        yield f"new {code}", code in _BETWEEN_HANDS and not {AFRESH, HAND_BEFORE}.isdisjoint(hand.without)


def round_trip(db: Path, format: str, *, anonymous: bool) -> int:
    """Prints the differences and the counts, and returns how many differences the export kept quiet about."""
    originals = {row["hand"]: row for row in outcomes(db)}
    found = 0
    changes: Counter[str] = Counter()
    with open_league(db) as league:
        export = HandExport(league, format, anonymous=anonymous)
        games_under: dict[str, list[str]] = defaultdict(list)
        for row in league.database.rows("SELECT game, rules FROM games ORDER BY started_at, game"):
            games_under[row["rules"]].append(row["game"])
        exports = {rules: list(export.hands(games)) for rules, games in games_under.items()}
    for index, (rules, hands) in enumerate(each for each in exports.items() if each[1]):
        file = db.with_name(f"{format}-{index}.txt")
        file.write_text("".join(hand.text for hand in hands), "utf-8")
        audit(file, db=file.with_suffix(".duckdb"), rules=stored_rules(rules))
        copies = outcomes(file.with_suffix(".duckdb"))
        if len(copies) != len(hands):
            print(f"{file.name}: {len(hands)} hands were written, and {len(copies)} read back")
            found += 1
            continue
        for hand, after in zip(hands, copies, strict=True):
            before = originals[hand.key]
            if before["verdict"] != after["verdict"]:
                changes[f"were {before['verdict']} and are {after['verdict']}"] += 1
            for difference, announced in differences(before, after, hand):
                if announced:
                    changes[f"have {difference}, as the export said"] += 1
                else:
                    print(f"{difference}: {before['name']}:{before['line']} as {file.name}:{after['line']}")
                    found += 1
    print(f"{format}: {export.written} of {len(originals)} hands written, {found} unannounced differences")
    for label, counts in (("left out:", export.left_out), ("without", export.written_without), ("hands", changes)):
        for what, number in counts.most_common():
            print(f"{number:>8} {label} {what}")
    return found


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--format", choices=WRITERS, action="append", help="default: all three")
    parser.add_argument("--anonymous", action="store_true")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the exports and the databases")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        db = (options.keep or Path(scratch)) / "originals.duckdb"
        audit(options.folders, db=db)
        found = [round_trip(db, format, anonymous=options.anonymous) for format in options.format or WRITERS]
    return 1 if any(found) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
