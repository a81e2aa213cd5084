"""Nothing that a file or a file's name holds can steer the terminal."""

import json
import re
import sys

import pytest
from support.cli import floorcall, log_of, night, write
from support.structured import PHH, changed, ohh

pytestmark = pytest.mark.usefixtures("here")
# It sets the title, rings, clears the screen, goes back to the line's start, and writes from right to left.
STEER = "\x1b]0;x\x07\x9b2J\x08\u202eevil"
ESCAPED = json.dumps(STEER + "\r")[1:-1]
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def shown(*arguments):
    result = floorcall(*arguments)
    text = result.out + result.err
    assert not CONTROL.search(text), arguments
    assert "Internal error" not in text
    return text


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_names_in_logs_and_of_files():
    names = ("Ana", "Ben", f"Cy{STEER}")
    write(f"logs/a{STEER}.txt", log_of(night(3, small_raise_in=1, names=names)))
    write("logs/b.csv", log_of(night(3, small_raise_in=1, names=names), "pokernow"))
    write(
        "logs/c.ohh", changed(ohh(), "Ana", f"Ana{ESCAPED}", "Oak", ESCAPED, "USD", "\\u001bc", '"7"', f'"{ESCAPED}"')
    )
    labels = "".join(f'{key} = "{ESCAPED}"\n' for key in ("venue", "event", "table", "hand", "level", "currency"))
    write("logs/d.phh", changed(PHH, "Ana", f"Ana{ESCAPED}") + labels)
    write("logs/e.phh", changed(PHH, "p2 cc", ESCAPED, "NT", ESCAPED))
    write(f"logs/f{STEER}.txt", "Dear all")
    told = [("audit", "logs", "--all"), ("report", "logs"), ("files",), ("games",), ("people",), ("stats",)]
    told += [("export", "--format", format) for format in ("ohh", "phh", "pokerstars")]
    for arguments in told:
        assert "evil" in shown(*arguments)
    for game in floorcall("games", "--format", "json").json["games"]:
        for command in ("replay", "results", "timeline"):
            shown(command, game["game"])
    for format in ("json", "csv"):
        assert "evil" in shown("stats", "--format", format)


def test_names_in_what_people_type():
    write("a.txt", log_of(night(3, small_raise_in=1)))
    write("rules.toml", f'title = "{ESCAPED}"')
    write("wrong.toml", f'"{ESCAPED}" = 1')
    write("results.csv", f"player,place\n{STEER},1\n" + "Ana,2\n" + "\n" * 200)
    write("hand.txt", "\n" * 200 + f"Blinds 1 2 {STEER}")
    for arguments in [
        ("rules", "explain", "rules.toml"),
        ("audit", "a.txt", "--rules", "wrong.toml"),
        ("live", "hand.txt"),
        ("claim", "results.csv", "--live", "2025-03-01"),
    ]:
        assert "evil" in shown(*arguments)


def test_a_name_that_the_shell_puts_among_the_arguments():
    """As `floorcall live *` does. Typer words some of these, and escapes all but the marks of direction."""
    name = STEER.replace("\u202e", "")
    for arguments in [("live", "hand.txt", name), ("live", f"--{name}"), ("live", STEER), ("restore", STEER)]:
        assert "evil" in shown(*arguments)
