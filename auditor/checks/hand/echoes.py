"""One fault, one finding: drops the findings that only follow from an earlier one.

A fault leaves some things in doubt, such as a round's order of play or one player's stack. A later finding that
rests on any of those is an echo.
"""

from collections import Counter
from collections.abc import Sequence

from auditor.checks.findings import Finding
from auditor.replay.playing import Replay

_Doubts = set[tuple[str | int, ...]]


def without_echoes(findings: list[Finding], replay: Replay) -> list[Finding]:
    """`findings` are in playing order."""
    faults = [finding for finding in findings if finding.severity == "violation"]
    if len(faults) < 2:
        return findings
    tracer = _Tracer(replay)
    doubts = tracer.misdealt_rounds(faults)
    roots = []
    for fault in faults:
        rests_on, unsettles = tracer.bearing(fault)
        if not rests_on & doubts:
            roots.append(fault)
        doubts |= unsettles
    # A line that only restates the hand is bound to differ after another fault, and one such line says it all.
    # A practice that the house forbids is no such fault: it leaves the record true.
    restating = [fault for fault in roots if fault.entry.restates]
    has_cause = any(fault not in restating and not fault.entry.stance for fault in roots)
    kept = {id(fault) for fault in roots} - {id(fault) for fault in restating[0 if has_cause else 1 :]}
    return [finding for finding in findings if finding.severity != "violation" or id(finding) in kept]


def _whole_round(street: int) -> _Doubts:
    return {("order", street), ("calls", street), ("sizes", street)}


