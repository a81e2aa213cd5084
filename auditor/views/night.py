"""The night's report, for every player to read: it holds no hole card that was not shown, and no folder's name."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from auditor.checks.findings import Entry, Finding, Severity, catalogue, listed
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.report import Refusal, read_findings
from auditor.stats.dealt import DealtGames
from auditor.store.database import Row
from auditor.store.games import IN_GAMES, local
from auditor.verdict import Verdict
from auditor.views.debts import without_debts
from auditor.views.owing import Owing, owing, payment_remarks
from auditor.views.privacy import public_findings
from auditor.views.result_lines import (
    caption,
    caveats,
    payments_by_payee,
    payments_heading,
    place_evidence,
    player_lines,
)
from auditor.views.results import SUM_COLUMNS, ResultTable, how_it_adds_up, note_lines, payment_lines, status, table
from auditor.views.rulings import RulingView, decision_on, game_rulings
from auditor.views.season import correction_lines
from auditor.views.timeline import timeline
from auditor.views.verdict import Verdicts
from auditor.views.wording import count, file_name, grouped

_HOST_CHANGES = {"stack_set", "settings", "owner", "spectator_on", "spectator_off"}
_FIRST_COLUMNS = ("place", "player", "prize", *SUM_COLUMNS, "points")  # a phone shows these without scrolling


class RoomChange(NamedTuple):
    time: datetime | None
    hand: str | None
    text: str
    brief: str  # only of a change that every player should hear of
    by_host: bool


@dataclass(frozen=True, kw_only=True)
class NightGame:
    key: str
    logged_keys: list[str]
    title: str
    day: date | None  # its night
    started_at: datetime | None  # None for a game with no log
    verdict: Verdict
    status: str
    dealt: str  # which games were; empty on a night of hold'em alone
    how_it_adds_up: str
    gives_rake_back: bool
    table: ResultTable
    accounts: list[str]  # of the player in each of its rows
    caption: str  # of the standings
    standings: list[str]  # one short line a player
    place_evidence: list[str]
    provisional: bool
    questions: list[str]
    caveats: list[str]
    owing: Owing
    payments_heading: str
    payments: list[str]
    payments_by_payee: list[str]
    payment_remarks: list[str]  # what they leave out, or why there are none
    notes: list[str]
    advice: list[str]  # the notes that the organiser can act on, each with what to do
    posted: bool
    corrections: list[str]
    pending: list[str]
    rulings: list[RulingView]
    timeline: list[RoomChange]

    @property
    def open_points(self) -> list[str]:
        return self.questions + self.caveats

    @property
    def decisions(self) -> list[RulingView]:
        return [ruling for ruling in self.rulings if ruling.decision != "disputed"]


class Case(NamedTuple):
    """One finding, with when its hand was dealt and what was ruled on it."""

    finding: Finding
    time: datetime | None
    ruling: RulingView | None
    day: date | None  # its night
    room: str  # empty if the game had only one


class FindingGroup(NamedTuple):
    code: str
    severity: Severity
    profiles: list[str]
    cases: list[Case]

    @property
    def entry(self) -> Entry:
        return catalogue()[self.code]

    @property
    def citation(self) -> str:
        """A night's games may have been judged under different rules."""
        return " / ".join(dict.fromkeys(case.finding.citation for case in self.cases))

    @property
    def cited(self) -> str:
        return f"Rule ({self.citation}): {self.entry.rule}"

    @property
    def advice(self) -> str:
        return self.cases[0].finding.advice


class SourceFile(NamedTuple):
    file: str
    kind: str
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Night:
    """Its times are local."""

    title: str
    day: date | None
    zone: str
    verdict: Verdict
    left_out: list[Refusal]
    games: list[NightGame]
    groups: list[FindingGroup]
    sources: list[SourceFile]

    @property
    def file_name(self) -> str:
        return f"report-{self.day or 'undated'}.html"

    def as_json(self) -> dict[str, Any]:
        states = self.verdict.states
        return {
            **self.verdict.as_json(),
            "title": self.title,
            "day": self.day,
            "hands": self.verdict.hands,
            "clean": states["clean"],
            "violating": states["violating"],
            "unverified": states["unverified"],
            "games": [
                {"game": game.key, "title": game.title, "provisional": game.provisional, **game.verdict.as_json()}
                for game in self.games
            ],
            "findings": [case.finding.as_json() for group in self.groups for case in group.cases],
            "unread": [each.as_json() for each in self.left_out if not each.skipped],
            "skipped": [each.as_json() for each in self.left_out if each.skipped],
            "sources": [source._asdict() for source in self.sources],
        }


def nights(league: League) -> dict[date | None, list[str]]:
    """The keys of each night's results, the latest night first."""
    found: dict[date | None, list[str]] = {}
    for key, game in league.games.items():
        found.setdefault(game.day, []).append(key)
    return dict(reversed(found.items()))


def latest_night(league: League) -> list[str]:
    return nights(league)[league.games[league.find_one(None)].day]


def night_report(league: League, keys: Collection[str], unread: Sequence[Refusal] = ()) -> Night:
    return _report(league, league.results(keys), unread)


def night_reports(league: League, of_nights: Collection[Collection[str]], *, with_money: bool) -> Iterator[Night]:
    """A report for each night's keys. All results are read together, which takes little longer than one night's."""
    results = league.results({key for keys in of_nights for key in keys})
    if not with_money:
        results = list(map(without_debts, results))
    for keys in of_nights:
        yield _report(league, [result for result in results if result.game in keys])


