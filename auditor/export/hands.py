"""Writes stored hands. Each is read back and audited before it is let out, so an export never tells another story."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from auditor.checks.findings import Finding, catalogue, codes_where
from auditor.checks.hand.judging import judge
from auditor.export import ohh, phh, pokerstars
from auditor.export.outgoing import CannotHoldError, OutgoingHand, digits
from auditor.export.tournament import tournament_facts
from auditor.league.league import League
from auditor.replay.context import context_alone
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.rules.loading import for_site
from auditor.store.database import Database, Row
from auditor.views.replaying import game_replays
from parser.errors import UnreadableError
from parser.sites import SITES, read, site_title, split

WRITERS: dict[str, Callable[[OutgoingHand], str]] = {"pokerstars": pokerstars.write, "ohh": ohh.write, "phh": phh.write}
SIDE_MONEY = "money that moved outside the pot, such as a bounty, insurance or a cash-out: this format cannot hold it"
AFRESH = "the note that the blinds were reset or lowered, so an audit of the export may report the blinds"
HAND_BEFORE = "the previous hand, so an audit of the export may report a gap"
_ODD_BLINDS = "blinds out of the usual order, such as a straddle or a missed blind from the small blind"


class Exported(NamedTuple):
    key: str
    text: str
    without: list[str]  # what the format cannot hold of it


class Pseudonyms:
    """Numbers for names, in the order met, one for each person."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._numbers: dict[str, int] = {}

    def of(self, account: str) -> str:
        return f"Player {self._numbers.setdefault(self._league.people[account].key, len(self._numbers) + 1)}"


