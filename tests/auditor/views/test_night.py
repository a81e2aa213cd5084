import hashlib
import html
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from support.cli import floorcall, log_of, night, write
from support.games import Night
from support.hands import deal

from auditor.views.privacy import HIDDEN_MESSAGE

pytestmark = pytest.mark.usefixtures("here")


def report(*arguments):
    """The run, and the words of its page."""
    result = floorcall("report", *arguments, "--out", "night.html")
    body = Path("night.html").read_text("utf-8").partition("<body>")[2]
    return result, " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def test_the_page_and_the_text_carry_the_whole_night(here):
    log = log_of(night(4, small_raise_in=2, tournament=None))
    write("my-folder/table.txt", log)
    digest = hashlib.sha256(log.encode()).hexdigest()
    result, page = report(here / "my-folder")
    assert result.status == 1
    assert result.out.startswith("VIOLATIONS: 1 of 4 hands broke a rule.")
    assert page.index("1 of 4 hands broke a rule") < page.index("Results")
    for text in (result.out, page):
        for part in (
            "Ana pays Cy 50",
            "Ben pays Cy 100",
            "Ana: raises 50 to 150",
            "A raise adds at least",
            "table.txt",
        ):
            assert part in text
        assert "my-folder" not in text
    assert digest in page


def test_a_ruling_stands_beside_its_finding_and_the_figure_that_it_changed():
    floorcall("audit", write("table.txt", log_of(night(3, small_raise_in=1, tournament=None))))
    ruling = ("--note", "Too small", "--author", "Dee", "--player", "Ben", "--from", "Ana", "--chips", "25")
    assert floorcall("uphold", "1", *ruling).status == 0
    result, page = report()
    assert "Ben: +25 (was 0)" in result.out and "Upheld by Dee: Too small" in result.out
    assert "25 (was 0)" in page
    assert "Ben gets 25 in chips from Ana" in page.partition("A raise below the minimum")[2]


def test_a_name_that_looks_like_a_figure_is_shown_as_a_name():
    report(write("table.txt", log_of(night(3, names=("-5 (was 0)", "Ben", "Cy"), tournament=None), "pokernow")))
    assert '<td class="player">-5 (was 0)</td>' in Path("night.html").read_text("utf-8")


def test_copies_that_differ_are_both_named_without_their_folder():
    log = log_of(night(1))
    write("my-folder/one.txt", log)
    write("my-folder/two.txt", log.replace("(5000 in chips)", "(5001 in chips)", 1))
    result, page = report("my-folder")
    for text in (result.out, page):
        assert "Two copies of this hand disagree" in text
        assert "one.txt, line" in text and "two.txt, line" in text and "my-folder" not in text


def test_repeats_are_folded_in_the_text_and_all_on_the_page():
    hands = [deal(Ana=5000, Ben=5000, Cy=5000, number=n, table=f"T{n}") for n in range(1, 6)]
    log = log_of([hand.raise_to("Cy", 150).fold("Ana", "Ben").win("Cy") for hand in hands])
    result, page = report(write("table.txt", log))
    assert (result.out.count("raises 50 to 150"), page.count("raises 50 to 150")) == (3, 5)
    assert "2 more in the full report" in result.out


@pytest.mark.parametrize(
    ("other", "status", "headline"),
    [
        ("table.txt", 0, "CLEAN"),
        ("missing.txt", 2, "INCOMPLETE"),
        ("cut.txt", 0, "NOT FULLY CHECKED"),
    ],
)
def test_only_a_night_that_was_all_checked_is_clean(other, status, headline):
    write("cut.txt", deal(Dee=5000, Eve=5000, Flo=5000, number=77, tournament=901).call("Flo").text)
    result, page = report(write("table.txt", log_of(night(3))), other)
    assert (result.status, result.out.partition(":")[0]) == (status, headline)
    assert headline.capitalize() in page
    assert ('class="verdict clean"' in Path("night.html").read_text("utf-8")) == (headline == "CLEAN")


def test_a_night_with_hands_missing_is_not_clean():
    hands = night(6)
    result, _ = report(write("room.csv", log_of(hands[:2] + hands[4:], "pokernow")))
    assert result.out.startswith("NOT FULLY CHECKED: Hands are missing from the log.")


