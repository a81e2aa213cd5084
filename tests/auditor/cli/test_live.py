import io
import re
import sys

import pytest
from support.cli import SAMPLES, as_json, floorcall, write

from auditor.live.examples import examples
from parser.live import read_live

CHIPS = SAMPLES / "live" / "several-chips.txt"


@pytest.mark.parametrize("name", examples())
def test_every_example_shows_a_ruling_a_pot_or_a_barred_raise(name):
    answer = as_json("live", SAMPLES / "live" / f"{name}.txt")
    assert answer["rulings"] or answer["pots"] or "no raise" in answer["summary"]


def test_json_follows_the_house():
    assert as_json("live", CHIPS)["choices"][1] == {"action": "call", "least": 600, "most": 600}
    assert as_json("live", CHIPS, "--rules", "home-game")["choices"][1]["least"] == 1200


def test_a_leagues_own_file(here):
    rules = write("ours.toml", 'several_chips = "judged by their total"')
    assert "Ben: a raise to 1,200" in floorcall("live", CHIPS, "--rules", rules).out


def test_standard_input_in_any_encoding(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CHIPS.read_text("utf-8").encode("utf-16"))))
    assert floorcall("live", "-") == floorcall("live", CHIPS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Blinds 1 x", "h.txt:1: expected an amount"),
        ("", "h.txt:1: the file is empty"),
        ("# hm", "expected the blinds"),
    ],
)
def test_a_mistake_exits_2(here, content, message):
    result = floorcall("live", write("h.txt", content))
    assert (result.status, result.out, message in result.err) == (2, "", True)
    assert floorcall("live", "absent.txt").status == 2


def test_the_manuals_hand_prints_what_it_says(here):
    page = (SAMPLES.parent / "docs" / "live.md").read_text("utf-8")
    hand, printed = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert floorcall("live", write("hand.txt", hand))[:2] == (0, printed)


def test_every_line_in_the_manuals_table_is_in_the_grammar():
    page = (SAMPLES.parent / "docs" / "live.md").read_text("utf-8")
    lines = re.findall(r"`([^`]+)`", page.split("## The notation")[1].split("\n## ")[0])
    assert len(lines) > 30
    assert all(read_live(line) for line in lines)
