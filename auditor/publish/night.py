"""The night's report: as data that any player may see, as a page, and as text for a group chat."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import Any

from auditor.checks.findings import catalogue
from auditor.league.book import Book
from auditor.league.model import Result, ordinal
from auditor.league.people import distinct_names
from auditor.league.suggestions import likely_games
from auditor.publish.pages import render
from auditor.publish.privacy import public_finding
from auditor.publish.results import decision_on, payment_lines, ruling_data, status, table
from auditor.publish.season import correction_lines
from auditor.publish.timeline import timeline
from auditor.publish.wording import count, grouped, verdict_sentence
from auditor.report import Finding, Refusal, read_findings
from auditor.store.games import local
from parser.money import spell

Data = dict[str, Any]
_IN_GAMES = "game IN (SELECT unnest($games::VARCHAR[]))"
_HOST_CHANGES = {"stack_set", "settings", "owner", "spectator_on", "spectator_off"}
_SHOWN_IN_FULL = {"violation": 3, "warning": 1, "note": 0}  # further repeats are folded
_FIRST_COLUMNS = ("place", "player", "prize", "net", "balance", "points")  # a phone shows these without scrolling
_CHANGES_IN_CHAT = 5
_DIGEST_IN_CHAT = 12


def nights(book: Book) -> dict[date | None, list[str]]:
    """The keys of each night's results, the latest night first."""
    found: dict[date | None, list[str]] = {}
    for key, dossier in book.dossiers.items():
        found.setdefault(dossier.day, []).append(key)
    return dict(reversed(found.items()))


def latest_night(book: Book) -> list[str]:
    return nights(book)[book.dossiers[book.find_one(None)].day]


def night_data(book: Book, keys: Collection[str], unread: Sequence[Refusal] = ()) -> Data:
    """The report on these results. It holds no hole card that was not shown, and no folder's name."""
    results = book.results(keys)
    games = [game for result in results for game in result.games]
    of_hands = read_findings(book.database, _IN_GAMES, games=games)
    result_of = {game: result for result in results for game in (result.game, *result.games)}
    findings = [*of_hands, *(finding for result in results for finding in result.findings)]
    sources, pairs = _sources(book, results), likely_games(book)
    cases = _cases(book, findings, result_of)
    days = sorted({result.day for result in results if result.day})
    data = {
        "title": night_title(days),
        "day": days[-1] if days else None,
        "zone": _zone_name(book, results),
        "verdict": _verdict(book, results, findings, unread),
        "unread": [{"file": _file_name(each.file), "line": each.line, "reason": each.reason} for each in unread],
        "games": [_game(book, result, _cautions(result, of_hands, pairs)) for result in results],
        "findings": [_group(group, cases) for group in grouped(findings)],
        "sources": sources,
    }
    return without_folders(data, [source["file"] for source in sources])


def night_title(days: Sequence[date]) -> str:
    if len(days) == 1:
        return f"{days[0]:%A} {days[0].day} {days[0]:%B %Y}"
    return " to ".join(f"{day.day} {day:%b %Y}" for day in (*days[:1], *days[-1:])) or "Poker night"


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2]


def without_folders(data: Data, files: Collection[str]) -> Data:
    """Notes and messages name files too, and the organiser's folders are nobody else's business."""
    paths = sorted((path for path in files if path != _file_name(path)), key=len, reverse=True)
    any_path = re.compile("|".join(map(re.escape, paths)))

    def strip(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: strip(item) for key, item in value.items()}
        if isinstance(value, list):
            return [strip(item) for item in value]
        return any_path.sub(lambda path: _file_name(path[0]), value) if isinstance(value, str) else value

    return strip(data) if paths else data


def _zone_name(book: Book, results: Sequence[Result]) -> str:
    if book.zone:
        return str(book.zone)
    starts = [result.started_at for result in results if result.started_at] or [datetime.now().astimezone()]
    names = (f"{start:%Z} (UTC{start.isoformat()[-6:]})" if start.utcoffset() else "UTC" for start in starts)
    return " and ".join(dict.fromkeys(names))


