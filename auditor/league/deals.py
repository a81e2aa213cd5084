"""The deals that the players left in a tournament could make."""

from dataclasses import dataclass

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.equity import by_chips, by_icm
from auditor.league.results.model import Result
from auditor.league.results.stays import read_histories
from auditor.store.database import Row


@dataclass(frozen=True)
class Deal:
    result: Result
    hand: str | None  # the number of the hand before which the stacks are taken; None for the end of the log
    stacks: dict[Person, int]  # largest first
    prizes: list[int]  # one for each player, from first place down
    by_chips: dict[Person, int]
    by_icm: dict[Person, int] | None  # None for too large a field


def work_out_deal(league: League, key: str, hand: str | None = None) -> Deal:
    """From the stacks as `hand` was dealt, or else as the log ends."""
    result = league.result(key)
    _check_prizes_are_known(result)
    at = None if hand is None else league.find_hand(hand, key)
    stacks = _stacks(league, result, at)
    if len(stacks) < 2:
        raise FloorcallError(
            "Fewer than two players are left at that point, so there is no deal to make.",
            command="Name an earlier hand with --hand.",
        )
    _check_nobody_is_missing(result, stacks)
    prizes = [*result.prizes_by_place, *[0] * len(stacks)][: len(stacks)]
    chips = list(stacks.values())
    icm = by_icm(chips, prizes)
    return Deal(
        result,
        at["number"] or at["hand"] if at else None,
        stacks,
        prizes,
        by_chips=dict(zip(stacks, by_chips(chips, prizes), strict=True)),
        by_icm=None if icm is None else dict(zip(stacks, icm, strict=True)),
    )


def _check_prizes_are_known(result: Result) -> None:
    if result.kind != "tournament":
        raise FloorcallError("A deal shares out a tournament's prizes, and this is a cash game.")
    if not result.audited:
        raise FloorcallError(
            "This game has no log to take the stacks from.", command="`floorcall declare --chop` records any deal."
        )
    if not result.terms.buy_in:
        raise FloorcallError(
            "The prizes are not known, since no buy-in has been declared.",
            command=f"Run `floorcall declare {result.game} --buy-in AMOUNT --payouts LIST` first.",
        )
    if not result.prizes_by_place:
        cause = result.unsettled or "The prizes are not known until everyone who played is."
        raise FloorcallError(str(cause), command=f"`floorcall results {result.game}` shows what is missing.")


def _stacks(league: League, result: Result, at: Row | None) -> dict[Person, int]:
    """Each player's stack in their first hand from then on, which covers other tables, or else after their last."""
    earlier, later = _seats_around(league, result, at)
    (histories,) = read_histories(league.database, league.people, [result.logged_keys])
    stacks = {}
    for player in result.players:
        person = player.person
        if player.disqualified or person not in histories:
            continue
        if person in later:
            if person in earlier and not earlier[person]["final_stack"] and at and later[person]["hand"] != at["hand"]:
                raise FloorcallError(
                    f"{person.name} had no chips then, and bought back in later.",
                    command="Name a later hand with --hand.",
                )
            stacks[person] = later[person]["stack"]
        elif person in earlier and earlier[person]["final_stack"]:
            has_quit = player.deciding_hand and player.place != 1
            went_out_unseen = any(stay.gap_follows for stay in histories[person].stays[-1:])
            if not (has_quit or went_out_unseen):
                stacks[person] = earlier[person]["final_stack"]
    return dict(sorted(stacks.items(), key=lambda each: (-each[1], each[0].name)))


def _seats_around(league: League, result: Result, at: Row | None) -> tuple[dict[Person, Row], dict[Person, Row]]:
    """Each player's last seat before this hand, and their first from it on."""
    earlier: dict[Person, Row] = {}
    later: dict[Person, Row] = {}
    for seat in league.database.rows(
        """SELECT site || ':' || player_id AS account, hand, stack, stack + coalesce(net, 0) AS final_stack
           FROM seats JOIN hands h USING (game, hand) JOIN games USING (game)
           WHERE list_contains($games::VARCHAR[], game) AND stack > 0
           ORDER BY h.started_at, game, ordinal""",
        games=result.logged_keys,
    ):
        person = league.people[seat["account"]]
        if later or (at and seat["hand"] == at["hand"]):
            later.setdefault(person, seat)
        else:
            earlier[person] = seat
    return earlier, later


def _check_nobody_is_missing(result: Result, stacks: dict[Person, int]) -> None:
    """Someone from a lost table has no stack in the logs, and may still have been in."""
    for player in result.players:
        may_be_in = player.place <= len(stacks) if player.place else not player.hands
        if may_be_in and not player.disqualified and player.person not in stacks:
            raise FloorcallError(
                f"{player.person.name} may still have been in then, and the logs do not show with what.",
                command="Name another hand with --hand, or record the deal with `floorcall declare --chop`.",
            )
