"""What a file says the result was. Amounts are integers, in hundredths of the file's unit; times are in UTC."""

from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict


class ClaimRow(BaseModel):
    """One entry in a tournament, or one stay at a cash table. None means that the file does not say."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    line: int
    text: str  # the line as written
    player: str
    player_id: str = ""
    place: int | None = None
    prize: int | None = None
    percent: Decimal | None = None
    points: Decimal | None = None
    entry: int = 1  # the n of a summary's "name [n]"
    entries: int | None = None
    knockouts: int | None = None
    buy_in: int | None = None
    buy_out: int | None = None  # with the stack still on the table
    net: int | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None


class Claim(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: Literal["summary", "ledger", "results"]
    line: int
    rows: tuple[ClaimRow, ...]
    site: str = "pokerstars"  # of a summary
    tournament: str = ""
    started_at: datetime | None = None
    finished: bool = False
    players: int | None = None
    prize_pool: int | None = None
    buy_in: tuple[int, ...] = ()  # prize, [bounty,] fee; empty if it was paid in another unit than the prizes
    unit: str = ""  # a currency code, or "play money"
