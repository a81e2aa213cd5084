"""The payments that have been recorded, and those still due from earlier seasons."""

from dataclasses import dataclass

from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.season.balances import earlier_seasons, season_balances
from auditor.league.settings import Season
from auditor.store.games import local
from auditor.views.season import Settlement, balance_sheet
from parser.money import exact


@dataclass(frozen=True)
class EarlierDebt:
    season: str
    currency: str
    payment: Settlement

    @property
    def text(self) -> str:
        where = f"{self.season}, in {self.currency}" if self.currency else self.season
        return f"{where}: {self.payment.text}"

    def as_json(self) -> dict[str, object]:
        return {
            "season": self.season,
            "currency": self.currency or None,
            "from": self.payment.payer.player,
            "to": self.payment.payee.player,
            "amount": exact(self.payment.amount),
            "provisional": self.payment.provisional,
        }


def still_due(league: League, season: Season, account: str | None = None) -> list[EarlierDebt]:
    """From the seasons before this one. With an `account`, only that player's."""
    return [
        EarlierDebt(earlier.name, balances.currency, payment)
        for earlier in earlier_seasons(league, season)
        for balances in season_balances(league, earlier)
        for payment in balance_sheet(league, balances).payments
        if account in (None, payment.payer.account, payment.payee.account)
    ]


def payment_rows(league: League, season: Season) -> list[dict[str, object]]:
    """For a table, oldest first."""
    recorded = [each for balances in season_balances(league, season) for each in balances.recorded]
    names = distinct_names({person for each in recorded for person in (each.payment.payer, each.payment.payee)})
    return [
        {
            "number": entry.number,
            "day": entry.made_at and local(entry.made_at, league.zone).date(),
            "from": names[payment.payer],
            "to": names[payment.payee],
            "amount": exact(payment.amount),
            "currency": entry.currency or None,
            "game": league.games[game].label if game else None,
            "state": "undone" if undone_by else "paid",
            "note": entry.note,
        }
        for entry, payment, game, undone_by in sorted(recorded, key=lambda each: each.entry.number)
    ]
