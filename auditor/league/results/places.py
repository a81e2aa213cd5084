"""A tournament's finishing order, from its hands. A place that they leave open stays open: it is never guessed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from auditor.checks.findings import citation_of
from auditor.league.people import Person
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.stays import LONG_AGO, NEVER, HandRef, Histories, Moment, Stay
from auditor.rules.loading import STANDARD
from auditor.rules.model import Rules

_ROOM_MOVE = 3  # so many leaving together with chips have gone on elsewhere, rather than made a deal


class Fate(NamedTuple):
    """A player went out somewhere between two moments, which are the same if the log shows it."""

    how: Literal["bust", "quit", "gap", "elsewhere", "out of sight", "still in", "won"]
    earliest: Moment
    latest: Moment
    stay: Stay

    @property
    def is_timed(self) -> bool:
        return self.earliest == self.latest

    @property
    def is_unseen(self) -> bool:
        """Whether they played on where no log shows it: they left the log's table, or the log left theirs."""
        return self.how in ("elsewhere", "out of sight")


class FinishingOrder:
    def __init__(self, histories: Histories, rules: Rules, by_site: dict[Person, int]) -> None:
        self.histories = histories
        self.ties_by_seat = rules.equal_stacks_out_together == "left of the button"
        # Only the TDA's 2026 edition has a rule on it, and that yields to a book which has its own.
        self.after_ante = citation_of("tournament.wrong-place", rules).book == STANDARD
        stays = [stay for history in histories.values() for stay in history.stays]
        start = min(stay.first.began for stay in stays)
        openers = [stay for stay in stays if stay.first.began == start]
        self.starting_stack = Counter(stay.first_stack for stay in openers).most_common(1)[0][0]
        self.from_the_start = openers[0].first.number == "1" or len({stay.first_stack for stay in openers}) == 1
        self.end = max(stay.last.ended for stay in stays)
        self.strangers = list(self._arrivals_from_unseen_tables(start))
        self._partings = set(self._hands_before_a_move())
        self.fates = {person: self._fate(person) for person in histories}
        self.heirs = dict(self._stacks_taken_over())  # each newcomer, with whose stack they took
        self.strangers += [(heir, histories[heir].stays[0]) for heir in self.heirs]
        self.survivors = [p for p, fate in self.fates.items() if fate.how == "still in"]
        self.played_out = len(self.survivors) == 1 and self.fates[self.survivors[0]].earliest == self.end
        self.last_arrival = max((stay.first.began for _, stay in self.strangers), default=LONG_AGO)
        self.has_final_table = self.played_out or self._is_final_table(by_site)
        if self.has_final_table:
            self._close_open_fates()
        left = [p for p in self.survivors if histories[p].between(self.fates[p].stay, None, "quit")]
        self.went_on = [p for p, fate in self.fates.items() if fate.is_unseen]
        if len(left) >= _ROOM_MOVE:
            self.went_on += left

    def _arrivals_from_unseen_tables(self, start: Moment) -> Iterator[tuple[Person, Stay]]:
        odd = []  # stays that begin with a stack which nothing here explains
        for person, history in self.histories.items():
            first = history.stays[0]
            if first.first.began > start and first.first_stack != self.starting_stack:
                odd.append((person, first, bool(history.between(None, first, "buy_in"))))
            for earlier, later in pairwise(history.stays):
                if later.first_stack != earlier.final_stack and self._was_away(person, earlier, later):
                    odd.append((person, later, False))
        together = Counter(stay.first.key for _, stay, _ in odd)
        for person, stay, bought_in in odd:  # one player alone who buys in short is a late entry
            if not bought_in or stay.first_stack > self.starting_stack or together[stay.first.key] > 1:
                yield person, stay

    def _hands_before_a_move(self) -> Iterator[HandRef]:
        """A log follows its owner, so one of these may be the last that it shows of a table which played on."""
        for history in self.histories.values():
            for earlier, later in pairwise(history.stays):
                if earlier.game == later.game and earlier.last.table != later.first.table:
                    yield earlier.last

    def _stacks_taken_over(self) -> Iterator[tuple[Person, Person]]:
        """A newcomer with just the stack that someone has left with may be that person, under another id."""
        for heir, history in self.histories.items():
            first = history.stays[0]
            for leaver, (how, left, _, last) in self.fates.items():
                same_chips = last.final_stack == first.first_stack != self.starting_stack
                stayed_behind = how == "out of sight" and last.last in self._partings
                has_left = how != "bust" and not stayed_behind and last.last != first.first
                if has_left and same_chips and left <= first.first.began and last.leads_straight_to(first):
                    yield heir, leaver

    def _was_away(self, person: Person, earlier: Stay, later: Stay) -> bool:
        history = self.histories[person]
        if earlier.final_stack <= 0 or history.between(earlier, later, "stack_set", "rebuy", "rebought", "add_on"):
            return False
        if history.between(earlier, later, "buy_in") or earlier.game != later.game:
            return not earlier.leads_straight_to(later)
        return not earlier.is_next_hand(later)

    def _fate(self, person: Person) -> Fate:
        history = self.histories[person]
        stay = history.stays[-1]
        seen = stay.last.ended
        if stay.final_stack <= 0:
            return Fate("bust", seen, seen, stay)
        if history.between(stay, None, "moved"):
            return Fate("elsewhere", seen, NEVER, stay)
        if stay.closes_table and stay.last not in self._partings:
            return Fate("still in", seen, NEVER, stay)
        if history.between(stay, None, "quit"):
            return Fate("quit", seen, seen, stay)
        if stay.gap_follows and stay.next_hand_at and not self.strangers:
            return Fate("gap", seen, (stay.next_hand_at, seen[1]), stay)
        return Fate("out of sight" if stay.closes_table or stay.gap_follows else "elsewhere", seen, NEVER, stay)

    def _is_final_table(self, by_site: dict[Person, int]) -> bool:
        """It is if the site gives someone who went out there just the place that the players at that table leave."""
        last_seen = {person: fate for person, fate in self.fates.items() if fate.earliest >= self.last_arrival}
        if not self.strangers or len({fate.stay.last.table for fate in last_seen.values()}) > 1:
            return False
        return any(
            fate.how == "bust" and by_site[person] == self._place_among(last_seen, person)
            for person, fate in last_seen.items()
            if person in by_site
        )

    def _close_open_fates(self) -> None:
        """The last table holds everyone who is left, so whoever never came back to it was out before it filled."""
        for person, fate in self.fates.items():
            if fate.how == "still in" and self.played_out:
                self.fates[person] = Fate("won", NEVER, NEVER, fate.stay)
            elif fate.is_unseen and fate.earliest < self.last_arrival:
                self.fates[person] = fate._replace(latest=self.last_arrival)

    @property
    def has_unseen_tables(self) -> bool:
        return bool(self.strangers or self.went_on)

    def _rank(self, fate: Fate) -> tuple[Moment, bool, int, int]:
        """Larger lasted longer. Of those out in one hand, one who left with chips did, and then the larger stack."""
        stay = fate.stay
        if fate.how != "bust":
            return fate.earliest, True, stay.final_stack, 0
        stack = stay.last_stack - stay.last_ante if self.after_ante else stay.last_stack
        return fate.earliest, False, stack, -stay.position if self.ties_by_seat else 0

    def _outlasts(self, one: Fate, other: Fate) -> bool | None:
        """None where the log cannot tell."""
        if one.is_timed and other.is_timed:
            return self._rank(one) > self._rank(other)
        if one.earliest >= other.latest:
            return True
        return False if one.latest <= other.earliest else None

    def _place_among(self, fates: dict[Person, Fate], person: Person) -> int | None:
        ahead = [self._outlasts(other, fates[person]) for who, other in fates.items() if who != person]
        return None if None in ahead else 1 + ahead.count(True)

    def known_to_outlast(self, person: Person) -> list[Person]:
        fate = self.fates.get(person)
        return [who for who, other in self.fates.items() if fate and who != person and self._outlasts(other, fate)]

    def likeliest_first(self, people: Iterable[Person]) -> list[Person]:
        """Those who may still be in, by their stacks, and then the others by when they were last seen."""

        def standing(person: Person) -> tuple[Moment, bool, int, int]:
            fate = self.fates[person]
            return self._rank(fate._replace(earliest=NEVER) if fate.how == "still in" else fate)

        return sorted(people, key=standing, reverse=True)

    def places(self) -> dict[Person, int]:
        """Those that the hands prove. Tied players all have the best of the places that they cover."""
        if self.has_unseen_tables and not self.has_final_table:
            return {}
        places = {}
        for person, fate in self.fates.items():
            if fate.earliest < self.last_arrival or (self.went_on and not self.strangers and fate.how != "won"):
                continue
            if not fate.is_unseen and (place := self._place_among(self.fates, person)):
                places[person] = place
        return places

    def places_around(self, given: dict[Person, int]) -> dict[Person, int]:
        """Once every open fate has been given its place, the others follow in the order in which they went out."""
        rest = [person for person in self.fates if person not in given]
        free = sorted(set(range(1, len(self.fates) + 1)) - covered(given))
        open_fates = [person for person in rest if not self.fates[person].is_timed]
        if self.strangers or len(free) != len(rest) or (open_fates and len(rest) > 1):
            return {}
        ranks = {person: self._rank(self.fates[person]) for person in rest}
        return {person: free[sum(other > rank for other in ranks.values())] for person, rank in ranks.items()}

    def _why_unseen(self, fate: Fate) -> NoteKind:
        if fate.how != "out of sight":
            return NoteKind.TO_UNSEEN_TABLE
        return NoteKind.TABLE_LEFT if fate.stay.last in self._partings else NoteKind.GONE_AFTER_GAP

    def notes(self, unplaced: Collection[Person]) -> Iterator[Note]:
        """What is missing."""
        for person, fate in self.fates.items():
            if fate.how == "quit" and person not in self.heirs.values():
                yield Note(NoteKind.QUIT, [person], [fate.stay.final_stack], hand=fate.stay.last)
        if not self.from_the_start:
            yield Note(NoteKind.BEGINS_LATE)
        for heir, leaver in self.heirs.items():
            yield Note(NoteKind.STACK_TAKEN_OVER, [heir, leaver], [self.fates[leaver].stay.final_stack])
        if strangers := [person for person, _ in self.strangers if person not in self.heirs]:
            yield Note(NoteKind.FROM_UNSEEN_TABLE, strangers)
        for kind in (NoteKind.TO_UNSEEN_TABLE, NoteKind.TABLE_LEFT, NoteKind.GONE_AFTER_GAP):
            if unseen := [person for person in self.went_on if self._why_unseen(self.fates[person]) == kind]:
                yield Note(kind, unseen)
        if still_in := [person for person in self.survivors if person in unplaced and person not in self.went_on]:
            stays = [self.fates[person].stay for person in still_in]
            last = max((stay.last for stay in stays), key=lambda hand: hand.ended)
            yield Note(NoteKind.STILL_IN, still_in, [stay.final_stack for stay in stays], hand=last)
        if lost := [person for person, fate in self.fates.items() if fate.how == "gap" and person in unplaced]:
            yield Note(NoteKind.OUT_IN_MISSING_HANDS, lost)


def covered(places: dict[Person, int]) -> set[int]:
    return {place + step for place, tied in Counter(places.values()).items() for step in range(tied)}
