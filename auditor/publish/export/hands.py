"""Writes stored hands. Each is read back and audited before it is let out, so an export never tells another story."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from auditor.checks.hand.judging import judge
from auditor.league.book import Book
from auditor.publish.export import ohh, phh, pokerstars
from auditor.publish.export.script import CannotHoldError, Script, digits
from auditor.publish.hand_story import hands_in, replay_from, rules_of
from auditor.replay.context import context_alone
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.rules.loading import for_site
from auditor.store.database import Row
from parser.decoding import UnreadableError
from parser.formats import cut, read

WRITERS: dict[str, Callable[[Script], str]] = {"pokerstars": pokerstars.write, "ohh": ohh.write, "phh": phh.write}
_OUTSIDE_THE_POT = {"bounty_paid", "cash_out"}


class Pseudonyms:
    """Numbers for names, in the order met, one for each person."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._numbers: dict[str, int] = {}

    def of(self, account: str) -> str:
        return f"Player {self._numbers.setdefault(self._book.people[account].key, len(self._numbers) + 1)}"


class HandExport:
    def __init__(self, book: Book, format: str, *, anonymous: bool = False) -> None:
        self.book, self.format = book, format
        self.pseudonyms = Pseudonyms(book) if anonymous else None
        self.written = 0
        self.left_out: Counter[str] = Counter()  # hands, by what the format cannot hold
        self.written_without: Counter[str] = Counter()

    def texts(self, games: Sequence[str]) -> Iterator[str]:
        for game in games:
            for row, replay, next_stacks in self._replays(game):
                try:
                    text = self._text(row, replay, next_stacks)
                except CannotHoldError as error:
                    self.left_out[str(error)] += 1
                    continue
                self.written += 1
                yield f"[{self.written}]\n{text}" if self.format == "phh" else text

    def _replays(self, game: str) -> Iterator[tuple[Row, Replay, dict[str, int]]]:
        database = self.book.database
        rules = rules_of(database, game)
        stacks: dict[str, dict[str, int]] = defaultdict(dict)
        for seat in database.rows("SELECT hand, player, stack FROM seats WHERE game = $game", game=game):
            stacks[seat["hand"]][seat["player"]] = seat["stack"]
        rows = database.rows(
            """SELECT *, lead(CASE WHEN NOT after_gap THEN hand END) OVER turn AS next,
                   count(DISTINCT (small_blind, big_blind)) OVER turn AS level_count,
                   hand IN (SELECT hand FROM findings
                            WHERE code IN ('blinds.reset', 'blinds.newcomer-between')) AS reset
               FROM hands WHERE game = $game WINDOW turn AS (PARTITION BY table_number ORDER BY ordinal)
               ORDER BY ordinal""",
            game=game,
        )
        sources = {source: hands_in(database, source) for source in {row["source"] for row in rows}}
        for row in rows:
            replay = replay_from(sources[row["source"]][row["hand"], row["line"]], row, stacks[row["hand"]], rules)
            yield row, replay, {} if replay.hand.fast_fold else stacks[row["next"]]

    def _text(self, row: Row, replay: Replay, next_stacks: dict[str, int]) -> str:
        raw = replay.hand.raw
        if self.format == raw.site and not raw.format and not self.pseudonyms and raw.text.startswith("PokerStars "):
            return f"{raw.text}\n\n\n\n"
        if not row["replayed"] or not replay.context.big_blind:
            raise CannotHoldError("a hand that is cut off or not understood, or a stud or draw game")
        script = self._script(row, replay, next_stacks)
        text = WRITERS[self.format](script)
        self._verify(script, text)
        if replay.kinds & _OUTSIDE_THE_POT:
            self.written_without["money that moved outside the pot, such as a bounty or a cash-out"] += 1
        if row["reset"]:
            self.written_without["why the blinds started afresh, which an audit of the export may report"] += 1
        return text

    def _script(self, row: Row, replay: Replay, next_stacks: dict[str, int]) -> Script:
        raw, game = replay.hand.raw, row["game"]
        names = {
            name: self.pseudonyms.of(f"{raw.site}:{seat.identity}") if self.pseudonyms else name
            for name, seat in replay.seats.items()
        }
        tournament = (
            raw.tournament if raw.tournament.isdecimal() else f"9{digits(game, 11)}"
        ) * replay.hand.is_tournament
        table = (
            raw.table if raw.table and not self.pseudonyms else f"{tournament or digits(game, 8)} {row['table_number']}"
        )
        level = row["level"] or str(row["level_count"])
        return Script(replay, Settlement(replay), names, table, tournament, level, not self.pseudonyms, next_stacks)

    def _verify(self, script: Script, text: str) -> None:
        replay, settlement = script.replay, script.settlement
        try:
            hand = read(cut(text)[0])
        except UnreadableError:
            raise CannotHoldError("something in a name or an amount") from None
        again = judge(hand, context_alone(hand), for_site(replay.rules, hand.raw.site))
        new = {finding.code for finding in again.findings if finding.severity == "violation"}
        if new:
            new -= {
                f.code for f in judge(replay.hand, replay.context, replay.rules).findings if f.severity == "violation"
            }
        nets = {script.names[name]: net for name, net in settlement.nets.items()}
        same = again.settlement and (again.settlement.nets == nets or replay.kinds & _OUTSIDE_THE_POT)
        if new or not same or again.replay.blinds != replay.blinds:
            raise CannotHoldError(
                "a site's own way with "
                + ("blinds" if same and all(c.startswith("blinds") for c in new) else "bets or pots")
            )
