"""A ruling kept with its night, put in a link, and drawn for the replayer."""

from datetime import date
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from support.cli import write
from support.seasons import ok

from auditor.errors import FloorcallError
from auditor.intake.demo import is_demo, leave_demo, load_demo
from auditor.league.actions.keeping import keep_ruling, kept_rulings
from auditor.league.opening import change_league, open_league
from auditor.live.answer import judge
from auditor.live.examples import examples
from auditor.live.passing_on import Case
from auditor.rules.loading import built_in_names, load_rules
from auditor.service.links import Links
from auditor.views.live_replay import live_replay
from parser.money import read_amount

TWO_CHIPS = "Blinds 100 200\nAna 5000, Ben 5000, Cy 5000\nCy raises to 600\nAna pushes 500 500 # <b>&rules=ppt"
NIGHT = date(2025, 2, 7)


def answer_to(case):
    return judge(case.text, case.rules, "hand")


def own_rules(settings):
    write("ours.toml", f'parent = "lvpl"\n{settings}\n')
    return load_rules(Path("ours.toml"))


def through_a_link(case):
    query = dict(parse_qsl(urlsplit(Links("https://poker.example.org").to("live", **case.query)).query))
    return Case.linked(query["ruling"], query["rules"], query.get("house", ""))


def replayed(text):
    return live_replay(text, judge(text, load_rules("tda"), "hand"), "Rules")


def seats_at(hand, step, key):
    return {hand.seats[index].name: look[key] for index, look in hand.steps[step]["seats"].items()}


@pytest.mark.parametrize("book", built_in_names())
def test_a_link_gives_each_books_rules(book):
    assert through_a_link(Case.of(TWO_CHIPS, load_rules(book))).rules == load_rules(book)


def test_a_link_carries_the_houses_own_rules_and_none_of_its_money(here):
    stakes = "cash_levels = [{minutes = 0, small_blind = 37, big_blind = 74}]"
    rules = own_rules(f'several_chips = "{load_rules("home-game").several_chips}"\nsmallest_chip = 25\n{stakes}')
    case = through_a_link(Case.of(TWO_CHIPS, rules))
    assert case.text == TWO_CHIPS
    assert answer_to(case).words == judge(TWO_CHIPS, rules, "hand").words
    assert "raise" in answer_to(case).headline
    assert "the house's own" in answer_to(case).words.cited[0]
    assert "74" not in case.house


@pytest.mark.parametrize(
    ("book", "house"),
    [
        ("", ""),
        ("ours.toml", ""),
        ("tda", '{"several_ch'),
        ("tda", "[]"),
        ("tda", '{"book":"x"}'),
        ("tda", '{"rake":3}'),
    ],
)
def test_a_damaged_link_is_refused_and_not_judged_by_other_rules(book, house):
    with pytest.raises(FloorcallError, match="cannot be read"):
        answer_to(Case.linked(TWO_CHIPS, book, house))


def test_a_link_has_a_size_limit():
    text = TWO_CHIPS + "\n# é" * 300
    assert not Case.of(text, load_rules("tda")).fits_a_link
    with pytest.raises(FloorcallError, match="too long"):
        Case.linked(text, "tda", "")


def test_a_kept_ruling_needs_no_game_and_outlasts_a_change_of_rules_and_a_restore(here):
    rules = own_rules(f'several_chips = "{load_rules("home-game").several_chips}"')
    words, case = judge(TWO_CHIPS, rules, "hand").words, Case.of(TWO_CHIPS, rules)
    for is_new in (True, False):
        with change_league() as league:
            assert keep_ruling(league, NIGHT, words, case) == is_new
    assert judge(TWO_CHIPS, own_rules(""), "hand").words != words
    ok("backup", "saved.zip")
    ok("restore", "saved.zip", "--db", "new.duckdb")
    with open_league("new.duckdb") as league:
        (kept,) = kept_rulings(league)
    assert (kept.night, kept.words, answer_to(kept.case).words) == (NIGHT, words, words)


def test_a_kept_ruling_does_not_bar_the_demo_and_outlasts_it(here):
    database, words = Path("league.duckdb"), judge(TWO_CHIPS, load_rules("tda"), "hand").words
    with change_league(database) as league:
        keep_ruling(league, NIGHT, words)
    load_demo(database)
    with open_league(database) as league:
        assert is_demo(league)
    leave_demo(database)
    with open_league(database) as league:
        assert not is_demo(league)
        assert [kept.words for kept in kept_rulings(league)] == [words]


