import re

from auditor.checks.card_words import card_name
from auditor.engine.ranking import CARD_IDS


def cards_named(text):
    """As a log writes them, or in words."""
    return {card for card in CARD_IDS if re.search(rf"\b({card}|{card_name(card)})\b", text)}
