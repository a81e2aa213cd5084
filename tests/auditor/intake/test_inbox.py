"""What players send: its limits, its trial, the organiser's answers and their undoing."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from support.games import Night
from support.hands import pokerstars_log
from support.inbox import GAPPED, HANDS, WHOLE, with_a_gap

from auditor.errors import FloorcallError
from auditor.html.pages import script_data
from auditor.html.replayer import hand_html
from auditor.intake.backups import restore_backup, write_backup
from auditor.intake.files import File
from auditor.intake.importing import audit_files
from auditor.intake.inbox import sending
from auditor.intake.inbox.answering import accept_dispute, accept_log, decline, undo_answer
from auditor.intake.inbox.items import waiting_disputes
from auditor.intake.inbox.telling import tell_inbox
from auditor.intake.inbox.trial import try_log
from auditor.league.actions.ruling import rule, withdraw
from auditor.league.journal import append_entry
from auditor.league.opening import change_league, open_league
from auditor.league.results.posting import snapshot
from auditor.rules.loading import load_rules
from auditor.store.database import as_it_is, writing
from auditor.views.missing_logs import missing_logs
from auditor.views.replayer import replayer_hand


@pytest.fixture(scope="module")
def _gapped(tmp_path_factory):
    path = tmp_path_factory.mktemp("inbox") / "league.duckdb"
    with_a_gap(path)
    return path


@pytest.fixture
def database(_gapped, tmp_path):
    return Path(shutil.copy(_gapped, tmp_path))


def as_file(text, name="ben.txt"):
    return File(name, text.encode(), named=True)


def log(database, text=WHOLE, name="ben.txt"):
    return sending.send_log(database, "phone", "Ben", as_file(text, name)).item


def dispute(database, note="Out of turn", *, sender="phone", name="Ben", hand="ps-2", step=3):
    return sending.send_dispute(database, sender, name, hand=hand, step=step, note=note).item


def fates(database, sender="phone"):
    with open_league(database) as league:
        return [each.fate for each in tell_inbox(league, sender=sender)]


def stored(database):
    with open_league(database) as league:
        tables = ("hands", "seats", "findings", "games")
        rows = [league.database.rows(f"FROM {table} ORDER BY ALL") for table in tables]
        return rows, [game.rulings for game in league.games.values()]


def gaps(database):
    with open_league(database) as league:
        return [each.text for each in missing_logs(league, league.games)]


def test_a_log_counts_only_while_it_is_accepted(database):
    before = stored(database)
    item = log(database)
    (effect,) = try_log(database, item)
    assert effect.lines[:2] == ["Adds 2 hands.", "Closes 1 gap, and leaves none."]
    assert (effect.verdict_before.name, effect.verdict_after.name) == ("not-fully-checked", "clean")
    assert effect.warnings == []
    assert stored(database) == before
    assert (fates(database), fates(database, "another")) == (["Waiting for the organiser."], [])

    accept_log(database, item)
    assert (gaps(database), fates(database)) == ([], ["Accepted. Its hands count."])
    for answer in (accept_log, decline):
        with pytest.raises(FloorcallError, match="accepted already"):
            answer(database, item)

    undo_answer(database, item)
    assert (stored(database), fates(database)) == (before, ["Waiting for the organiser."])
    with pytest.raises(FloorcallError, match="undone already"):
        undo_answer(database, item)
    decline(database, item, "Wrong night.")
    assert (stored(database), fates(database)) == (before, ["Declined. Wrong night."])


def test_undoing_leaves_a_file_that_the_organiser_added_meanwhile(database):
    item = log(database)
    audit_files([as_file(WHOLE)], database, None)
    accept_log(database, item)
    undo_answer(database, item)
    assert gaps(database) == []


def test_a_dispute_is_opened_at_its_step_and_its_sender_is_told_the_ruling(database):
    before = stored(database)
    item = dispute(database)
    assert stored(database) == before
    accept_dispute(database, item)
    with pytest.raises(FloorcallError, match="accepted already"):
        accept_dispute(database, item)
    ((opened,),) = stored(database)[1]
    assert (opened.author, opened.note, opened.hand, opened.step) == ("Ben", "Out of turn", "ps-2", 3)
    assert fates(database) == ["Accepted, and waiting for a ruling."]

    with change_league(database) as league:
        ruling = rule(league, "ps-2", "dismissed", note="It was not").rulings[-1]
    assert fates(database) == ["Dismissed by the organiser: It was not"]
    with pytest.raises(FloorcallError, match="Withdraw the ruling first"):
        undo_answer(database, item)
    with change_league(database) as league:
        withdraw(league, ruling.number, note="Too hasty")
    undo_answer(database, item)
    assert fates(database) == ["Waiting for the organiser."]
    accept_dispute(database, item)
    assert fates(database) == ["Accepted, and waiting for a ruling."]


def test_a_trial_warns_of_a_contradiction_and_of_games_that_are_not_the_leagues(database):
    changed = WHOLE.replace("Seat 1: Ana (5000 in chips)", "Seat 1: Ana (5100 in chips)", 1)
    (effect,) = try_log(database, log(database, changed))
    assert "contradicts the stored log" in effect.warnings[0]

    for minutes, warning in ((0, "is none of that night's games"), (20_000, "belongs to no league night")):
        other = Night(("Ben", "Flo", "Gus"), tournament=77 + minutes).wait(minutes)
        other.number = 100 + minutes
        (effect,) = try_log(database, log(database, other.play(2).stars))
        assert warning in effect.warnings[0]
        assert effect.hands_added == 2


def test_a_trial_tells_what_a_posted_result_would_become_and_accepting_leaves_it_standing(tmp_path):
    database = tmp_path / "league.duckdb"
    audit_files([as_file(pokerstars_log(HANDS[1:3]))], database, load_rules("home-game"))
    with change_league(database) as league:
        (posted,) = league.results()
        append_entry(league.database, snapshot(posted))
    item = log(database)  # it starts earlier, and so gives the game another key
    (effect,) = try_log(database, item)
    assert (effect.is_new, effect.posted, effect.hands_added) == (False, True, 6)
    assert effect.result_changes

    accept_log(database, item)
    with open_league(database) as league:
        (result,) = league.results()
        assert [str(each) for each in result.pending] == effect.result_changes
        assert [each.net for each in result.players] == [each.net for each in posted.players]
        assert league.database.column("SELECT profile FROM games") == ["home-game"]


def test_accepting_does_not_forget_a_file_that_was_not_read(tmp_path):
    database = tmp_path / "league.duckdb"
    audit_files([as_file(GAPPED, "ana.txt"), as_file("", "table-2.csv")], database, None)
    (effect,) = try_log(database, log(database))
    assert effect.verdict_after.name == "incomplete"


def test_unshown_cards_in_an_accepted_log_are_for_the_organiser_alone(database):
    own = WHOLE.replace("*** HOLE CARDS ***\n", "*** HOLE CARDS ***\nDealt to Ben [7c 2d]\n")
    accept_log(database, log(database, own))
    with open_league(database) as league:
        row = league.find_hand("ps-4")
        private, public = (script_data(replayer_hand(league, row, private=each)) for each in (True, False))
        assert "7c" in private
        assert "7c" not in public
        assert "7c 2d" not in hand_html(league, row) + repr(tell_inbox(league))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"Dear organiser", "Send one night's hand history"),
        (b"PK\x03\x04" + bytes(40), "zip"),
        (b"x" * (5 * 2**20 + 1), "larger than 5 MB"),
        ((HANDS[0].text + "\n\n").encode() * 3001, "more than 3,000 hands"),
        (GAPPED.encode(), "has this very file"),
    ],
    ids=["empty", "letter", "zip", "large", "long", "stored"],
)
def test_a_file_is_refused(database, data, reason):
    with pytest.raises(FloorcallError, match=reason):
        sending.send_log(database, "phone", "Ben", File("a.txt", data, named=True))
    assert fates(database) == []


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"note": " "}, "1 to 1,000 characters"),
        ({"note": "x" * 1001}, "1 to 1,000 characters"),
        ({"name": "x" * 41}, "1 to 40 characters"),
        ({"step": 99}, "no such step"),
        ({"step": -1}, "no such step"),
        ({"hand": "ps-4"}, "no hand"),
    ],
)
def test_a_dispute_is_refused(database, given, reason):
    with pytest.raises(FloorcallError, match=reason):
        dispute(database, **given)


def test_a_file_name_loses_its_folders_and_control_characters(database):
    log(database, name="C:\\Users\\ben/../\x1b[2Jmine.txt")
    with open_league(database) as league:
        assert tell_inbox(league)[0].subject == "Log \ufffd[2Jmine.txt"


def test_number_and_rate_are_limited(database, monkeypatch):
    for name, most in (("HOURLY_FROM_ONE", 2), ("HOURLY_FROM_ALL", 3), ("MOST_WAITING", 4)):
        monkeypatch.setattr(sending, name, most)

    def refused(reason, *arguments, **named):
        with pytest.raises(FloorcallError, match=reason):
            dispute(database, *arguments, **named)

    def let_pass(time):
        with writing(database) as opened:
            opened.run("UPDATE inbox SET sent_at = sent_at - $time", time=time)
            opened.run("UPDATE journal SET made_at = made_at - $time", time=time)

    first = dispute(database, "one")
    refused("sent already", "one")
    dispute(database, "two")
    refused("You have sent 2 in the last hour.* 60 min", "three")
    dispute(database, "three", sender="second")
    refused("Players have sent 3", "four", sender="third")
    let_pass(timedelta(hours=1))
    dispute(database, "four")
    refused("inbox is full", "five")
    decline(database, first)
    let_pass(timedelta(days=31))
    dispute(database, "five")
    assert fates(database) == ["Waiting for the organiser."] * 3  # only what was answered is forgotten


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[3] / "docs" / "dashboard.md").read_text("utf-8")
    assert f"{sending.LARGEST_LOG_MB} MB and {sending.MOST_HANDS:,} hands" in manual
    assert f"{sending.LONGEST_NOTE:,} characters, and {sending.LONGEST_NAME}" in manual
    assert f"{sending.HOURLY_FROM_ONE} from one browser, {sending.HOURLY_FROM_ALL} from" in manual
    assert f"| Waiting at once | {sending.MOST_WAITING} |" in manual


def test_the_inbox_outlasts_an_upgrade_and_a_restore(database, tmp_path):
    item = log(database)
    decline(database, dispute(database), "No.")
    with as_it_is(database, write=True) as opened:
        opened.run("UPDATE floorcall SET code_hash = 'earlier'")
    assert fates(database) == ["Waiting for the organiser.", "Declined. No."]
    write_backup(database, tmp_path / "backup.zip")
    restored = tmp_path / "restored" / "league.duckdb"
    restore_backup(tmp_path / "backup.zip", restored)
    assert fates(restored) == fates(database)
    accept_log(restored, item)
    assert gaps(restored) == []


def test_a_gap_names_those_who_sat_through_it_but_not_the_logs_owner(tmp_path):
    night = Night(tournament=None).play(2).lose(1).remove("Di").seat("Eve", 9, 5000).lose(1).play(2)
    own = night.stars.replace("*** HOLE CARDS ***\n", "*** HOLE CARDS ***\nDealt to Ana [7c 2d]\n")
    audit_files([as_file(own)], tmp_path / "league.duckdb", None)
    assert gaps(tmp_path / "league.duckdb") == [
        "Hands are missing before hand 5. The log of Ben or Cy should fill that."
    ]


def test_a_missing_table_names_who_came_from_it(tmp_path):
    audit_files([as_file(Night().play(3).seat("Eve", 9, 7350).play(2).stars)], tmp_path / "league.duckdb", None)
    assert gaps(tmp_path / "league.duckdb") == ["Some play is in none of the logs. The log of Eve should fill that."]


def test_a_dispute_waits_on_its_own_hand_until_it_is_answered(database):
    with open_league(database) as league:
        first, second = league.database.column("SELECT hand FROM hands ORDER BY ordinal LIMIT 2")
    item = sending.send_dispute(database, "phone", "Ben", hand=first, step=0, note="Wrong")
    with open_league(database) as league:
        assert [len(waiting_disputes(league, hand)) for hand in (first, second)] == [1, 0]
    decline(database, item.item)
    with open_league(database) as league:
        assert not waiting_disputes(league, first)
