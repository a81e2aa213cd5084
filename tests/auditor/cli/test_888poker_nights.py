"""A night on 888poker works through to its report."""

from pathlib import Path

import pytest
from support.cli import floorcall, write
from support.poker888 import ALL_IN, CASH, LAST_HAND, WALK

pytestmark = pytest.mark.usefixtures("here")
NIGHTS = {
    "cash": (CASH + WALK, "Ana: +$14\nBen: -$0.50\nCy: -$13.50"),
    "tournament": (ALL_IN + LAST_HAND, "1st Ana\n2nd Cy\n3rd Ben"),
}


@pytest.mark.parametrize("kind", NIGHTS)
def test_the_report_gives_the_results(kind):
    log, results = NIGHTS[kind]
    assert floorcall("audit", write("night.txt", log)).out.startswith("CLEAN")
    assert results in floorcall("report", "--out", "night.html").out
    assert Path("night.html").exists()
