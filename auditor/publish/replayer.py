"""All that templates/replayer.js draws of a hand. The script decides nothing, and is given nothing that it must hide.

A step names only what it changes: of the seats (by their index), the boards and the pots.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from typing import Any

from auditor.checks.findings import catalogue, listed
from auditor.checks.hand import awards
from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, debts, uncalled
from auditor.engine.ranking import best_five, low_hand
from auditor.engine.showdown import Share
from auditor.league.book import Book
from auditor.publish.hand_story import LONGEST_STORY, hands_in, replay_from, replay_of, rules_of
from auditor.publish.pages import render
from auditor.publish.privacy import public_text, seen_by_table, without_unseen
from auditor.publish.results import ruling_data
from auditor.replay.playing import Replay, Step
from auditor.replay.settlement import Settlement, by_player
from auditor.report import Finding, read_findings
from auditor.store.database import Row
from auditor.store.games import local
from parser.events import Board, Event, Holding, Payment
from parser.money import WHOLE

Data = dict[str, Any]
VERDICTS = {"clean": "Played and paid by the rules", "violating": "Broke a rule", "unverified": "Not fully checked"}
_POSTS = {
    "ante": "an ante", "small_blind": "the small blind", "big_blind": "the big blind", "straddle": "a straddle",
    "bomb": "a bomb-pot bet", "bring_in": "the bring-in", "missed_small_blind": "a missed small blind",
    "missed_big_blind": "a missed big blind", "both_blinds": "both blinds",
}  # fmt: skip
_PAYMENTS = {
    "returned": "{amount}, which nobody called, goes back to {player}",
    "collect": "{player} is paid {amount}",
    "cash_out": "{player} cashes out for {amount}",
    "bounty_paid": "{player} pays {other} a bounty of {amount}",
}
_LONGEST_LINE = 1_000


def replayer_data(book: Book, hand_row: Row, *, private: bool) -> Data:
    """`hand_row` is a row of `hands`. Only with `private` does the answer hold cards that were never shown."""
    database = book.database
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=hand_row["source"])
    findings = read_findings(database, "hand = $hand", hand=hand_row["hand"])
    return _data(book, hand_row | {"file": file}, replay_of(database, hand_row), findings, private)


def game_replays(book: Book, game: str, *, private: bool = False) -> Iterator[Data]:
    """The `replayer_data` of each hand of one row of `games`, in playing order."""
    database = book.database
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
        replay = replay_from(sources[row["source"]][row["hand"], row["line"]], row, row["dealt"] or (), rules)
        yield _data(book, row, replay, findings[row["hand"]], private)


@cache
def asset(name: str) -> str:
    """The text of replayer.js or replayer.css."""
    return (Path(__file__).with_name("templates") / name).read_text("utf-8")


def hand_rulings(book: Book, hand_row: Row) -> list[Data]:
    (key,) = book.holding([hand_row["game"]])
    rulings = [ruling for ruling in book.dossiers[key].rulings if ruling.hand == hand_row["hand"]]
    results = book.results([key], check=False) if rulings else []
    return [ruling_data(book, result, ruling) for result in results for ruling in rulings]


def debts_found(book: Book, hand_row: Row, finding: Finding) -> list[tuple[str, str, int]]:
    """Payer, payee and amount, where the finding says who owes whom."""
    if not (hand_row["counted"] and " owes " in finding.message):
        return []
    settlement = Settlement(replay_of(book.database, hand_row))
    paid, due = settlement.collected, _due(settlement, settlement.shares() or [])
    return [
        (payer, payee, amount)
        for payer, payee, amount in debts({name: due.get(name, 0) - paid.get(name, 0) for name in paid | due})
        if f"{payer} owes {payee} {settlement.replay.hand.money(amount)}." in finding.message
    ]


def hand_html(book: Book, hand_row: Row) -> str:
    """One file with the replay and the evidence. It is made to be passed on, so it never holds private cards."""
    script = asset("replayer.js") + (
        'mountReplayer(document.getElementById("replayer"), JSON.parse(document.getElementById("hand").textContent));'
    )
    return render(
        "hand.html", hand=replayer_data(book, hand_row, private=False), rulings=hand_rulings(book, hand_row),
        rules=rules_of(book.database, hand_row["game"]).title, sha256=hand_row["source"],
        script=script, script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )  # fmt: skip


def _data(book: Book, row: Row, replay: Replay, findings: list[Finding], private: bool) -> Data:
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
    table = _Table(replay, settlement, place, private)
    stakes = f"{hand.money(row['small_blind'] or 0)}/{hand.money(row['big_blind'])}" if row["big_blind"] else ""
    when = f"{local(row['started_at'], book.zone):%a %d %b %Y, %H:%M}" if row["started_at"] else ""
    return {
        "key": row["hand"], "game": row["game"], "title": f"Hand {row['number'] or row['ordinal']}",
        "about": " · ".join(filter(None, (when, hand.game, stakes))), "file": _bare(row["file"]),
        "verdict": row["verdict"], "verdict_words": VERDICTS[row["verdict"]],
        "hole_cards": replay.variant.dealt if replay.variant else 2,
        "seats": [
            {"name": name, "stack": hand.money(seat.stack)} | ({"button": 1} if seat.position == row["button"] else {})
            for name, seat in table.seats.items()
        ],
        "lines": [[number, text[:_LONGEST_LINE]] for number, text in lines],
        "steps": table.steps, "streets": list(map(list, table.streets.items())),
        "findings": [_finding(replay, table.steps, f, at) for f, at in zip(findings, places, strict=True)],
        "result": {"step": table.paid_at, **_result(row, settlement, {finding.code for finding in findings})},
    }  # fmt: skip


class _Table:
    """Follows the chips and cards as the log moves them, and notes each change as a step."""

    def __init__(self, replay: Replay, settlement: Settlement | None, place: Mapping[int, int], private: bool) -> None:
        self.replay, self.settlement, self.private, self.money = replay, settlement, private, replay.hand.money
        self.seats = dict(sorted(replay.seats.items(), key=lambda each: each[1].position))
        self.stacks = {name: seat.stack for name, seat in self.seats.items()}
        cap = replay.hand.cap
        self.players = {
            name: Player(name, player.seat, min(self.stacks[name], cap or self.stacks[name]))
            for name, player in replay.players.items()
        }
        self.looks: dict[str, Data] = {name: {} for name in self.seats}
        self.boards: list[tuple[str, ...]] = []
        self.won: dict[str, int] = defaultdict(int)
        self.shown: dict[str, dict[str, None]] = defaultdict(dict)
        self.paying = False
        self.steps: list[Data] = []
        self.streets = {"Start": 0}
        self._drawn: Data = {name: {"stack": self.money(stack)} for name, stack in self.stacks.items()}
        self._middle: Data = {}

        events = replay.hand.events
        opening = [place.get(event.line, 0) for event in events if event.kind in ("header", "table", "seat")]
        self._note(f"{len(self.seats)} players are dealt in", 0, max(opening, default=0))
        wagers = {id(step.event): step for step in replay.steps}
        last, paid_at = None, None
        for event in events:
            words = self._wager(wagers[id(event)]) if id(event) in wagers else self._follow(event)
            if words and event.line in place:
                at = place[event.line]
                if event.kind == last == "ante":
                    self._note("The antes are posted", self.steps[-1]["lines"][0], at, merge=True)
                else:
                    self._note(words, at, at, event.player)
                last = event.kind
                paid_at = paid_at or (len(self.steps) - 1 if self.paying else None)
        if settlement:
            self._start_paying()
        end = max(len(place) - 1, 0)
        closing = "The hand is over" if replay.hand.end is not None else "The log stops here"
        self._note(closing, min(self.steps[-1]["lines"][1] + 1, end), end)
        self.streets["Result"] = len(self.steps) - 1
        self.paid_at = paid_at or len(self.steps) - 1

    def _note(self, words: str, first: int, last: int, actor: str = "", *, merge: bool = False) -> None:
        step: Data = (self.steps.pop() if merge else {}) | {"say": words, "lines": [first, last]}
        step.pop("actor", None)
        for index, name in enumerate(self.seats):
            player = self.players.get(name)
            bet = self.money(player.bet) if player and player.bet > 0 else ""
            look = self.looks[name] | {"stack": self.money(self.stacks[name]), "bet": bet}
            if changed := {key: value for key, value in look.items() if value != self._drawn[name].get(key, "")}:
                step.setdefault("seats", {}).setdefault(str(index), {}).update(changed)
            self._drawn[name] = look
            if name == actor:
                step["actor"] = index
        middle = {"boards": [" ".join(board) for board in self.boards], "pots": self._pots()}
        step |= {key: value for key, value in middle.items() if value != self._middle.get(key, [])}
        self._middle = middle
        self.steps.append(step)

    def _pots(self) -> list[list[Any]]:
        """Bets join the pots when their round is over."""
        if self.paying and self.settlement:
            pots = self.settlement.pots
        else:
            gathered = [replace(p, wagered=p.wagered - p.bet, stack=p.stack + p.bet) for p in self.players.values()]
            pots = build_pots(gathered, ("", 0)) if gathered else []
        pots, names = [pot for pot in pots if pot.amount], list(self.seats)
        return [
            [_pot_title(index, pots), self.money(pot.amount), [names.index(name) for name in pot.eligible]]
            for index, pot in enumerate(pots)
        ]

    def _wager(self, step: Step) -> str:
        event, money = step.event, self.money
        name, kind, player = event.player, event.kind, self.players[event.player]
        live = {"ante": 0, "missed_small_blind": 0, "both_blinds": step.to}.get(kind, step.paid)
        if kind == "ante" and not self.replay.big_blind_antes:
            player.ante += step.paid
        else:
            player.dead += step.paid - live
        player.bet, player.wagered, player.stack = player.bet + live, player.wagered + live, step.stack
        self.stacks[name] -= step.paid
        all_in = step.stack <= 0 < step.paid
        if all_in or kind not in _POSTS:
            self.looks[name]["did"] = "all-in" if all_in else kind
        if kind == "fold":
            player.folded, self.looks[name]["out"] = True, 1
            self._show(name, getattr(event, "cards", ()))
        if kind in _POSTS:
            did = f"posts {_POSTS[kind]} of {money(step.paid)}"
        else:
            amounts = {"call": f" {money(step.paid)}", "bet": f" {money(step.paid)}", "raise": f" to {money(step.to)}"}
            did = f"{kind}s{amounts.get(kind, '')}"
        return f"{name} {did}{' and is all-in' * all_in}"

    def _follow(self, event: Event) -> str:
        if isinstance(event, Board) and event.kind in ("flop", "turn", "river"):
            return self._deal(event)
        if isinstance(event, Holding):
            return self._hold(event)
        if isinstance(event, Payment) and event.kind in _PAYMENTS:
            return self._pay(event)
        if event.kind == "next_round":
            self._gather()
            return "The next round begins"
        return "This line is not understood" if event.kind == "unknown" else ""

    def _gather(self) -> None:
        """A bet that nobody called stays in front of its owner."""
        owner, excess = uncalled(list(self.players.values())) if len(self.players) > 1 else ("", 0)
        for name, player in self.players.items():
            player.bet = min(player.bet, excess) if name == owner and not self.paying else 0
            if self.looks[name].get("did") in ("check", "call", "bet", "raise"):
                self.looks[name]["did"] = ""

    def _deal(self, event: Board) -> str:
        self._gather()
        before = next(deal.before for deal in self.replay.deals if deal.event is event)
        run = min(event.run, len(self.boards) + 1)
        self.boards[run - 1 : run] = [(event.earlier or (() if event.kind == "flop" else before)) + event.cards]
        self.streets.setdefault(event.kind.capitalize(), len(self.steps))
        return f"The {event.kind} is dealt{f' on board {run}' if run > 1 else ''}"

    def _show(self, name: str, cards: Sequence[str]) -> None:
        self.shown[name] |= dict.fromkeys(cards)
        if cards and not set(self.shown[name]) < set(self.looks[name].get("cards", "").split()):
            self.looks[name] |= {"cards": " ".join(self.shown[name]), "unseen": ""}

    def _hold(self, event: Holding) -> str:
        name = event.player
        if event.kind == "dealt":
            if not event.cards:
                return ""
            if not self.private:  # still a step, so that a link means the same to everyone
                return f"{name or 'Whoever saved the log'} is dealt cards"
            # PokerNow does not say whose they are, so they are whoever's shows one of them.
            sharing = (e.player for e, _, _ in self.replay.holdings if e.player and set(e.cards) & set(event.cards))
            if (name := name or next(sharing, "")) in self.looks:
                self.looks[name] |= {"cards": " ".join(event.cards), "unseen": 1}
            return f"{name or 'Whoever saved the log'} is dealt {' '.join(event.cards)}"
        if name not in self.looks:
            return ""
        if event.kind == "discard":
            return f"{name} discards"
        if name in self.players and not self.players[name].folded and not self.paying:
            self._gather()
        if event.kind == "show":
            self._show(name, event.cards)
            return f"{name} shows"
        mucked = next((o.cards for o in self.replay.outcomes if o.player == name and o.cards), event.cards)
        if self.private and mucked and not self.shown[name]:
            self.looks[name] |= {"cards": " ".join(mucked), "unseen": 1}
        return f"{name} does not show"

    def _start_paying(self) -> None:
        if not self.paying and self.settlement and "returned" not in self.replay.kinds:
            for name, amount in self.settlement.returned.items():  # early logs give it back without a line
                self.stacks[name] += amount
        self.paying = True
        self._gather()

    def _pay(self, event: Payment) -> str:
        name, amount = event.player, event.amount
        if event.kind == "collect":
            self._start_paying()
        if event.kind == "returned" and (player := self.players.get(name)):
            player.wagered, player.stack = player.wagered - amount, player.stack + amount
            player.bet, self.looks[name]["did"] = max(player.bet - amount, 0), ""
            self._gather()
        for who, gain in ((name, -amount), (event.other, amount)) if event.other else ((name, amount),):
            if who in self.stacks:
                self.stacks[who] += gain
        if event.kind in ("collect", "cash_out") and name in self.looks:
            self.won[name] += amount
            self.looks[name]["won"] = f"+{self.money(self.won[name])}"
        return _PAYMENTS[event.kind].format(player=name, other=event.other, amount=self.money(amount))


def _bare(file: str) -> str:
    return file.replace("\\", "/").rpartition("/")[2]


def _pot_title(index: int, pots: Sequence[Pot]) -> str:
    return awards.pot_name(index, len(pots)).removeprefix("the ").capitalize()


def _finding(replay: Replay, steps: list[Data], finding: Finding, at: int | None) -> Data:
    money = replay.hand.money
    step = next((n for n, each in enumerate(steps) if at is not None and each["lines"][1] >= at), 0)
    acted = next((s for s in replay.steps if (s.event.line, s.event.player) == (finding.line, finding.player)), None)
    actual, expected = (None if x is None else money(int(x * WHOLE)) for x in (finding.actual, finding.expected))
    choices = _choices(replay, acted) if acted and at is not None and finding.code.startswith("betting.") else ""
    return {
        "step": step, "at": at, "where": f"{_bare(finding.file)}, line {finding.line}", "code": finding.code,
        "severity": finding.severity, "title": catalogue()[finding.code].title, "message": finding.message,
        "quote": finding.quotes[-1].text if finding.quotes else "", "actual": actual, "expected": expected,
        "choices": choices, "rule": finding.rule,
    }  # fmt: skip


def _choices(replay: Replay, step: Step) -> str:
    if not (options := step.options) or step.turn:
        return ""
    money, owed = replay.hand.money, options.call - step.to + step.paid
    choices = ["fold", f"call {money(owed)}"] if owed > 0 else ["check"]
    if not options.bar:
        size = money(options.least)
        if options.most > options.least:
            size = f"between {size} and {money(options.most)}"
        choices.append(f"{'raise to' if options.bet else 'bet'} {size}")
    return f"{step.event.player} could {' or '.join(filter(None, (', '.join(choices[:-1]), choices[-1])))}."


def _result(row: Row, settlement: Settlement | None, codes: set[str]) -> Data:
    """Who wins what and why. It says no more than the audit could establish."""
    if not settlement:
        return {"pots": [], "paid": [], "note": "The chips of this hand could not be added up."}
    money, shares, note = settlement.replay.hand.money, None, ""
    if row["replayed"] and not codes & {"pot.cards-hidden", *awards.CARDS_IN_DOUBT}:
        shares = _shares(settlement)
    if shares is None:
        note = "The log does not establish who had the best hand."
    elif settlement.cashed_out:
        note = f"{listed(settlement.cashed_out)} cashed out, so what that hand wins stays with the site."
    due = _due(settlement, shares or [])
    return {
        "pots": [
            {
                "title": _pot_title(index, settlement.pots), "amount": money(pot.amount), "sum": words,
                "prizes": [_prize(settlement, each) for each in awards.prizes(shares or []) if each[0].pot == index],
            }
            for index, (pot, words) in enumerate(zip(settlement.pots, _sums(settlement), strict=True))
        ],
        "paid": [
            [name, money(settlement.collected.get(name, 0)), money(due.get(name, 0))]
            for name in (due | settlement.collected if shares else ())
        ],
        "note": note,
    }  # fmt: skip


def _due(settlement: Settlement, shares: list[Share]) -> dict[str, int]:
    return by_player((share.player, share.amount) for share in shares if share.player not in settlement.cashed_out)


def _shares(settlement: Settlement) -> list[Share] | None:
    """Early logs split pots by a larger chip, which the audit accepts."""
    early = settlement.is_early_log and settlement.shares(settlement.replay.rules.log.early_chip)
    return early if early and _due(settlement, early) == settlement.collected else settlement.shares()


def _sums(settlement: Settlement) -> Iterator[str]:
    """For each pot, whose chips make it up."""
    money, players, (owner, excess) = (
        settlement.replay.hand.money,
        settlement.replay.betting.players,
        settlement.uncalled,
    )
    stakes = {p.name: p.wagered + p.ante - (excess if p.name == owner else 0) for p in players}
    dead, low, so_far = sum(p.dead for p in players), 0, 0
    for index, (pot, left) in enumerate(zip(settlement.pots, settlement.after_rake, strict=True)):
        so_far += pot.amount
        fitting = (n for n in sorted({0, *stakes.values()}) if dead + sum(min(s, n) for s in stakes.values()) >= so_far)
        high = next(fitting, max(stakes.values()))
        givers = defaultdict(list)
        for name, stake in stakes.items():
            if min(stake, high) > low:
                givers[min(stake, high) - low].append(name)
        terms = [
            f"{f'{len(names)} × ' * (len(names) > 1)}{money(amount)} ({', '.join(names)})"
            for amount, names in sorted(givers.items(), reverse=True)
        ]
        terms += [f"{money(dead)} (dead blinds and antes)"] * bool(dead and not index)
        raked = f", less {money(pot.amount - left)} of rake = {money(left)}" * (left != pot.amount)
        yield f"{' + '.join(terms) or money(0)} = {money(pot.amount)}{raked}"
        low = high


def _prize(settlement: Settlement, winners: list[Share]) -> Data:
    first, replay = winners[0], settlement.replay
    prize: Data = {"say": awards.who_wins(settlement, winners), "hands": []}
    if not (first.hand and replay.variant):
        return prize
    if len({share.amount for share in winners}) > 1:
        prize["say"] += " What cannot be split evenly is handed out from the button's left."
    board, losers = replay.boards[first.run - 1], awards.beaten(settlement, winners)
    won = {share.player: share.amount for share in winners}
    highs = {name: awards.high_of(settlement, name, first.run) for name in [*won, *losers]}
    deciders: dict[str, str] = {}
    if losers and first.half != "low":
        losers.sort(key=highs.__getitem__)
        for loser in reversed(losers):  # the winner's mark is for the closest rival
            if ranks := awards.kickers(highs[first.player], highs[loser]):
                deciders |= dict.fromkeys(won, ranks[0]) | {loser: ranks[1]}
        prize["say"] += "".join(f" {awards.why_beaten(settlement, first, name)}" for name in losers if name in deciders)
    for name in [*won, *losers]:
        hole = settlement.shown[name]
        if first.half == "low":
            five = _low_five(hole, board)
            words = f"{'-'.join(card[0] for card in five)} low" if five else "no low"
        else:
            five, words = best_five(hole, board, replay.variant), str(highs[name])
        shown: Data = {"name": name, "five": " ".join(five), "words": words}
        shown["own"] = [at for at, card in enumerate(five) if card in hole]
        if name in deciders:
            shown["kicker"] = [card[0] for card in five].index(deciders[name])
        prize["hands"].append(shown | ({"wins": replay.hand.money(won[name])} if name in won else {}))
    return prize


def _low_five(hole: Sequence[str], board: Sequence[str]) -> tuple[str, ...]:
    if not (low := low_hand(hole, board)):
        return ()
    fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    five = next(five for five in fives if {card[0] for card in five} == set(low))
    return tuple(sorted(five, key=lambda card: low.index(card[0])))
