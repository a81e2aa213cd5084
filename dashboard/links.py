"""The one maker of links that leave the dashboard."""

from urllib.parse import urlsplit

import streamlit as st

from auditor.service.links import Links, links
from auditor.service.settings import read_settings
from auditor.store.database import database_path
from dashboard.session import viewer


def outgoing() -> Links:
    """At the public address, or else at the one that this page was opened at."""
    page = urlsplit(st.context.url or "")
    own_address = f"{page.scheme}://{page.netloc.rpartition('@')[2]}"
    return links(read_settings(database_path()), own_address=own_address, invited=viewer().role != "visitor")
