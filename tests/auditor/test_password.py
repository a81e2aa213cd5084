import os
import socket
from types import SimpleNamespace

import pytest
from support.cli import floorcall

from auditor import password
from auditor.errors import FloorcallError
from auditor.password import Gate, set_password, stored_password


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
