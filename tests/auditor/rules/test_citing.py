"""Whose rule a finding or a live ruling is said to be."""

import json

import pytest
from support import hands
from support.cases import CASES
from support.cli import floorcall, write
from support.result_cases import audited

from auditor.errors import FloorcallError
from auditor.live.rulings import house_rule, rule_texts
from auditor.rules.loading import built_in_names, load_rules, site_rules, stored_rules

RABBIT_HUNT = CASES["cards.rabbit-hunt"].faulty


@pytest.mark.parametrize(
    ("profile", "code", "source"),
    [
        ("tda", "oversized-chip", "TDA 2024 rule 44"),
        ("tda-2026", "oversized-chip", "TDA 2026 rule 46"),
        ("tda-2026", "pot.odd-chip", "TDA 2026 rule 21"),
        ("tda-2026", "betting.small-raise-over-all-in", "TDA 2026 rules 45 and 49-A"),
        ("tda-2026", "early-board", "TDA 2026 recommended procedure 5"),
        ("tda-2026", "penalty", "TDA 2026 rule 74"),
        ("tda", "tournament.wrong-place", "common practice"),
        ("tda-2026", "tournament.wrong-place", "TDA 2026 rule 22"),
        ("lvpl", "exposed-card", "lvpl rule 27"),
        ("lvpl", "early-board", "lvpl rules 28 and 30"),
        ("lvpl", "cards.rabbit-hunt", "lvpl, on rabbit hunting"),
        ("ppt", "cards.rabbit-hunt", "TDA 2024 rule 28; ppt is silent"),
        ("ppt", "clock", "TDA 2024 rule 29; ppt is silent"),
        ("ppt", "log.gap", "floorcall's own check"),
        ("pokernow", "cards.rabbit-hunt", "pokernow"),
        ("pokernow", "pot.wrong-split", "pokernow, as in TDA 2024 rule 21"),
    ],
)
def test_a_built_in_profile(profile, code, source):
    assert house_rule(site_rules(profile), code).source == source


@pytest.mark.parametrize(
    ("settings", "code", "source"),
    [
        ('parent = "lvpl"', "early-turn", "lvpl rule 29"),
        ('parent = "lvpl"\nearly_turn = "shuffled back"', "early-turn", "the house's own"),
        ('parent = "lvpl"\nlevel_minutes = 13', "tournament.level-early", "lvpl rule 6, as adapted by the house"),
        ('parent = "ppt"\ntda_edition = 2026', "cards.rabbit-hunt", "TDA 2026 rule 30; ppt is silent"),
        ('name = "lvpl"\nstarting_stack = 800', "tournament.starting-stack", "the house's own"),
        ('name = "lvpl"', "exposed-card", "TDA 2024 rule 35"),
    ],
)
def test_a_leagues_own_file_even_through_another(here, settings, code, source):
    write("ours.toml", settings)
    write("winter.toml", 'parent = "ours.toml"')
    for rules in (load_rules("ours.toml"), stored_rules(load_rules("winter.toml").model_dump_json())):
        assert house_rule(rules, code).source == source


def test_the_wording_is_that_of_the_book_cited(here):
    write("ours.toml", 'parent = "home-game"')
    assert "30 seconds" in house_rule(load_rules("ours.toml"), "clock").wording
    assert "25 seconds" in house_rule(site_rules("classic"), "clock").wording
    assert ["lost chips" in house_rule(site_rules(name), "penalty").wording for name in ("tda", "tda-2026")] == [0, 1]


def test_every_live_rule_has_a_wording_under_every_profile():
    for name in built_in_names():
        assert all(house_rule(site_rules(name), code).wording for code in rule_texts())


def test_rules_stored_by_the_first_release_are_cited_by_their_parent():
    stored = json.loads(site_rules("lvpl").model_dump_json(exclude={"book"})) | {"name": "ours", "parent": "lvpl"}
    assert house_rule(stored_rules(json.dumps(stored)), "exposed-card").source == "lvpl rule 27"


def test_a_file_cannot_claim_to_be_a_book(here):
    with pytest.raises(FloorcallError, match="parent"):
        load_rules(write("ours.toml", 'book = "lvpl"'))


def test_explaining_a_code_cites_it_under_each_book():
    assert "under ppt: TDA 2024 rule 28; ppt is silent" in floorcall("rules", "explain", "cards.rabbit-hunt").out


def test_a_finding_keeps_its_citation(here):
    (finding,) = hands.findings(RABBIT_HUNT, "tda-2026")
    assert finding.citation == "TDA 2026 rule 30"
    stored = {each["code"]: each["citation"] for each in audited(RABBIT_HUNT, rules="ppt").json["findings"]}
    assert stored["cards.rabbit-hunt"] == "TDA 2024 rule 28; ppt is silent"
    assert "Rule (TDA 2024 rule 28; ppt is silent): " in floorcall("audit", "0.txt", "--rules", "ppt").out
