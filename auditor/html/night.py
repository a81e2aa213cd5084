"""The night's report as a page."""

from typing import Any

from auditor.html.pages import render
from auditor.views.night import Data
from auditor.views.wording import SHOWN_IN_FULL


def night_html(data: Data, **of_site: Any) -> str:
    """As a page of the static site, it is also given the `site` and the games `played`."""
    return render("night.html", night=data, open_cases=SHOWN_IN_FULL, **of_site)
