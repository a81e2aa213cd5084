import html
import io
import json
import re
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.cli import floorcall, log_of, night, write
from support.hands import START, deal
from support.seasons import league, live, ok

from auditor.html import site_files
from auditor.html.site import Site
from auditor.league.opening import open_league

pytestmark = pytest.mark.usefixtures("here")


def files(folder="out"):
    return {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}


def built(*options):
    ok("site", "out", *options)
    return files()


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def games(found):
    scripts = [text for name, text in found.items() if name.startswith("game-")]
    calls = (json.loads("[" + text.removeprefix("showGame(").removesuffix(");\n") + "]") for text in scripts)
    return [game | {"hands": hands} for game, hands in calls]


def links(page):
    return [html.unescape(link) for link in re.findall(r'(?:href|src)="([^"]*)"', page)]


def test_with_no_league_every_hand_has_a_replay_and_every_link_leads_somewhere(here):
    write("my-folder/table.txt", log_of(night(4, small_raise_in=2, tournament=None)))
    floorcall("audit", here / "my-folder")
    ok("uphold", "2", "--note", "Too small", "--author", "Dee")
    found = built("--time-zone", "Asia/Tokyo")
    (game,) = games(found)
    assert [hand["verdict"] for hand in game["hands"]] == ["clean", "violating", "clean", "clean"]
    assert ["Too small" in "".join(hand["rulings"]) for hand in game["hands"]] == [False, True, False, False]
    replays = [f"replay.html#game={game['code']}&hand={hand['code']}" for hand in game["hands"]]
    page = found[game["link"]]
    assert set(replays) <= set(links(page)) and "Asia/Tokyo" in page
    assert links(page.partition('id="findings"')[2].partition('id="highlights"')[0]) == [replays[1]]
    assert "1 game · 4 hands" in words(page) and game["link"] in links(found["index.html"])
    assert sum(name.startswith("player-") for name in found) == 3
    for name, text in found.items():
        assert "my-folder" not in text and "://" not in text, name
        for link in links(text) if name.endswith(".html") else ():
            assert link in replays or link.startswith("#") or link.partition("#")[0] in found, (name, link)


def test_a_season_has_its_standings_and_only_its_own_nights():
    league()
    live("2025-03-07", "Ana Ben Cy")
    live("2025-03-14", "Ben Cy Ana")
    live("2019-03-14", "Di Ana")
    found = built()
    assert re.findall(r"(\d) (?:[▲▼] \d )?(Ana|Ben|Cy) (\d+)", words(found["index.html"]))[:3] == [
        ("1", "Ben", "16"),
        ("2", "Ana", "13"),
        ("3", "Cy", "9"),
    ]
    assert "Ben, 2025-03-07: rank 2, 6 points" in found["index.html"]
    assert sorted(name for name in found if name.startswith("night-")) == [
        "night-2025-03-07.html",
        "night-2025-03-14.html",
    ]
    refused = floorcall("site", "other", "--season", "Never")
    assert refused.status == 2 and 'no season "Never"' in refused.err and not Path("other").exists()


def test_balances_are_published_only_on_request():
    league()
    ok("audit", write("table.txt", log_of(night(1, tournament=None))))
    ok("declare", "table.txt", "--chip-value", "1")
    assert not re.search("Balances|pays", words(built()["index.html"]))
    assert re.search("Ben pays Cy 100.*Balances", words(built("--with-money")["index.html"]))


@pytest.mark.parametrize("room", ["pokerstars", "pokernow"])
def test_cards_that_were_never_shown_are_in_no_file(room):
    """Each hidden card is dealt only once, so wherever it turns up, in whatever spelling, it is a leak."""
    folded = deal(Ana=5000, Ben=5000, Cy=5000, tournament=None).dealt("Ana", "5c 4h")
    folded.raise_to("Cy", 150).fold("Ana", "Ben").win("Cy")  # its finding quotes the deal
    mucked = deal(folded.stacks, button="Ana", number=2, time=START + timedelta(minutes=1), tournament=None)
    mucked.dealt("Ana", "6c 4s").limp().check_down().show("Ben").show("Cy").muck("Ana").win("Ben")
    log = re.sub(r"(Seat 1: Ana \(button\) mucked)", r"\1 [6c 4s]", log_of([folded, mucked], room))
    floorcall("audit", write("table.txt", log))
    hidden = re.compile(r"(?<![\w#.-])(?:5[c♣]|4[h♥]|6[c♣]|4[s♠]|54o|64o)(?!\w)")
    assert len(set(hidden.findall(log))) == 4
    found = built()
    (game,) = games(found)
    texts = {name: html.unescape(text) for name, text in found.items()} | {"data": json.dumps(game, ensure_ascii=False)}
    assert {name: leaks for name, text in texts.items() if (leaks := hidden.findall(text))} == {}
    assert "Kh Kd" in texts["data"] and any(">KK</a>" in text for text in texts.values())


def test_a_name_is_never_markup_nor_a_file_name():
    name = "</script><i>../x"
    league()
    ok("audit", write("table.txt", log_of(night(3, names=(name, "Ben", "Cy"), tournament=None))))
    found = built()
    assert name in words(found["players.html"]) and games(found)[0]["hands"][0]["seats"][0]["name"] == name
    for file, text in found.items():
        assert re.fullmatch(r"[a-z0-9-]+\.[a-z]+", file) and "<i>" not in text and "</script><" not in text


def test_a_later_run_replaces_only_what_an_earlier_one_wrote():
    league()
    live("2025-03-07", "Ana Ben")
    first = built()
    write("out/CNAME", "ours")
    write("out/night-2001-01-01.html", "stale")
    write("beside.html", "mine")
    write(f"out/{site_files.MANIFEST}", f"{first[site_files.MANIFEST]}\nnight-2001-01-01.html\n../beside.html")
    assert built() == first | {"CNAME": "ours"} and Path("beside.html").exists()

    live("2025-03-14", "Ben Ana")
    write("out/night-2025-03-14.html", "mine")
    before, refused = files(), floorcall("site", "out")
    assert refused.status == 2 and "night-2025-03-14.html" in refused.err and files() == before


def test_what_cannot_become_a_site_is_refused():
    assert "Nothing has been audited" in floorcall("site", "out").err
    ok("audit", write("logs/table.txt", log_of(night(1))))
    for target, why in (("logs", "holds other files"), ("logs/table.txt", "could not be written")):
        refused = floorcall("site", target)
        assert refused.status == 2 and why in refused.err
    assert list(files("logs")) == ["table.txt"]


def test_progress_is_told_hand_by_hand_and_ends_at_its_total():
    ok("audit", write("table.txt", log_of(night(3))))
    told = []
    with open_league() as league:
        site_files.write_site(Site(league), Path("out"), lambda *each: told.append(each))
    assert [done for done, _ in told[:3]] == [1, 2, 3] and told[-1][0] == told[-1][1]


def test_the_zip_unpacks_to_the_same_site():
    ok("audit", write("table.txt", log_of(night(2))))
    with open_league() as league:
        ZipFile(io.BytesIO(site_files.site_zip(league, None))).extractall("out")
    assert files() == built()
