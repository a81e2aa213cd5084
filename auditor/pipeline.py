"""Audits whole games into rows. A pure function of the hands and the rules, so it can run in any process."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from auditor.checks.findings import Finding, Quote, blame_site, weigh
from auditor.checks.game.copies import first_difference
from auditor.checks.game.judging import judge_game
from auditor.checks.game.played import PlayedHand, played_hand
from auditor.checks.hand.judging import Judged, judge
from auditor.intake.games import Copy, Game, Table
from auditor.intake.kind import looks_like_tournament, says_tournament
from auditor.intake.season_rules import SeasonRules
from auditor.replay.context import STAKES, Context, TableMemory, posted_stakes
from auditor.rules.loading import for_site, habits_profile, site_rules
from auditor.rules.model import Rules
from auditor.store.rows import Batch, GameFacts, Rows
from parser.events import RoomEvent
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.sites import FORMATS, read

_HANDS_AT_A_TIME = 16  # one stage over several hands keeps the processor's caches warm, and runs a tenth faster


class Reading(NamedTuple):
    source: str
    hand: Hand


def audit_games(
    games: Sequence[Game], house: Rules | SeasonRules | None, kinds: Mapping[str, str] | None = None
) -> Batch:
    """`kinds` holds the organiser's word on what a game is, by the key of one of its hands."""
    rows = Rows()
    for game in games:
        _GameAudit(game, house.of(game) if isinstance(house, SeasonRules) else house, rows).run(kinds or {})
    return rows.to_arrow()


class _GameAudit:
    def __init__(self, game: Game, house: Rules | None, rows: Rows) -> None:
        self.game, self.rows = game, rows
        first = game[0][0][0].raw
        self.key = first.key  # a game is known by its first hand
        named = "".join(first.origin.lower().split())
        own = site_rules(named if named in FORMATS else first.site)
        formats = {_format(copy.raw) for table in self.game for copies in table for copy in copies}
        self.rules_of = {name: for_site(house or own, name) for name in formats}
        self.site_of = {name: for_site(own, name) for name in formats} if house else {}
        self.rules, self.site = self.rules_of[_format(first)], self.site_of.get(_format(first))
        self.findings: list[Finding] = []

    def run(self, kinds: Mapping[str, str]) -> None:
        tables: list[Iterable[list[Reading]]] = [map(_read_copies, table) for table in self.game]
        readable = (hand for copies in self.game[0] if not (hand := read(copies[0].raw)).damage)
        opener = next(readable, None) or read(self.game[0][0][0].raw)
        guessed = False
        if opener.unit == "chips":  # the log leaves the kind of game open, so all of it is read before any is judged
            tables = [list(table) for table in tables]
            hands = [copies[0].hand for table in tables for copies in table]
            kind = next((kinds[hand.raw.key] for hand in hands if hand.raw.key in kinds), None)
            kind = kind or ("tournament" if opener.raw.tournament or says_tournament(hands) else None)
            guessed = kind is None
            if kind == "tournament" or (guessed and looks_like_tournament(hands)):
                opener.unit = TOURNAMENT_CHIPS
                for copy in (copy for table in tables for copies in table for copy in copies):
                    copy.hand.unit = TOURNAMENT_CHIPS
        digests = [list(self._audit_table(table, number)) for number, table in enumerate(tables, 1)]
        between = judge_game(digests, self.rules)
        if self.site:
            between = blame_site(between, judge_game(digests, self.site), self.site)
        between += weigh((finding for table in self.game for finding in _repeats(table)), self.rules)
        by_hand: dict[str, list[Finding]] = defaultdict(list)
        for finding in self.findings + between:
            by_hand[finding.hand_key].append(finding)
        copies_of = {hand[0].raw.key: hand for table in self.game for hand in table}
        self.rows.add_game(GameFacts(self.key, opener, guessed, self.rules), digests, by_hand, copies_of)

    def _audit_table(self, table: Iterable[list[Reading]], number: int) -> Iterator[PlayedHand]:
        memory = TableMemory(self.rules.log)
        with_stakes = ((copies, posted_stakes(copies[0].hand)) for copies in table)
        with_next = pairwise(chain(with_stakes, [([], dict.fromkeys(STAKES))]))
        while chunk := list(islice(with_next, _HANDS_AT_A_TIME)):
            contexts = [memory.context(copies[0].hand, posted, following) for (copies, posted), (_, following) in chunk]
            counted = [self._judge_copies(each[0][0], context) for each, context in zip(chunk, contexts, strict=True)]
            for source, judged in counted:
                self.rows.add_hand(self.key, source, number, judged)
            yield from [played_hand(judged, source) for source, judged in counted]

    def _judge_copies(self, copies: list[Reading], context: Context) -> tuple[str, Judged]:
        """Where copies disagree, each is judged, and the one with the fewest violations is counted."""
        first = copies[0]
        judged = [(first.source, self._judge(first, context))]
        if len(copies) == 1:
            self.findings += judged[0][1].findings
            return judged[0]
        for other in copies[1:]:
            if difference := first_difference(first.hand, other.hand):
                message = "Two copies of this hand disagree on this line, so one of them has been changed."
                finding = Finding.of("log.copies-differ", difference[0].line, message, difference[0].player or None)
                other_line = Quote("", difference[1].line, "", other.source)
                finding = replace(finding, hand_key=first.hand.raw.key, source=first.source, other=other_line)
                self.findings += weigh([finding], self.rules)
                judged.append(
                    (other.source, self._judge(other, replace(context, button=other.hand.button or context.button)))
                )
        counted = min(judged, key=lambda each: sum(f.severity == "violation" for f in each[1].findings))
        self.findings += counted[1].findings
        said = {(finding.code, finding.message) for finding in counted[1].findings}
        self.findings += [
            f for each in judged if each is not counted for f in each[1].findings if (f.code, f.message) not in said
        ]
        return counted

    def _judge(self, copy: Reading, context: Context) -> Judged:
        name = _format(copy.hand.raw)
        judged, site = judge(copy.hand, context, self.rules_of[name]), self.site_of.get(name)
        if site and any(finding.severity == "violation" for finding in judged.findings):
            judged.findings[:] = blame_site(judged.findings, judge(copy.hand, context, site).findings, site)
        judged.findings[:] = [replace(each, hand_key=copy.hand.raw.key, source=copy.source) for each in judged.findings]
        return judged


def _format(raw: RawHand) -> str:
    return habits_profile(raw.site, raw.format)


def _read_copies(copies: list[Copy]) -> list[Reading]:
    """The distinct copies of a hand, the most complete first."""
    if len(copies) == 1:
        return [Reading(copies[0].source, read(copies[0].raw))]
    distinct = {copy.raw.text: copy for copy in reversed(copies)}
    readings = [Reading(copy.source, read(copy.raw)) for copy in copies if distinct[copy.raw.text] is copy]
    return sorted(readings, key=_incompleteness)


def _incompleteness(reading: Reading) -> tuple[bool, int, bool, int]:
    """A site's usual format is its fullest."""
    events = reading.hand.events
    unknown = sum(event.kind == "unknown" for event in events)
    room = sum(type(event) is RoomEvent and event.kind != "left" for event in events)
    return not reading.hand.end, unknown, bool(reading.hand.raw.format), -room


def _repeats(table: Table) -> Iterator[Finding]:
    for copies in table:
        for first, again in pairwise(copies):
            if first.source == again.source:
                message = f"This hand is also on line {first.raw.line}. It is counted once."
                finding = Finding.of("log.repeated-hand", again.raw.line, message)
                yield replace(finding, hand_key=again.raw.key, source=again.source)
