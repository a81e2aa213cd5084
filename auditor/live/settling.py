"""The pots once a round is over, and who wins them."""

from itertools import permutations

from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, split, uncalled
from auditor.engine.ranking import best_five, high_hand
from auditor.engine.showdown import Share, Showdown, claimants
from auditor.engine.variants import TURN
from auditor.live.asking import Reply, UnsaidError
from auditor.live.dealing import betting_is_over, street_due
from auditor.live.outcome import Answer
from auditor.live.setting_up import name_key
from auditor.live.table import LiveTable


def settle(answer: Answer, table: LiveTable) -> None:
    players, variant = table.betting.players, table.variant
    owner, excess = uncalled(players)
    if owner in table.forfeits_blind:
        excess = 0
    answer.pots = build_pots(players, (owner, excess), table.earlier_pot)
    if not table.earlier_pot and (table.first_street or not table.seated):
        answer.notes.append(
            "Only the chips typed are counted. Other blinds, antes and earlier bets belong to the main pot: "
            'add "The pot is" and their total.'
        )
    if not table.seated:
        players = _from_the_button(table)
        places = [player.name for player in players]
        answer.pots = [pot._replace(eligible=tuple(sorted(pot.eligible, key=places.index))) for pot in answer.pots]
    answer.returned = {owner: excess} if excess else {}
    answer.betting_over = betting_is_over(table)
    board = tuple(card for _, cards in sorted(table.board.items()) for card in cards)
    showdown = Showdown(variant, [board], table.chip, table.rules.odd_chips == "one each")
    awards = showdown.award_pots(answer.pots, table.hands if answer.betting_over else {}, table.mucked, wait=True)
    if table.is_split:
        awards = [_equal_shares(index, pot, table) for index, pot in enumerate(answer.pots)]
    answer.shares = [share for shares in awards for share in shares]
    if not table.seated and not table.setup.all("from_button"):
        _check_no_odd_chip(answer.shares)
    for name, amount in (*answer.winnings.items(), *answer.returned.items()):
        answer.stacks[name] += amount
    if len(board) == variant.full_board:
        for player in table.betting.live:
            if hole := table.hands.get(player.name):
                five = " ".join(best_five(hole, board, variant))
                answer.hands[player.name] = f"{' '.join(hole)}: {high_hand(hole, board, variant)} ({five})"

    undecided = [pot for pot, shares in zip(answer.pots, awards, strict=True) if pot.amount and not shares]
    if not undecided:
        answer.status = "finished"
    elif not table.seated and not any(each.kind == "street" for each in table.setup.play):
        answer.status = "to deal"
    elif due := street_due(table):
        answer.status = "to deal"
        answer.street_due = table.street_name(due)
        if variant.discards and due == TURN:
            answer.notes.append("Each player still in discards one card before the turn is dealt.")
    else:
        answer.status = "to show"
        contenders = {name for pot in undecided for name in claimants(pot, table.mucked)}
        answer.missing_hands = [name for name in table.starting if name in contenders and name not in table.hands]
        answer.missing_streets = [table.street_name(street) for street, cards in table.board.items() if not cards]


def _from_the_button(table: LiveTable) -> list[Player]:
    names = [name_key(word.text) for fact in table.setup.all("from_button") for word in fact.words]
    places = {name: place for place, name in enumerate(names)}
    return sorted(table.betting.players, key=lambda player: places.get(name_key(player.name), len(names)))


def _check_no_odd_chip(shares: list[Share]) -> None:
    """It goes by seat, and so needs the winners' seats."""
    amounts = {(share.pot, share.half): share.amount for share in shares}
    uneven = {(share.pot, share.half) for share in shares if share.amount != amounts[share.pot, share.half]}
    winners = list(dict.fromkeys(share.player for share in shares if (share.pot, share.half) in uneven))
    if not winners:
        return
    replies = [Reply("The winners, in order", "From the button", "names")]
    if len(winners) <= 3:
        replies = [Reply(", ".join(order), f"From the button {' '.join(order)}") for order in permutations(winners)]
    raise UnsaidError("There is an odd chip: how do the winners sit, from the button's left?", *replies, always=True)


def _equal_shares(index: int, pot: Pot, table: LiveTable) -> list[Share]:
    names = claimants(pot, table.mucked)
    amounts = split(pot.amount, len(names), table.chip, one_each=table.rules.odd_chips == "one each")
    return [Share(name, amount, index) for name, amount in zip(names, amounts, strict=True)]
