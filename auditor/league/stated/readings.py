"""A ledger says neither when it was saved nor whether it is in cents. Each answer that fits is one reading of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from auditor.league.people import Person
from auditor.league.stated.coverage import Coverage, LoggedHand, Session

Amounts = dict[Person, int]


@dataclass(frozen=True, kw_only=True)
class Reading:
    """The ledger against the log, as if it had been saved after so many hands."""

    scale: int  # by how much its amounts are divided
    played: int  # one more than the log has stands for any time after its end
    stated: Amounts
    pot: int  # in the hand that was then being played
    differences: Amounts  # how much more the ledger gives than the log, for those for whom it differs
    faults: Amounts  # the same, for just the sessions of which the log has every hand


def row_net(session: Session, scale: int) -> int:
    return sum((row.buy_out or 0) - (row.buy_in or 0) for row in session.rows) // scale


def readings(coverage: Coverage, scale: int) -> Iterator[Reading]:
    hands = coverage.hands
    sessions = [session for own in coverage.sessions.values() for session in own]
    stated = {who: sum(row_net(each, scale) for each in own) for who, own in coverage.sessions.items()}
    doubted_from = {each: span.before_hand for each in sessions if (span := coverage.first_unseen(each))}
    # What the ledger gives beyond the hands so far, for each session and for the hands that are in none.
    left: Counter[tuple[Person, Session | None]] = Counter()
    left.update({(each.person, each): row_net(each, scale) for each in sessions})
    unseen: Counter[Person] = Counter()
    may_be_later = any(span.lack == "end" for span in coverage.unseen)

    for played in range(len(hands) + 1 + may_be_later):
        hand = hands[played] if played < len(hands) else None
        if hand:
            unseen.update(hand.unseen)
        if coverage.may_be_saved_in(played):
            held_in = coverage.held_in[played] if hand else {}
            differences = Counter({who: -amount for who, amount in unseen.items()})
            for (who, _), amount in left.items():
                differences[who] += amount
            in_pot = _in_pot(differences, hand, held_in) if hand else {}
            # Where hands are missing, the others in the pot may not be seen to be.
            may_have_staked = held_in if any(span.before_hand <= played for span in coverage.unseen) else in_pot
            seen: Counter[Person] = Counter()
            for (who, session), amount in left.items():
                is_doubted = session in doubted_from and doubted_from[session] <= played
                is_playing = who in may_have_staked and held_in[who] is session
                is_stake = hand and is_playing and _is_stake(amount, who, hand, held_in)
                if not (is_doubted or is_stake or who in coverage.renamed):
                    seen[who] += amount
            differing = {who: amount for who, amount in differences.items() if amount}
            faults = {who: seen[who] for who in differing if seen[who] not in (0, coverage.unexplained[who])}
            yield Reading(
                scale=scale,
                played=played,
                stated=stated,
                pot=sum(in_pot.values()),
                differences={who: amount for who, amount in differing.items() if who in faults or who not in in_pot},
                faults=faults,
            )
        for who, net in hand.nets.items() if hand else ():
            left[who, coverage.held_in[played][who]] -= net


def _is_stake(difference: int, who: Person, hand: LoggedHand, held_in: Mapping[Person, Session | None]) -> bool:
    """Whether the ledger lacks just what the player had put into this hand. One who has left has finished with it."""
    session = held_in.get(who)
    if session is None or not 0 < -difference <= hand.staked.get(who, 0):
        return False
    return session.is_open or not hand.counted or difference == hand.nets[who]


def _in_pot(differences: Amounts, hand: LoggedHand, held_in: Mapping[Person, Session | None]) -> Amounts:
    """Nobody is alone in a pot, but for the first to post a blind."""
    staked = {who: -amount for who, amount in differences.items() if _is_stake(amount, who, hand, held_in)}
    return staked if len(staked) > 1 or sum(staked.values()) in hand.blinds else {}