def _verdict(book: Book, results: Sequence[Result], findings: Sequence[Finding], unread: Sequence[Refusal]) -> Data:
    games = [game for result in results for game in result.games]
    hands = Counter(book.database.column(f"SELECT verdict FROM hands WHERE {_IN_GAMES}", games=games))
    severities = Counter(finding.severity for finding in findings)
    sentence = verdict_sentence(hands["clean"], hands["violating"], hands["unverified"], findings)
    headline, _, detail = sentence.partition(": ")
    unaudited = sum(not result.audited for result in results)
    gaps = [f"{count(len(unread), 'file')} could not be read."] if unread else []
    gaps += [f"{count(unaudited, 'game')} had no log to audit."] if unaudited and games else []
    if missing := sum(finding.code == "log.gap" for finding in findings):
        gaps.append(f"Hands are missing from the logs in {count(missing, 'place')}.")
    if gaps and headline == "CLEAN":
        headline, detail = "INCOMPLETE" if unread else "NOT FULLY CHECKED", f"in the rest, {detail}"
        sentences = [*gaps, detail]
    else:
        sentences = [detail, *gaps]
    if warnings := severities["warning"]:
        sentences.append(f"{count(warnings, 'warning')} {'needs' if warnings == 1 else 'need'} a look.")
    if incomplete := sum(not result.complete for result in results):
        sentences.append(f"The results of {count(incomplete, 'game')} are incomplete.")
    if rulings := sum(len(result.rulings) for result in results):
        sentences.append(f"The organiser has recorded {count(rulings, 'ruling')}.")
    return {
        "state": "violating" if severities["violation"] else "clean" if headline == "CLEAN" else "unverified",
        "headline": headline, "text": " ".join(each[0].upper() + each[1:] for each in sentences),
        "hands": hands.total(), **{name: hands[name] for name in ("clean", "violating", "unverified")},
    }  # fmt: skip


def _cautions(result: Result, findings: Sequence[Finding], pairs: Sequence[tuple[Collection[str], str]]) -> list[str]:
    """What to know before paying by these figures."""
    faulty = {each.hand_key for each in findings if each.severity == "violation" and each.game in result.games}
    broken = f"{len(faulty)} of its hands broke a rule. The figures follow the chips as the log moved them."
    return [broken] * bool(faulty) + [
        f"This and another log may be one tournament, which would change these figures: {why}."
        for games, why in pairs
        if result.game in games
    ]


def _game(book: Book, result: Result, cautions: list[str]) -> Data:
    titles, rows = table(result)
    headings = {key: titles[key] for key in _FIRST_COLUMNS if key in titles} | titles
    return {
        "game": result.game, "title": result.title, "started_at": result.started_at if result.audited else None,
        "day": result.day, "status": status(result), "headings": headings,
        "rows": [{key: row[key] for key in headings} for row in rows], "standings": _standings(result),
        "payments": payment_lines(result), "settled": result.payments is not None,
        "notes": cautions + result.notes, "games": result.games, "kind": result.kind,
        "posted": result.posted_at is not None, "corrections": correction_lines(book, result),
        "pending": result.pending,
        "rulings": [ruling_data(book, result, ruling) for ruling in result.rulings],
        "timeline": _timeline(book, result),
    }  # fmt: skip


def _standings(result: Result) -> list[str]:
    """One short line a player."""
    names = distinct_names(player.person for player in result.players)

    def figure(name: str, value: Any) -> str:
        if value is None:
            return f"{name} unknown"
        if name in ("place", "points"):
            return ordinal(value) if name == "place" else f"{value} points"
        if name == "prize":
            return f"prize {spell(value, result.currency)}"
        return ("+" if value > 0 else "") + spell(value, result.unit if result.kind == "cash" else result.currency)

    lines = []
    for player in result.players:
        main = "net" if result.kind == "cash" else "place"
        parts = {
            name: figure(name, getattr(player, name))
            + (f" (was {figure(name, player.unadjusted[name])})" if name in player.unadjusted else "")
            for name in (main, "prize", "points", "net")
            if name == main or name in player.unadjusted or (name != "net" and getattr(player, name))
        }
        who = f"{parts.pop('place')} {names[player.person]}" if player.place else names[player.person]
        lines.append(f"{who}: {', '.join(parts.values())}" if parts else who)
    return lines


