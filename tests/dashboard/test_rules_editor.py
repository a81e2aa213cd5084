"""The rules editor."""

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from support.browser import assert_reads_well, press, redrawn
from support.seasons import league, ok, straddled_night

from auditor.league.league_file import load_settings
from auditor.league.opening import open_league
from auditor.rules.editing import OwnRules
from auditor.rules.explaining import meanings
from auditor.rules.loading import load_rules
from auditor.rules.model import Group
from auditor.store.database import database_path


def two_nights(database):
    league()
    ok("audit", straddled_night("2025-03-07"), straddled_night("2025-03-14"))


@pytest.fixture
def page(app):
    return app.load(two_nights).open("settings", tab="rules")


def verdicts():
    with open_league() as opened:
        return opened.database.column("SELECT verdict FROM hands")


def selectbox(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def choose(page, label, option):
    selectbox(page, label).click()
    with redrawn(page):
        page.get_by_role("option", name=option, exact=True).click()


def review(page):
    press(page, "Save the rules")
    expect(page.get_by_role("dialog")).to_contain_text("will be judged again")
    return page.get_by_role("dialog")


def agree(page):
    press(page, "Save and judge again")
    expect(page.get_by_text("Saved the rules for Spring, and judged 2 nights again.")).to_be_visible()


def test_forbidding_straddles_is_foretold_judges_the_season_and_can_be_undone(app, page):
    choose(page, "Straddles", "A violation")
    assert_reads_well(page)
    question = review(page)
    expect(question).to_contain_text("Hands that break a rule: 2, where there are 0 now.")
    expect(question).to_contain_text("14 Mar 2025")
    assert verdicts() == ["clean", "clean"] and OwnRules.saved(app.database) is None

    agree(page)
    assert verdicts() == ["violating", "violating"]
    assert OwnRules.saved(app.database) == OwnRules("pokernow", {"straddle": "forbid"})

    press(page, "Undo")
    expect(page.get_by_text("Undone: Saved the rules")).to_be_visible()
    assert verdicts() == ["clean", "clean"]
    assert OwnRules.saved(app.database) is None and load_settings(app.database).seasons[0].rules == ""


def test_other_rules_to_start_from_are_on_screen_before_they_are_saved(app, page):
    choose(page, "Start from", load_rules("lvpl").title)
    expect(selectbox(page, "Straddles")).to_have_value("A violation")
    choose(page, "Straddles", "Allowed")
    expect(review(page)).not_to_contain_text("Straddles:")
    agree(page)
    saved, parent = OwnRules.saved(app.database).rules(app.database), load_rules("lvpl")
    assert [name for name in meanings() if getattr(saved, name) != getattr(parent, name)] == ["straddle"]


def test_levels_are_typed_in_words_and_a_mistake_is_kept_beside_its_reason(app, page):
    page.get_by_text("Blind levels", exact=True).click()
    box = page.get_by_label("Or type the tournament levels")
    box.fill("10/20 for a while")
    press(page, "Save the rules")
    expect(page.get_by_text('"10/20 for a while" is not a level.')).to_be_visible()
    expect(box).to_have_value("10/20 for a while")

    box.fill("10/20 for 5 minutes\nbreak for 10 minutes")
    with redrawn(page):
        page.get_by_text("Blind levels", exact=True).click()  # folded away, it still counts
    expect(review(page)).to_contain_text("10/20 for 5 minutes")
    agree(page)
    levels = OwnRules.saved(app.database).settings["levels"]
    assert [(each.small_blind, each.big_blind, each.minutes) for each in levels] == [(10_00, 20_00, 5), (0, 0, 10)]


def editor():
    from dashboard import writing
    from dashboard.rules.editor import edit_rules

    with writing.page():
        edit_rules()


def test_a_field_that_is_left_alone_changes_no_rule(here):
    two_nights(database_path())
    shown = AppTest.from_function(editor, default_timeout=60)
    shown.session_state["opened-groups"] = set(Group)
    shown.run()
    assert len(shown.selectbox) > len(meanings()) / 2
    shown.selectbox[0].set_value("lvpl").run()
    for label in ("Save the rules", "Save and judge again"):
        next(each for each in shown.button if each.label == label).click().run()
    assert OwnRules.saved(database_path()) == OwnRules("lvpl", {})
