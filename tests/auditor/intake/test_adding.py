"""Taking an import back, replacing a league, and seasons that fit the nights."""

from datetime import date

import pytest
from support.cli import log_of, night

from auditor.errors import FloorcallError
from auditor.intake.adding import add_files, take_back
from auditor.intake.files import File
from auditor.intake.replacing import replace_league
from auditor.league.opening import open_league
from auditor.league.season.planning import Span, first_span, span_around, start_first_season


def log(hands, site="pokerstars"):
    return File(f"{hands} hands.txt", log_of(night(hands), site).encode(), named=True)


def test_taking_back_a_longer_download_leaves_the_shorter_one(tmp_path):
    database = tmp_path / "league.duckdb"
    add_files(database, [log(2)], None)
    assert not add_files(database, [log(2)], None).changed_anything
    added = add_files(database, [log(5)], None)
    assert added.hands == 3
    take_back(database, added)
    with open_league(database) as league:
        assert league.database.column("SELECT count(*) FROM hands") == [2]


def test_a_season_for_points_only_asks_for_no_stakes(tmp_path):
    def questions():
        with open_league(database) as league:
            return {question.kind for question in league.results()[0].questions}

    database = tmp_path / "league.duckdb"
    (game,) = add_files(database, [log(2, "pokernow")], None).games
    start_first_season(database, first_span(game.day, []), {}, {})
    before = questions()
    start_first_season(database, first_span(game.day, []), {}, {"points_only": True})
    assert [kind.name for kind in before - questions()] == ["TERMS"]


def test_a_league_stays_if_its_replacement_fails(tmp_path):
    def fail(new):
        new.write_text("half")
        raise FloorcallError("no")

    (database := tmp_path / "league.duckdb").write_text("ours")
    with pytest.raises(FloorcallError):
        replace_league(database, fail, "former")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("league.duckdb", "ours")]


def test_seasons_are_offered_around_the_nights():
    winter = first_span(date(2022, 2, 4), [date(2021, 10, 8)])
    assert winter == Span("2021–2022", date(2021, 10, 1), date(2022, 9, 30))
    assert span_around(date(2022, 11, 11), [winter]) == Span("2022", date(2022, 10, 1), date(2022, 12, 31))