class _Tracer:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.steps = {step.event.line: step for step in replay.wagers}
        self.cuts = {cut.line: cut for cut in replay.cut_short}
        # A miscounted stack shows only in one who comes to the end of it.
        self.all_in = {step.event.player for step in replay.wagers if step.event.all_in or step.stack <= 0}

    def misdealt_rounds(self, faults: Sequence[Finding]) -> _Doubts:
        """A street that is missing or repeated shows only afterwards, but is why the round before it looks wrong."""
        replay, doubts = self.replay, _Doubts()
        street = replay.rounds[-1].street if replay.rounds else 0
        for deal in replay.deals:
            if deal.event.run == 1:
                if deal.street != street + 1:
                    doubts |= _whole_round(street)
                street = deal.street
        is_short = len(replay.boards[0]) < replay.played_as.full_board
        if is_short and any(fault.entry.concerns == "board" for fault in faults):
            doubts |= _whole_round(street)
        if replay.played_as.face_up:
            doubts |= self._misnumbered_rounds(faults)
        if any(fault.code == "cards.wrong-draw" for fault in faults):
            doubts |= self._misplaced_draws()
        blamed = any(fault.entry.family == "cards" for fault in faults)
        return doubts | {("board",)} if doubts and blamed else set()

    def _misnumbered_rounds(self, faults: Sequence[Finding]) -> _Doubts:
        """Where the cards dealt do not fit their street, the rounds from the one before may have the wrong numbers."""
        replay = self.replay
        lines = {fault.line for fault in faults if fault.code in ("cards.wrong-count", "cards.wrong-street")}
        streets = [step.street for step in replay.rounds if step.event.line in lines]
        streets += [step.street for step in replay.holdings if step.event.kind == "dealt" and step.event.line in lines]
        rounds = range(min(streets) - 1, replay.betting.street + 1) if streets else ()
        return {doubt for street in rounds for doubt in _whole_round(street)}

    def _misplaced_draws(self) -> _Doubts:
        """A round with no draw, or a whole second one, means that the rounds from there on have the wrong numbers."""
        replay = self.replay
        draws = Counter(step.street for step in replay.draws)
        streets = [step.street for step in replay.rounds if not 0 < draws[step.street] <= step.live + 1]
        streets += [0] if draws[0] > 1 else []
        rounds = range(min(streets), replay.betting.street + 1) if streets else ()
        return {doubt for street in rounds for doubt in (*_whole_round(street), ("draws",))}

    def bearing(self, fault: Finding) -> tuple[_Doubts, _Doubts]:
        """What the finding rests on, and what it leaves in doubt."""
        code, concerns = fault.code, fault.entry.concerns
        player = fault.player or ""
        step = self.steps.get(fault.line)
        street = step.street if step else 0
        stack: _Doubts = {("stack", player)} if player in self.all_in else set()
        own_bet: _Doubts = {("bet", player, street), *stack}
        if concerns == "turn":
            return self._turn(fault)
        if step and step.event.kind == "bring_in" and fault.entry.family == "blinds":
            return {("order", street), *stack}, _whole_round(street) | own_bet
        if concerns == "post":
            return stack, self._post(fault) | stack
        if concerns == "call":
            return {("calls", street), ("late", player, street), *own_bet}, self._call(player, street) | own_bet
        if concerns == "size":
            return {("sizes", street), *stack}, {("calls", street), ("return", player), *stack}
        if code == "betting.over-stack":
            return {("order", street), ("present", player), *stack}, {("calls", street), *stack}
        if code == "pot.wrong-return":
            return {("return", player)}, set()
        if code == "pot.rake-without-flop":
            return {("board",)}, set()
        if code == "pot.wrong-winner" and player in self.replay.players and self.replay.players[player].folded:
            return {("present", player)}, set()
        if self.replay.draws and code in ("cards.wrong-draw", "cards.wrong-count", "cards.hand-changed"):
            hands: _Doubts = {("hand", name) for name in (player, *self._yet_to_draw(fault))}
            return hands, hands
        if self.replay.draws and code == "cards.wrong-street":
            return {("draws",)}, set()
        if code == "cards.wrong-street" and any(d.event.line == fault.line and d.live < 2 for d in self.replay.deals):
            return {("present", name) for name in self.replay.players}, set()
        return set(), set()

    def _yet_to_draw(self, fault: Finding) -> set[str]:
        """Those with no turn in the draw that the finding is about. One may be whose line is missing."""
        draws = self.replay.draws
        street = next((step.street for step in draws if step.event.line == fault.line), None)
        if fault.code != "cards.wrong-draw" or street is None:
            return set()
        return self.replay.players.keys() - {step.event.player for step in draws if step.street == street}

    def _call(self, player: str, street: int) -> _Doubts:
        limit: _Doubts = {("sizes", street)} if self.replay.hand.limit == "pot-limit" else set()
        return {("calls", street), ("late", player, street), ("late", player, street + 1), *limit}

    def _post(self, fault: Finding) -> _Doubts:
        step, betting = self.steps.get(fault.line), self.replay.betting
        if step and step.event.kind == "ante":
            return set()
        if step and step.event.player == fault.player and fault.code != "blinds.wrong-player":
            doubts: _Doubts = {("bet", step.event.player, 0)}
        else:
            doubts = {("calls", 0)}
        overposted = any(s.to > betting.big_blind for s in self.replay.wagers if s.event.kind.endswith("_blind"))
        if self.replay.hand.limit == "pot-limit" or overposted or (step and step.to > betting.big_blind):
            doubts |= {("calls", 0), ("sizes", 0)}
        return doubts

    def _turn(self, fault: Finding) -> tuple[_Doubts, _Doubts]:
        if fault.code == "betting.round-closed-early":
            _, street, passed = self.cuts[fault.line]
            actors = []
            strays = list(passed)
            rests_on: _Doubts = {("calls", street)}
        elif step := self.steps.get(fault.line):
            street, passed = step.street, step.skipped
            actors = [step.event.player]
            strays = actors if step.turn == "again" else []
            rests_on = set()
            if step.turn != "early" or step.event.kind == "fold":
                rests_on = {("present", step.event.player)}
        else:  # someone who was not dealt in has taken another's line
            streets = range(len(self.replay.played_as.streets))
            return set(), {doubt for street in streets for doubt in _whole_round(street)}
        # Whether these players are still in the hand is now in doubt, and so is every later turn of theirs.
        unsettles = rests_on | _whole_round(street) | {("present", p) for p in passed if p in self.replay.passed_over}
        unsettles |= {("late", name, street + 1) for name in strays}  # their action may stand on the wrong street
        for name in (*actors, *passed):
            rests_on |= {("stack", name), ("late", name, street)}
            if name in self.all_in and (name in self.replay.passed_over or self.replay.has_stray_chips):
                unsettles.add(("stack", name))
        return rests_on | {("order", street), *(("present", name) for name in passed)}, unsettles
