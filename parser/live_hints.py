"""What to type in place of words that cannot be read: the notation's phrases that are most like them."""

import re
from difflib import SequenceMatcher

# Where none is like the typed words, the first ones are offered.
_PHRASES = (
    "{name} bets {amount}",
    "{name} pushes {amount}",
    "{name} calls",
    "{name} checks",
    "{name} folds",
    "{name} raises to {amount}",
    "{name} raises by {amount}",
    "{name} goes all-in for {amount}",
    "{name} pushes a 1000 chip",
    "{name} pushes two 500 chips",
    "{name} pushes {amount} then 1000",
    "{name} says raise",
    "{name} bets {amount} out of turn",
    "{name} raises to {amount} unnoticed",
    "{name} started with {amount}",
    "{name} straddles",
    "{name} shows Ks Kd",
    "{name} has Ks Kd",
    "{name} mucks",
    "{name} shows the hand",
    "{name} is away",
    "{name} leaves the table",
    "{name} touches the deck",
    "{name} drops a card",
    "Clock on {name}",
    "May {name} raise?",
    "Blinds 100/200",
    "Blinds 100/200, ante 25",
    "Blinds 100/200, big blind ante 200",
    "Smallest chip 25",
    "Game pot limit Omaha",
    "Seats Ana Ben Cy",
    "The pot is {amount}",
    "Ana and Ben split a pot of {amount}",
    "Everyone calls",
    "Flop Ah 10d 7c",
    "Flop Ah 10d 7c 2s",
    "Turn 2s",
    "River 9h",
    "Dealer exposes {name}'s first card",
    "Dealer misses the burn",
    "Dealer deals the turn too early",
    "Dealer gives {name} 3 cards",
    "Dealer skips {name}",
    "Dealer starts with {name}",
    "Dealer finds a joker",
    "A card goes off the table",
    "Floor binds",
    "Floor frees",
)
_WORD = re.compile(r"[^\W\d]{3,}")
_AMOUNT = re.compile(r"\b[1-9]\d*(,\d{3})*(\.\d\d?)?k?\b")
_LEVEL = re.compile(r"\d/\d")
_PAUSE = re.compile(r"[,.;:!?](?!\d)|$")
# Words that stand where a name could, and are none unless the seats say so.
NO_NAMES = (
    *("the", "a", "an", "we", "he", "she", "they", "him", "her", "it", "there", "someone", "somebody", "nobody"),
    *("then", "so", "but", "or", "if", "not", "never", "also", "just", "has", "had", "is", "was", "who"),
    *("in", "into", "on", "at", "to", "of", "for", "by", "with", "after", "before", "another"),
)
_ALIKE = 0.8  # of two words, by difflib's ratio


def hint(line: str, at: int, name: str, accepted: set[str]) -> str:
    """The message for a mistake at an index of the line. `accepted` holds the terminals that could come there."""
    if "$END" not in accepted and line[:at].rstrip().endswith(","):  # the unfinished words lie before the comma
        at = line.rindex(",", 0, at)
    begin = max((pause.end() for pause in _PAUSE.finditer(line[:at].rstrip()) if pause[0]), default=0)
    end = pause.start() if (pause := _PAUSE.search(line, at)) else len(line)
    clause = line[begin:end]
    amount = _AMOUNT.search(clause)
    typed = [word for word in _WORD.findall(clause.casefold()) if word != "the"]
    if _LEVEL.search(clause):
        typed += ["blinds", "ante"]
    name = name if name.casefold() not in NO_NAMES and name.isalpha() else ""
    likeness = {phrase: _likeness(phrase, typed) for phrase in _PHRASES}
    ranked = sorted(_PHRASES, key=lambda phrase: -likeness[phrase])
    best = ranked[:2] if likeness[ranked[1]] and not likeness[ranked[2]] else ranked[:3]
    *others, last = (f'"{each.format(name=name or "Ana", amount=amount[0] if amount else 600)}"' for each in best)
    return f"{_fault(line[at:end].strip(), accepted)}. Try {', '.join(others)} or {last}."


def _fault(unread: str, accepted: set[str]) -> str:
    if "$END" not in accepted and "CHECK" not in accepted:
        if "CARD" in accepted:
            return "expected a card"
        if "AMOUNT" in accepted:
            return "expected an amount"
    return f'"{unread}" is not understood' if unread else "this stops too soon"


def _likeness(phrase: str, typed: list[str]) -> float:
    words = _WORD.findall(re.sub(r"{\w+}|\b(Ana|Ben)\b", "", phrase).casefold())
    ratios = (max((SequenceMatcher(None, word, each).ratio() for each in typed), default=0) for word in words)
    return sum(ratio for ratio in ratios if ratio >= _ALIKE)
