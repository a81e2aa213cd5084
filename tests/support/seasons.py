"""Sets up a league for tests, in the current folder and the test's own default database."""

from datetime import UTC, datetime

from support.cli import as_json, floorcall, write
from support.games import Night
from support.hands import deal, pokernow_log

from auditor.league.league_file import league_path
from auditor.store.database import database_path

SEASON = '[[seasons]]\nname = "Spring"\nstarts = 2025-01-01\nends = 2025-06-30\n'


def league(settings="points = [10, 6, 3, 1]", top="", season=SEASON):
    write(league_path(database_path()), f'name = "Ours"\ntime_zone = "UTC"\n{top}\n{season}{settings}\n')


def ok(*arguments):
    done = floorcall(*arguments)
    assert done.status == 0, done.err or done.out
    return done.out


def live(day, order):
    """A night with no log. `order` names the players from the winner down."""
    rows = "".join(f"{name},{place}\n" for place, name in enumerate(order.split(), 1))
    ok("claim", write(f"{day}.csv", f"player,place\n{rows}"), "--live", day, "--new-players")


def tournament(day, order, site="stars", hour=20):
    """Writes the log of a night whose winner knocks out all the others."""
    winner, *others = order.split()
    start = datetime.fromisoformat(day).replace(hour=hour, tzinfo=UTC)
    night = Night(sorted([winner, *others]), tournament=start.toordinal())
    night.time, night.number = start, 100 * start.toordinal() if site == "stars" else 0
    night.entries[0] = start
    for loser in reversed(others):
        night.bust(loser, winner)
    return write(f"{day}.txt", getattr(night, site))


def table(*options):
    return [(row["rank"], row["player"], row["points"]) for row in as_json("standings", *options)["players"]]


def points(*options):
    return {player: total for _, player, total in table(*options)}


def balances(*options):
    accounts = as_json("balances", *options)["currencies"]
    assert all(sum(row["balance"] for row in account["players"]) == 0 for account in accounts)
    return {row["player"]: row["balance"] for account in accounts for row in account["players"]}


def straddled_night(day):
    """A PokerNow cash game of one hand, in which Cy straddles. Returns the file's name."""
    start = datetime.fromisoformat(f"{day} 20:00+00:00")
    hand = deal(dict.fromkeys(("Ana", "Ben", "Cy"), 5000), number=1, time=start)
    hand.post("Cy", "straddle").fold("Ana", "Ben").win("Cy")
    return write(f"{day}.csv", pokernow_log([start, *hand.entries], start))
