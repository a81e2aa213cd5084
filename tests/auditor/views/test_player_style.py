from collections import Counter

import pytest

from auditor.stats.counting import Figures
from auditor.stats.players import PlayerRow
from auditor.views.player_style import league_ranges, style_of


def figures(hands, vpip):
    return Figures.of(Counter(hands=hands, vpip_done=vpip, vpip_opportunities=hands))


def style(own, *others):
    rows = [PlayerRow("", "", "chips", each) for each in (own, *others)]
    rows.append(PlayerRow("", "", "USD", figures(1000, 990)))
    return style_of("Ana", own, league_ranges(rows, "chips"))


LEAGUE = [figures(1000, 280), figures(1000, 300), figures(1000, 320)]


@pytest.mark.parametrize(
    ("hands", "vpip", "sentence"),
    [
        (200, 100, "Compared with most of the league, Ana plays more hands."),
        (200, 30, "Compared with most of the league, Ana plays fewer hands."),
        (100, 38, "Over 100 hands, Ana's style is not clearly different from the league's."),  # could be chance
        (50_000, 16_500, "Over 50,000 hands, Ana's style is not clearly different from the league's."),  # too slight
        (99, 99, "Too few hands to describe a style: Ana has 99, and it takes 100."),
    ],
)
def test_a_style_is_named_only_where_the_sample_allows(hands, vpip, sentence):
    assert style(figures(hands, vpip), *LEAGUE).sentence == sentence


def test_the_range_leaves_out_small_samples_and_other_units():
    measure = style(figures(19, 19), *LEAGUE).measures["vpip"]
    assert (measure.text, measure.range_text) == ("100%", "28\N{EN DASH}32%")
    assert [measure.across(share) for share in (0.28, 0.3, 0.32, 1)] == [10, 50, 90, 97]


def test_two_players_make_no_range():
    alone = style(figures(200, 100), LEAGUE[0])
    assert alone.measures["vpip"].range is None
    assert alone.sentence == "It takes 3 players with enough hands to compare styles."
