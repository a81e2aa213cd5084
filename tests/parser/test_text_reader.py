"""A made-up site, unlike PokerStars in its wording, needs only a grammar and a header."""

import re

import pytest

from auditor.rules.loading import site_rules
from parser import grammar_files
from parser.hands import RawHand
from parser.sites import SITES
from parser.text_reader import TextReader

GRAMMAR = """
%import .tokens (_PLAYER, INT, DIGITS, MONEY)
start: header | seat | call | returned
header: "Deal " number
seat: "Seat " position ": " _PLAYER " (" stack ")"
call: _PLAYER " calls [" amount "]"
returned: amount " goes back to " _PLAYER
number: DIGITS
position: INT
stack: MONEY
amount: MONEY
"""
HAND = """Deal {}
Seat 1: Al (90)
Seat 4: Al calls (1) (80)
Al calls (1) calls [5]
Al calls [7]
2 goes back to Al
Al sings
"""


class Reader(TextReader):
    header = re.compile(r"^Deal (\d+)", re.MULTILINE)
    before_name = (" goes back to ",)

    def label(self, header, text, line):
        return RawHand(site="oak", key=f"oak-{header[1]}", number=header[1], time=None, text=text, line=line)

    def describe(self, hand):
        hand.end = len(hand.events)


def test_a_new_site_is_split_masked_and_parsed(tmp_path, monkeypatch):
    (tmp_path / "tokens.lark").write_bytes((grammar_files.FOLDER / "tokens.lark").read_bytes())
    (tmp_path / "oak.lark").write_text(GRAMMAR)
    monkeypatch.setattr(grammar_files, "FOLDER", tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    reader = Reader("oak")
    _, second = map(reader.read, reader.split(HAND.format(1) + HAND.format(2)))
    assert [(event.line, event.kind, event.player) for event in second.events] == [
        (8, "header", ""),
        (9, "seat", "Al"),
        (10, "seat", "Al calls (1)"),
        (11, "call", "Al calls (1)"),
        (12, "call", "Al"),
        (13, "returned", "Al"),
        (14, "unknown", ""),
    ]
    assert [(seat.position, seat.stack) for seat in second.seats] == [(1, 9000), (4, 8000)]


@pytest.mark.parametrize("site", SITES.values(), ids=list(SITES))
def test_each_record_names_a_reader_a_grammar_and_a_profile(site):
    assert not site.reader.recognises("Dear all")
    assert all((grammar_files.FOLDER / f"{name}.lark").exists() for name in site.grammar)
    assert site_rules(site.profile).title
