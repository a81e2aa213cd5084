"""The dashboard's entry: Streamlit runs this file for every page."""

import streamlit as st

from auditor.errors import FloorcallError
from dashboard import views

st.set_page_config(page_title="floorcall", layout="wide")
try:
    st.navigation(
        [
            st.Page(views.games, title="Games", default=True),
            st.Page(views.hand, title="Hand", url_path="hand"),
            st.Page(views.players, title="Players", url_path="players"),
        ],
        position="top",
    ).run()
except FloorcallError as error:
    st.text(str(error))