class HandExport:
    def __init__(self, league: League, format: str, *, anonymous: bool = False) -> None:
        self.league, self.format = league, format
        self.pseudonyms = Pseudonyms(league) if anonymous else None
        self._tournament_facts = cache(partial(tournament_facts, league.database))
        self._bring_ins = cache(partial(_bring_ins, league.database))
        self.written = 0
        self.left_out: Counter[str] = Counter()  # hands, by what the format cannot hold
        self.written_without: Counter[str] = Counter()

    def texts(self, games: Sequence[str]) -> Iterator[str]:
        return (hand.text for hand in self.hands(games))

    def hands(self, games: Sequence[str]) -> Iterator[Exported]:
        for game in games:
            broken: set[int] = set()  # tables whose last hand was left out
            for row, replay, next_stacks in self._replays(game):
                try:
                    text, without = self._text(row, replay, next_stacks)
                except CannotHoldError as error:
                    self.left_out[str(error)] += 1
                    broken.add(row["table_number"])
                    continue
                if row["table_number"] in broken and not replay.hand.fast_fold:
                    without.append(HAND_BEFORE)
                broken.discard(row["table_number"])
                self.written += 1
                self.written_without.update(without)
                yield Exported(row["hand"], f"[{self.written}]\n{text}" if self.format == "phh" else text, without)

    def _replays(self, game: str) -> Iterator[tuple[Row, Replay, dict[str, int]]]:
        database = self.league.database
        stacks: dict[str, dict[str, int]] = defaultdict(dict)
        for seat in database.rows("SELECT hand, player, stack FROM seats WHERE game = $game", game=game):
            stacks[seat["hand"]][seat["player"]] = seat["stack"]
        neighbours = database.rows(
            """SELECT lead(CASE WHEN NOT after_gap THEN hand END) OVER turn AS next, rise,
                   1 + count(*) FILTER (rise <> 0) OVER turn AS level_count,
                   hand IN (SELECT hand FROM findings WHERE list_contains($restarts, code)) AS reset
               FROM (SELECT *, big_blind - lag(big_blind IGNORE NULLS)
                         OVER (PARTITION BY table_number ORDER BY ordinal) AS rise FROM hands WHERE game = $game)
               WINDOW turn AS (PARTITION BY table_number ORDER BY ordinal) ORDER BY ordinal""",
            game=game,
            restarts=list(codes_where(lambda entry: entry.restarts_blinds)),
        )
        for (row, replay), around in zip(game_replays(database, game), neighbours, strict=True):
            yield row | around, replay, {} if replay.hand.fast_fold else stacks[around["next"]]

    def _text(self, row: Row, replay: Replay, next_stacks: dict[str, int]) -> tuple[str, list[str]]:
        raw = replay.hand.raw
        if self.format == raw.site and not raw.format and not self.pseudonyms and raw.text.startswith("PokerStars "):
            return f"{raw.text}\n\n\n\n", []
        if not row["replayed"] or not replay.context.big_blind:
            raise CannotHoldError("a hand that has no result or is not understood")
        if replay.played_as.has_bring_in and not replay.context.bring_in:  # it was opened for a full bet
            replay.context.bring_in = self._bring_ins(row["game"]).get(replay.context.big_blind)
        outgoing = self._outgoing(row, replay, next_stacks)
        text = WRITERS[self.format](outgoing)
        without = [] if self._verified_nets(outgoing, text) == outgoing.settlement.nets else [SIDE_MONEY]
        # PokerStars text must number a tournament's levels, and numbered levels only ever go up.
        numbered_here = self.format == "pokerstars" and outgoing.tournament and not row["level"]
        if row["reset"] or (numbered_here and (row["rise"] or 0) < 0):
            without.append(AFRESH)
        return text, without

    def _outgoing(self, row: Row, replay: Replay, next_stacks: dict[str, int]) -> OutgoingHand:
        raw, game = replay.hand.raw, row["game"]
        names = {
            name: self.pseudonyms.of(f"{raw.site}:{seat.identity}") if self.pseudonyms else name
            for name, seat in replay.seats.items()
        }
        tournament = ""
        if replay.hand.is_tournament:
            tournament = raw.tournament if raw.tournament.isdecimal() else f"9{digits(game, 11)}"
        table = raw.table
        if self.pseudonyms or not table:
            table = f"{tournament or digits(game, 8)} {row['table_number']}"
        private = not self.pseudonyms
        origin = raw.origin if private or raw.origin in map(site_title, SITES) else ""  # it may be somebody's home
        return OutgoingHand(
            replay=replay,
            settlement=Settlement(replay),
            names=names,
            site=origin or site_title(raw.site),
            table=table,
            tournament=tournament,
            tournament_facts=self._tournament_facts(game) if tournament else None,
            level=row["level"] or str(row["level_count"]),
            private_cards=private,
            next_stacks=next_stacks,
        )

    def _verified_nets(self, outgoing: OutgoingHand, text: str) -> dict[str, int]:
        """What an audit of the text gives each player, if it is the same hand but for money outside the pot."""
        replay = outgoing.replay
        try:
            hand = read(split(text)[0])
        except UnreadableError:
            raise CannotHoldError("something in a name or an amount") from None
        again = judge(hand, context_alone(hand), for_site(replay.rules, hand.raw.site))
        new = _violations(again.findings)
        if new:
            new -= _violations(judge(replay.hand, replay.context, replay.rules).findings)
        if again.replay.blinds != replay.blinds:
            raise CannotHoldError(_ODD_BLINDS)
        written = again.settlement.nets if again.settlement else {}
        nets = {name: written[alias] for name, alias in outgoing.names.items() if alias in written}
        if new or nets not in (outgoing.settlement.nets, outgoing.pot_nets()):
            raise CannotHoldError(_what_was_lost(new))
        return nets


def _bring_ins(database: Database, game: str) -> dict[int | None, int]:
    """Those that a game's hands show, by the small bet."""
    contexts = (replay.context for _, replay in game_replays(database, game))
    return {context.big_blind: context.bring_in for context in contexts if context.bring_in}


def _violations(findings: Iterable[Finding]) -> set[str]:
    return {finding.code for finding in findings if finding.severity == "violation"}


def _what_was_lost(codes: set[str]) -> str:
    """What a format could not hold, told by the violations of which only its copy of a hand is accused."""
    entries = [entry for code, entry in catalogue().items() if code in codes]
    for entry in entries:
        if entry.lost_in_export:
            return entry.lost_in_export
    if any(entry.family == "blinds" for entry in entries):
        return _ODD_BLINDS
    return "the amounts that this hand bet or paid"
