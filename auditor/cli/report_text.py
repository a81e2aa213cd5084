"""An audit's report for the terminal: the verdict, then each finding under its lines of the log."""

from collections.abc import Sequence
from textwrap import TextWrapper

from auditor.checks.findings import Finding, Quote
from auditor.cli.output import COLOURS, complain, say
from auditor.report import Refusal, Report
from auditor.verdict import PUT_FILES_RIGHT, Fact, Verdict
from auditor.views.wording import SHOWN_IN_FULL, count, grouped

_PLACES_LISTED = 5
_SKIPPED_LISTED = 10
_WIDTH = 100


def say_report(report: Report, *, everything: bool = False) -> None:
    verdict = report.overall
    say_verdict(verdict)
    if earlier := verdict.hands - report.hands:
        say(f"This counts {count(earlier, 'hand')} from logs audited earlier. `floorcall report` has their findings.")
    for each in report.left_out_earlier:
        say(f"not read earlier: {each.file}: {each.reason}")
    say_findings(report.findings, everything=everything)
    if report.skipped:
        say()
        say_skipped(report.skipped, everything=everything)
    if report.left_out_earlier or verdict.facts[Fact.POSSIBLE_LOGS]:
        say(f"\n{PUT_FILES_RIGHT}")


def say_verdict(verdict: Verdict) -> None:
    say(f"{verdict.headline}: {verdict.detail}", COLOURS[verdict.state])


def say_findings(findings: Sequence[Finding], *, everything: bool = False, hint: str = "Add --all") -> None:
    """Repeats and notes are folded. `hint` says how to unfold them."""
    folded = False
    for group in grouped(findings):
        shown = len(group) if everything else SHOWN_IN_FULL[group[0].severity]
        for finding in group[:shown]:
            _say_finding(finding)
        if group[shown:]:
            folded = True
            _say_count(group[shown:], "more of" if shown else "×")
    if folded:
        say(f"\n{hint} to see each of these in full.")


def say_skipped(skipped: Sequence[Refusal], *, everything: bool = False, err: bool = False) -> None:
    """A folder of photos must not push the verdict off the screen."""
    harmless = [each for each in skipped if not each.may_be_log]
    shown = len(harmless) if everything else _SKIPPED_LISTED
    for each in skipped:
        if each.may_be_log:
            say(f"not read: {each.file}: {each.reason_with_command}", COLOURS["warning"], err=err)
    for each in harmless[:shown]:
        say(f"skipped {each.file}: {each.reason_with_command}", err=err)
    if harmless[shown:]:
        say(f"skipped {count(len(harmless) - shown, 'more file')}. Add --all to list them.", err=err)


def say_unread(unread: Sequence[Refusal]) -> None:
    for each in unread:
        place = f"{each.file}:{each.line}" if each.line > 1 else each.file
        complain(f"{place}: {each.reason_with_command}")


def _say_finding(finding: Finding) -> None:
    say(f"\n{finding.severity}[{finding.code}]: {finding.entry.title}", COLOURS[finding.severity])
    last_line = max(finding.line, *(quote.line for quote in finding.quotes), finding.other.line if finding.other else 0)
    margin = len(str(last_line))
    indent = " " * margin
    hand = f", hand {finding.hand}" if finding.hand else ""
    say(f"{indent}--> {finding.file}:{finding.line}{hand}")
    _say_lines(finding.quotes, margin)
    if finding.other:
        say(f"{indent}--> {finding.other.file}:{finding.other.line}")
        _say_lines([finding.other], margin)
    paragraphs = [finding.message, finding.cited]
    if finding.advice:
        paragraphs.append(f"What to do: {finding.terminal_advice}")
    if finding.other and finding.other.file == finding.file:
        paragraphs.append("Both copies were imported under one name: `floorcall remove` takes either out.")
    wrapper = TextWrapper(_WIDTH, f"{indent} = ", f"{indent}   ", break_on_hyphens=False)
    for text in paragraphs:
        say(wrapper.fill(text))


def _say_lines(quotes: Sequence[Quote], margin: int) -> None:
    for quote in quotes:
        say(f"{quote.line:>{margin}} | {quote.text}")
    if quotes:
        say(f"{' ' * margin} | {'^' * min(len(quotes[-1].text), _WIDTH)}")


def _say_count(findings: Sequence[Finding], joiner: str) -> None:
    first = findings[0]
    say(
        f"\n{len(findings):,} {joiner} {first.severity}[{first.code}]: {first.entry.title}",
        COLOURS[first.severity],
    )
    lines: dict[str, list[str]] = {}
    for finding in findings[:_PLACES_LISTED]:
        lines.setdefault(finding.file, []).append(str(finding.line))
    places = "; ".join(f"{file}:{', '.join(numbers)}" for file, numbers in lines.items())
    say(f"  --> {places}{', ...' if len(findings) > _PLACES_LISTED else ''}")
