"""What a question after a typed hand asks, and about whom. One with any other words in it is not guessed at."""

import re
from typing import NamedTuple

EXAMPLES = '"May Ana raise?", "What is the minimum raise for Ana?" or "Who wins?"'

_NAME = r"(?P<name>[^\W\d][\w'’-]*?)"
_WHAT_IS = r"what(['’]?s| is| are| was)"
_MOVE = r"(bet|(re-?)?raise|call|check|fold|all[ -]in|action|move)"
_SIZE = r"((min|max)(imum)?|smallest|largest|least|most)( legal)?[ -]?(bet|(re-?)?raise)"
_VERDICT = rf"(legal|allowed|ok|okay|binding|a misdeal|a string (bet|raise)|an? {_MOVE}( or (an? )?{_MOVE})?)"
_TOPICS = {
    "MAY": (
        rf"(is|was) {_NAME} (still )?(allowed|able) to (re-?)?raise",
        rf"(is the (betting|action) (re-?)?open(ed)?|does (that|it) re-?open( the (betting|action))?) (for|to) {_NAME}",
    ),
    "HOW_MUCH": (
        rf"{_WHAT_IS} the {_SIZE}( for {_NAME})?",
        rf"{_WHAT_IS} {_NAME}['’]s ({_SIZE}|options|choices)",
        rf"(what|how much) (can|may|must|does) {_NAME} (have to )?(do|bet|call|owe|(re-?)?raise( to)?)",
        rf"how much (is it )?to (call|raise)( for {_NAME})?",
    ),
    "WINNER": (r"who (wins|won|gets)( (what|it|the (main |side )?pots?|the hand))?",),
    "POTS": (rf"({_WHAT_IS}|how (big|much) (is|are))( in)? the (main |side )?pots?", r"how are the (side )?pots made"),
    "NEXT": (r"whose (turn|action|go)( is it)?", r"who(['’]s| is) (next|to act)", r"who acts( next| first)?"),
    "RULING": (
        rf"what( happens| do (i|we) do)?( next)?|{_WHAT_IS} the (ruling|rule)",
        rf"(is|was) (it|that|this|{_NAME}['’]s {_MOVE}) {_VERDICT}",
        rf"does (it|that|this|the {_MOVE}|{_NAME}['’]s {_MOVE}) (stand|count|bind)",
    ),
}


class Question(NamedTuple):
    topic: str  # a key of _TOPICS
    name: str


def read_question(text: str) -> Question | None:
    words = " ".join(text.rstrip("? ").split())
    for topic, patterns in _TOPICS.items():
        for pattern in patterns:
            if found := re.fullmatch(rf"(?:{pattern})( now| here| then)?", words, re.IGNORECASE):
                return Question(topic, found.groupdict().get("name") or "")
    return None
