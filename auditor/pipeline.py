"""The whole audit of one game: its hands -> replays and their checks -> the checks between hands -> findings.

It is a pure function of the hands and the rules, and stores nothing, so it can run in any process.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeVar

from auditor.checks.findings import Finding, Quote, blame_site, weigh
from auditor.checks.game.changes import StackChange
from auditor.checks.game.copies import first_difference
from auditor.checks.game.judging import judge_game
from auditor.checks.game.played import PlayedHand, played_hand
from auditor.checks.hand.judging import Judged, judge, judge_each
from auditor.replay.context import STAKES, Context, TableMemory, posted_stakes
from auditor.replay.declared import Bearing, Declared
from auditor.replay.game import Game, Reading, incompleteness, read_game
from auditor.rules.loading import dealt_by, for_site
from auditor.rules.model import Rules
from parser.hands import Hand, RawHand
from parser.sites import SITES, site_of

_HANDS_AT_A_TIME = 48  # one stage over several hands keeps the processor's caches warm, and runs a tenth faster
_Item = TypeVar("_Item")


class AuditedHand(NamedTuple):
    source: str  # of the copy that counts
    judged: Judged
    findings: list[Finding]  # of all its copies


@dataclass
class AuditedGame:
    game: Game
    opener: Hand  # its first readable hand
    kind_guessed: bool
    rules: Rules
    declared: Bearing
    tables: list[list[PlayedHand]]
    changes: list[StackChange]  # its chip account
    findings: dict[str, list[Finding]]  # by the key of their hand


def audit_game(
    game: Game, house: Rules | None, declared: Declared, on_hand: Callable[[int, AuditedHand], None]
) -> AuditedGame:
    """Audits a game under the house's rules, or else under its site's.

    Replays are too large to keep, so each is handed to `on_hand`, with its table's number, and then dropped.
    """
    rules = _GameRules(game, house)
    keys = game.hand_keys() if declared.kinds or declared.joinings else set()
    read = read_game(game, declared.kind_of(keys))

    tables: list[list[PlayedHand]] = []
    findings: list[Finding] = []
    for number, hands in enumerate(read.tables, 1):
        played = []
        for chunk in _audit_table(hands, rules):
            for hand in chunk:
                on_hand(number, hand)
                findings += hand.findings
            played += [played_hand(hand.judged, hand.source) for hand in chunk]
        tables.append(played)

    bearing = declared.bearing_on(keys, game.first.site, _player_ids(tables) if declared.people else ())
    judge_under = partial(judge_game, tables, merged=bearing.merged, kind_guessed=read.kind_guessed)
    changes, between = judge_under(rules.main)
    if (site := rules.of_site(game.first)) and any(finding.severity == "violation" for finding in between):
        between = blame_site(between, judge_under(site).findings, site)
    findings += between
    findings += weigh(_repeated_hands(game), rules.main)

    by_hand = defaultdict(list)
    for finding in findings:
        by_hand[finding.hand_key].append(finding)
    return AuditedGame(game, read.opener, read.kind_guessed, rules.main, bearing, tables, changes, by_hand)


def _player_ids(tables: list[list[PlayedHand]]) -> Iterator[str]:
    for hand in chain.from_iterable(tables):
        yield from hand.dealt
        yield from (event.identity for event in hand.room.all())


def own_rules(raw: RawHand) -> Rules:
    """The rules of the site that dealt a hand."""
    named = "".join(raw.origin.lower().split())
    return dealt_by(SITES[raw.site].profile, SITES.get(named, SITES[raw.site]).profile)


class _GameRules:
    """A game's rules, with the habits of each format that its hands came in."""

    def __init__(self, game: Game, house: Rules | None) -> None:
        own = own_rules(game.first)
        formats = {site_of(copy.raw).profile for copies in game.hands() for copy in copies}
        self._judging = {name: for_site(house or own, name) for name in formats}
        self._sites = {name: for_site(own, name) for name in formats} if house else {}
        self.main = self.of(game.first)

    def of(self, raw: RawHand) -> Rules:
        return self._judging[site_of(raw).profile]

    def of_site(self, raw: RawHand) -> Rules | None:
        """The site's own rules, if a house's are judging in their place."""
        return self._sites.get(site_of(raw).profile)


def _audit_table(hands: Iterable[list[Reading]], rules: _GameRules) -> Iterator[list[AuditedHand]]:
    in_context = _with_contexts(chain.from_iterable(_chunks(hands)), TableMemory(rules.main.log))
    for chunk in _chunks(in_context):
        cases = [(hand.copies[0].hand, hand.context, rules.of(hand.copies[0].hand.raw)) for hand in chunk]
        yield [_audit_hand(hand, judged, rules) for hand, judged in zip(chunk, judge_each(cases), strict=True)]


def _chunks(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, _HANDS_AT_A_TIME)):
        yield chunk


