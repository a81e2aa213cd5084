import textwrap
from dataclasses import asdict
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.options import Db, Format, GameOption, TextOrJson
from auditor.cli.output import COLOURS, say, say_table
from parser.money import format_money, hundredths

if TYPE_CHECKING:
    from auditor.checks.findings import Finding
    from auditor.views.hand import HandStory


def replay(
    hand: Annotated[str, typer.Argument(metavar="HAND", help="The site's number for it, or its key.")],
    game: GameOption = None,
    format: Format = TextOrJson.text,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the replay and the evidence as a web page, without unshown cards."),
    ] = None,
    db: Db = None,
) -> None:
    """Show one hand step by step, with its pot, stacks and findings."""
    from auditor.export.serializing import to_json
    from auditor.league.opening import open_league
    from auditor.views.hand import hand_story

    with open_league(db) as league:
        row = league.find_hand(hand, game)
        if out:
            from auditor.html.pages import write_page
            from auditor.html.replayer import hand_html

            write_page(out, hand_html(league, row))
            say(f"The replay is in {out}")
            return
        story = hand_story(league.database, row)
    if format == "json":
        say(to_json(story))
    else:
        _say_story(story)


def _say_story(story: "HandStory") -> None:
    def money(amount: Decimal | None) -> str | None:
        return None if amount is None else format_money(hundredths(amount), story.unit)

    say(f"Hand {story.hand or story.hand_key}: {story.verdict}", COLOURS[story.verdict])
    say(f"{story.title}, {story.file}:{story.line}\n")
    seats = [
        asdict(each)
        | {"stack": money(each.stack), "net": money(each.net), "button": "button" if each.seat == story.button else ""}
        for each in story.players
    ]
    headings = {"seat": "Seat", "player": "Player", "stack": "Stack", "cards": "Cards", "net": "Net", "button": ""}
    say_table(headings, seats, right=("stack", "net"))
    say(f"\n{'Line':>6} {'Pot':>9} {'Stack':>9}")
    findings = list(story.findings)
    for step, following in zip_longest(story.steps, story.steps[1:]):
        if following and step.amount is None and (step.line, step.text) == (following.line, following.text):
            continue  # one line made two steps, as when a discard also begins the draw
        here = [finding for finding in findings if (finding.file, finding.line) == (story.file, step.line)]
        if here or step.kind not in ("header", "table", "seat", "outcome"):
            stack = None if step.amount is None else step.stacks.get(step.player or "")
            say(f"{step.line:>6} {money(step.pot):>9} {money(stack) or '':>9}  {step.text}")
        for finding in here:
            findings.remove(finding)
            _say_finding(finding)
    for finding in findings:
        _say_finding(finding)
    if story.pots:
        say("\nWhat the rules give:")
        shares = [
            asdict(share) | {"pot": f"side {share.pot}" if share.pot else "main", "amount": money(share.amount)}
            for share in story.pots
        ]
        headings = {"pot": "Pot", "player": "To", "amount": "Amount", "winning_hand": "With", "eligible": "Open to"}
        say_table(headings, shares, right=("amount",))


def _say_finding(finding: "Finding") -> None:
    text = f"^ {finding.severity}[{finding.code}]: {finding.message} {finding.terminal_advice}"
    say(textwrap.fill(text, 120, initial_indent=" " * 28, subsequent_indent=" " * 30), COLOURS[finding.severity])
