"""The night's report as text for a group chat."""

from collections.abc import Sequence
from typing import Any

from auditor.views.wording import SHOWN_IN_FULL

Data = dict[str, Any]
_CHANGES_IN_CHAT = 5
_DIGEST_IN_CHAT = 12


def night_text(data: Data) -> str:
    """Short lines and no columns, since a chat wraps text and has no fixed-width font."""
    verdict = data["verdict"]
    blocks = [[f"{verdict['headline']}: {verdict['text']}", f"{data['title']}. Times are in {data['zone']}."]]

    def add(heading: str, lines: Sequence[str]) -> None:
        if lines:
            blocks.append([heading, *(f"- {line}" for line in lines)])

    add("Not read", [f"{each['file']}: {each['reason']}" for each in data["unread"]])
    for game in data["games"]:
        start = f", {game['started_at']:%a %d %b %H:%M}" if game["started_at"] else ""
        blocks.append([f"{game['title']}{start}", game["status"], *game["standings"]])
        add("Payments", game["payments"])
        add("Corrections", game["corrections"])
        add("Notes", game["notes"])
        add("Rulings", [ruling["text"] for ruling in game["rulings"]])
        changes = [
            f"{each['time']:%H:%M} {each['text']}" if each["time"] else each["text"]
            for each in game["timeline"]
            if each["by_host"]
        ]
        rest = len(changes) - _CHANGES_IN_CHAT
        add("The host's changes", changes[:_CHANGES_IN_CHAT] + [f"{rest} more in the full report."] * (rest > 0))
    blocks += [_group_lines(group) for group in data["findings"] if SHOWN_IN_FULL[group["severity"]]]
    others = [group for group in data["findings"] if not SHOWN_IN_FULL[group["severity"]]]
    add("Also noted", [f"{group['title']} (×{len(group['cases'])})" for group in others])
    add("Sources (SHA-256)", [f"{each['file']} {each['sha256'][:_DIGEST_IN_CHAT]}" for each in data["sources"]])
    return "\n\n".join("\n".join(block) for block in blocks)


def _group_lines(group: Data) -> list[str]:
    cases, told = group["cases"], SHOWN_IN_FULL[group["severity"]]
    lines = [f"{group['severity'].capitalize()}: {group['title']}{f' (×{len(cases)})' * (len(cases) > 1)}"]
    for case in cases[:told]:
        when = f" at {case['time']:%H:%M}" if case["time"] else ""
        lines.append(f"- Hand {case['hand']}{when}: {case['message']}" if case["hand"] else f"- {case['message']}")
        lines.append(f"  {case['file']}, line {case['line']}{': ' + case['text'] if case['text'] else ''}")
        if ruling := case["ruling"]:
            lines.append(f"  {ruling['decision'].capitalize()} by {ruling['author']}: {ruling['note']}")
    if cases[told:]:
        lines.append(f"- {len(cases) - told} more in the full report.")
    return [*lines, f"Rule: {group['rule']}"]
