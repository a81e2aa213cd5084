import os
import socket
import time
from types import SimpleNamespace

import pytest
from support.cli import floorcall

from auditor import password
from auditor.errors import FloorcallError
from auditor.password import Gate, set_password, stored_password
from auditor.service import sign_ins
from auditor.service.settings import change_settings, read_settings, settings_path


@pytest.fixture
def database(tmp_path):
    return tmp_path / "league.duckdb"


def test_it_is_stored_salted_and_hashed_and_can_be_removed(database):
    set_password(database, "correct horse")
    first = stored_password(database)
    set_password(database, "correct horse")
    assert first != stored_password(database) == Gate().admit(database, "correct horse")
    assert "horse" not in first
    set_password(database, None)
    assert stored_password(database) is None


def test_a_short_one_is_refused(database):
    with pytest.raises(FloorcallError, match="at least 8"):
        set_password(database, "1234567")
    assert stored_password(database) is None


@pytest.mark.parametrize("content", ["", "scrypt::", "nonsense"])
def test_a_damaged_file_admits_nobody(database, content):
    database.with_suffix(".password").write_text(content)
    with pytest.raises(FloorcallError, match="not the password"):
        Gate().admit(database, content)


def test_the_wait_starts_at_five_failures_and_doubles(database, monkeypatch):
    clock, gate = SimpleNamespace(now=0.5), Gate()
    monkeypatch.setattr(password, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(password, "_hash", lambda text, salt: text + salt)
    set_password(database, "correct horse")
    for failures, wait in ((5, 30), (1, 60)):
        for _ in range(failures):
            with pytest.raises(FloorcallError, match="not the password"):
                gate.admit(database, "wrong")
        clock.now += wait - 1
        with pytest.raises(FloorcallError, match="Too many"):
            gate.admit(database, "correct horse")
        clock.now += 1
    assert gate.admit(database, "correct horse")


@pytest.mark.parametrize("option", [("--host", "0.0.0.0"), ("--host", "::"), ("--allow-host", "league.invalid")])
def test_without_one_the_dashboard_is_not_served_to_others(database, option, monkeypatch):
    for module, name in ((socket, "create_server"), (os, "execve")):
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("it went on to listen"))
    result = floorcall("dashboard", "--db", database, *option)
    assert result.status == 2
    assert "floorcall password" in result.err


def test_setting_a_password_ends_the_wait(database, monkeypatch):
    gate = Gate()
    monkeypatch.setattr(password, "_hash", lambda text, salt: text + salt)
    set_password(database, "correct horse")
    for refusal in (*["not the password"] * 5, "Too many"):
        with pytest.raises(FloorcallError, match=refusal):
            gate.admit(database, "wrong")
    set_password(database, "correct horse")
    assert gate.admit(database, "correct horse")


def test_the_public_address_needs_it_and_goes_with_it(database, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it went on to listen"))
    change_settings(database, public_address="https://league.invalid")
    assert "floorcall password" in floorcall("dashboard", "--db", database).err
    floorcall("password", "--remove", "--db", database)
    assert read_settings(database).public_address == ""


def test_a_sign_in_holds_until_it_is_ended_or_old_or_the_password_is_another(database, monkeypatch):
    first, second = sign_ins.begin(database, "stored"), sign_ins.begin(database, "stored")
    assert sign_ins.is_signed_in(database, "stored", first)
    assert first not in settings_path(database).read_text()
    for forged in ("", first[:-1], f"{first}x", "\N{SNOWMAN}"):
        assert not sign_ins.is_signed_in(database, "stored", forged)
    assert not sign_ins.is_signed_in(database, "stored anew", first)
    sign_ins.end(database, first)
    assert not sign_ins.is_signed_in(database, "stored", first)
    assert sign_ins.is_signed_in(database, "stored", second)

    later = time.time() + sign_ins.LASTS.total_seconds()
    monkeypatch.setattr(sign_ins, "time", SimpleNamespace(time=lambda: later))
    assert not sign_ins.is_signed_in(database, "stored", second)
    sign_ins.begin(database, "stored")
    assert len(read_settings(database).sign_ins) == 1
