"""Puts the replayer on a page."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from auditor.html.pages import asset, script_data
from auditor.html.replayer import replayer_script
from dashboard.links import outgoing


def sharing(page: str, **query: object) -> dict[str, object]:
    """The replayer's option of that name."""
    links = outgoing()
    return {"address": links.to(page, **query), "onlyHere": links.only_here, "invites": bool(links.invitation)}


def mount(name: str, script: Path, given: Mapping[str, object], **callbacks: Any) -> Any:
    """`script` calls mountReplayer with what is `given`."""
    js = replayer_script() + script.read_text("utf-8")
    replayer = st.components.v2.component(name, html='<div id="holder"></div>', css=asset("replayer.css"), js=js)
    return replayer(data=json.loads(script_data(given)), key=name, **callbacks)
