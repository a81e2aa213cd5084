from collections import Counter

import pytest

from auditor.checks.findings import catalogue
from auditor.verdict import Fact, Verdict

GAP = ("log.gap", "warning")


def verdict(clean=0, violating=0, unverified=0, findings=(), **facts):
    states = Counter(clean=clean, violating=violating, unverified=unverified)
    return Verdict.of(states, findings, Counter({Fact[name.upper()]: times for name, times in facts.items()}))


@pytest.mark.parametrize(
    ("found", "name", "words"),
    [
        (verdict(1200), "clean", "CLEAN: all 1,200 hands were played and paid by the rules."),
        (verdict(games_without_logs=1), "not-fully-checked", "NOT AUDITED: there are no hands to check."),
        (
            verdict(3, 1, 2),
            "violations",
            "VIOLATIONS: 1 of 6 hands broke a rule. 3 clean, 2 could not be fully checked.",
        ),
        (
            verdict(3, unverified=1, findings=[("log.cut-off", "warning")], unread_files=2),
            "incomplete",
            "INCOMPLETE: no violation in 4 hands, but 1 could not be fully checked. 3 clean. "
            "2 files could not be read. A hand is cut off.",
        ),
        (
            verdict(1, unread_files=1),
            "incomplete",
            "INCOMPLETE: 1 file could not be read. Otherwise, the 1 hand was played and paid by the rules.",
        ),
        (
            verdict(2, findings=[GAP, ("log.begins-late", "warning"), GAP, ("pot.unusual-fee", "warning")]),
            "not-fully-checked",
            "NOT FULLY CHECKED: The log begins after the game did. Hands are missing from the log (2 times). "
            "Otherwise, all 2 hands were played and paid by the rules. 1 warning needs a look.",
        ),
        (
            verdict(2, wrong_figures=1),
            "violations",
            "VIOLATIONS: 1 stated figure differs from the hands. "
            "Otherwise, all 2 hands were played and paid by the rules.",
        ),
        (
            verdict(1, 1, wrong_figures=2),
            "violations",
            "VIOLATIONS: 1 of 2 hands broke a rule. 1 clean. Also, 2 stated figures differ from the hands.",
        ),
    ],
)
def test_the_gravest_reason_decides_and_is_said_first(found, name, words):
    assert (found.name, f"{found.headline}: {found.detail}") == (name, words)


@pytest.mark.parametrize("fact", Fact)
def test_every_fact_is_told_and_only_a_remark_leaves_a_night_clean(fact):
    found = verdict(2, **{fact.name: 7})
    assert "7" in found.text
    is_remark = fact in (Fact.WARNINGS, Fact.INCOMPLETE_RESULTS, Fact.RULINGS, Fact.OPEN_DISPUTES)
    assert (found.name == "clean") == is_remark == (not found.reasons)


@pytest.mark.parametrize("code", [code for code, entry in catalogue().items() if entry.unchecked])
def test_whatever_was_not_checked_is_told_in_its_own_words(code):
    found = verdict(2, findings=[(code, "warning")])
    assert found.name == "not-fully-checked"
    assert [(reason.code, reason.text) for reason in found.reasons] == [(code, catalogue()[code].unchecked)]
