import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from auditor.cli.options import Db, Format, GameOption, TextOrJson
from auditor.cli.output import COLOURS, say, say_table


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


def _say_story(story: dict[str, Any]) -> None:
    say(f"Hand {story['hand'] or story['hand_key']}: {story['verdict']}", COLOURS[story["verdict"]])
    say(f"{story['title']}, {story['file']}:{story['line']}\n")
    seats = [row | {"button": "button" if row["seat"] == story["button"] else ""} for row in story["players"]]
    say_table(
        {"seat": "Seat", "player": "Player", "stack": "Stack", "cards": "Cards", "net": "Net", "button": ""}, seats
    )
    say(f"\n{'Line':>6} {'Pot':>9} {'Stack':>9}")
    findings = list(story["findings"])
    for step in story["steps"]:
        here = [finding for finding in findings if (finding["file"], finding["line"]) == (story["file"], step["line"])]
        if here or step["kind"] not in ("header", "table", "seat", "outcome"):
            stack = step["stacks"].get(step["player"], "") if step["amount"] is not None else ""
            say(f"{step['line']:>6} {step['pot']!s:>9} {stack!s:>9}  {step['text']}")
        for finding in here:
            findings.remove(finding)
            _say_finding(finding)
    for finding in findings:
        _say_finding(finding)
    if story["pots"]:
        say("\nWhat the rules give:")
        shares = [share | {"pot": f"side {share['pot']}" if share["pot"] else "main"} for share in story["pots"]]
        say_table(
            {"pot": "Pot", "player": "To", "amount": "Amount", "winning_hand": "With", "eligible": "Open to"}, shares
        )


def _say_finding(finding: dict[str, Any]) -> None:
    text = f"^ {finding['severity']}[{finding['code']}]: {finding['message']}"
    say(textwrap.fill(text, 120, initial_indent=" " * 28, subsequent_indent=" " * 30), COLOURS[finding["severity"]])
