"""The night's report, as data that any player may see, and as a page."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Any

from auditor.checks.findings import Finding, catalogue
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.suggestions import LikelyGame, likely_games
from auditor.report import Refusal, read_findings
from auditor.store.games import local
from auditor.views.privacy import public_finding, without_folders
from auditor.views.results import fault_notes, payment_lines, player_lines, status, table
from auditor.views.rulings import decision_on, ruling_data
from auditor.views.season import correction_lines
from auditor.views.timeline import timeline
from auditor.views.verdict import Verdict
from auditor.views.wording import file_name, grouped

Data = dict[str, Any]
_IN_GAMES = "game IN (SELECT unnest($games::VARCHAR[]))"
_HOST_CHANGES = {"stack_set", "settings", "owner", "spectator_on", "spectator_off"}
_FIRST_COLUMNS = ("place", "player", "prize", "net", "balance", "points")  # a phone shows these without scrolling


def nights(league: League) -> dict[date | None, list[str]]:
    """The keys of each night's results, the latest night first."""
    found: dict[date | None, list[str]] = {}
    for key, dossier in league.games.items():
        found.setdefault(dossier.day, []).append(key)
    return dict(reversed(found.items()))


def latest_night(league: League) -> list[str]:
    return nights(league)[league.games[league.find_one(None)].day]


def night_data(league: League, keys: Collection[str], unread: Sequence[Refusal] = ()) -> Data:
    """The report on these results. It holds no hole card that was not shown, and no folder's name."""
    results = league.results(keys)
    games = [game for result in results for game in result.logged_keys]
    of_hands = read_findings(league.database, _IN_GAMES, games=games)
    result_of = {game: result for result in results for game in (result.game, *result.logged_keys)}
    findings = [*of_hands, *(finding for result in results for finding in result.findings)]
    sources, pairs = _sources(league, results), likely_games(league)
    cases = _cases(league, findings, result_of)
    days = sorted({result.day for result in results if result.day})
    data = {
        "title": night_title(days),
        "day": days[-1] if days else None,
        "zone": _zone_name(league, results),
        "verdict": _verdict(league, results, findings, unread),
        "unread": [{"file": file_name(each.file), "line": each.line, "reason": each.reason} for each in unread],
        "games": [_game(league, result, _cautions(league, result, pairs)) for result in results],
        "findings": [_group(group, cases) for group in grouped(findings)],
        "sources": sources,
    }
    return without_folders(data, [source["file"] for source in sources])


def night_title(days: Sequence[date]) -> str:
    if len(days) == 1:
        return f"{days[0]:%A} {days[0].day} {days[0]:%B %Y}"
    return " to ".join(f"{day.day} {day:%b %Y}" for day in (*days[:1], *days[-1:])) or "Poker night"


def _zone_name(league: League, results: Sequence[Result]) -> str:
    if league.zone:
        return str(league.zone)
    starts = [result.started_at for result in results if result.started_at] or [datetime.now().astimezone()]
    names = (f"{start:%Z} (UTC{start.isoformat()[-6:]})" if start.utcoffset() else "UTC" for start in starts)
    return " and ".join(dict.fromkeys(names))


def _verdict(league: League, results: Sequence[Result], findings: Sequence[Finding], unread: Sequence[Refusal]) -> Data:
    games = [game for result in results for game in result.logged_keys]
    hands = Counter(league.database.column(f"SELECT verdict FROM hands WHERE {_IN_GAMES}", games=games))
    verdict = Verdict.of(
        clean=hands["clean"],
        violating=hands["violating"],
        unverified=hands["unverified"],
        findings=findings,
        unread=len(unread),
        results=results,
    )
    names = ("state", "headline", "text", "hands", "clean", "violating", "unverified")
    return {name: getattr(verdict, name) for name in names}


def _cautions(league: League, result: Result, pairs: Sequence[LikelyGame]) -> list[str]:
    """What to know before paying by these figures."""
    return fault_notes(league, result) + [
        f"This and another log may be one tournament, which would change these figures: {why}."
        for games, why in pairs
        if result.game in games
    ]


def _game(league: League, result: Result, cautions: list[str]) -> Data:
    titles, rows = table(result)
    headings = {key: titles[key] for key in _FIRST_COLUMNS if key in titles} | titles
    return {
        "game": result.game, "title": result.title, "started_at": result.started_at if result.audited else None,
        "day": result.day, "status": status(result), "headings": headings,
        "rows": [{key: row[key] for key in headings} for row in rows], "standings": player_lines(result),
        "payments": payment_lines(result), "settled": result.payments is not None,
        "notes": cautions + result.notes, "games": result.logged_keys, "kind": result.kind,
        "posted": result.posted_at is not None, "corrections": correction_lines(league, result),
        "pending": result.pending,
        "rulings": [ruling_data(league, result, ruling) for ruling in result.rulings],
        "timeline": _timeline(league, result),
    }  # fmt: skip


def _timeline(league: League, result: Result) -> list[Data]:
    moments: list[Data] = []
    for game in result.logged_keys:
        last = league.logged_games[game]["started_at"] or datetime.min
        for moment in timeline(league.database, game):
            last = max(last, moment.time or last)  # each room keeps its own order
            moments.append(
                {
                    "order": last, "time": moment.time and local(moment.time, league.zone), "hand": moment.hand,
                    "text": moment.text, "by_host": moment.kind in _HOST_CHANGES,
                }
            )  # fmt: skip
    return sorted(moments, key=lambda moment: moment.pop("order"))


def _group(group: Sequence[Finding], cases: dict[Finding, Data]) -> Data:
    first = group[0]
    return {
        "code": first.code, "severity": first.severity, "title": catalogue()[first.code].title, "rule": first.rule,
        "profiles": list(dict.fromkeys(finding.profile for finding in group)),
        "cases": sorted((cases[each] for each in group), key=lambda case: not case["ruling"]),  # never fold a ruling
    }  # fmt: skip


def _cases(league: League, findings: Sequence[Finding], result_of: dict[str, Result]) -> dict[Finding, Data]:
    """In playing order, each log is cut into hands once, however many kinds of finding it has."""
    rows = league.database.rows(
        "SELECT hand, started_at FROM hands WHERE hand IN (SELECT unnest(string_split($hands, chr(10))))",
        hands="\n".join({finding.hand_key for finding in findings if finding.hand}),  # a long list is slow to bind
    )
    times = {row["hand"]: row["started_at"] for row in rows}
    return {each: _case(league, each, result_of[each.game], times.get(each.hand_key)) for each in findings}


def _case(league: League, finding: Finding, result: Result, started_at: datetime | None) -> Data:
    ruling = decision_on(finding, result)
    finding = public_finding(league.database, finding)
    return finding.as_json() | {
        "time": started_at and local(started_at, league.zone),
        "quotes": [{"line": quote.line, "text": quote.text} for quote in finding.quotes],
        "ruling": ruling and ruling_data(league, result, ruling),
    }


def _sources(league: League, results: Sequence[Result]) -> list[Data]:
    logs = league.database.rows(
        f"SELECT DISTINCT source, name FROM game_sources JOIN sources USING (source) WHERE {_IN_GAMES} ORDER BY name",
        games=[game for result in results for game in result.logged_keys],
    )
    found = {log["source"]: (log["name"], "log") for log in logs}
    for result in results:
        found |= {each.source: (each.file, each.claim.kind) for each in league.games[result.game].stated}
    return [{"file": file, "kind": kind, "sha256": digest} for digest, (file, kind) in found.items()]
