from datetime import datetime

import pytest

from auditor.league.account import Account
from auditor.league.people import Person
from auditor.league.results.changes import Change, ChangeKind, Difference
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.stays import HandRef

MOMENT = (datetime(2025, 1, 1), 0)
HAND = HandRef("key", "7", "C:\\Users\\private\\log.csv", 12, MOMENT, MOMENT)


def people(*names):
    return [Person(Account.of("pokerstars", name), name) for name in names]


@pytest.mark.parametrize("kind", NoteKind)
def test_every_kind_of_note_is_worded_without_folders(kind):
    note = Note(kind, people("Ana", "Ben"), [100, 200], counts=[3, 2], hand=HAND, file="/home/private/sheet.csv")
    assert not {"{", "/", "\\"}.intersection(str(note))


def test_a_name_in_a_note_stays_text():
    note = Note(NoteKind.STILL_IN, people("{0}", "Ben"), [1500_00, 20_00], hand=HAND)
    assert "stops at hand 7 (log.csv:12) with {0} (1,500) and Ben (20) still in" in str(note)


def test_a_long_list_of_names_is_cut_short():
    assert str(Note(NoteKind.OUT_IN_MISSING_HANDS, people(*"ABCDEFGHI"))).startswith(
        "A, B, C, D, E, F, G and 2 others "
    )


def test_a_change_words_money_as_money_and_places_as_counts():
    figures = (Difference("place", None, 2), Difference("prize", 0, 1500_00))
    assert str(Change(ChangeKind.FIGURES, figures, "Ana")) == "Ana: place none → 2, prize 0 → 1,500."
    assert str(Change(ChangeKind.VENUE, (Difference("venue", "", "Pub"),))) == "The venue goes from none to Pub."


def test_an_accounts_id_may_hold_a_colon():
    account = Account.of("pokerstars", "a:b")
    assert (account, account.site, account.id) == ("pokerstars:a:b", "pokerstars", "a:b")
