"""The service's settings, the invitation, and the links that are made from them."""

import stat
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support.cli import floorcall, log_of, night, write

from auditor.errors import FloorcallError
from auditor.service.invitation import cookie_for, is_invited, replace_invitation
from auditor.service.links import links, read_public_address
from auditor.service.settings import ServiceSettings, change_settings, read_settings, settings_path

PUBLIC = "https://poker.example.org"


@pytest.fixture
def database(tmp_path):
    return tmp_path / "league.duckdb"


def test_only_the_owner_reads_the_settings_and_no_change_is_lost(database):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: change_settings(database, invitation=lambda old: old + "x"), range(20)))
    assert read_settings(database).invitation == "x" * 20
    assert stat.S_IMODE(settings_path(database).stat().st_mode) == 0o600


def test_no_change_is_lost_between_processes(database):
    with ProcessPoolExecutor(3) as pool:
        list(pool.map(add_to_invitation, [database] * 3))
    assert len(read_settings(database).invitation) == 300


def add_to_invitation(database):
    for _ in range(100):
        change_settings(database, invitation=lambda old: old + "x")


@pytest.mark.parametrize("content", ["", "{", '{"hidden": "some"}'])
def test_damaged_settings_do_not_fall_back_on_showing_everything(database, content):
    settings_path(database).write_text(content)
    with pytest.raises(FloorcallError, match=r"league\.service\.json: this is damaged"):
        read_settings(database)


def test_a_cookie_holds_until_the_invitation_is_replaced(database):
    assert not is_invited(ServiceSettings(), cookie_for(ServiceSettings(), ""))
    replace_invitation(database)
    first = read_settings(database)
    cookie = cookie_for(first, first.invitation)
    assert [is_invited(first, each) for each in (cookie, first.invitation, "", "é")] == [True, False, False, False]
    replace_invitation(database)
    assert not is_invited(read_settings(database), cookie)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTPS://Poker.Example.org:443/ ", PUBLIC),
        ("http://192.168.1.20:8501", "http://192.168.1.20:8501"),
        ("http://[fd00::1]:80", "http://[fd00::1]"),
        (" ", ""),
    ],
)
def test_a_public_address_is_spelled_as_an_origin(typed, address):
    assert read_public_address(typed) == address


@pytest.mark.parametrize(
    "typed",
    ["poker.example.org", f"{PUBLIC}/league", f"{PUBLIC}:99999", "https://*", "https://a@b", "http://[:]", "ftp://a"],
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(FloorcallError, match="Write it like"):
        read_public_address(typed)


@pytest.mark.parametrize(
    ("own_address", "only_here"),
    [
        ("http://127.0.0.1:8501", True),
        ("http://localhost:8501", True),
        ("http://[::1]:8501", True),
        ("http://0.0.0.0:8501", True),
        ("http://192.168.1.20:8501", False),
    ],
)
def test_a_link_is_at_the_public_address_or_else_at_the_pages_own(own_address, only_here):
    own = links(ServiceSettings(), own_address=own_address)
    assert (own.to(), own.only_here) == (f"{own_address}/", only_here)
    public = links(ServiceSettings(public_address=PUBLIC), own_address=own_address)
    assert (public.to("hand", hand="a b"), public.only_here) == (f"{PUBLIC}/hand?hand=a%20b", False)


@pytest.mark.parametrize("in_use", [{"players_take_part": True}, {"hidden": "money"}, {"hidden": "league"}])
def test_an_invitation_in_use_is_passed_on_only_by_those_who_have_it(in_use):
    unused = ServiceSettings(public_address=PUBLIC, invitation="secret")
    used = unused.model_copy(update=in_use)
    assert links(used).to() == f"{PUBLIC}/?invitation=secret"
    assert links(used, invited=False).to() == links(unused).to() == f"{PUBLIC}/"


def test_the_commands_chat_text_has_links_once_there_is_a_public_address(database, tmp_path):
    log = write(tmp_path / "night.txt", log_of(night(3, small_raise_in=2)))
    report = ("report", "--db", database, "--out", tmp_path / "report.html")
    assert "http" not in floorcall(*report, log).out
    change_settings(database, public_address=PUBLIC, hidden="league", invitation="secret")
    replay, whole = (word for word in floorcall(*report).out.split() if "http" in word)
    assert replay.startswith(f"{PUBLIC}/hand?hand=ps-")
    assert whole.startswith(f"{PUBLIC}/?night=20")
    assert all(link.endswith("&invitation=secret") for link in (replay, whole))
    assert "secret" not in (tmp_path / "report.html").read_text("utf-8")