def _timeline(book: Book, result: Result) -> list[Data]:
    moments: list[Data] = []
    for game in result.games:
        last = book.games[game]["started_at"] or datetime.min
        for moment in timeline(book.database, game):
            last = max(last, moment.time or last)  # each room keeps its own order
            moments.append(
                {
                    "order": last, "time": moment.time and local(moment.time, book.zone), "hand": moment.hand,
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


def _cases(book: Book, findings: Sequence[Finding], result_of: dict[str, Result]) -> dict[Finding, Data]:
    """In playing order, each log is cut into hands once, however many kinds of finding it has."""
    rows = book.database.rows(
        "SELECT hand, started_at FROM hands WHERE hand IN (SELECT unnest(string_split($hands, chr(10))))",
        hands="\n".join({finding.hand_key for finding in findings if finding.hand}),  # a long list is slow to bind
    )
    times = {row["hand"]: row["started_at"] for row in rows}
    return {each: _case(book, each, result_of[each.game], times.get(each.hand_key)) for each in findings}


def _case(book: Book, finding: Finding, result: Result, started_at: datetime | None) -> Data:
    ruling = decision_on(finding, result)
    finding = public_finding(book.database, finding)
    return finding.as_json() | {
        "time": started_at and local(started_at, book.zone),
        "quotes": [{"line": quote.line, "text": quote.text} for quote in finding.quotes],
        "ruling": ruling and ruling_data(book, result, ruling),
    }


def _sources(book: Book, results: Sequence[Result]) -> list[Data]:
    logs = book.database.rows(
        f"SELECT DISTINCT source, name FROM game_sources JOIN sources USING (source) WHERE {_IN_GAMES} ORDER BY name",
        games=[game for result in results for game in result.games],
    )
    found = {log["source"]: (log["name"], "log") for log in logs}
    for result in results:
        found |= {each.source: (each.file, each.claim.kind) for each, _, _ in book.dossiers[result.game].claims}
    return [{"file": file, "kind": kind, "sha256": digest} for digest, (file, kind) in found.items()]


def night_html(data: Data, **of_site: Any) -> str:
    """As a page of the static site, it is also given the `site` and the games `played`."""
    return render("night.html", night=data, open_cases=_SHOWN_IN_FULL, **of_site)


def night_text(data: Data) -> str:
    """Short lines and no columns, since a chat wraps text and has no fixed-width font."""
    verdict = data["verdict"]
    blocks = [[f"{verdict['headline']}: {verdict['text']}", f"{data['title']}. Times are in {data['zone']}."]]

    def add(heading: str, lines: Sequence[str]) -> None:
        if lines:
            blocks.append([heading, *(f"- {line}" for line in lines)])

    add("Not read", [f"{each['file']}: {each['reason']}" for each in data["unread"]])
    for game in data["games"]:
        start = f", {game['started_at']:%a %d %b %H:%M}" if game["started_at"] else ""
        blocks.append([f"{game['title']}{start}", game["status"], *game["standings"]])
        add("Payments", game["payments"])
        add("Corrections", game["corrections"])
        add("Notes", game["notes"])
        add("Rulings", [ruling["text"] for ruling in game["rulings"]])
        changes = [
            f"{each['time']:%H:%M} {each['text']}" if each["time"] else each["text"]
            for each in game["timeline"]
            if each["by_host"]
        ]
        rest = len(changes) - _CHANGES_IN_CHAT
        add("The host's changes", changes[:_CHANGES_IN_CHAT] + [f"{rest} more in the full report."] * (rest > 0))
    blocks += [_group_lines(group) for group in data["findings"] if _SHOWN_IN_FULL[group["severity"]]]
    others = [group for group in data["findings"] if not _SHOWN_IN_FULL[group["severity"]]]
    add("Also noted", [f"{group['title']} (×{len(group['cases'])})" for group in others])
    add("Sources (SHA-256)", [f"{each['file']} {each['sha256'][:_DIGEST_IN_CHAT]}" for each in data["sources"]])
    return "\n\n".join("\n".join(block) for block in blocks)


def _group_lines(group: Data) -> list[str]:
    cases, told = group["cases"], _SHOWN_IN_FULL[group["severity"]]
    lines = [f"{group['severity'].capitalize()}: {group['title']}{f' (×{len(cases)})' * (len(cases) > 1)}"]
    for case in cases[:told]:
        when = f" at {case['time']:%H:%M}" if case["time"] else ""
        lines.append(f"- Hand {case['hand']}{when}: {case['message']}" if case["hand"] else f"- {case['message']}")
        lines.append(f"  {case['file']}, line {case['line']}{': ' + case['text'] if case['text'] else ''}")
        if ruling := case["ruling"]:
            lines.append(f"  {ruling['decision'].capitalize()} by {ruling['author']}: {ruling['note']}")
    if cases[told:]:
        lines.append(f"- {len(cases) - told} more in the full report.")
    return [*lines, f"Rule: {group['rule']}"]
