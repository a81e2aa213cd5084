import pytest

from auditor.errors import FloorcallError
from auditor.rules.explaining import groups, in_words, meanings, title_of
from auditor.rules.levels import read_levels
from auditor.rules.loading import load_rules


def read(text):
    return [(level.small_blind, level.big_blind, level.minutes) for level in read_levels(text)]


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("10/20 for 5 minutes", [(10_00, 20_00, 5)]),
        ("10/20 5 min, 20/40 5m; a break for 10 minutes", [(10_00, 20_00, 5), (20_00, 40_00, 5), (0, 0, 10)]),
        ("Level 1: 1,000 / 2,000 (20 mins)\r\n\n2. 1.5k-3k", [(1000_00, 2000_00, 20), (1500_00, 3000_00, 0)]),
        ("$0.25/$0.50 for 2 hours, then 0.50/1", [(25, 50, 120), (50, 100, 0)]),
        ("10-minute break", [(0, 0, 10)]),
        (" \n", []),
    ],
)
def test_levels_are_read_as_people_write_them(text, levels):
    assert read(text) == levels


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("10/20 for a while", 'as in "10/20 for 5 minutes"'),
        ("10/20 for 1.5 hours", "is not a level"),
        ("10/20m", "is not a level"),
        ("20/10", "Write the small blind first"),
        ("10/20/5", "Leave out the ante"),
        ("0.001/1", "decimals"),
    ],
)
def test_a_level_that_cannot_be_read_is_quoted_with_a_way_on(text, complaint):
    with pytest.raises(FloorcallError) as raised:
        read(f"5/10\n{text}")
    assert f'"{text}"' in raised.value.reason and complaint in raised.value.reason


@pytest.mark.parametrize("profile", ["badger", "home-game"])
def test_levels_read_back_from_their_own_wording(profile):
    rules = load_rules(profile)
    levels = rules.levels + rules.cash_levels
    assert levels and read_levels(in_words("levels", levels)) == levels


def test_every_setting_has_one_group_and_a_title_of_its_own():
    assert sorted(setting for settings in groups().values() for setting in settings) == sorted(meanings())
    assert len({title_of(setting) for setting in meanings()} - meanings().keys()) == len(meanings())
