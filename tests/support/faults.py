"""Plants one fault at a time in the text of a PokerStars-style hand. Nothing here asks the engine.

Each planter yields every edit of its kind that the hand has room for.
"""

import re
from decimal import Decimal
from itertools import pairwise

_MONEY = r"[$€]?([\d,]+(?:\.\d+)?)"
_ACTION = re.compile(r"(.+): (folds|checks|calls|bets|raises)\b")
_AWARD = re.compile(rf"(.+) collected {_MONEY} from ")
_LOWBALL = re.compile("Razz|Lowball|Badugi")


def _amount(text):
    return Decimal(text.replace(",", ""))


def _chip(lines):
    return Decimal("0.01") if re.search("[$€]", lines[2]) else 1


def _with(lines, changes):
    return [changes.get(index, line) for index, line in enumerate(lines)]


def _changed(match, *amounts):
    """The matched line, with these added to its last amounts."""
    line = match.string
    for group, added in zip(range(match.lastindex, 0, -1), reversed(amounts), strict=False):
        line = f"{line[: match.start(group)]}{_amount(match[group]) + added}{line[match.end(group) :]}"
    return line


def _matches(pattern, lines):
    return [(index, match) for index, line in enumerate(lines) if (match := re.match(pattern, line))]


def wrong_bring_in(lines):
    """The player who brings it in changes up-cards with another."""
    for at, post in _matches(r"(.+): brings in for", lines):
        deals = _matches(r"Dealt to (.+) \[(?:\w\w \w\w )?(\w\w)\]$", lines[:at])
        up = {deal[1]: deal[2] for _, deal in deals}
        if "all-in" not in "".join(lines[:at]):
            for other in sorted(up.keys() - {post[1]}):
                swap = {up[other]: up[post[1]], up[post[1]]: up[other]}
                pattern = rf"(?<=[\[ ])({'|'.join(swap)})(?=[\] ])"
                yield [re.sub(pattern, lambda card, swap=swap: swap[card[0]], line) for line in lines]


def wrong_opener(lines):
    """The first two players of a later round check in the other order."""
    is_opening = False
    for index, line in enumerate(lines[:-1]):
        if re.match(r"\*\*\* (\dth|RIVER|FLOP|TURN)|.+: (discards|stands pat)", line):
            is_opening = True
        elif is_opening and _ACTION.match(line):
            is_opening = False
            if line.endswith(": checks") and lines[index + 1].endswith(": checks"):
                yield _with(lines, {index: lines[index + 1], index + 1: line})


def short_raise(lines):
    """A raise with chips behind adds one chip less than the fixed bet or the big blind."""
    stakes = re.search(rf"{_MONEY}/{_MONEY}[ )]|(?:Blind\s|\(){_MONEY}[ )]", lines[0])
    is_fixed = not re.search("No Limit|Pot Limit", lines[0])
    for index, match in _matches(rf".+: raises {_MONEY} to {_MONEY}$", lines):
        by, big_blind = _amount(match[1]), _amount(stakes[2] or stakes[3])
        cut = _chip(lines) + (0 if is_fixed else by - big_blind)
        if 0 < cut < by:
            yield _with(lines, {index: _changed(match, -cut, -cut)})


def _paid_to_a_loser(lines, award):
    index, match = award
    winners = {other[1] for _, other in _matches(_AWARD, lines)}
    for _, show in _matches(r"(.+): shows \[", lines):
        if show[1] not in winners and any(line.startswith(f"{match[1]}: shows") for line in lines):
            yield index, match, show[1]


def _is_low(lines):
    return bool(_LOWBALL.search(lines[0])) or ("Hi/Lo" in lines[0] and len(_matches(_AWARD, lines)) > 1)


def _wrong_award(lines):
    for award in _matches(_AWARD, lines)[-1:]:
        for index, match, loser in _paid_to_a_loser(lines, award):
            yield _with(lines, {index: loser + match.string[match.end(1) :]})


def wrong_low(lines):
    """The low goes to a hand that was shown and lost."""
    return _wrong_award(lines) if _is_low(lines) else ()


def wrong_winner(lines):
    """The high goes to a hand that was shown and lost."""
    return () if _is_low(lines) else _wrong_award(lines)


def wrong_split(lines):
    """Two chips of a shared pot go to the other winner, or a loser is given half of a pot."""
    awards, moved = _matches(_AWARD, lines), 2 * _chip(lines)
    for (first, one), (second, other) in pairwise(awards):
        if one[1] != other[1]:
            yield _with(lines, {first: _changed(one, moved), second: _changed(other, -moved)})
    for award in awards[-1:]:
        for index, match, loser in _paid_to_a_loser(lines, award):
            half = _amount(match[2]) / _chip(lines) // 2 * _chip(lines)
            share = loser + _changed(match, half - _amount(match[2]))[match.end(1) :]
            yield _with(lines, {index: f"{_changed(match, -half)}\n{share}"})


PLANTERS = (wrong_bring_in, wrong_opener, short_raise, wrong_low, wrong_winner, wrong_split)


def planted(text):
    """The kind of each fault, and the hand's text with it."""
    lines = [line.rstrip() for line in text.strip().splitlines()]
    return [(planter.__name__, "\n".join(faulty) + "\n") for planter in PLANTERS for faulty in planter(lines)]
