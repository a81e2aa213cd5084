"""The night's report as text for a group chat. It should fit a phone's screen, so the detail is left to the page."""

import re
from collections.abc import Sequence

from auditor.service.links import Links
from auditor.store.games import clock
from auditor.views.night import Case, FindingGroup, Night, NightGame
from auditor.views.owing import Owing
from auditor.views.wording import SHOWN_IN_FULL, hand_name

_Paragraph = list[str]
_A_TIME = re.compile(r"\b\d\d:\d\d\b")
_CHANGES_IN_CHAT = 4
_PLAYERS_IN_CHAT = 12
_PROVISIONAL_PAYMENTS_IN_CHAT = 5


def night_text(night: Night, links: Links) -> str:
    """Short lines and no columns, since a chat wraps text and has no fixed-width font. It is for the players, so it
    holds no question or advice for the organiser."""
    warnings = [line for group in night.groups if group.severity == "warning" for line in _warning(group)]
    paragraphs = [
        _bullets("Not read", [f"{each.file}: {each.reason}" for each in night.left_out]),
        *(paragraph for game in night.games for paragraph in _game(game, alone=len(night.games) == 1)),
        *(_violation(group, links) for group in night.groups if group.severity == "violation"),
        warnings,
        [] if links.only_here else [f"The full report and replays: {links.to(night=night.day)}"],
    ]
    has_times = any(_A_TIME.search(line) for lines in paragraphs for line in lines)
    zone = f" Times are in {night.zone}." if has_times else ""
    opening = [f"{night.verdict.headline}: {night.verdict.text}", f"{night.title}.{zone}"]
    return "\n\n".join("\n".join(lines) for lines in (opening, *paragraphs) if lines)


def _bullets(heading: str, lines: Sequence[str]) -> _Paragraph:
    return [heading, *(f"- {line}" for line in lines)] if lines else []


def _at_most(most: int, lines: Sequence[str]) -> _Paragraph:
    """Counting the rest takes a line too, so a single one is never left out."""
    if len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], f"{len(lines) - most} more in the full report."]


def _game(game: NightGame, *, alone: bool) -> list[_Paragraph]:
    verdict = "" if alone else f" {game.verdict.headline.capitalize()}."
    changes = [f"{clock(each.time, game.day)} {each.brief}".lstrip() for each in game.timeline if each.brief]
    payments = game.payments if len(game.payments) <= _PLAYERS_IN_CHAT else game.payments_by_payee
    if game.provisional:  # nobody pays by these yet, whereas a final list is given whole
        payments = _at_most(_PROVISIONAL_PAYMENTS_IN_CHAT, payments)
    is_about_money = payments or game.owing in (Owing.LISTED, Owing.PAID_BY_SITE)
    remarks = game.payment_remarks if is_about_money else []
    return [
        [f"{game.title}: {game.caption}.{verdict}", *_at_most(_PLAYERS_IN_CHAT, game.standings)],
        [*_bullets(game.payments_heading, payments), *remarks],
        _bullets("Still open", game.caveats),
        _bullets("Corrections", game.corrections),
        _bullets("Open disputes", [ruling.text for ruling in game.rulings if ruling.is_open]),
        _bullets("Rulings", [ruling.text for ruling in game.decisions if not ruling.withdrawn]),
        _bullets("The host's changes", _at_most(_CHANGES_IN_CHAT, changes)),
    ]


def _heading(group: FindingGroup) -> str:
    times = f" (×{len(group.cases)})" if len(group.cases) > 1 else ""
    return f"{group.severity.capitalize()}: {group.entry.title}{times}"


def _warning(group: FindingGroup) -> list[str]:
    """Of what could not be checked, the verdict has said enough."""
    return [] if group.entry.unchecked else [_heading(group), _what_happened(group.cases[0])]


def _violation(group: FindingGroup, links: Links) -> _Paragraph:
    """An accusation always comes with its evidence."""
    shown = SHOWN_IN_FULL[group.severity]
    lines = [_heading(group)]
    for case in group.cases[:shown]:
        lines += [_what_happened(case), *_evidence(case)]
        if case.finding.hand and not links.only_here:
            lines.append(f"  Replay: {links.to('hand', hand=case.finding.hand_key)}")
    if rest := group.cases[shown:]:
        lines.append(f"- {len(rest)} more in the full report.")
    return [*lines, group.cited]


def _what_happened(case: Case) -> str:
    when = f" at {clock(case.time, case.day)}" if case.time else ""
    hand = f"Hand {hand_name(case.finding.hand, case.room)}{when}: " if case.finding.hand else ""
    return f"- {hand}{case.finding.message}"


def _evidence(case: Case) -> list[str]:
    finding = case.finding
    quoted = f": {finding.quotes[-1].text}" if finding.quotes else ""
    lines = [f"  {finding.file}, line {finding.line}{quoted}"]
    if other := finding.other:
        lines.append(f"  {other.file}, line {other.line}: {other.text}")
    if case.ruling:
        lines.append(f"  {case.ruling.summary}")
    return lines