class _InContext(NamedTuple):
    copies: list[Reading]
    disagreements: dict[int, Finding]  # with the first copy, by the other's index
    context: Context
    next_hand: Hand | None


def _with_contexts(hands: Iterable[list[Reading]], memory: TableMemory) -> Iterator[_InContext]:
    """A hand's stakes are told from the hands before it and the one after."""
    with_stakes = ((copies, found, posted_stakes(copies[0].hand)) for copies, found in map(_compared, hands))
    ended = chain(with_stakes, [([], {}, dict.fromkeys(STAKES))])
    for (copies, disagreements, posted), (next_copies, _, following) in pairwise(ended):
        context = memory.context(copies[0].hand, posted, following)
        yield _InContext(copies, disagreements, context, next_copies[0].hand if next_copies else None)


def _compared(copies: list[Reading]) -> tuple[list[Reading], dict[int, Finding]]:
    """Copies that disagree are ordered by their content alone, so that no result depends on how their files came."""
    if len(copies) == 1 or not _disagreements(copies):
        return copies, {}
    copies = sorted(copies, key=lambda copy: (incompleteness(copy), copy.hand.raw.text))
    return copies, _disagreements(copies)


def _disagreements(copies: list[Reading]) -> dict[int, Finding]:
    return {index: found for index, other in enumerate(copies[1:], 1) if (found := _disagreement(copies[0], other))}


def _audit_hand(hand: _InContext, first_judged: Judged, rules: _GameRules) -> AuditedHand:
    """Where copies disagree, each is judged. The one with the fewest violations is counted, and of those, the one that
    the next hand's stacks bear out."""
    (first, *others), disagreements, context, next_hand = hand
    audited = [_audited(first, context, first_judged, rules)]
    if not others:
        return audited[0]
    agreeing = []
    for index, other in enumerate(others, 1):
        if index in disagreements:
            audited.append(_audit_copy(other, replace(context, button=other.hand.button or context.button), rules))
        elif incompleteness(other) == incompleteness(first):  # it could as well have come first, and has its own cards
            agreeing.append(_audit_copy(other, context, rules))
    counted = min(audited, key=lambda copy: (_violations(copy), _stacks_off(copy.judged, next_hand)))
    findings = [*weigh(list(disagreements.values()), rules.main), *counted.findings]
    for copy in audited:
        said = {(finding.code, finding.message) for finding in findings}
        findings += [finding for finding in copy.findings if (finding.code, finding.message) not in said]
    for copy in agreeing:
        said_of = {(finding.code, finding.player) for finding in findings}
        findings += [finding for finding in copy.findings if (finding.code, finding.player) not in said_of]
    return counted._replace(findings=findings)


def _violations(hand: AuditedHand) -> int:
    return sum(finding.severity == "violation" for finding in hand.findings)


def _stacks_off(judged: Judged, next_hand: Hand | None) -> int:
    """How many players start the next hand with another stack than this one leaves them."""
    nets = judged.settlement.nets if judged.settlement else {}
    ends = {seat.identity: seat.stack + nets.get(seat.player, 0) for seat in judged.replay.hand.seats}
    return sum(ends.get(seat.identity, seat.stack) != seat.stack for seat in next_hand.seats) if next_hand else 0


def _audit_copy(copy: Reading, context: Context, rules: _GameRules) -> AuditedHand:
    return _audited(copy, context, judge(copy.hand, context, rules.of(copy.hand.raw)), rules)


def _audited(copy: Reading, context: Context, judged: Judged, rules: _GameRules) -> AuditedHand:
    raw = copy.hand.raw
    findings = judged.findings
    if findings:
        if (site := rules.of_site(raw)) and any(finding.severity == "violation" for finding in findings):
            findings = blame_site(findings, judge(copy.hand, context, site).findings, site)
        findings = [replace(finding, hand_key=raw.key, source=copy.source) for finding in findings]
    return AuditedHand(copy.source, judged, findings)


def _disagreement(first: Reading, other: Reading) -> Finding | None:
    difference = first_difference(first.hand, other.hand)
    if not difference:
        return None
    ours, theirs = difference
    message = "Two copies of this hand disagree on this line, so one of them has been changed."
    return replace(
        Finding.of("log.copies-differ", ours.line, message, ours.player or None),
        hand_key=first.hand.raw.key,
        source=first.source,
        other=Quote("", theirs.line, "", other.source),
    )


def _repeated_hands(game: Game) -> Iterator[Finding]:
    for copies in game.hands():
        for first, again in pairwise(copies):
            if first.source == again.source and not (first.raw.partial or again.raw.partial):
                message = f"This hand is also on line {first.raw.line}. It is counted once."
                finding = Finding.of("log.repeated-hand", again.raw.line, message)
                yield replace(finding, hand_key=again.raw.key, source=again.source)
