"""All that replayer.js draws of a hand. The script decides nothing, and is given nothing that it must hide."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from auditor.checks.findings import Finding, catalogue
from auditor.html.pages import render
from auditor.league.league import League
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import WagerStep
from auditor.report import read_findings
from auditor.store.database import Row
from auditor.store.games import local
from auditor.views.privacy import public_text, seen_by_table, without_unseen
from auditor.views.replayer_result import hand_result
from auditor.views.replayer_steps import Table
from auditor.views.replaying import LONGEST_STORY, hands_in, raw_of, replay_from, replay_of, rules_of
from auditor.views.rulings import hand_rulings
from auditor.views.wording import file_name
from parser.money import WHOLE

Data = dict[str, Any]
VERDICTS = {"clean": "Played and paid by the rules", "violating": "Broke a rule", "unverified": "Not fully checked"}
_LONGEST_LINE = 1_000


def replayer_data(league: League, hand_row: Row, *, private: bool) -> Data:
    """`hand_row` is a row of `hands`. Only with `private` does the answer hold cards that were never shown."""
    database = league.database
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=hand_row["source"])
    findings = read_findings(database, "hand = $hand", hand=hand_row["hand"])
    return _data(league, hand_row | {"file": file}, replay_of(database, hand_row), findings, private)


def game_replays(league: League, game: str, *, private: bool = False) -> Iterator[Data]:
    """The `replayer_data` of each hand of one row of `games`, in playing order."""
    database = league.database
    rows = database.rows(
        """SELECT hands.*, name AS file, dealt FROM hands JOIN sources USING (source)
           LEFT JOIN (SELECT hand, list(player) AS dealt FROM seats WHERE game = $game GROUP BY hand) USING (hand)
           WHERE game = $game ORDER BY ordinal""",
        game=game,
    )
    if not rows:
        return
    findings = defaultdict(list)
    for finding in read_findings(database, "game = $game", game=game):
        findings[finding.hand_key].append(finding)
    rules = rules_of(database, game)
    sources = {source: hands_in(database, source) for source in {row["source"] for row in rows}}
    for row in rows:
        replay = replay_from(raw_of(sources[row["source"]], row), row, row["dealt"] or (), rules)
        yield _data(league, row, replay, findings[row["hand"]], private)


@cache
def asset(name: str) -> str:
    """The text of replayer.js or replayer.css."""
    return (Path(__file__).with_name("templates") / name).read_text("utf-8")


def hand_html(league: League, hand_row: Row) -> str:
    """One file with the replay and the evidence. It is made to be passed on, so it never holds private cards."""
    script = asset("replayer.js") + (
        'mountReplayer(document.getElementById("replayer"), JSON.parse(document.getElementById("hand").textContent));'
    )
    return render(
        "hand.html", hand=replayer_data(league, hand_row, private=False), rulings=hand_rulings(league, hand_row),
        rules=rules_of(league.database, hand_row["game"]).title, sha256=hand_row["source"],
        script=script, script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )  # fmt: skip


def _data(league: League, row: Row, replay: Replay, findings: list[Finding], private: bool) -> Data:
    hand = replay.hand
    lines = [(number, text.strip()) for number, text in hand.raw.lines() if text.strip()][:LONGEST_STORY]
    place = {number: index for index, (number, _) in enumerate(lines)}
    # A finding can be about another copy of the log, whose lines are numbered differently.
    places = [
        at if at is not None and (not f.quotes or lines[at][1].startswith(f.quotes[-1].text)) else None
        for f in findings
        for at in [place.get(f.line)]
    ]
    if not private:
        seen = seen_by_table(replay)
        lines = [(number, public_text(text[:_LONGEST_LINE], seen)) for number, text in lines]
        findings = [without_unseen(finding, seen) for finding in findings]
    settlement = Settlement(replay) if row["counted"] else None
    table = Table(replay, settlement, place, private)
    stakes = f"{hand.money(row['small_blind'] or 0)}/{hand.money(row['big_blind'])}" if row["big_blind"] else ""
    when = f"{local(row['started_at'], league.zone):%a %d %b %Y, %H:%M}" if row["started_at"] else ""
    return {
        "key": row["hand"], "game": row["game"], "title": f"Hand {row['number'] or row['ordinal']}",
        "about": " · ".join(filter(None, (when, hand.game, stakes))), "file": file_name(row["file"]),
        "verdict": row["verdict"], "verdict_words": VERDICTS[row["verdict"]],
        "hole_cards": replay.variant.dealt if replay.variant else 2,
        "seats": [
            {"name": name, "stack": hand.money(seat.stack)} | ({"button": 1} if seat.position == row["button"] else {})
            for name, seat in table.seats.items()
        ],
        "lines": [[number, text[:_LONGEST_LINE]] for number, text in lines],
        "steps": table.steps, "streets": list(map(list, table.streets.items())),
        "findings": [_finding(replay, table.steps, f, at) for f, at in zip(findings, places, strict=True)],
        "result": {"step": table.paid_at, **hand_result(row, settlement, {finding.code for finding in findings})},
    }  # fmt: skip


def _finding(replay: Replay, steps: list[Data], finding: Finding, at: int | None) -> Data:
    money = replay.hand.money
    step = next((n for n, each in enumerate(steps) if at is not None and each["lines"][1] >= at), 0)
    acted = next((s for s in replay.wagers if (s.event.line, s.event.player) == (finding.line, finding.player)), None)
    actual, expected = (None if x is None else money(int(x * WHOLE)) for x in (finding.actual, finding.expected))
    choices = _choices(replay, acted) if acted and at is not None and finding.code.startswith("betting.") else ""
    return {
        "step": step, "at": at, "where": f"{file_name(finding.file)}, line {finding.line}", "code": finding.code,
        "severity": finding.severity, "title": catalogue()[finding.code].title, "message": finding.message,
        "quote": finding.quotes[-1].text if finding.quotes else "", "actual": actual, "expected": expected,
        "choices": choices, "rule": finding.rule,
    }  # fmt: skip


def _choices(replay: Replay, step: WagerStep) -> str:
    if not (options := step.options) or step.turn:
        return ""
    money, owed = replay.hand.money, options.call - step.to + step.paid
    choices = ["fold", f"call {money(owed)}"] if owed > 0 else ["check"]
    if not options.bar:
        size = money(options.minimum)
        if options.maximum > options.minimum:
            size = f"between {size} and {money(options.maximum)}"
        choices.append(f"{'raise to' if options.bet else 'bet'} {size}")
    return f"{step.event.player} could {' or '.join(filter(None, (', '.join(choices[:-1]), choices[-1])))}."
