"""Points for a result: by a built-in scheme, a list by place, or a league's own formula."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

from auditor.league.formula import Scheme, formula_of
from auditor.league.results.model import Result
from parser.money import exact

# The `ppt` prizes, in buy-ins. Four pay the winner alone; each further entry adds one to this place.
_PPT_NEXT_PLACE = "2123123412351246112312312345"


def ppt_payouts(entries: int) -> list[int]:
    """In buy-ins, from first place down. Past the table's ends its nearest row gives the proportions."""
    places = Counter("1111" + _PPT_NEXT_PLACE[: max(min(entries, 32) - 4, 0)])
    return [places[place] for place in sorted(places)]


def all_entries(result: Result) -> int:
    return result.field_size + sum((player.entries or 1) - 1 for player in result.players)


def score(result: Result, scheme: Scheme) -> None:
    """Tied players get the mean of the places that they cover. An unknown figure leaves the points unknown."""
    formula, entries = formula_of(scheme), all_entries(result)
    paid = result.paid_places
    if scheme == "ppt" and not (result.terms.buy_in and paid):
        paid = len(ppt_payouts(entries))
    nets = [player.net or 0 for player in result.players]
    places = [
        p.place if result.kind == "tournament" else 1 + sum(net > (p.net or 0) for net in nets) for p in result.players
    ]
    tied = Counter(places)
    for player, place in zip(result.players, places, strict=True):
        if place is None or player.guest:
            continue
        cash = player.net if player.balance is None else player.balance
        buy_ins = (player.entries or 1) + player.rebuys
        # With no buy-in declared, it is the site's, at which every purchase is priced.
        buy_in = result.terms.buy_in or (player.cost or 0) // (buy_ins + player.add_ons)
        known = {
            "players": result.field_size, "entries": entries, "paid": paid, "buy_in": exact(buy_in),
            "buy_ins": buy_ins, "rebuys": player.rebuys, "add_ons": player.add_ons,
            "knockouts": Decimal(player.knockouts.numerator) / player.knockouts.denominator,
            "prize": None if player.prize is None else exact(player.prize),
            "cash": None if cash is None else exact(cash),
        }  # fmt: skip
        values = {name: Decimal(value) for name, value in known.items() if value is not None}
        try:
            total = sum(formula(values | {"place": Decimal(place + step)}) for step in range(tied[place]))
            player.points = plain(Decimal(total) / tied[place])
        except KeyError as missing:
            result.notes.append(
                f'{player.person.name} has no points yet: the formula needs "{missing.args[0]}", which is not known.'
            )
        except ArithmeticError:
            result.notes.append(
                f"{player.person.name} has no points: for this result the formula divides by zero, or has no answer."
            )


def plain(points: Decimal) -> Decimal:
    """To two decimals, without trailing zeros."""
    return exact(int(points.scaleb(2).to_integral_value(ROUND_HALF_UP)))
