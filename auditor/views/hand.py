"""One stored hand, step by step, with the pot and the stacks after each step. Amounts are in the log's own unit."""

from dataclasses import dataclass
from decimal import Decimal

from auditor.checks.findings import Finding, State
from auditor.replay.moments import moments
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import BoardStep, RoundStep, WagerStep
from auditor.report import read_findings
from auditor.store.database import Database, Row
from auditor.views.narration import RECORDER, narrate
from auditor.views.replaying import replay_of
from parser.events import Holding, Payment
from parser.money import exact
from parser.sites import site_of


@dataclass(slots=True)
class StoryPlayer:
    player: str
    seat: int
    cards: str | None
    stack: Decimal | None
    net: Decimal | None


@dataclass(slots=True)
class StoryStep:
    line: int
    text: str
    kind: str
    street: str
    player: str | None
    amount: Decimal | None
    pot: Decimal
    stacks: dict[str, Decimal]


@dataclass(slots=True)
class StoryShare:
    """What the rules give one player of one pot."""

    pot: int
    run: int
    half: str
    eligible: list[str]
    player: str
    winning_hand: str | None
    amount: Decimal


@dataclass(slots=True)
class HandStory:
    """Its fields are the keys of `floorcall replay --format json`."""

    hand: str | None
    hand_key: str
    game: str
    file: str
    line: int
    variant: str | None
    betting_limit: str
    title: str
    unit: str
    verdict: State
    button: int | None
    small_blind: Decimal | None
    big_blind: Decimal | None
    players: list[StoryPlayer]
    steps: list[StoryStep]
    pots: list[StoryShare]
    findings: list[Finding]


def hand_story(database: Database, row: Row) -> HandStory:
    """`row` is a row of `hands`. The story is the organiser's: it holds every card that the log gives."""
    replay = replay_of(database, row)
    key = row["hand"]
    seats = database.rows(
        "SELECT player, seat, cards, stack, net FROM seats WHERE hand = $hand ORDER BY seat", hand=key
    )
    shares = database.rows(
        """SELECT pot, run, half, eligible, player, winning_hand, amount FROM pots
           WHERE hand = $hand ORDER BY pot, run, half""",
        hand=key,
    )
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=row["source"])
    return HandStory(
        hand=row["number"] or None,
        hand_key=key,
        game=row["game"],
        file=file,
        line=row["line"],
        variant=row["variant"],
        betting_limit=row["betting_limit"],
        title=replay.hand.game,
        unit=row["unit"],
        verdict=row["verdict"],
        button=row["button"],
        small_blind=_exact(row["small_blind"]),
        big_blind=_exact(row["big_blind"]),
        players=[StoryPlayer(**_in_units(seat, "stack", "net")) for seat in seats],
        steps=_steps(replay, Settlement(replay) if row["counted"] else None),
        pots=[StoryShare(**_in_units(share, "amount")) for share in shares],
        findings=read_findings(database, "hand = $hand", hand=key),
    )


def _in_units(row: Row, *amounts: str) -> Row:
    return row | {name: _exact(row[name]) for name in amounts}


def _exact(amount: int | None) -> Decimal | None:
    return None if amount is None else exact(amount)


def _steps(replay: Replay, settlement: Settlement | None) -> list[StoryStep]:
    """A step quotes its line. Where lines are pieces of JSON or TOML, which say little alone, it is put in words."""
    hand = replay.hand
    texts = dict(hand.raw.lines())
    quoted = site_of(hand.raw).is_line_format
    street = 0
    steps: list[StoryStep] = []
    for event, moment in zip(hand.events, moments(replay, settlement)[1:-1], strict=True):
        if event.kind == "aside":
            continue
        words = narrate(replay, event, moment.step, with_cards=True)
        # Such as several seats on one line.
        repeats_line = steps and steps[-1].line == event.line
        if not words and (repeats_line or not quoted):
            continue
        if isinstance(event, Holding) and event.kind == "dealt":
            words = f"{event.player or RECORDER} is dealt {' '.join(event.cards)}"
        if isinstance(moment.step, BoardStep | RoundStep):
            street = moment.step.street
        amount = None
        if isinstance(moment.step, WagerStep):
            amount = moment.step.paid
        elif isinstance(event, Payment) and words:
            amount = event.amount
        steps.append(
            StoryStep(
                line=event.line,
                text=texts[event.line].strip() if quoted else words,
                kind=event.kind,
                street=replay.played_as.street(street).name,
                player=event.player or None,
                amount=_exact(amount),
                pot=exact(moment.pot),
                stacks={name: exact(stack) for name, stack in moment.stacks.items()},
            )
        )
    return steps
