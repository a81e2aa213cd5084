"""The parts of an Open Hand History (1.4.7) that bear on an audit."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from parser.structured.located import Located
from parser.structured.values import Amount, Cards, CardsAsGiven, SeatNumber, Text

_MOST_POTS = 100  # their sum has to fit the database
_OR_NULL = BeforeValidator(lambda items: items or ())


class Player(Located):
    id: int
    seat: SeatNumber
    name: Text
    starting_stack: Amount
    player_bounty: Amount | None = None
    is_sitting_out: bool | None = None


class Act(Located):
    action: Text
    player_id: int | None = None
    amount: Amount | None = None
    is_allin: bool | None = None
    cards: CardsAsGiven = ()


class Round(Located):
    street: Text
    cards: Cards = ()
    actions: Annotated[tuple[Act, ...], _OR_NULL] = ()


class Win(Located):
    player_id: int
    win_amount: Amount
    cashout_amount: Amount | None = None
    cashout_fee: Amount | None = None


class Pot(Located):
    number: SeatNumber = 0
    amount: Amount
    rake: Amount | None = None
    jackpot: Amount | None = None
    player_wins: Annotated[tuple[Win, ...], _OR_NULL] = ()

    @property
    def taken(self) -> int:
        return (self.rake or 0) + (self.jackpot or 0)


class BetLimit(Located):
    bet_type: Text
    bet_cap: Amount | None = None


class History(Located):
    game_type: Text
    bet_limit: BetLimit
    table_size: SeatNumber | None = None
    currency: Text | None = None
    start_date_utc: Text | None = None
    dealer_seat: SeatNumber | None = None  # stud has no button
    small_blind_amount: Amount | None = None
    big_blind_amount: Amount | None = None
    ante_amount: Amount | None = None
    flags: tuple[Text, ...] | None = None
    tournament: bool | None = None
    players: list[Player]
    rounds: list[Round]
    pots: Annotated[tuple[Pot, ...], Field(max_length=_MOST_POTS), _OR_NULL] = ()


class File(Located):
    ohh: History