def test_the_words_do_not_repeat_the_headline():
    words = judge(TWO_CHIPS, load_rules("home-game"), "hand").words
    assert words.headline.endswith("it is a raise to 1,100.")
    assert [each.partition(",")[0] for each in words.detail] == ["Ben is to act"]


def test_an_earlier_ruling_keeps_a_conclusion_that_the_headline_shares():
    text = TWO_CHIPS.replace("500 500", "a 1000 chip") + "\nBen pushes a 1000 chip"
    words = judge(text, load_rules("tda"), "hand").words
    assert words.headline.startswith("Ben") and words.headline.endswith("it is a call of 600.")
    assert words.detail[0].startswith("Ana") and words.detail[0].endswith("It is a call of 600.")


def test_each_ruling_is_at_its_step():
    hand = replayed(TWO_CHIPS.replace("500 500", "a 1000 chip") + "\n\nBen calls\nFlop\nAna bets 50")
    said = [hand.steps[finding.step]["say"] for finding in hand.findings]
    assert said == ["Ana: a call of 600", "Ana: a bet of 200"]
    assert [finding.quote for finding in hand.findings][1] == "Ana bets 50"
    assert hand.streets == [("Start", 0), ("Preflop", 1), ("Flop", 4), ("Answer", 6)]
    assert hand.steps[4]["boards"] == ["?? ?? ??"]
    assert hand.steps[4]["pots"] == [("Pot", "1,800", [])]
    assert [seat.name for seat in hand.seats if seat.button] == ["Cy"]
    assert (hand.verdict_words, hand.steps[-1]["actor"]) == ("The hand is not finished", 1)


def test_no_stack_or_button_is_made_up():
    hand = replayed("blinds 100/200, after the flop, Ana bets 600, Ben goes all-in for 900, Cy calls: may Ana raise?")
    assert seats_at(hand, 3, "stack") == {"Ana": "", "Ben": "0", "Cy": ""}
    assert seats_at(hand, 3, "bet") == {"Ana": "600", "Ben": "900", "Cy": "900"}
    assert seats_at(hand, 3, "did") == {"Ana": "bet", "Ben": "all-in", "Cy": "call"}
    assert not any(seat.button for seat in hand.seats)
    assert hand.steps[-1]["say"].startswith("No")


@pytest.mark.parametrize(
    ("text", "board", "street"),
    [
        ("Blinds 100/200, Ana bets 600, Ben shoves 900, Cy calls: may Ana raise?", "", "The play"),
        ("Ana shoves 100, Ben shoves 300, Cy calls", "", "The play"),
        ("Blinds 100/200, on the turn, Ana bets 600, Ben calls", "?? ?? ?? ??", "Turn"),
    ],
)
def test_no_street_is_made_up(text, board, street):
    hand = replayed(text)
    assert {step["boards"][0] for step in hand.steps[:-1]} == {board}
    assert hand.streets[:2] == [("Start", 0), (street, 1)]


def test_a_step_quotes_its_own_part_of_a_line():
    hand = replayed("  Ana all in for 500, Ben calls, Ana shows As, Ad, Ben touches the deck")
    assert [step["say"] for step in hand.steps[3:5]] == ["Ana shows As, Ad", "Ben touches the deck"]


@pytest.mark.parametrize("text", ["Ana bets 600, Ben raises to 700", "Dealer finds a joker"])
def test_a_question_back_or_a_lone_incident_has_no_replay(text):
    assert replayed(text) is None


def test_every_step_of_every_example_holds_all_the_chips():
    antes = "Blinds 100 200\nAnte 25\nBig blind ante 200\nAna 900, Ben 5000, Cy 5000\nCy calls\nEveryone calls\nFlop"
    for text in [*examples().values(), antes]:
        hand = replayed(text)
        totals = set()
        for step in (step for step in hand.steps if "seats" in step):
            amounts = [look[key] for look in step["seats"].values() for key in ("stack", "bet")]
            totals.add(sum(read_amount(each) for each in [*amounts, *(pot.amount for pot in step["pots"])] if each))
        assert len(totals) == 1 or not all(seats_at(hand, 0, "stack").values()), text
