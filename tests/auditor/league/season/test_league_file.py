import tomllib
from decimal import Decimal
from pathlib import Path

import pytest
from support.cli import floorcall, write
from support.seasons import SEASON, league, live, ok, tournament

from auditor.errors import FloorcallError
from auditor.league.league_file import edited, league_path, load_settings, read_settings, write_league
from auditor.league.opening import open_league
from auditor.league.terms import Terms
from auditor.store.database import database_path

AUTUMN = '[[seasons]]\nname = "Autumn"\nstarts = 2025-07-01\nends = 2025-12-31\n'
COMMENTED = f"""# top
name = "Ours"  # beside
venues = [
  "Crown",  # within
]

[[players]]
name = "Ana"

# above spring
{SEASON}buy_in = 20  # agreed

# above autumn
{AUTUMN}# last
"""


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SEASON + "buyin = 20", 5, 'there is no setting "buyin". Did you mean "buy_in"?'),
        (SEASON + AUTUMN + 'points = "10 - plase"', 9, 'does not know "plase". Did you mean "place"?'),
        (SEASON + 'points = "badgr"', 5, 'Did you mean "badger"?'),
        (SEASON + 'points = "10 +"', 5, "the formula ends too soon."),
        (SEASON + 'points = [10, "7"]', 5, "such as [10, 7, 5]."),
        (SEASON + 'tie_breaks = ["wins", "knock-outs"]', 5, 'Did you mean "knockouts"?'),
        (SEASON + 'rules = "homegame"', 5, 'Did you mean "home-game"?'),
        (SEASON + "payout_percent = [50, 30]", 5, "adds up to 80, not 100."),
        (SEASON + AUTUMN + "fund_percent = [60, 50]", 9, "adds up to 110, not 100."),
        (SEASON + "buy_in = 20.005", 5, "such as 1500 or 0.25."),
        (SEASON + AUTUMN.replace("07-01", "06-30"), 7, "so a night would be in both."),
        (SEASON + AUTUMN.replace("Autumn", "Spring"), 6, 'two seasons are called "Spring".'),
        (SEASON.replace("2025-06-30", "2024-06-30"), 4, "ends before it starts."),
        (SEASON.replace("2025-06-30", '"30/06/2025"'), 4, "such as 2026-03-14."),
        (SEASON.replace("2025-06-30", "2025"), 4, "such as 2026-03-14."),
        (SEASON.replace("seasons", "season"), 1, 'Did you mean "seasons"?'),
        ('venues = ["Crown"]\n' + SEASON + 'venue = "Crwn"', 6, 'Did you mean "Crown"?'),
        ('time_zone = "Paris"', 1, 'Did you mean "Europe/Paris"?'),
        ('[[players]]\nname = "Ana"\n[[players]]\nname = "Ben"\naliases = ["ana"]', 5, "already stands for Ana."),
    ],
)
def test_a_mistake_gets_its_line_its_cause_and_the_nearest_spelling(text, line, cause):
    with pytest.raises(FloorcallError) as caught:
        read_settings(Path("ours.toml"), text)
    assert str(caught.value).startswith(f"ours.toml:{line}: ")
    assert str(caught.value).endswith(cause)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("name",), 'The "Others"'),
        (("venues",), ["Crown"]),
        (("time_zone",), "UTC"),
        (("seasons", 0, "buy_in"), Decimal("12.5")),
        (("seasons", 0, "best"), 8),
        (("seasons", 1, "best"), None),
        (("seasons", 0), None),
        (("seasons", 1), None),
        (("players", 0), None),
        (("players", 1), {"name": "Ben"}),
        (("players", 0), {"name": "Anna", "aliases": ["Ana"]}),
        (("players",), [{"name": "Cy"}, {"name": "Di"}]),
    ],
)
def test_editing_makes_the_one_change_and_keeps_the_comments(place, value):
    wanted = holder = tomllib.loads(COMMENTED, parse_float=Decimal)
    for step in place[:-1]:
        holder = holder[step]
    if isinstance(holder, list):
        holder[place[-1] : place[-1] + 1] = [value] if value else []
    elif value is not None:
        holder[place[-1]] = value
    text = edited(COMMENTED, {place: value})
    assert tomllib.loads(text, parse_float=Decimal) == {key: each for key, each in wanted.items() if each}
    comments = ["# top", "# beside", "# within", "# above spring", "# above autumn", "# last"]
    assert all(each in text for each in comments + ["# agreed"] * (place != ("seasons", 0)))


def test_an_unsound_file_is_not_written(tmp_path):
    database = tmp_path / "ours.duckdb"
    write_league(database, COMMENTED)
    with pytest.raises(FloorcallError, match="plase"):
        write_league(database, edited(COMMENTED, {("seasons", 0, "points"): "plase * 2"}))
    assert [path.read_text() for path in tmp_path.iterdir()] == [COMMENTED]


def test_init_writes_a_sound_file_once(here):
    assert "league init" in floorcall("standings").err
    assert 'Did you mean "Europe/Paris"?' in floorcall("league", "init", "--time-zone", "paris").err
    ok("league", "init", "Thursdays", "--time-zone", "Europe/Paris", "--starts", "2025-02-01")
    assert "2025-02-01  2025-12-31" in ok("league")
    assert "already" in floorcall("league", "init").err
    assert load_settings(database_path()).name == "Thursdays"


def test_init_follows_a_database_named_before_it(here):
    ok("league", "--db", "ours.duckdb", "init")
    assert (here / "ours.league.toml").exists() and not league_path(database_path()).exists()


def test_a_broken_file_stops_an_audit_before_anything_is_stored(here):
    league('points = "plase + 1"')
    assert floorcall("audit", tournament("2025-03-07", "Ana Ben Cy")).status == 2
    assert not database_path().exists()


def test_the_check_names_what_leaves_out_nothing_and_what_cannot_be_paid(here):
    league('left_out = ["7 March"]\nbuy_in = 10\npayouts = [25]')
    live("2025-03-07", "Ana Ben Cy")
    said = ok("league")
    assert 'leaves out "7 March"' in said and "1 game not in the balances" in said


def test_rules_follow_the_night_and_a_change_audits_again(here):
    def profiles():
        with open_league() as league:
            return [(result.season, league.logged_games[result.game]["profile"]) for result in league.results()]

    write(league_path(database_path()).with_name("ours.toml"), 'parent = "classic"\n')
    league(f'rules = "ppt"\n{AUTUMN}rules = "badger"')
    floorcall(
        "audit",
        tournament("2025-07-01", "Ana Ben Cy", "now", hour=2),
        tournament("2025-07-02", "Ana Ben Cy"),
        tournament("2026-01-09", "Ana Ben Cy"),
    )
    floorcall("audit", tournament("2026-02-09", "Ana Ben Cy"), "--rules", "lvpl")
    assert profiles() == [("Spring", "ppt"), ("Autumn", "badger"), ("", "pokerstars"), ("", "lvpl")]
    assert "again" not in ok("league")
    league(f'rules = "ours.toml"\n{AUTUMN}')
    assert "Audited 2 games again" in ok("league")  # the game in no season keeps its rules
    assert profiles() == [("Spring", "ours"), ("Autumn", "pokerstars"), ("", "pokerstars"), ("", "lvpl")]
    assert "again" not in ok("league")


@pytest.mark.parametrize(("typed", "kept"), [("usd", "USD"), ("€", "EUR"), ("beers", "beers")])
def test_a_known_currency_is_one_currency_however_it_is_typed(typed, kept):
    assert Terms(currency=typed).currency == kept
