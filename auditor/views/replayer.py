"""All that replayer.js draws of a hand. The script decides nothing, and is given nothing that it must hide."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from auditor.checks.findings import Finding, Severity, State
from auditor.engine.showdown import Share
from auditor.league.league import League
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import WagerStep
from auditor.report import read_findings
from auditor.store.database import Row
from auditor.store.games import local
from auditor.views.night import night_title
from auditor.views.privacy import PublicHand
from auditor.views.replayer_names import Known, league_names, renamed
from auditor.views.replayer_result import HandResult, established_shares, hand_result
from auditor.views.replayer_steps import Drawing, DrawnStep, draw
from auditor.views.replaying import HANDS_AT_A_TIME, LONGEST_STORY, game_replays, is_own_line, replay_of
from auditor.views.wording import file_name
from parser.money import hundredths

VERDICTS = {"clean": "Played and paid by the rules", "violating": "Broke a rule", "unverified": "Not fully checked"}
_LONGEST_LINE = 1_000


@dataclass
class DrawnSeat:
    name: str  # in the league
    logged_as: str  # in the log, if that differs
    account: str
    stack: str
    button: bool


@dataclass
class DrawnFinding:
    step: int
    at: int | None  # the index of its line; None if that is in another copy of the log
    where: str
    code: str
    severity: Severity
    title: str
    message: str
    quote: str
    actual: str | None
    expected: str | None
    choices: str  # what the player could have done
    rule: str
    advice: str


@dataclass
class ReplayerHand:
    key: str
    game: str
    title: str
    about: str
    night: str  # its title
    day: str  # the night's date, as addresses give it
    file: str
    verdict: State
    verdict_words: str
    hole_cards: int
    first_cards: int  # how many of them the first deal gives
    face_up: tuple[int, ...]  # which of them everyone sees
    board_cards: int
    seats: list[DrawnSeat]
    lines: list[tuple[int, str]]  # each with its number
    steps: list[DrawnStep]
    streets: list[tuple[str, int]]  # each with its first step
    findings: list[DrawnFinding]
    first_award: int  # the step from which the result is shown
    result: HandResult


class _Story(NamedTuple):
    """A hand with what its reader may see of its lines and findings."""

    row: Row
    known: dict[str, Known]  # by their names in the log
    replay: Replay  # under the league's names
    settlement: Settlement | None
    shares: list[Share] | None
    lines: list[tuple[int, str]]
    place: dict[int, int]  # each line's index in `lines`, by its number
    findings: list[Finding]
    is_here: list[bool]  # for each finding, whether it quotes this copy of the log


def replayer_hand(league: League, hand_row: Row, *, private: bool) -> ReplayerHand:
    """`hand_row` is a row of `hands`. Only with `private` does the answer hold cards that were never shown."""
    database = league.database
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=hand_row["source"])
    findings = read_findings(database, "hand = $hand", hand=hand_row["hand"])
    replayed = (hand_row | {"file": file}, replay_of(database, hand_row))
    return _hands(league, [replayed], {hand_row["hand"]: findings}, private=private)[0]


def public_hands(league: League, game: str) -> Iterator[ReplayerHand]:
    """Each hand of one logged game in playing order, as every player may see it."""
    findings = defaultdict(list)
    for finding in read_findings(league.database, "game = $game", game=game):
        findings[finding.hand_key].append(finding)
    replays = game_replays(league.database, game)
    while batch := list(islice(replays, HANDS_AT_A_TIME)):
        yield from _hands(league, batch, findings, private=False)


def _hands(
    league: League, replays: Sequence[tuple[Row, Replay]], findings: Mapping[str, list[Finding]], *, private: bool
) -> list[ReplayerHand]:
    """Of one game. Stage by stage, which is quicker than hand by hand."""
    stories = [_story(league, row, replay, findings[row["hand"]], private=private) for row, replay in replays]
    drawings = [draw(each.replay, each.settlement, each.shares or (), each.place, private=private) for each in stories]
    results = [hand_result(story.settlement, story.shares) for story in stories]
    day = league.games[league.holding([stories[0].row["game"]])[0]].day
    return [_hand(league, day, *parts) for parts in zip(stories, drawings, results, strict=True)]


def _story(league: League, row: Row, replay: Replay, findings: list[Finding], *, private: bool) -> _Story:
    hand = replay.hand
    is_here = [not finding.quotes or is_own_line(hand.raw, finding.quotes[-1]) for finding in findings]
    if private:
        texts = {number: text.strip() for number, text in hand.raw.lines() if text.strip()}
    else:
        public = PublicHand(league.database, row, replay)
        texts = public.lines
        findings = [public.finding(finding) for finding in findings]
    numbers = [number for number, _ in hand.raw.lines() if number in texts][:LONGEST_STORY]
    known = league_names(league, row["game"], replay)
    replay = renamed(replay, known)
    settlement = Settlement(replay) if row["counted"] else None
    return _Story(
        row=row,
        known=known,
        replay=replay,
        settlement=settlement,
        shares=established_shares(settlement, findings) if settlement and row["replayed"] else None,
        lines=[(number, texts[number][:_LONGEST_LINE]) for number in numbers],
        place={number: index for index, number in enumerate(numbers)},
        findings=findings,
        is_here=is_here,
    )


def _hand(league: League, day: date | None, story: _Story, drawing: Drawing, result: HandResult) -> ReplayerHand:
    row, replay = story.row, story.replay
    return ReplayerHand(
        key=row["hand"],
        game=row["game"],
        title=f"Hand {row['number'] or row['ordinal']}",
        about=_about(league, row, replay),
        night=night_title([day] if day else []),
        day=str(day),
        file=file_name(row["file"]),
        verdict=row["verdict"],
        verdict_words=VERDICTS[row["verdict"]],
        hole_cards=replay.played_as.dealt,
        first_cards=replay.played_as.dealt_by[0],
        face_up=replay.played_as.face_up,
        board_cards=replay.variant.full_board if replay.variant else max(map(len, replay.boards)),
        seats=_seats(story),
        lines=story.lines,
        steps=drawing.steps,
        streets=list(drawing.streets.items()),
        findings=[
            _finding(story, drawing.steps, finding, story.place if here else {})
            for finding, here in zip(story.findings, story.is_here, strict=True)
        ],
        first_award=drawing.first_award,
        result=result,
    )


def _seats(story: _Story) -> list[DrawnSeat]:
    seats = {story.replay.seats[known.name]: (logged, known) for logged, known in story.known.items()}
    return [
        DrawnSeat(
            name=known.name,
            logged_as="" if logged == known.name else logged,
            account=known.account,
            stack=story.replay.hand.money(seat.stack),
            button=seat.position == story.row["button"] and not story.replay.played_as.has_bring_in,
        )
        for seat, (logged, known) in sorted(seats.items(), key=lambda each: each[0].position)
    ]


def _about(league: League, row: Row, replay: Replay) -> str:
    parts = []
    if row["started_at"]:  # the log beside it keeps the site's clock
        began = local(row["started_at"], league.zone)
        zone = began.tzname() or ""
        parts.append(f"{began:%a %d %b %Y, %H:%M} {f'UTC{zone}' if zone.startswith(('+', '-')) else zone}")
    if room := league.room_of(row):
        parts.append(room.capitalize())
    if replay.hand.game:
        parts.append(replay.hand.game)
    if row["big_blind"]:
        parts.append(_stakes(row, replay))
    return " · ".join(parts)


def _stakes(row: Row, replay: Replay) -> str:
    """A log heads a fixed-limit hand with its bets, and any other with its blinds, so each pair says which it is."""
    money, big = replay.hand.money, row["big_blind"]
    stakes = [f"bets {money(big)}/{money(2 * big)}"] if row["betting_limit"] == "fixed-limit" else []
    if replay.played_as.has_bring_in:
        return stakes[0] if stakes else f"smallest bet {money(big)}"
    if replay.has_button_blind:
        stakes.append(f"button blind {money(big)}")
    else:
        stakes.append(f"blinds {money(row['small_blind'] or 0)}/{money(big)}")
    return ", ".join(stakes)


def _finding(story: _Story, steps: list[DrawnStep], finding: Finding, place: Mapping[int, int]) -> DrawnFinding:
    replay, money = story.replay, story.replay.hand.money
    player = story.known[finding.player].name if finding.player in story.known else finding.player
    at = place.get(finding.line)
    step, choices = 0, ""
    if at is not None:
        step = next((index for index, each in enumerate(steps) if each["lines"][1] >= at), 0)
        for wager in replay.wagers if finding.entry.family == "betting" else ():
            if (wager.event.line, wager.event.player) == (finding.line, player):
                choices = _choices(replay, wager)
                break
    return DrawnFinding(
        step=step,
        at=at,
        where=f"{file_name(finding.file)}, line {finding.line}",
        code=finding.code,
        severity=finding.severity,
        title=finding.entry.title,
        message=finding.message,
        quote=finding.quotes[-1].text if finding.quotes else "",
        actual=None if finding.actual is None else money(hundredths(finding.actual)),
        expected=None if finding.expected is None else money(hundredths(finding.expected)),
        choices=choices,
        rule=finding.cited,
        advice=finding.advice,
    )


def _choices(replay: Replay, step: WagerStep) -> str:
    options, money = step.options, replay.hand.money
    if not options or step.turn:
        return ""
    owed = options.call - step.to + step.paid
    choices = ["fold", f"call {money(owed)}"] if owed > 0 else ["check"]
    if not options.bar:
        size = money(options.minimum)
        if options.maximum > options.minimum:
            size = f"between {size} and {money(options.maximum)}"
        is_bring_in = replay.played_as.has_bring_in and not step.street and options.minimum == replay.betting.big_blind
        verb = "complete to" if is_bring_in else "raise to"
        choices.append(f"{verb if options.bet else 'bet'} {size}")
    *others, last = choices
    listed = f"{', '.join(others)} or {last}" if others else last
    return f"{step.event.player} could {listed}."
