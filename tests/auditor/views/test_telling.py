"""What the group is told: the chat text, titles, the leaderboard in money, and what a public site leaves out."""

import html
import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.games import Night
from support.hands import START, deal
from support.seasons import league, ok, tournament

from auditor.html.site import Site
from auditor.league.opening import open_league
from auditor.league.results.question import Question, QuestionKind
from auditor.service.links import links
from auditor.service.settings import ServiceSettings
from auditor.views.night import night_report
from auditor.views.night_text import night_text
from auditor.views.result_lines import caption, payments_heading
from auditor.views.season import season_standings

pytestmark = pytest.mark.usefixtures("here")
NINE = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def chat(*arguments):
    return floorcall("report", *arguments, "--out", "night.html").out


def cash_game(name, *, value="0.01", number=1, start=START):
    """Cy wins 150 chips: 100 from Ben and 50 from Ana."""
    hand = deal(Ana=5000, Ben=5000, Cy=5000, tournament=None, number=number, time=start, table=name)
    ok("audit", write(name, hand.raise_to("Cy", 300).fold("Ana", "Ben").win("Cy").text))
    if value:
        ok("declare", name, "--chip-value", value, "--currency", "USD")


def site_words(with_money):
    with open_league() as opened:
        files = dict(Site(opened, with_money=with_money).files())
    return {name: " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split()) for name, text in files.items()}


def test_a_night_of_nine_fits_a_phone():
    league()
    log = tournament("2025-03-07", " ".join(NINE))
    ok("audit", log)
    ok("declare", log, "--buy-in", "20", "--payouts", "100%", "--currency", "USD")
    lines = chat().splitlines()
    assert len(lines) <= 25 and max(map(len, lines)) <= 70
    assert "1st Ana: prize $180, net +$160, 10 points" in lines and "- Ivy pays Ana $20" in lines


def test_results_are_the_money_that_the_payments_settle():
    cash_game("table.txt")
    ok("uphold", "1", "--note", "Misdeal", "--player", "Ben", "--from", "Cy", "--money", "3")
    text = chat()
    assert "Ben: +$2 (was -$1)\nAna: -$0.50\nCy: -$1.50 (was +$1.50)" in text
    assert "Cy pays Ben $1.50" in text and "150" not in text


def test_the_text_says_what_is_in_its_sums():
    cash_game("table.txt")
    ok("declare", "table.txt", "--round-to", "1")
    assert "3 players, in USD, rounded." in chat()


def test_a_disqualified_player_is_marked():
    ok("audit", tournament("2025-03-07", "Ana Ben Cy"))
    ok("disqualify", "Ana", "--note", "Two accounts")
    assert "3rd (was 1st) Ana (disqualified)" in chat()


def test_chips_with_no_value_are_called_chips():
    cash_game("table.txt", value=None)
    text = chat()
    assert re.search("3 players, in (chips|play money)", text) and re.search("ayments, in (chips|play money)", text)
    assert "Cy: +150" in text and "$" not in text


def test_an_open_dispute_is_not_listed_as_a_ruling():
    cash_game("table.txt")
    ok("dispute", "1", "--note", "Too slow")
    for text in (chat(), Path("night.html").read_text("utf-8")):
        assert "Too slow" in text.partition("Open disputes")[2] and "Rulings" not in text


def test_the_hosts_changes_in_two_rooms_are_told_in_time_order():
    one = Night(NINE[:3], tournament=None).play(2).host_sets("Ana", 6000).play().wait(20).play()
    one.host_sets("Ben", 8000).play()
    two = Night(NINE[3:6], tournament=None).wait(10).play().host_sets("Di", 7000).play()
    ok("audit", write("one.csv", one.now), write("two.csv", two.now))
    ok("declare", "one.csv", "two.csv")
    assert re.findall(r"- \d\d:\d\d (\w+)'s stack: .* chips", chat()) == ["Ana", "Di", "Ben"]
    assert [each["player"] for each in as_json("timeline")["timeline"]] == ["Ana", "Di", "Ben"]


def test_games_of_one_night_have_their_own_titles():
    league()
    for number, (name, minutes) in enumerate((("a.csv", 0), ("b.csv", 90), ("c.csv", 90), ("d.csv", 7 * 24 * 60))):
        names = NINE[2 * number : 2 * number + 3]
        hands = night(1, names=[f"{each}{number}" for each in names], start=START + timedelta(minutes=minutes))
        ok("audit", write(name, log_of(hands, "pokernow")))
    first, second, third, next_week = (game["title"] for game in as_json("results")["games"])
    late = f"{next_week} at 21:31"
    assert (first, second, third) == (f"{next_week} at 20:01", f"{late} (1)", f"{late} (2)")
    assert [game["title"] for game in as_json("results", third)["games"]] == [third]


def test_a_place_is_shown_with_its_time():
    ok("audit", tournament("2025-03-07", "Ana Ben Cy"))
    (game,) = as_json("results", "--time-zone", "Asia/Tokyo")["games"]
    _, second, third = (player["deciding_hand"]["time"] for player in game["players"])
    assert third < second
    assert re.search(r"lost the last chips .* at 10:\d\d:\d\d", ok("results", "--trace", "--time-zone", "Asia/Tokyo"))
    chat("--time-zone", "Asia/Tokyo")
    assert re.search(r"3rd Cy: finished at 10:\d\d:\d\d in hand", Path("night.html").read_text("utf-8"))


def test_a_cash_league_is_ranked_in_money_and_never_in_chips():
    league()
    cash_game("one.txt")
    cash_game("two.txt", value="0.1", number=50, start=START + timedelta(days=7))
    cash_game("fun.txt", value=None, number=90, start=START + timedelta(days=14))
    rows = [(row["rank"], row["player"], row["net"], row["games"]) for row in as_json("standings")["money"]]
    assert rows == [(1, "Cy", 16.5, 2), (2, "Ana", -5.5, 2), (3, "Ben", -11, 2)]
    assert re.search(r"1 +Cy +\+\$16.50", ok("standings")) and "+$15" in ok("standings", "--player", "Cy")
    pages = site_words(with_money=True)
    assert "1 Cy +$16.50" in pages["index.html"]
    assert sum(bool(re.search(r"Money \+\$16.50 Ahead in 2 of 2 games", text)) for text in pages.values()) == 1


def test_a_site_without_money_shows_no_debt_anywhere():
    league()
    cash_game("table.txt", value="0.37")
    ok("post")
    ok("uphold", "1", "--note", "Misdeal", "--player", "Ben", "--from", "Cy", "--money", "7.77", "--accept")
    log = tournament("2025-03-21", "Ana Ben Cy")
    ok("audit", log)
    ok("declare", log, "--buy-in", "13.13", "--currency", "USD")
    debts = re.compile(r"Ana pays|To settle|7\.77|55\.50|47\.73|18\.50|13\.13|26\.26")
    assert len(set(debts.findall(" ".join(site_words(with_money=True).values())))) == 8
    public = site_words(with_money=False)
    assert {name: found for name, text in public.items() if (found := debts.findall(text))} == {}
    assert "Misdeal" in " ".join(public.values())


@pytest.mark.parametrize("hangs", ["points", "money"])
def test_only_the_figures_that_hang_on_a_question_are_provisional(hangs):
    league()
    ok("audit", tournament("2025-03-07", "Ana Ben Cy"))
    with open_league() as opened:
        (result,) = opened.results()
        result.questions = [Question(QuestionKind.FIELD, "How many played?", (), "3", (), "", (hangs,))]
        table = season_standings(opened, opened.season(), [result])
    assert caption(result).endswith("provisional")
    assert (payments_heading(result) == "Provisional payments") == (hangs == "money")
    assert {table.provisional, *(row.provisional for row in table.players)} == {hangs == "points"}


def test_hands_are_found_from_the_command_line():
    floorcall("audit", write("table.txt", log_of(night(4, small_raise_in=2))))
    cash_game("other.txt", number=77, start=START + timedelta(days=7))

    def found(*options):
        return [hand["hand"] for hand in as_json("hands", "--time-zone", "America/New_York", *options)["hands"]]

    assert found() == ["77", "1", "2", "3", "4"]
    assert found("--broke-a-rule", "--player", "Ana", "--player", "Ben") == ["2"]
    assert found("--game", "table.txt", "--limit", "2") == ["1", "2"]
    assert found("--night", f"{START + timedelta(days=7):%Y-%m-%d}", "--around", f"{START:%H:%M}") == ["77"]
    assert found("--min-pot", "9000") == found("--all-in") == []
    assert "Paid to" in ok("hands") and "stayed" in ok("hands", "--format", "csv")
    for bad in (("--cards", "Zx"), ("--player", "Nobody"), ("--min-pot", "lots"), ("--around", "25:00")):
        assert floorcall("hands", *bad).status == 2


def test_a_long_list_of_provisional_payments_is_left_to_the_report():
    ok("audit", tournament("2025-02-07", "Ana Ben Cy Dee Ed Flo Gus Hal Ida", "now"))
    ok("declare", "2025-02-07", "--buy-in", "20", "--payouts", "100%")
    with open_league() as opened:
        report = night_report(opened, list(opened.games))
    provisional = replace(report, games=[replace(game, provisional=True) for game in report.games])
    assert [night_text(each, links(ServiceSettings())).count(" pays ") for each in (report, provisional)] == [8, 5]
