from pathlib import Path

import pytest
from support.cli import as_json
from support.seasons import league, live, ok

pytestmark = pytest.mark.usefixtures("here")


def public_standings(*options):
    ok("site", "out", *options)
    return Path("out/index.html").read_text("utf-8")


def test_a_note_about_money_is_published_only_with_the_balances():
    league("points = [10, 6, 3]\nbuy_in = 10\npayouts = [25, 15]")
    live("2025-03-07", "Ana Ben Cy")
    assert "cannot be settled" not in public_standings()
    assert "cannot be settled" in public_standings("--with-money")


def test_only_the_terminal_names_the_command_that_accepts_a_correction():
    league("points = [10, 6, 3]")
    live("2025-03-07", "Ana Ben Cy")
    ok("post")
    league("points = [9, 6, 3]")
    (note,) = as_json("standings")["notes"]
    assert "if a correction were accepted (`floorcall post --corrections`): 2025-03-07" in note
    assert "if a correction were accepted: 2025-03-07" in public_standings()
