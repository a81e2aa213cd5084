"""The payments that have been recorded, how far each game is paid, and what is due from earlier seasons."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from auditor.league.journal import Paid
from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.league.results.model import Payment, Result
from auditor.league.season.balances import Balances, earlier_seasons, is_for_money, season_balances, season_of_game
from auditor.league.season.game_lists import ListLine, game_lists
from auditor.league.settings import Season
from auditor.store.games import local
from auditor.views.owing import Owing, owing, payment_remarks
from auditor.views.result_lines import payments_heading
from auditor.views.season import Settlement, balance_sheet
from auditor.views.wording import provisional_mark
from parser.money import exact, format_with_currency

# A list of nights asks about every game, and each answer takes the whole season's balances.
_LISTS: WeakKeyDictionary[League, dict[str, dict[str, list[ListLine]]]] = WeakKeyDictionary()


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


def own_payments(balances: Balances, person: Person) -> tuple[list[str], list[str]]:
    """Whom they owe or are owed by, and what they have paid or been paid, the latest first."""
    names = distinct_names(balances.lines)

    def worded(payment: Payment, as_payer: str, as_payee: str) -> str:
        words, other = (as_payer, payment.payee) if payment.payer == person else (as_payee, payment.payer)
        return words.format(names.get(other, other.name), format_with_currency(payment.amount, balances.currency))

    due = [
        worded(each, "Owes {0} {1}", "Is owed {1} by {0}")
        + provisional_mark(bool(balances.provisional & {each.payer, each.payee}))
        for each in balances.to_settle
        if person in (each.payer, each.payee)
    ]
    made = (each.payment for each in reversed(balances.in_force))
    paid = [worded(each, "Paid {0} {1}", "Was paid {1} by {0}") for each in made if person in (each.payer, each.payee)]
    return due, paid


def payments_in_brief(result: Result) -> str:
    """The list that is ticked off on the night's page and under Money, or why there is none."""
    remarks = payment_remarks(result)
    if owing(result) != Owing.LISTED:
        return " ".join(remarks)
    names = distinct_names(result.parties)
    lines = [
        f"{names[payer]} pays {names[payee]} {format_with_currency(amount, result.currency)}"
        for payer, payee, amount in result.payments or ()
    ]
    if not lines:
        return " ".join(remarks) or "Nobody owes anything."
    return " ".join([f"{payments_heading(result)}: {'; '.join(lines)}.", *remarks])


def game_list(league: League, result: Result) -> list[ListLine]:
    """Who pays whom for this game, and what is left of each payment."""
    untouched = [ListLine(each, each.amount) for each in result.payments or () if is_for_money(result)]
    season = season_of_game(league, result.game) if any(league.journal.of(Paid)) else None
    if season is None:
        return untouched
    by_season = _LISTS.setdefault(league, {})
    if season.name not in by_season:
        results = league.season_results(season)
        by_season[season.name] = {
            game: lines
            for balances in season_balances(league, season, results)
            for game, lines in game_lists(balances, results).items()
        }
    return by_season[season.name].get(result.game, untouched)


def progress(league: League, result: Result) -> tuple[int, int]:
    """How many of the game's payments have been made, and how many there are."""
    lines = game_list(league, result)
    return sum(not line.left for line in lines), len(lines)