def _report(league: League, results: list[Result], unread: Sequence[Refusal] = ()) -> Night:
    logged = [key for result in results for key in result.logged_keys]
    hands = league.database.rows(
        f"SELECT hand, game, table_number, started_at FROM hands WHERE {IN_GAMES}", games=logged
    )
    findings = read_findings(league.database, IN_GAMES, games=logged)
    findings += [finding for result in results for finding in result.findings]
    keys = [result.game for result in results]
    verdicts = Verdicts(league, keys, results)
    dealt = DealtGames(league, logged)
    days = sorted({result.day for result in results if result.day})
    return Night(
        title=night_title(days),
        day=days[-1] if days else None,
        zone=_zone_name(league, results),
        verdict=verdicts.of_night(keys, unread),
        left_out=[refusal._replace(file=file_name(refusal.file)) for refusal in verdicts.files(keys, unread)],
        games=[_game(league, result, verdicts.of([result.game]), dealt) for result in results],
        groups=_groups(league, results, findings, {hand["hand"]: hand for hand in hands}),
        sources=_sources(league, results, logged),
    )


def night_title(days: Sequence[date]) -> str:
    if not days:
        return "Poker night"
    first, last = days[0], days[-1]
    if first == last:
        return f"{first:%A} {first.day} {first:%B %Y}"
    return f"{first.day} {first:%b %Y} to {last.day} {last:%b %Y}"


def _zone_name(league: League, results: Sequence[Result]) -> str:
    if league.zone:
        return str(league.zone)
    starts = [result.started_at for result in results if result.started_at] or [datetime.now().astimezone()]
    names = (f"{start:%Z} (UTC{start.isoformat()[-6:]})" if start.utcoffset() else "UTC" for start in starts)
    return " and ".join(dict.fromkeys(names))


def _game(league: League, result: Result, verdict: Verdict, dealt: DealtGames) -> NightGame:
    titles, rows = table(result)
    explained = how_it_adds_up(result)
    is_paid = owing(result) == Owing.PAID_BY_SITE
    return NightGame(
        key=result.game,
        logged_keys=result.logged_keys,
        title=result.title,
        day=result.day,
        started_at=result.started_at if result.audited else None,
        verdict=verdict,
        status=status(result),
        dealt=_games_dealt(dealt.counts(result.logged_keys)),
        how_it_adds_up=" ".join(explained),
        gives_rake_back=any(player.rake_back for player in result.players),
        table=ResultTable({key: titles[key] for key in _FIRST_COLUMNS if key in titles} | titles, rows),
        accounts=[player.person.key for player in result.players],
        caption=caption(result),
        standings=player_lines(result),
        place_evidence=place_evidence(result, league.zone),
        provisional=result.provisional,
        questions=[question.text for question in result.questions],
        caveats=caveats(result),
        owing=owing(result),
        payments_heading="Payments" if is_paid else payments_heading(result),
        payments=[] if is_paid else payment_lines(result),
        payments_by_payee=[] if is_paid else payments_by_payee(result),
        payment_remarks=payment_remarks(result),
        notes=[line for line in note_lines(league, result) if line not in explained],
        advice=[f"{note} {note.advice}" for note in result.notes if note.advice],
        posted=result.posted_at is not None,
        corrections=correction_lines(league, result),
        pending=[str(change) for change in result.pending],
        rulings=game_rulings(league, result),
        timeline=_timeline(league, result),
    )


def _games_dealt(counts: dict[str, int]) -> str:
    games = listed(f"{name} ({count(hands, 'hand')})" for name, hands in counts.items())
    return f"{'Games' if len(counts) > 1 else 'Game'} dealt: {games}." if counts else ""


def _timeline(league: League, result: Result) -> list[RoomChange]:
    return [
        RoomChange(
            time=moment.time and local(moment.time, league.zone),
            hand=moment.hand,
            text=moment.text,
            brief=moment.brief,
            by_host=moment.kind in _HOST_CHANGES,
        )
        for moment in timeline(league.database, *result.logged_keys)
    ]


def _groups(
    league: League, results: Sequence[Result], findings: Sequence[Finding], hands: dict[str, Row]
) -> list[FindingGroup]:
    result_of = {key: result for result in results for key in (result.game, *result.logged_keys)}

    def case(finding: Finding, public: Finding) -> Case:
        hand = hands.get(finding.hand_key) if finding.hand else None
        time = hand["started_at"] if hand else None
        return Case(
            finding=public,
            time=time and local(time, league.zone),
            ruling=decision_on(league, result_of[finding.game], finding),
            day=result_of[finding.game].day,
            room=league.room_of(hand) if hand else "",
        )

    cases = dict(zip(findings, map(case, findings, public_findings(league.database, findings)), strict=True))
    return [
        FindingGroup(
            code=group[0].code,
            severity=group[0].severity,
            profiles=list(dict.fromkeys(finding.profile for finding in group)),
            # Later cases are folded away, and a ruling must not be.
            cases=sorted((cases[finding] for finding in group), key=lambda each: each.ruling is None),
        )
        for group in grouped(findings)
    ]


def _sources(league: League, results: Sequence[Result], logged: list[str]) -> list[SourceFile]:
    logs = league.database.rows(
        f"SELECT DISTINCT source, name FROM game_sources JOIN sources USING (source) WHERE {IN_GAMES} ORDER BY name",
        games=logged,
    )
    files = [SourceFile(file_name(log["name"]), "log", log["source"]) for log in logs]
    for result in results:
        stated = league.games[result.game].stated
        files += [SourceFile(file_name(each.file), each.claim.kind, each.source) for each in stated]
    return list({file.sha256: file for file in files}.values())
