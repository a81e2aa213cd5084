"""Figures as a player's page draws them."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from auditor.html.player import player_part
from auditor.views.figures import Tile, gain
from dashboard import widgets


def draw(part: str, *arguments: object) -> None:
    """One of the parts that the static site has too."""
    st.html(str(player_part(part, *arguments)))


def coloured(amount: int, unit: str) -> Markup:
    return player_part("figure", Tile("", "", gain(amount, unit), amount))


def show_tiles(tiles: Iterable[Tile]) -> None:
    widgets.tiles([widgets.Tile(tile.title, player_part("figure", tile), tile.meaning) for tile in tiles])
