"""The files that were given with a game's logs and were not read. They count against its verdict until put right."""

from collections import defaultdict
from collections.abc import Mapping

from auditor.errors import FloorcallError
from auditor.league.journal import LeftOut, LeftOutFile, append_entry
from auditor.league.league import League

NOTHING_LEFT_OUT = LeftOut(games=())


def files_left_out(league: League) -> dict[str, LeftOut]:
    """What stands for each logged game, or game with no log. Games that have since become one pool their files."""
    latest = {key: entry for entry in league.journal.of(LeftOut) for key in entry.games}
    standing: dict[str, LeftOut] = {}
    for key, entry in latest.items():
        game = league.game_of(key)
        other = standing.get(game, NOTHING_LEFT_OUT)
        files = tuple(dict.fromkeys(other.files + entry.files))
        standing[game] = LeftOut(games=(*other.games, key), files=files, searched=other.searched or entry.searched)
    return standing


def record_left_out(league: League, wanted: Mapping[str, LeftOut]) -> None:
    """Makes these the latest entries about their games. What is on record already is not written again."""
    recorded = files_left_out(league)
    changed: dict[tuple[tuple[LeftOutFile, ...], bool], list[str]] = defaultdict(list)
    for game, entry in wanted.items():
        before = recorded.get(game, NOTHING_LEFT_OUT)
        if entry.files != before.files:
            changed[entry.files, entry.searched] += before.games or [game]
    for (files, searched), games in changed.items():
        append_entry(league.database, LeftOut(games=tuple(games), files=files, searched=searched))


def ignore_file(league: League, name: str) -> None:
    """Records that the file holds no missing hands. It is named with or without its folder."""
    recorded = files_left_out(league)
    known = sorted({each.file for entry in recorded.values() for each in entry.files})
    ending = "/" + name.replace("\\", "/")
    fitting = [name] if name in known else [file for file in known if file.replace("\\", "/").endswith(ending)]
    if len(fitting) != 1:
        cause = f'{"Several files that were" if fitting else "No file that was"} left out can be called "{name}".'
        choices = "".join(f"\n  {file}" for file in fitting or known)
        raise FloorcallError(cause, advice=choices and f"Name one of these:{choices}")

    def marked(entry: LeftOut) -> LeftOut:
        files = (each.model_copy(update={"ignored": True}) if each.file in fitting else each for each in entry.files)
        return entry.model_copy(update={"files": tuple(files)})

    record_left_out(league, {game: marked(entry) for game, entry in recorded.items()})
