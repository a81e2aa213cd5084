"""A typed hand, as the replayer draws it. What was not typed is left blank."""

import re

from auditor.engine.variants import Variant
from auditor.live.answer import Answer
from auditor.live.moments import Moment, SeatThen
from auditor.live.rulings import Ruling
from auditor.views.replayer import DrawnFinding, DrawnSeat, ReplayerHand
from auditor.views.replayer_result import HandResult, pot_title
from auditor.views.replayer_steps import DrawnPot, DrawnStep, Look
from parser.live import Statement, read_live
from parser.money import format_money

_CLAUSE_END = re.compile(r"[,;.:] ")
_UNKNOWN_CARD = "??"
_ENDINGS = {"finished": "The hand is over", "void": "The hand does not count", "floor decides": "The floor decides"}


def live_replay(text: str, answer: Answer, rules_title: str) -> ReplayerHand | None:
    """None if nothing could be played."""
    if not answer.has_replay:
        return None
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    drawing = _Drawing(answer, text, lines)
    variant, last = answer.variant, len(drawing.steps) - 1
    seating = "" if answer.button else " · No seats were given, so the players are drawn in any order"
    return ReplayerHand(
        key="",
        game="",
        title="Step by step",
        about=rules_title + seating,
        night="",
        day="",
        file="The hand as it was given",
        verdict="clean" if answer.status == "finished" and not answer.rulings else "unverified",
        verdict_words=_ENDINGS.get(answer.status, "The hand is not finished"),
        hole_cards=variant.dealt,
        first_cards=variant.dealt_by[0],
        face_up=(),
        board_cards=variant.full_board,
        seats=[DrawnSeat(name, "", "", "", name == answer.button) for name in drawing.names],
        lines=lines,
        steps=drawing.steps,
        streets=list(drawing.streets.items()),
        findings=[drawing.finding(index, ruling) for index, ruling in enumerate(answer.rulings)],
        first_award=last,
        result=HandResult([], [], " ".join(answer.detail) or answer.headline),
    )


class _Drawing:
    """One step for each moment, and a last one for the answer."""

    def __init__(self, answer: Answer, text: str, lines: list[tuple[int, str]]) -> None:
        self._answer, self._lines = answer, lines
        self._typed = text.split("\n")
        # Where the street makes no difference, the engine takes one without asking.
        self._has_street = any(each.kind in ("begins", "street") for each in read_live(text))
        self.names = list(answer.moments[0].seats)
        self.steps: list[DrawnStep] = []
        self.streets = {"Start": 0}
        self._did: dict[str, str] = {}
        before = answer.moments[0]._replace(played=0)
        for now in answer.moments:
            if self.steps:
                self.streets.setdefault(self._street_name(now.street), len(self.steps))
            if now.street != before.street:
                self._did = {name: did for name, did in self._did.items() if did in ("fold", "all-in")}
            self.steps.append(self._step(before, now))
            before = now
        self.streets["Answer"] = len(self.steps)
        self.steps.append(self._last_step())

    def _street_name(self, street: int) -> str:
        return self._answer.variant.streets[street].name.capitalize() if self._has_street else "The play"

    def _place(self, line: int) -> int:
        """A line that the engine added by itself counts as the last."""
        return max((at for at, (number, _) in enumerate(self._lines) if number <= line), default=0)

    def _step(self, before: Moment, now: Moment) -> DrawnStep:
        actions = [action for _, action in self._answer.play[before.played : now.played]]
        turns = now.turns[len(before.turns) :]
        self._did.update(turns)
        at = self._place(now.after.start.line) if now.after else 0
        said = self._as_typed(now.after) if now.after else "Before the play"
        step = DrawnStep(
            say=". ".join(actions) or said,
            lines=(at, at),
            seats={index: self._look(name, now.seats[name]) for index, name in enumerate(self.names)},
            boards=[_board(self._answer.variant, now) if self._has_street else ""],
            pots=[DrawnPot("Pot", format_money(now.middle), [])] if now.middle else [],
        )
        if turns:
            step["actor"] = self.names.index(turns[0].player)
        return step

    def _as_typed(self, statement: Statement) -> str:
        """Its own clauses of a line, which may hold the whole hand."""
        typed = self._typed[statement.start.line - 1]
        columns = [word.column for word in (statement.start, *statement.words) if word.line == statement.start.line]
        breaks = [found.end() for found in _CLAUSE_END.finditer(typed)]
        start = max((at for at in breaks if at < min(columns)), default=0)
        end = min((at for at in breaks if at >= max(columns)), default=len(typed))
        return typed[start:end].strip(" ,;.:")

    def _look(self, name: str, seat: SeatThen) -> Look:
        return {
            "stack": "" if seat.stack is None else format_money(seat.stack),
            "bet": format_money(seat.bet) if seat.bet else "",
            "cards": " ".join(seat.cards),
            "did": self._did.get(name, ""),
            "out": int(seat.folded),
        }

    def _last_step(self) -> DrawnStep:
        answer, end = self._answer, len(self._lines) - 1
        step = DrawnStep(say=answer.headline, lines=(end, end))
        if answer.to_act in self.names:
            step["actor"] = self.names.index(answer.to_act)
        if not answer.pots and answer.status != "void":
            return step
        step["seats"] = {
            index: {
                "stack": format_money(answer.stacks[name]) if name in answer.stacks else "",
                "bet": "",
                "won": f"+{format_money(answer.winnings[name])}" if name in answer.winnings else "",
            }
            for index, name in enumerate(self.names)
        }
        won = {share.pot for share in answer.shares}
        step["pots"] = [
            DrawnPot(pot_title(index, len(answer.pots)), format_money(pot.amount), [])
            for index, pot in enumerate(answer.pots)
            if pot.amount and index not in won
        ]
        return step

    def finding(self, index: int, ruling: Ruling) -> DrawnFinding:
        """At the step that called for it, which for a turn taken early may be after its own line."""
        steps = (step for step, now in enumerate(self._answer.moments) if now.rulings > index)
        at = self._place(ruling.line)
        return DrawnFinding(
            step=next(steps, len(self.steps) - 1),
            at=at,
            where=f"Line {self._lines[at][0]}",
            code=ruling.code,
            severity="warning" if ruling.left_to_floor else "note",
            title=f"{'For the floor' if ruling.left_to_floor else 'Ruling'}, line {self._lines[at][0]}",
            message=ruling.message,
            quote=self._lines[at][1],
            actual=None,
            expected=None,
            choices="",
            rule=ruling.cited,
            advice="",
        )


def _board(variant: Variant, now: Moment) -> str:
    cards: list[str] = []
    for street, typed in sorted(now.board.items()):
        cards += typed or [_UNKNOWN_CARD] * variant.streets[street].board_cards
    return " ".join(cards)
