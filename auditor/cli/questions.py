"""The questions that the logs leave open, and their answers."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from auditor.cli.options import GAME_HELP, Db, Format, TextOrJson
from auditor.cli.output import say
from auditor.cli.results import say_paragraph
from auditor.errors import FloorcallError

if TYPE_CHECKING:
    from auditor.league.actions.answering import Asked
    from auditor.league.league import League


def questions(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=f"{GAME_HELP} Default: all.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Accept all the suggested answers.")] = False,
    only: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Accept only this suggestion. Can be repeated.")
    ] = None,
    decline: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Turn this suggestion down for good. Can be repeated.")
    ] = None,
    correct: Annotated[bool, typer.Option("--correct", help="Go ahead even if this corrects a posted result.")] = False,
    format: Format = TextOrJson.text,
    db: Db = None,
) -> None:
    """List what the logs cannot say, each with a suggested answer, and accept or decline those."""
    from auditor.export.serializing import to_json
    from auditor.league.actions.answering import accept_suggestions, decline_suggestion, open_questions
    from auditor.league.opening import WouldCorrectError, change_league, open_league

    accepted: list[Asked] = []
    declined: list[Asked] = []
    if accept or only or decline:
        if both := set(only or ()).intersection(decline or ()):
            raise FloorcallError(f"Suggestion {min(both)} cannot be both accepted and declined.")
        try:
            with change_league(db, accept=correct, why="A question was answered.") as league:
                keys = _keys(league, game)
                listed = open_questions(league.results(keys, check=False))
                declined = _numbered(listed, decline or [])
                chosen = _numbered(listed, only) if only else None
                for asked in declined:
                    decline_suggestion(league, asked)
                if accept or only:
                    accepted = accept_suggestions(league.reopened(), keys, chosen)
                parts = [part for key in keys for part in league.games[key].part_keys]
        except WouldCorrectError as error:
            error.command = "Add --correct to go ahead."
            raise
    with open_league(db) as league:
        # An answer can join the game to others, under another key.
        keys = league.holding([*map(league.game_of, parts)]) if accepted else _keys(league, game)
        remaining = open_questions(league.results(keys, check=False))
    if format == "json":
        lists = {"questions": remaining, "accepted": accepted, "declined": declined}
        say(to_json({name: [*map(_as_json, listed)] for name, listed in lists.items()}))
        return
    for verb, answered in (("Accepted", accepted), ("Declined", declined)):
        for asked in answered:
            say(f"{verb} for {asked.label}: {asked.question.text} {asked.question.suggestion}")
            for line in asked.question.evidence:
                say_paragraph(line)
    _say_open(remaining)


def _as_json(asked: "Asked") -> dict[str, Any]:
    from auditor.views.results import question_json

    games = [result.game for result, _ in asked.raised]
    return {"games": games, "day": asked.result.day, **question_json(asked.question)}


def _keys(league: "League", game: str | None) -> list[str]:
    return league.find(game) if game else list(league.games)


def _numbered(listed: list["Asked"], numbers: list[int]) -> list["Asked"]:
    for number in numbers:
        if not 1 <= number <= len(listed):
            raise FloorcallError(f"There is no question {number}: {len(listed)} are open. Nothing was changed.")
    return [listed[number - 1] for number in dict.fromkeys(numbers)]


def _say_open(listed: list["Asked"]) -> None:
    from auditor.checks.findings import listed as joined

    for label, numbered in groupby(enumerate(listed, 1), key=lambda each: each[1].label):
        say(label, "blue")
        for number, asked in numbered:
            question = asked.question
            say(f"{number}. {question.text}")
            for line in question.evidence:
                say_paragraph(line)
            say_paragraph(f"Suggested: {question.suggestion}")
            say(f"  Your own answer: {question.otherwise}")
            if question.hangs:
                say(f"  Provisional until then: {joined(question.hangs)}.")
        say()
    if listed:
        say("Run this again with --accept to accept every suggestion, --only N for some, or --decline N.")
    else:
        say("No questions are open.")
