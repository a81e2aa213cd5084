"""Who has the blinds now? Players go by their places in the last hand, so no names or seat numbers are asked."""

from auditor.league.results.model import ordinal
from auditor.live.procedures.blinds import Positions, blinds_now
from dashboard.live.director.pieces import show
from dashboard.live.taps import Taps

_BUTTON, _SMALL, _BIG = 1, 2, 3
_EMPTY_SEATS = {
    "Yes, all three": (),
    "No small blind": (_SMALL,),
    "A dead button": (_BUTTON,),
    "Only a big blind": (_BUTTON, _SMALL),
}


def ask(taps: Taps) -> None:
    count = taps.number("How many were dealt into the last hand?", range(2, 11))
    places = {_BUTTON: "the old button", _SMALL: "the old small blind", _BIG: "the old big blind"}
    last = Positions(_BUTTON, _SMALL, _BIG)
    if count == 2:
        del places[_SMALL]
        last = Positions(_BUTTON, _BUTTON, _BIG)
    elif taps.rules.button == "dead":
        for seat in taps.pick("Did it have a player on the button, and both blinds?", _EMPTY_SEATS):
            del places[seat]
    for step in range(1, count - len(places) + 1):
        places[_BIG + step] = f"{ordinal(step)} left of the old big blind"
    labels = {place.replace("the old ", "").capitalize(): seat for seat, place in places.items()}
    for label in taps.several("Who went out, or left?", labels, none="Nobody", most=count - 1):
        del places[labels[label]]
    show(blinds_now(places, last, taps.rules))
