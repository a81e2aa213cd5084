"""The night's report as text for a group chat."""

from collections.abc import Sequence

from auditor.views.night import Case, FindingGroup, Night, NightGame
from auditor.views.wording import SHOWN_IN_FULL

_Paragraph = list[str]
_CHANGES_IN_CHAT = 5
_HASH_IN_CHAT = 12


def night_text(night: Night) -> str:
    """Short lines and no columns, since a chat wraps text and has no fixed-width font."""
    in_full = [group for group in night.groups if SHOWN_IN_FULL[group.severity]]
    others = [group for group in night.groups if not SHOWN_IN_FULL[group.severity]]
    paragraphs = [
        [f"{night.verdict.headline}: {night.verdict.text}", f"{night.title}. Times are in {night.zone}."],
        _bullets("Not read", [f"{each.file}: {each.reason}" for each in night.left_out]),
        *(paragraph for game in night.games for paragraph in _game(game, alone=len(night.games) == 1)),
        *map(_group, in_full),
        _bullets("Also noted", [f"{group.entry.title} (×{len(group.cases)})" for group in others]),
        _bullets("Sources (SHA-256)", [f"{each.file} {each.sha256[:_HASH_IN_CHAT]}" for each in night.sources]),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _bullets(heading: str, lines: Sequence[str]) -> _Paragraph:
    return [heading, *(f"- {line}" for line in lines)] if lines else []


def _game(game: NightGame, *, alone: bool) -> list[_Paragraph]:
    start = f", {game.started_at:%a %d %b %H:%M}" if game.started_at else ""
    changes = [f"{each.time:%H:%M} {each.text}" if each.time else each.text for each in game.timeline if each.by_host]
    if rest := changes[_CHANGES_IN_CHAT:]:
        changes = [*changes[:_CHANGES_IN_CHAT], f"{len(rest)} more in the full report."]
    status = game.status if alone else f"{game.verdict.headline.capitalize()}. {game.status}"
    return [
        [f"{game.title}{start}", status, *game.standings],
        _bullets("Payments", game.payments),
        _bullets("Corrections", game.corrections),
        _bullets("Notes", game.notes),
        _bullets("Rulings", [ruling.text for ruling in game.rulings]),
        _bullets("The host's changes", changes),
    ]


def _group(group: FindingGroup) -> _Paragraph:
    shown = SHOWN_IN_FULL[group.severity]
    times = f" (×{len(group.cases)})" if len(group.cases) > 1 else ""
    lines = [f"{group.severity.capitalize()}: {group.entry.title}{times}"]
    for case in group.cases[:shown]:
        lines += _case(case)
    if rest := group.cases[shown:]:
        lines.append(f"- {len(rest)} more in the full report.")
    lines.append(f"Rule: {group.entry.rule}")
    return [*lines, f"What to do: {group.advice}"] if group.advice else lines


def _case(case: Case) -> list[str]:
    finding = case.finding
    when = f" at {case.time:%H:%M}" if case.time else ""
    hand = f"Hand {finding.hand}{when}: " if finding.hand else ""
    quoted = f": {finding.quotes[-1].text}" if finding.quotes else ""
    lines = [f"- {hand}{finding.message}", f"  {finding.file}, line {finding.line}{quoted}"]
    if other := finding.other:
        lines.append(f"  {other.file}, line {other.line}: {other.text}")
    if case.ruling:
        lines.append(f"  {case.ruling.summary}")
    return lines
