"""A tournament's money: what each player paid, and their prize and bounties."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from auditor.league.people import Person
from auditor.league.results.evidence import BuyIn, Evidence
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.payments import apportion, share_equally
from auditor.league.settings import Season

# The `ppt` prizes, in buy-ins. Four pay the winner alone; each further entry adds one to this place.
_PPT_NEXT_PLACE = "2123123412351246112312312345"


class UnsettledError(Exception):
    """The terms do not fit this game."""

    def __init__(self, why: Note) -> None:
        super().__init__(why)
        self.why = why


def ppt_payouts(entries: int) -> list[int]:
    """In buy-ins, from first place down. Past the table's ends its nearest row gives the proportions."""
    places = Counter("1111" + _PPT_NEXT_PLACE[: max(min(entries, 32) - 4, 0)])
    return [places[place] for place in sorted(places)]


def give_stated_prizes(result: Result, evidence: Evidence) -> None:
    """Until the organiser declares a buy-in, the money is what the site, or else the results file, states."""
    summary = evidence.summary.claim if evidence.summary else None
    buy_in = BuyIn(tuple(summary.buy_in), summary.unit) if summary and summary.buy_in else evidence.logged_buy_in()
    if buy_in and buy_in.currency and not result.terms.buy_in:
        result.currency = buy_in.currency
    prizes: dict[Person, int] = {}
    for said in evidence.statements:
        if said.prize is not None:
            prizes.setdefault(said.person, said.prize)
    for player in result.players:
        player.prize = prizes.get(player.person)
        if history := evidence.histories.get(player.person):
            player.bounties = sum(won.prize for won in history.between(None, None, "knockout"))
        if buy_in:
            player.cost = sum(buy_in.parts) * (player.buy_ins + player.add_ons)
            player.net = _net(player)
    result.paid_places = sum(bool(player.prize) for player in result.players) or None


def _net(player: PlayerResult) -> int | None:
    return None if player.prize is None else player.prize + player.bounties - (player.cost or 0)


def give_own_prizes(result: Result, season: Season | None) -> None:
    """By the declared terms. If those do not fit, nobody has a prize, and `unsettled` says why."""
    try:
        settle_tournament(result, ppt_payouts(result.entries) if season and season.payout_table else ())
    except UnsettledError as error:
        result.unsettled = error.why
        result.notes.append(Note(NoteKind.UNSETTLED, cause=error.why))
        for player in result.players:
            player.prize = player.net = player.balance = None


def settle_tournament(result: Result, payout_table: Sequence[int] = ()) -> None:
    """Raises `UnsettledError` if the payouts or the chop do not add up to the pool."""
    players, terms = result.players, result.terms
    rebuy = terms.buy_in if terms.rebuy is None else terms.rebuy
    add_on = terms.buy_in if terms.add_on is None else terms.add_on
    for player in players:
        player.cost = (player.entries or 1) * terms.buy_in + player.rebuys * rebuy + player.add_ons * add_on
        player.prize = player.net = None
    if not result.whole_field:
        result.notes.append(Note(NoteKind.FIELD_UNKNOWN))
        return
    entries = sum(player.entries or 1 for player in players)
    pool = sum(player.cost or 0 for player in players) - entries * (terms.bounty + terms.fund)
    prizes = _prizes_by_place(result, pool, payout_table)
    result.prizes_by_place = prizes
    result.paid_places = sum(prize > 0 for prize in prizes)
    if result.chop:
        _check_chop(result, prizes)
    _award(result, prizes)
    # An entry that nobody knocked out keeps its own bounty.
    heads = [player.knockouts + (player.entries or 1) - player.knocked_out for player in players]
    for player, bounties in zip(players, apportion(entries * terms.bounty, heads), strict=True):
        player.bounties = bounties
    _share_forfeits(result)
    for player in players:
        player.net = _net(player)
    if all(player.net is not None for player in players):
        result.fund = entries * terms.fund
        for player in players:
            player.balance = player.net


def _prizes_by_place(result: Result, pool: int, payout_table: Sequence[int]) -> list[int]:
    terms = result.terms
    shares = terms.percent_for(result.field_size) if terms.has_payouts else payout_table
    if terms.payouts:
        prizes = list(terms.payouts)
    elif shares:
        prizes = apportion(pool, shares)
    else:
        prizes = [pool]
        if not result.chop:
            result.notes.append(Note(NoteKind.WINNER_TAKES_ALL))
    if sum(prizes) != pool:
        raise UnsettledError(Note(NoteKind.PAYOUTS_MISS_POOL, amounts=[sum(prizes), pool], unit=result.currency))
    if any(prizes[len(result.players) :]):
        raise UnsettledError(Note(NoteKind.TOO_MANY_PAYOUTS, counts=[len(prizes), len(result.players)]))
    return prizes


def _check_chop(result: Result, prizes: list[int]) -> None:
    """A chop replaces the prizes of the top places."""
    top = len(result.chop)
    agreed, due = sum(result.chop.values()), sum(prizes[:top])
    if agreed != due:
        raise UnsettledError(
            Note(NoteKind.CHOP_MISSES_PRIZES, amounts=[agreed, due], unit=result.currency, counts=[top])
        )
    others = {each.person: each.place for each in result.players if each.place and each.person not in result.chop}
    if others and min(others.values()) <= top:
        raise UnsettledError(Note(NoteKind.NOT_IN_CHOP, [min(others, key=others.__getitem__)], counts=[top]))


def _award(result: Result, prizes: list[int]) -> None:
    """Tied players share the prizes of the places that they cover."""
    by_place = defaultdict(list)
    for player in result.players:
        if player.person in result.chop:
            player.prize = result.chop[player.person]
        elif player.place:
            by_place[player.place].append(player)
    for place, tied in by_place.items():
        covered = prizes[place - 1 : place - 1 + len(tied)]
        for player, prize in zip(tied, share_equally(sum(covered), len(tied)), strict=True):
            player.prize = prize
    if sum(player.prize or 0 for player in result.players) == sum(prizes):  # so those with no place yet won nothing
        for player in result.players:
            player.prize = player.prize or 0
    elif all(player.prize is not None for player in result.players):
        raise UnsettledError(Note(NoteKind.PLACES_MISS_PRIZES))


def _share_forfeits(result: Result) -> None:
    """What a disqualified player paid stays in the game, and what they would be paid goes to all the others."""
    out = [player for player in result.players if player.disqualified]
    others = [player for player in result.players if not player.disqualified]
    if not (out and others):
        return
    prizes = sum(player.prize or 0 for player in out)
    bounties = sum(player.bounties for player in out)
    for player in out:
        player.prize = player.bounties = 0
    shares = zip(others, share_equally(prizes, len(others)), share_equally(bounties, len(others)), strict=True)
    for player, prize, bounty in shares:
        player.bounties += bounty
        if player.prize is not None:
            player.prize += prize
    if forfeited := prizes + bounties:
        people = [player.person for player in out]
        result.notes.append(Note(NoteKind.FORFEITED, people, amounts=[forfeited], unit=result.currency))
