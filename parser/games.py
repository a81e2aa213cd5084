"""The sites' names for games."""

import re
from functools import lru_cache

from parser.hands import Limit

_OMAHAS = {
    "": ("omaha", "plo"),
    "5": ("5 card omaha", "omaha 5", "omaha5", "plo 5", "plo5"),
    "6": ("6 card omaha", "plo 6", "plo6"),
}
_VARIANTS = {
    "holdem": "holdem",
    "texas holdem": "holdem",
    "nlh": "holdem",
    "pineapple": "pineapple",
    "crazy pineapple": "pineapple",
    **dict.fromkeys(("6+ holdem", "short deck", "shortdeck", "short deck holdem"), "short-deck"),
    **dict.fromkeys(("7 card stud", "seven card stud", "stud"), "stud"),
    **dict.fromkeys(("7 card stud hi/lo", "seven card stud hi/lo", "stud hi/lo"), "stud-hilo"),
    "razz": "razz",
    **dict.fromkeys(("5 card draw", "five card draw"), "draw5"),
    **dict.fromkeys(("single draw 2 7 lowball", "2 7 single draw"), "27-single"),
    **dict.fromkeys(("triple draw 2 7 lowball", "2 7 triple draw"), "27-triple"),
    "badugi": "badugi",
    "omahahl": "omaha-hilo",
    **{
        f"{spelt}{split}": f"omaha{cards}{suffix}"
        for cards, spellings in _OMAHAS.items()
        for spelt in spellings
        for split, suffix in (("", ""), (" hi", ""), (" hi/lo", "-hilo"), (" hi/lo 8 or better", "-hilo"))
    },
}
_LIMITS: dict[str, Limit] = {"no limit": "no-limit", "pot limit": "pot-limit", "limit": "fixed-limit"}
_SHORT_NAMES = {
    "nlh": "no limit holdem",
    "plo": "pot limit omaha",
    "plo 5": "pot limit 5 card omaha",
    "plo 6": "pot limit 6 card omaha",
}
_HORSE = tuple(f"fixed-limit {variant}" for variant in ("holdem", "omaha-hilo", "razz", "stud", "stud-hilo"))
_GAMES_OF_MIX = {
    "horse": _HORSE,
    "hose": tuple(game for game in _HORSE if game != "fixed-limit razz"),
    "8-game": ("fixed-limit 27-triple", *_HORSE, "no-limit holdem", "pot-limit omaha"),
    "mixed nlh/plo": ("no-limit holdem", "pot-limit omaha"),
    "mixed plh/plo": ("pot-limit holdem", "pot-limit omaha"),
}
_LIMIT = re.compile(r"no limit|pot limit|(?:fix(?:ed)? )?(limit)")


def mix_of(game: str) -> str:
    """The rotation that a game is part of: "HORSE" for "HORSE (Razz Limit)", and nothing for a game by itself."""
    mix, _, own = game.partition(" (")
    return mix if _LIMIT.search(own.lower()) else ""


def games_of_mix(mix: str) -> tuple[str, ...]:
    """A rotation's games in order, as the rules name them. None are known for a name that does not fix them."""
    return _GAMES_OF_MIX.get(mix.lower(), ())


@lru_cache(maxsize=200)
def identify(game: str) -> tuple[str | None, Limit]:
    """The variant (None for one that has no name here) and the betting limit."""
    words = game.lower().replace("'", "").replace("’", "").replace("-", " ")
    if words.endswith(")"):  # a mixed game names this hand's own in brackets
        words = words[:-1].rpartition("(")[2]
    words = _SHORT_NAMES.get(words, words).replace("nolimit", "no limit")
    limit = _LIMIT.search(words)
    if not limit:
        return None, "no-limit"
    return _VARIANTS.get(" ".join(_LIMIT.sub("", words).split())), _LIMITS[limit[1] or limit[0]]
