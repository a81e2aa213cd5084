from dataclasses import replace

import pytest

from auditor.checks.findings import Finding
from auditor.league.results.model import RESULTS
from auditor.views.verdict import Reason, Verdict

GAP = Finding.of("log.gap", 1, "")
WRONG_PLACE = replace(Finding.of("tournament.wrong-place", 1, ""), profile=RESULTS)


def verdict(clean=0, violating=0, unverified=0, findings=(), unread=0):
    return Verdict.of(clean=clean, violating=violating, unverified=unverified, findings=findings, unread=unread)


@pytest.mark.parametrize(
    ("found", "state", "words"),
    [
        (verdict(1200), "clean", "CLEAN: all 1,200 hands were played and paid by the rules."),
        (verdict(), "unverified", "NOT AUDITED: there are no hands to check."),
        (
            verdict(3, 1, 2),
            "violating",
            "VIOLATIONS: 1 of 6 hands broke a rule. 3 clean, 2 could not be fully checked.",
        ),
        (
            verdict(3, unverified=1, unread=2),
            "unverified",
            "NOT FULLY CHECKED: no violation in 4 hands, but 1 could not be fully checked. 3 clean. "
            "2 files could not be read.",
        ),
        (
            verdict(1, unread=1),
            "unverified",
            "INCOMPLETE: 1 file could not be read. In the rest, the 1 hand was played and paid by the rules.",
        ),
        (
            verdict(2, findings=[GAP]),
            "unverified",
            "NOT FULLY CHECKED: Hands are missing from the logs in 1 place. "
            "In the rest, all 2 hands were played and paid by the rules. 1 warning needs a look.",
        ),
        (
            verdict(2, findings=[WRONG_PLACE]),
            "violating",
            "VIOLATIONS: 1 stated figure differs from the hands. "
            "Otherwise, all 2 hands were played and paid by the rules.",
        ),
        (
            verdict(1, 1, findings=[WRONG_PLACE, WRONG_PLACE]),
            "violating",
            "VIOLATIONS: 1 of 2 hands broke a rule. 1 clean. Also, 2 stated figures differ from the hands.",
        ),
    ],
)
def test_the_gravest_reason_decides_and_is_said_first(found, state, words):
    assert (found.state, f"{found.headline}: {found.detail}") == (state, words)


def test_the_reasons_are_counted():
    assert verdict(2, findings=[GAP, GAP], unread=1).reasons == {
        Reason.UNREAD_FILES: 1,
        Reason.GAPS: 2,
        Reason.WARNINGS: 2,
    }


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_is_told_and_only_a_remark_leaves_a_night_clean(reason):
    found = Verdict(clean=2, violating=0, unverified=0, reasons={reason: 7})
    assert "7" in found.text
    assert (found.state == "clean") == (reason in (Reason.WARNINGS, Reason.INCOMPLETE_RESULTS, Reason.RULINGS))
