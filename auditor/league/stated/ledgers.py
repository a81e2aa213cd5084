"""A PokerNow ledger against the log's hands."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from statistics import median_low

from auditor.league.games import StatedResult
from auditor.league.people import People, Person
from auditor.league.results.model import Result
from auditor.league.results.stays import HandRef
from auditor.store.database import Database, Row
from parser.money import WHOLE, format_money
from parser.results.model import ClaimRow

_SETTLING_TIME = timedelta(minutes=10)  # players stand up a little after the last hand


def check_ledger(database: Database, people: People, result: Result, stored: StatedResult, game: str) -> None:
    rows: dict[Person, list[ClaimRow]] = defaultdict(list)
    for row in stored.claim.rows:
        rows[people[f"pokernow:{row.player_id}"]].append(row)
    seats = database.rows(
        """SELECT hand, number, counted, after_gap, ended_at, player_id, net, stack,
               (SELECT sum(paid) FROM actions a WHERE a.hand = s.hand AND a.player = s.player) AS staked
           FROM seats s JOIN hands USING (game, hand) WHERE game = $game ORDER BY ordinal""",
        game=game,
    )
    hands = [list(group) for _, group in groupby(seats, key=lambda seat: seat["hand"])]
    for seat in seats:
        seat["person"] = people[f"pokernow:{seat['player_id']}"]
    # Nothing in a ledger says that it is in cents, but its buy-ins are then a hundred times the log's stacks.
    written = median_low(row.buy_in or 0 for row in stored.claim.rows)
    scale = WHOLE if written > 10 * median_low(seat["stack"] for seat in seats) else 1
    stated = Counter({person: sum(row.net or 0 for row in own) // scale for person, own in rows.items()})
    top = stored.at(stored.claim.rows[0])
    if scale > 1:
        result.add_finding(
            "stacks.ledger-explained", top, "The ledger is in cents, so its figures are a hundred times the log's."
        )
    for row in stored.claim.rows:
        if row.net is not None and row.net != (due := (row.buy_out or 0) - (row.buy_in or 0)):
            message = (
                f"The ledger gives {row.player} a net of {format_money(row.net // scale)}, "
                f"but that row's own buy-in and cash-out make {format_money(due // scale)}."
            )
            person = people[f"pokernow:{row.player_id}"]
            result.add_finding(
                "stacks.ledger-differs",
                stored.at(row),
                message,
                person,
                _last_hand(result, person),
                due // scale,
                row.net // scale,
            )
            stated[person] += (due - row.net) // scale

    nets: Counter[Person] = Counter()
    explanation = None
    nearest: tuple[dict[Person, int], Counter[Person], str] | None = None  # the moment at which the fewest differ
    for index, hand in enumerate([*hands, None]):
        off = {person: gap for person in stated.keys() | nets.keys() if (gap := stated[person] - nets[person])}
        if not off and (index or len(hands) == 1):
            later = sum(each[0]["counted"] for each in hands[index:])
            explanation = (
                f"was saved after hand {hands[index - 1][0]['number']}, and agrees with the log up to there"
                if later
                else ""
            )
        elif hand and _is_part_of(off, hand):
            explanation = (
                f"was saved during hand {hand[0]['number']}, "
                f"and agrees with the log but for the {format_money(-sum(off.values()))} then in the pot"
            )
        if hand and index:
            rest = _beyond_stakes(off, hand)
            rest = rest if len(off) - len(rest) > 1 else off
            if 2 * len(rest) < len(stated) and (nearest is None or len(rest) <= len(nearest[0])):
                nearest = rest, nets.copy(), f" up to hand {hands[index - 1][0]['number']}"
        for seat in hand or ():
            nets[seat["person"]] += seat["net"] or 0
    if explanation is None and nearest and len(nearest[0]) < len(off) - 1:
        # It was saved early and is wrong as well. Those with whom it agreed at that time are not accused.
        _report(result, stored, rows, nearest[0], nearest[1], [], scale, nearest[2])
    elif explanation is None:
        # Hands that the log lacks would move chips between players, and make none.
        doubts = list(_doubts(stored, hands)) if len(off) > 1 and sum(off.values()) <= 0 else []
        _report(result, stored, rows, off, nets, doubts, scale)
    elif explanation:
        result.add_finding("stacks.ledger-explained", top, f"The ledger {explanation}.")
    else:
        result.notes.append(f"The ledger {stored.file} agrees with the hands for every player.")


def _is_part_of(off: dict[Person, int], hand: list[Row]) -> bool:
    return len(off) > 1 and not _beyond_stakes(off, hand)


def _beyond_stakes(off: dict[Person, int], hand: list[Row]) -> dict[Person, int]:
    """The differences that are not just chips put into this hand. A cut-off one may have gone further."""
    most = {seat["person"]: seat["staked"] or 0 if seat["counted"] else seat["stack"] for seat in hand}
    return {person: gap for person, gap in off.items() if not 0 < -gap <= most.get(person, 0)}


def _doubts(stored: StatedResult, hands: list[list[Row]]) -> Iterator[str]:
    """Reasons to think that the ledger covers hands that the log does not."""
    gap = any(hand[0]["after_gap"] for hand in hands) or not all(hand[0]["counted"] for hand in hands[:-1])
    if gap or hands[0][0]["number"] != "1":
        yield "hands are missing from the log"
    times = [row.started_at for row in stored.claim.rows if row.started_at]
    end = hands[-1][0]["ended_at"]
    if not hands[-1][0]["counted"] or (end and times and max(times).replace(tzinfo=None) > end + _SETTLING_TIME):
        yield "the game went on after the log was saved"


def _report(
    result: Result, stored: StatedResult, rows: dict[Person, list[ClaimRow]], off: dict[Person, int],
    nets: Counter[Person], doubts: list[str], scale: int, span: str = "",
) -> None:  # fmt: skip
    for person, gap in sorted(off.items()):
        own, player = rows.get(person), result.player(person)
        at = stored.at(own[0] if own else stored.claim.rows[0])
        bought = sum(row.buy_in or 0 for row in own or ()) // scale
        if doubts:
            cause = f"That may be because {doubts[0]}"
        elif not own:
            cause = "The ledger has no row for them"
        elif player and player.bought_in is not None and bought - player.bought_in == -gap:
            cause = (
                f"It has them buying in for {format_money(bought)}, where the log has {format_money(player.bought_in)}"
            )
        else:
            cause = "The difference is in what they are said to have left with"
        message = (
            f"The ledger gives {person.name} a net of {format_money(nets[person] + gap)}, "
            f"but the hands{span} add up to {format_money(nets[person])}. {cause}."
        )
        code = "stacks.ledger-unchecked" if doubts else "stacks.ledger-differs"
        result.add_finding(code, at, message, person, _last_hand(result, person), nets[person], nets[person] + gap)


def _last_hand(result: Result, person: Person) -> HandRef | None:
    player = result.player(person)
    return player.trace[-1].hand if player and player.trace else None
