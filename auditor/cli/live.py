import sys
import textwrap
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import Format, TextOrJson
from auditor.cli.output import say
from auditor.errors import FloorcallError

_LARGEST_FILE = 1_000_000  # far beyond the longest hand that the notation takes


def live(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The typed hand, or - for standard input.")],
    rules: Annotated[str, typer.Option(metavar="NAME|FILE", help="A profile or your own file.")] = "tda",
    format: Format = TextOrJson.text,
) -> None:
    """Give the floor's ruling on a hand played live."""
    from auditor.export.serializing import to_json
    from auditor.live.answer import judge
    from auditor.rules.loading import load_rules
    from parser.money import format_money

    house = load_rules(rules)
    name = "standard input" if file == "-" else file
    answer = judge(_read(file, name), house, name)
    if format == "json":
        say(to_json({"profile": house.name} | answer.as_data()))
        return
    say(house.title)
    say("\n" + textwrap.fill(answer.headline, 100), "blue")
    in_headline = [each for each in answer.rulings if answer.beyond_headline(each.message) != each.message][-1:]
    for each in in_headline:
        if rest := answer.beyond_headline(each.message):
            say(textwrap.fill(rest, 100), "yellow" if each.left_to_floor else "cyan")
    for cited in (*(each.cited for each in in_headline), *(each.cited for each in answer.basis)):
        say(textwrap.fill(cited, 100, initial_indent="  ", subsequent_indent="  "))
    for each in answer.rulings:
        if each not in in_headline:
            text = textwrap.fill(f"Line {each.line}: {each.message}", 100)
            say(f"\n{text}", "yellow" if each.left_to_floor else "cyan")
            say(textwrap.fill(each.cited, 100, initial_indent="  ", subsequent_indent="  "))
    stacks = ", ".join(f"{player} {format_money(stack)}" for player, stack in answer.stacks.items())
    for heading, lines in {
        "The play": [f"Line {line}: {action}" for line, action in answer.play],
        "Hands": [f"{player}, {hand}" for player, hand in answer.hands.items()],
        "Pots": answer.pot_lines(),
        "Stacks": [stacks] if stacks else [],
        "Notes": answer.notes,
    }.items():
        if lines:
            say("\n  ".join([f"\n{heading}", *lines]))
    if answer.summary not in ("", answer.headline):
        say(f"\n{answer.summary}", "blue")
    if question := answer.question:
        asked = [] if question.text == answer.headline else [f"\n{question.text}"]
        say("\n".join([*asked, *(f"  {reply}" for reply in question.replies)]))


def _read(file: str, name: str) -> str:
    from parser.errors import UnreadableError
    from parser.text import decode

    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise UnreadableError("this is too long for one typed hand")
        return decode(data)
    except OSError as error:
        raise FloorcallError(f"{error.strerror}.", file=name) from None
    except UnreadableError as error:
        raise FloorcallError(f"{error.reason}.", file=name, line=error.line) from None
