"""A site's profile accuses only on evidence."""

import json

import pytest
from support import hands
from support.cli import write
from support.games import Night, findings
from support.hands import deal, pokernow_log

from auditor.checks.hand.judging import judge
from auditor.errors import FloorcallError
from auditor.replay.context import context_alone
from auditor.rules.explaining import meanings
from auditor.rules.habits import ENOUGH_TESTS, Evidence, habits
from auditor.rules.loading import dealt_by, for_site, load_rules, site_rules, stored_rules
from parser.sites import SITES, read, split
from tools.count_habits import count_habits

pytestmark = pytest.mark.usefixtures("here")


def over_short_all_in(to):
    """Over a big blind of 100, Cy raises to 400 and Di is all-in for 550. The minimum is then 850."""
    hand = deal(Ana=5000, Ben=5000, Cy=5000, Di=550).raise_to("Cy", 400).all_in("Di").raise_to("Ana", to)
    return hand.fold("Ben", "Cy").showdown().win("Ana")


def raised_again():
    hand = deal(Ana=5000, Ben=5000, Cy=5000, Di=550).raise_to("Cy", 400).all_in("Di").call("Ana").fold("Ben")
    return hand.raise_to("Cy", 2000).fold("Ana").showdown().win("Cy")


def weighed(log, rules):
    hand = read(split(log)[0])
    return [(each.code, each.severity) for each in judge(hand, context_alone(hand), rules).findings]


def on_pokernow(hand, rules):
    return weighed(pokernow_log(hand.entries), for_site(rules, "pokernow"))


DEPARTURES = [
    (over_short_all_in(700), "betting.small-raise-over-all-in", "small_raise_over_short_all_in"),
    (raised_again(), "betting.not-reopened", "raise_when_not_reopened"),
]


@pytest.mark.parametrize(("hand", "code", "setting"), DEPARTURES)
def test_a_habit_that_was_seldom_tested_only_warns_until_a_house_sets_it(hand, code, setting):
    (finding,) = hands.findings(pokernow_log(hand.entries))
    assert (finding.code, finding.severity) == (code, "warning")
    assert "too few real hands" in finding.message and "one of your league's own" in finding.message
    silent = load_rules(write("silent.toml", 'parent = "pokernow"\nstraddle = "forbid"'))
    strict = load_rules(write("strict.toml", f'parent = "pokernow"\n{setting} = "forbid"'))
    child = load_rules(write("child.toml", 'parent = "strict.toml"'))
    assert on_pokernow(hand, silent) == [(code, "warning")]
    for house in (load_rules("tda"), strict, child, stored_rules(strict.model_dump_json())):
        assert on_pokernow(hand, house) == [(code, "violation")]


@pytest.mark.parametrize(("tests", "severity"), [(ENOUGH_TESTS - 1, "warning"), (ENOUGH_TESTS, "violation")])
def test_thirty_tests_are_enough(tests, severity):
    rules = site_rules("pokernow").model_copy(update={"evidence": Evidence(reopening=tests)})
    assert on_pokernow(raised_again(), rules) == [("betting.not-reopened", severity)]


def test_a_raise_that_no_house_would_take_needs_no_evidence():
    assert on_pokernow(over_short_all_in(600), site_rules("pokernow")) == [("betting.raise-too-small", "violation")]


def test_the_button_is_a_habit_only_where_somebody_came_or_went():
    def severities(night):
        unproven = Evidence(button_after_leaving=0)
        return [each.severity for each in findings(night.stars, "pokerstars", evidence=unproven)]

    five = ("Ana", "Ben", "Cy", "Di", "Ed")
    assert severities(Night(five).bust("Ben", "Ed").play(button=3, small="Cy", big="Di")) == ["warning"]
    assert severities(Night(five).play().play(button="Cy")) == ["violation"]


def test_a_converters_name_for_the_site_is_no_evidence():
    raked = deal(Ana=5000, Ben=5000, Cy=5000, tournament=None).limp().showdown().rake(30).win("Ana").text
    assert weighed(raked, dealt_by("pokerstars", "pokerstars")) == [("pot.wrong-rake", "violation")]
    assert weighed(raked, dealt_by("ohh", "pokerstars")) == [("pot.wrong-rake", "warning")]


@pytest.mark.parametrize("site", SITES.values(), ids=SITES)
def test_every_site_has_a_count_for_every_habit(site):
    assert None not in dict(site_rules(site.profile).evidence).values()


def test_a_habit_names_only_real_settings():
    assert {setting for habit in habits().values() for setting in habit.settings} <= meanings().keys()


def test_a_house_gives_no_evidence():
    with pytest.raises(FloorcallError, match="need no evidence"):
        load_rules(write("ours.toml", "[evidence]\nreopening = 0"))


def test_rules_stored_without_evidence_still_load():
    stored = json.loads(load_rules("lvpl").model_dump_json(exclude={"evidence", "raise_when_not_reopened"}))
    assert stored_rules(json.dumps(stored)) == load_rules("lvpl")


@pytest.mark.parametrize(("to", "tests"), [(850, 1), (2000, 0)])
def test_only_a_raise_at_the_edge_is_counted_and_a_copy_is_not(here, to, tests):
    for name in ("one.txt", "copy.txt"):
        write(name, over_short_all_in(to).text)
    assert count_habits([here])["pokerstars"]["raise_over_short_all_in"] == tests
