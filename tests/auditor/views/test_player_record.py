from pathlib import Path

import pytest
from support.games import Night
from support.result_cases import audited, freeze_out
from support.seasons import league, live, ok

from auditor.league.opening import open_league
from auditor.views.player_record import latest_season, recent_games, records

pytestmark = pytest.mark.usefixtures("here")


def tiles(name, season="Spring", **options):
    with open_league() as opened:
        person = opened.people.find(name)
        record = records(opened, [person], season, **options)[person.key]
    return {tile.title: (tile.text + "*" * tile.provisional, tile.meaning) for tile in record.tiles}


def test_a_record_gives_rank_points_money_and_the_latest_nights_first():
    league('points = [10, 6, 3, 1]\ncurrency = "USD"\nbuy_in = 10\npayout_percent = [100]')
    live("2025-03-07", "Ana Ben Cy")
    live("2025-03-14", "Cy Ana Ben")
    assert tiles("Cy") == {
        "Rank": ("2nd", "Of 3, up 1 on the last night"),
        "Points": ("13", "3 behind the leader"),
        "Money": ("+$10", "Ahead in 1 of 2 games"),
        "Games": ("2", "On 2 nights, with 1 win"),
    }
    assert "Money" not in tiles("Cy", with_money=False)
    with open_league() as opened:
        cy = opened.people.find("Cy")
        assert latest_season(opened, cy) == "Spring"
        assert [(each.night, each.place_text) for each in recent_games(opened, cy, 1)] == [("14 Mar 2025", "1st of 3")]


def test_money_is_provisional_while_a_tournament_has_no_result():
    audited(freeze_out().stars)
    assert tiles("Ana", None)["Money"] == ("+$17", "Ahead in 1 of 1 game")
    unfinished = Night(tournament=901)
    unfinished.number = 100
    audited(unfinished.play().stars)
    assert tiles("Ana", None)["Money"] == ("+$17*", "Ahead in 1 of 1 game, with 1 more not yet known")


def test_a_players_static_page_shows_a_tournaments_money_only_when_asked():
    audited(freeze_out().stars)
    for folder, options in (("without", ()), ("with", ("--with-money",))):
        ok("site", folder, *options)
        pages = [path.read_text("utf-8") for path in Path(folder).glob("*.html")]
        assert sum("+$17" in page for page in pages if "Recent nights" in page or "Side by side" in page) == 2 * len(
            options
        )
