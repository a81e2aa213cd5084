"""Splits an Open Hand History file into hands."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from parser.hands import RawHand
from parser.limits import one_for_each_hand
from parser.structured.splitting import json_hands, key_of, labels, members

SITE = "ohh"
_START = re.compile(r'\{\s*+"ohh"\s*+:')
_FIRST = re.compile(r'^[ \t\[]*+\{\s*+"ohh"\s*+:', re.MULTILINE)
_LABELS = members("site_name", "game_number", "start_date_utc", "table_name", "tournament_number", "tournament")
_INFO = re.compile(r'"tournament_info"\s*:\s*\{(?:[^{}]++|\{[^{}]*+\})*+\}')


def recognises(text: str) -> bool:
    return '"ohh"' in text and _FIRST.search(text) is not None


def split(text: str) -> Iterator[RawHand]:
    starts = one_for_each_hand(found.start() for found in _START.finditer(text))
    for line, body in json_hands(text, starts):
        said = labels(_LABELS, body)
        if '"tournament_info"' in body:  # which has a start date of its own
            said |= labels(_LABELS, _INFO.sub("", body))
        site, table, number = (said.get(name, "") for name in ("site_name", "table_name", "game_number"))
        tournament = said.get("tournament_number", "") if said.get("tournament") else ""
        time = _time(said.get("start_date_utc", ""))
        # Some sites number each table's hands from 1, so a number alone would not do.
        identity = (site, tournament, table, number, time.isoformat()) if number and time else ("".join(body.split()),)
        yield RawHand(
            site=SITE,
            key=key_of(SITE, *identity),
            number=number,
            time=time,
            text=body,
            line=line,
            table=table,
            tournament=tournament,
            origin=site,
        )


def _time(text: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
