"""The verdict on stored games. Every command and page asks here, so that they all give the same one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from auditor.checks.findings import Severity, State, codes_where
from auditor.league.league import League
from auditor.league.left_out import files_left_out
from auditor.league.results.model import Result
from auditor.league.results.rulings import decisions, open_disputes
from auditor.report import Refusal, file_facts
from auditor.store.games import IN_GAMES
from auditor.verdict import Fact, Verdict


class Verdicts:
    """Reads these league games once, and gives the verdict on any of them, alone or together.

    `results` must hold at least their `checked_results`.
    """

    def __init__(self, league: League, keys: Collection[str], results: Iterable[Result]) -> None:
        self._league = league
        self._left_out = files_left_out(league)
        self._results = {result.game: result for result in results}
        self._states: dict[str, Counter[State]] = defaultdict(Counter)
        self._findings: dict[str, list[tuple[str, Severity]]] = defaultdict(list)
        self._messages: dict[str, set[tuple[str, str]]] = defaultdict(set)
        logged = league.logged_keys(keys)
        for row in league.database.rows(
            f"SELECT game, verdict, count(*) AS hands FROM hands WHERE {IN_GAMES} GROUP BY ALL", games=logged
        ):
            self._states[row["game"]][row["verdict"]] = row["hands"]
        for row in league.database.rows(
            f"""SELECT game, code, severity, CASE WHEN list_contains($particular, code) THEN message END AS told,
                       count(*) AS times FROM findings WHERE {IN_GAMES} GROUP BY ALL""",
            games=logged,
            particular=codes_where(lambda entry: entry.particular),
        ):
            self._findings[row["game"]] += [(row["code"], row["severity"])] * row["times"]
            if row["told"]:
                self._messages[row["game"]].add((row["code"], row["told"]))

    def files(self, keys: Collection[str], unread: Sequence[Refusal] = ()) -> list[Refusal]:
        """The files that were left out of these games, with those that were `unread` just now."""
        files = {
            each.file: Refusal(each.file, each.reason, each.line, skipped=each.skipped, may_be_log=each.skipped)
            for key in keys
            for part in self._league.games[key].part_keys
            if part in self._left_out
            for each in self._left_out[part].files
            if not each.ignored
        }
        return list((files | {each.file: each for each in unread}).values())

    def of(self, keys: Collection[str], unread: Sequence[Refusal] = ()) -> Verdict:
        states: Counter[State] = Counter()
        findings = []
        for logged in self._league.logged_keys(keys):
            states += self._states[logged]
            findings += self._findings[logged]
        results = [self._results[key] for key in keys if key in self._results]
        of_results = [finding for result in results for finding in result.findings]
        findings += [(finding.code, finding.severity) for finding in of_results]
        facts = file_facts(self.files(keys, unread))
        facts[Fact.WRONG_FIGURES] = sum(finding.severity == "violation" for finding in of_results)
        facts[Fact.GAMES_WITHOUT_LOGS] = sum(not self._league.games[key].logged_games for key in keys)
        may_go_on = any(result.may_go_on for result in results)
        return replace(Verdict.of(states, findings, facts), may_go_on=may_go_on, messages=self._messages_of(keys))

    def of_night(self, keys: Collection[str], unread: Sequence[Refusal] = ()) -> Verdict:
        """With remarks on the results, disputes and rulings. It needs the result of every one of these games."""
        verdict = self.of(keys, unread)
        rulings = [self._league.games[key].rulings for key in keys]  # a scoreboard's results hold none
        remarks = {
            Fact.INCOMPLETE_RESULTS: sum(not self._results[key].complete for key in keys),
            Fact.RULINGS: sum(len(decisions(each)) for each in rulings),
            Fact.OPEN_DISPUTES: sum(len(open_disputes(each)) for each in rulings),
        }
        return replace(verdict, facts=verdict.facts + Counter(remarks))

    def _messages_of(self, keys: Collection[str]) -> dict[str, list[str]]:
        messages = defaultdict(list)
        for code, message in sorted({each for key in self._league.logged_keys(keys) for each in self._messages[key]}):
            messages[code].append(message)
        return dict(messages)


def result_verdicts(league: League, results: Sequence[Result]) -> dict[str, Verdict]:
    """By the key of each result's game."""
    keys = [result.game for result in results]
    verdicts = Verdicts(league, keys, results)
    return {key: verdicts.of([key]) for key in keys}
