"""The night's report as a page."""

from typing import Any

from auditor.html.pages import render
from auditor.store.games import clock
from auditor.views.night import Night
from auditor.views.results import DETAIL_COLUMNS
from auditor.views.wording import SHOWN_IN_FULL


def night_html(night: Night, **of_site: Any) -> str:
    """As a page of the static site, it is also given the `site`, its `highlights` and the games `played`."""
    return render("night.html", night=night, open_cases=SHOWN_IN_FULL, details=DETAIL_COLUMNS, clock=clock, **of_site)