def test_a_live_game_is_not_audited_and_keeps_its_night_from_being_clean():
    sheet = "Player,Place\nAna,1\nBen,2\nCy,3\n"
    floorcall("audit", write("table.txt", log_of(night(3))))
    assert floorcall("claim", write("live.csv", sheet), "--live", "2025-03-07").status == 0
    result, page = report("--time-zone", "UTC")
    assert result.out.startswith("NOT FULLY CHECKED: 1 game had no log to audit.")
    assert hashlib.sha256(sheet.encode()).hexdigest() in page


def test_markup_in_a_name_stays_text_and_the_page_loads_nothing():
    name = "<img src=x>"
    _, page = report(write("a&b.csv", log_of(night(3, small_raise_in=2, names=(name, "Ben", "Cy")), "pokernow")))
    source = Path("night.html").read_text("utf-8")
    assert name in page and "<img" not in source
    assert "default-src 'none'" in source and not re.search(r"https?:|<script|<link|url\(", source)


@pytest.mark.parametrize("site", ["pokerstars", "pokernow"])
def test_the_recorders_cards_are_hidden_in_quoted_lines(site):
    hand = deal(Ana=5000, Ben=5000, Cy=5000).dealt("Ana", "Qs 9h").raise_to("Cy", 150).fold("Ana", "Ben").win("Cy")
    log = write("log.txt", log_of([hand], site))
    assert re.search("Q[s♠]", floorcall("audit", log).out)
    result, page = report(log)
    assert re.search(r"\?\?,? \?\?", page)
    assert not re.search(r"\b(Q[s♠]|9[h♥])", page + result.out)


def test_a_mucked_hand_is_neither_named_nor_described():
    hand = deal(Ana=5000, Ben=5000, Cy=5000).fold("Cy").call("Ana").check("Ben").check_down("Qd 8c 4s 3h Jd")
    text = hand.show("Ana", "7c 2d").muck("Ben").win("Ana").text.replace(") mucked", ") mucked [Qs Qh]")
    log = write("log.txt", text)
    assert re.search("Qs Qh.*queens", floorcall("audit", log, "--all").out, re.DOTALL)
    result, page = report(log)
    assert HIDDEN_MESSAGE in page and "Ana: shows [7c 2d]" in page
    assert not re.search("Qs|Qh|queens", page + result.out)


def test_a_card_on_the_board_is_not_given_away_as_a_hole_card():
    hand = deal(Ana=5000, Ben=5000, Cy=5000).dealt("Ana", "Qs 9h").fold("Cy").call("Ana").check("Ben")
    _, page = report(write("log.txt", hand.flop("Qs 8c 4s").fold("Ana").win("Ben").text))
    assert HIDDEN_MESSAGE in page and "Ana's hand" not in page and "[Qs 8c 4s]" in page


def test_a_night_crosses_midnight_in_the_organisers_zone():
    for name, start in (("Old", (3, 1, 20, 0)), ("Early", (3, 7, 21, 0)), ("Late", (3, 8, 0, 30))):
        hands = night(
            3, small_raise_in=2, names=(name, f"{name}2", f"{name}3"), start=datetime(2025, *start, tzinfo=UTC)
        )
        floorcall("audit", write(f"{name}.csv", log_of(hands, "pokernow")))
    result, page = report("--time-zone", "Europe/Paris")
    for text in (result.out, page):
        assert "Friday 7 March 2025" in text and "Saturday" not in text and "Europe/Paris" in text
        assert "22:01" in text and "01:31" in text and "Old" not in text
    result, _ = report("--time-zone", "Asia/Tokyo", "--game", "Late.csv")
    assert "Saturday 8 March 2025" in result.out and "09:31" in result.out and "Early" not in result.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Nothing has been audited"),
        ("missing.txt", "missing.txt"),
        ("table.txt --out table.txt", "must end in .html"),
        ("table.txt --out nowhere/night.html", "could not be written"),
        ("table.txt --time-zone Mars", "no time zone"),
        ("--rules tda", "name the logs"),
    ],
)
def test_bad_input_is_explained_and_writes_no_page(here, arguments, cause):
    write("table.txt", log_of(night(1)))
    result = floorcall("report", *arguments.split())
    assert (result.status, result.out, list(here.glob("*.html"))) == (2, "", [])
    assert cause in result.err


def test_the_verdict_names_a_game_that_cannot_be_judged():
    log = Night(options={"game": "Courchevel"}).play(2).stars
    assert floorcall("report", write("odd.txt", log)).out.split("\n")[0].count("cannot judge Courchevel No Limit.") == 1
