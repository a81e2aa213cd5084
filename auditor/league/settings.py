"""What a league file can say."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, model_validator

from auditor.league.formula import BUILT_IN, VARIABLES, formula_of
from auditor.league.people import Member, Name
from auditor.league.terms import Terms
from auditor.rules.model import Count, Percent
from auditor.settings_file import ClashError, Settings, nearest

TieBreak = Literal[
    "wins", "best finishes", "average finish", "knockouts", "most games", "fewest games", "latest points"
]


def known_zone(name: str) -> str:
    try:
        return name and ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        by_city = [
            zone for zone in sorted(available_timezones()) if zone.lower().endswith(name.lower().replace(" ", "_"))
        ]
        hint = f'Did you mean "{by_city[0]}"?' if by_city else nearest(name, available_timezones())
        raise ValueError(f'there is no time zone "{name}". {hint}'.strip()) from None


def _scheme(value: Any) -> Any:
    if isinstance(value, list | tuple):
        if not all(type(each) in (int, Decimal) and Decimal(each).is_finite() and abs(each) < 10**9 for each in value):
            raise ValueError("a list of points holds plain numbers, such as [10, 7, 5]")
        return tuple(map(Decimal, value))
    if not isinstance(value, str):
        raise ValueError('give a scheme such as "badger", a list such as [10, 7, 5], or a formula in quotes')
    if value.isidentifier() and value not in (*BUILT_IN, *VARIABLES):
        raise ValueError(f'there is no scheme "{value}". {nearest(value, (*BUILT_IN, *VARIABLES))}')
    if value and value not in BUILT_IN:
        formula_of(value)
    return value


Points = Annotated[Any, BeforeValidator(_scheme)]  # a formula.Scheme


class Season(Terms):
    name: Name
    starts: date
    ends: date
    rules: str = ""
    venue: str = ""
    points_only: bool = False  # so no night asks what it was played for
    payout_table: Literal["", "ppt"] = ""
    fund_percent: tuple[Percent, ...] = ()
    points: Points = ""
    cash_points: Points = ""
    best: Count = 0
    least_field: Count = 0
    tie_breaks: tuple[TieBreak, ...] = ("wins", "best finishes")
    left_out: tuple[Annotated[Any, AfterValidator(str)], ...] = ()
    qualification: Literal["", "badger"] = ""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.ends < self.starts:
            raise ClashError("ends", f'season "{self.name}" ends before it starts')
        if self.fund_percent and sum(self.fund_percent) != 100:
            raise ClashError("fund_percent", f"fund_percent adds up to {sum(self.fund_percent)}, not 100")
        if self.points_only and (self.buy_in or self.chip_value):
            raise ClashError("points_only", "a season for points only has no buy-in, and its chips have no value")
        if self.payout_table and self.has_payouts:
            raise ClashError("payout_table", "give a payout_table or your own payouts, not both")
        return self

    def terms(self) -> Terms:
        return Terms.model_construct(**{name: getattr(self, name) for name in Terms.model_fields})


class LeagueSettings(Settings):
    name: str = ""
    organiser: str = ""
    time_zone: Annotated[str, AfterValidator(known_zone)] = ""
    venues: tuple[Name, ...] = ()
    others_are_guests: bool = False
    players: tuple[Member, ...] = ()
    seasons: tuple[Season, ...] = ()

    def season_on(self, day: date | None) -> Season | None:
        return next((season for season in self.seasons if day and season.starts <= day <= season.ends), None)
