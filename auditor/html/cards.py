"""Cards drawn as cards, in a line of text. templates/cards.css gives them their look."""

from collections.abc import Iterable

from markupsafe import Markup

_SUITS = {"s": ("♠", "spades"), "h": ("♥", "hearts"), "d": ("♦", "diamonds"), "c": ("♣", "clubs")}
_BACK = Markup('<span class="playing-card back" role="img" aria-label="a card that was not shown"></span>')
_FACE = Markup('<span class="playing-card {suit}" role="img" aria-label="{rank} of {suit}">{rank}{sign}</span>')


def cards(held: str | Iterable[str] | None) -> Markup:
    """From "Ah Kd" or ["Ah", "Kd"]. A card that is not known, such as "??", is drawn face down."""
    names = held.split() if isinstance(held, str) else list(held or ())
    if not names:
        return Markup()
    return Markup('<span class="playing-cards">{}</span>').format(Markup().join(map(_card, names)))


def _card(name: str) -> Markup:
    rank, letter = name[:-1], name[-1:]
    if letter not in _SUITS:
        return _BACK
    sign, suit = _SUITS[letter]
    return _FACE.format(rank="10" if rank == "T" else rank, sign=sign, suit=suit)
