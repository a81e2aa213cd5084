"""The sites enforce their own rules, so a violation on an untouched log is a mistake of ours."""

import csv
from pathlib import Path

import pytest

from auditor import audit

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are not beside this checkout")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return audit(
        [CORPUS / "pokerstars", CORPUS / "pokernow"], db=tmp_path_factory.mktemp("real") / "all.duckdb", jobs=2
    )


def test_no_real_hand_is_accused(report):
    assert report.hands > 25_000
    assert [f for f in report.findings if f.severity == "violation"] == []
    assert report.unread == report.skipped == []


def test_only_cut_off_and_hidden_all_in_hands_are_unverified(report):
    reasons = ("log.cut-off", "pot.all-in-hidden")
    excused = {f.hand_key for f in report.findings if f.code in reasons}
    assert report.unverified == len(excused) < report.hands * 0.005


def test_every_listed_gap_is_found(report):
    rows = csv.reader((CORPUS / "pokerstars-anomalies.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    listed = {hand for file, hand, what in rows if file.startswith("pokerstars/") and what.startswith("gap")}
    assert listed
    assert listed <= {f.hand for f in report.findings if f.code == "log.gap"}


def test_a_whole_tournament_of_eight_games_is_verified(tmp_path):
    report = audit([CORPUS / "pokerstars" / "home-tour-8game-2013.txt"], db=tmp_path / "one.duckdb")
    assert (report.hands, report.unverified, report.findings) == (137, 0, [])
