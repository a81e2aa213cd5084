import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support.cli import floorcall, write
from support.hands import deal
from support.structured import PHH, ohh

from auditor import audit
from auditor.checks.findings import Entry, Finding, Quote, catalogue
from auditor.html.pages import script_data
from auditor.league.opening import open_league
from auditor.views.privacy import HIDDEN_LINE, HIDDEN_MESSAGE, public_findings
from auditor.views.replayer import replayer_hand

pytestmark = pytest.mark.usefixtures("here")
CODE = "cards.invented"


def log():
    """Ana's queens are never shown. Ben shows his kings, and the board has a king too."""
    hand = deal(Ana=5000, Ben=5000, Cy=5000).dealt("Ana", "Qs Qh").call("Cy").fold("Ana").check("Ben")
    return hand.showdown("Kc 8c 4s 3h Jd", Ben="Kh Kd", Cy="7c 2d").win("Ben").text


def replayed(text, private=False):
    audit(write("my-folder/log.txt", text))
    with open_league() as league:
        return replayer_hand(league, league.database.rows("SELECT * FROM hands")[0], private=private)


def invented(monkeypatch, text, *, public=False, cards=None, quotes=(), other=None):
    """A finding of a check that no other code knows, as players would read it."""
    hand = replayed(text)
    monkeypatch.setitem(
        catalogue(), CODE, Entry(family="cards", title="An invented check", rule="", example="", public=public)
    )
    finding = Finding.of(CODE, 1, "Two ladies.", cards=cards)
    finding = replace(finding, game=hand.game, hand_key=hand.key, file="my-folder/log.txt", quotes=quotes, other=other)
    with open_league() as league:
        return public_findings(league.database, [finding])[0]


@pytest.mark.parametrize(
    ("traits", "is_shown"),
    [
        ({}, False),
        ({"public": True}, True),
        ({"cards": ["Kh", "8c"]}, True),
        ({"cards": ["Kh", "Qs"]}, False),
        ({"cards": ["Qs"], "public": True}, False),
    ],
)
def test_a_new_checks_message_is_private_unless_its_entry_or_its_cards_say_otherwise(monkeypatch, traits, is_shown):
    finding = invented(monkeypatch, log(), **traits)
    assert finding.message == ("Two ladies." if is_shown else f"An invented check. {HIDDEN_MESSAGE}")
    assert "Qs" not in repr(finding) and finding.file == "log.txt"


def test_a_quote_stays_only_if_its_events_hold_no_unshown_card(monkeypatch):
    lines = [Quote("my-folder/log.txt", *line) for line in enumerate(log().strip().splitlines(), 1)]
    finding = invented(monkeypatch, log(), quotes=tuple(lines), other=Quote("old/copy.txt", 2, "Ana held two ladies"))
    changed = {line.text: new.text for line, new in zip(lines, finding.quotes, strict=True) if line.text != new.text}
    assert changed == {"Dealt to Ana [Qs Qh]": "Ana: ?? ?? (not shown here)"}
    assert finding.other == Quote("copy.txt", 2, HIDDEN_LINE)
    assert {quote.file for quote in finding.quotes} == {"log.txt"}


def test_a_line_that_was_not_read_is_hidden_however_it_spells_the_cards():
    text = log().replace("Dealt to Ana [Qs Qh]", "Ana picks up two ladies")
    assert "ladies" in script_data(replayed(text, private=True))
    hand = replayed(text)
    assert "ladies" not in script_data(hand)
    assert [finding.quote for finding in hand.findings] == [HIDDEN_LINE]
    assert hand.lines[hand.findings[0].at][1] == HIDDEN_LINE


def test_a_line_of_another_copy_is_judged_by_that_copys_events():
    write("a.txt", log())
    write("b.txt", log().replace("Cy: calls 100", "Cy: calls 120").replace("Qs Qh", "Qd Qc"))
    assert floorcall("report", "a.txt", "b.txt", "--out", "night.html").status != 2
    page = Path("night.html").read_text("utf-8")
    assert "Cy: calls 100" in page and "Cy: calls 120" in page
    assert not re.search(r"\bQ[shdc]\b|queen of (spades|hearts|diamonds|clubs)", page)


def test_a_name_that_looks_like_a_card_stays():
    hand = deal(As=5000, Ben=5000, Cy=5000).fold("Cy", "As").win("Ben")
    assert "As: folds" in [text for _, text in replayed(hand.text).lines]


@pytest.mark.parametrize(
    "text",
    [
        PHH.replace("actions = [", "actions = [ # two ladies"),
        json.dumps({"ohh": {"remark": "two ladies"} | json.loads(ohh())["ohh"]}),
    ],
    ids=["phh", "ohh"],
)
def test_a_structured_file_is_told_in_words_since_a_line_can_hold_more_than_is_read(text):
    assert "ladies" in script_data(replayed(text, private=True))
    hand = replayed(text)
    assert "ladies" not in script_data(hand)
    assert any("The flop is dealt: " in words for _, words in hand.lines)
    assert len(hand.steps) == len(replayed(text, private=True).steps)
