"""Tells whether text that belongs to no hand is what is left of one, in any format. Such text is never dropped."""

import re

_SIGN_OF_PLAY = re.compile(
    r"\*\*\* [A-Z ]{1,30} \*\*\*| in chips\)|: (?:folds|checks|calls|posts)|^[ \t]*+Seat \d+: "
    r"|Poker.{0,25}(?:Hand|Game) #[A-Z]{0,2}\d"  # PokerStars' layout
    r"|\*\* (?:Dealing [a-z ]{1,10}|Summary) \*\*| (?:posts [a-z ]{1,11}|calls|bets|raises|collected) \["  # 888poker
    r"|-- (?:starting|ending) hand #\d"  # PokerNow's log
    r'|"(?:handVersion|players|payload|seat|ohh|rounds|action|player_id|win_amount)"\s*+:'  # JSON
    r"|^[ \t]*+(?:starting_stacks|actions)[ \t]*+=|[\"'](?:p\d (?:f|cc|cbr)|d d[hb])\b",  # PHH
    re.MULTILINE,
)


def shows_play(text: str) -> bool:
    return _SIGN_OF_PLAY.search(text) is not None
