"""Keeps hole cards that were never shown, and the organiser's folders, out of what every player can read.

Nothing here looks at wording. Text is public only where events or fields say so, so whatever is new is private.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

from auditor.checks.findings import Finding, Quote
from auditor.league.results.model import RESULTS
from auditor.replay.held import UNKNOWN_CARD
from auditor.replay.playing import Replay
from auditor.store.database import Database, Row
from auditor.views.narration import RECORDER, narrate
from auditor.views.replaying import copies_of, game_replays, is_own_line
from auditor.views.wording import file_name
from parser.events import Board, Draw, Event
from parser.sites import site_of

HIDDEN_LINE = "(hidden: this line may hold cards that the table did not see)"
HIDDEN_MESSAGE = "The details may give away cards that the table did not see, so only the organiser can read them."
# These turn cards face up. A summary proves nothing, as it lists mucked hands too.
_TABLED = ("show", "fold", "collect")
# These were for one player's eyes at the time, even if the cards were shown later.
_FOR_ONE_READER = ("dealt", "discard", "draw")


class PublicHand:
    """One hand as every player may read it."""

    def __init__(self, database: Database, row: Row, replay: Replay) -> None:
        self._database = database
        self._row = row
        self._replay = replay
        self._with_cards = [event for event in replay.hand.events if _cards(event)]
        self._shown: dict[str, set[str]] = defaultdict(set)
        for event in self._with_cards:
            if event.kind in _TABLED:
                self._shown[event.player].update(_cards(event))
        self._up = {name: player.up for name, player in replay.players.items()}

    @cached_property
    def seen(self) -> set[str]:
        """The cards that may be named. In a faulty deal, a card that lay face up can be in an unshown hand too."""
        face_up = {card for cards in self._up.values() for card in cards}
        held: set[str] = set()
        thrown: set[str] = set()
        for event in self._with_cards:
            (face_up if isinstance(event, Board) else held).update(self._not_up(event))
            if isinstance(event, Draw):
                thrown.update(event.cards)
        return (face_up - held).union(*self._shown.values()) - thrown

    def _not_up(self, event: Event) -> set[str]:
        """Its cards, less one of each of its player's up-cards."""
        if up := self._up.get(event.player):
            return set(Counter(_cards(event)) - Counter(up))
        return set(_cards(event))

    @cached_property
    def lines(self) -> dict[int, str]:
        """By number. A line from which nothing was read is left out."""
        hand = self._replay.hand
        lines = self._quoted() if site_of(hand.raw).is_line_format else self._narrated()
        if "unknown" in hand.kinds:
            lines |= {event.line: HIDDEN_LINE for event in hand.events if event.kind == "unknown"}
        return lines

    def _quoted(self) -> dict[int, str]:
        hand = self._replay.hand
        read = {event.line for event in hand.events}
        lines = {number: text.strip() for number, text in hand.raw.lines() if number in read}
        for event in filter(self._is_private, self._with_cards):
            lines[event.line] = f"{self._masked(event)} (not shown here)"
        return lines

    def _masked(self, event: Event) -> str:
        down = self._not_up(event)
        cards = " ".join(UNKNOWN_CARD if card in down else card for card in _cards(event))
        if isinstance(event, Draw):
            return f"{narrate(self._replay, event, None)}: {cards}"
        return f"{event.player or RECORDER}: {cards}"

    def _narrated(self) -> dict[int, str]:
        """A line of JSON or TOML can hold more than was read from it, so its steps are put in words."""
        said = defaultdict(list)
        for step in self._replay.steps:
            if words := narrate(self._replay, step.event, step, with_cards=True):
                said[step.event.line].append(words)
        return {number: ". ".join(words) for number, words in said.items()}

    def _is_private(self, event: Event) -> bool:
        if isinstance(event, Board) or not (down := self._not_up(event)):
            return False
        return event.kind in _FOR_ONE_READER or not self._shown[event.player].issuperset(down)

    def finding(self, finding: Finding) -> Finding:
        """`finding` is one of this hand's."""
        return _public(finding, self.seen, lambda quote: self._quote(quote, quote.source or finding.source))

    def _quote(self, quote: Quote, source: str) -> Quote:
        """A line of another copy of the hand is judged by that copy's own events."""
        if is_own_line(self._replay.hand.raw, quote):
            text = self.lines.get(quote.line, HIDDEN_LINE)
            return quote if text.startswith(quote.text) else replace(quote, text=text)
        for copy in copies_of(self._database, self._row, source) if source else ():
            if is_own_line(copy.hand.raw, quote):
                return PublicHand(self._database, self._row, copy)._quote(quote, source)
        return replace(quote, text=HIDDEN_LINE)


def public_findings(database: Database, findings: Sequence[Finding]) -> list[Finding]:
    """The findings as any player may read them."""
    by_game: dict[str, dict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    for finding in findings:
        if finding.profile != RESULTS:
            by_game[finding.game][finding.hand_key].append(finding)
    public: dict[Finding, Finding] = {}
    for game, by_hand in by_game.items():
        for row, replay in game_replays(database, game, only=by_hand):
            hand = PublicHand(database, row, replay)
            public |= {finding: hand.finding(finding) for finding in by_hand[row["hand"]]}
    return [public.get(finding) or _outside_hands(finding) for finding in findings]


def _outside_hands(finding: Finding) -> Finding:
    """Of a summary, a ledger or a sheet, where only the catalogue can vouch for a line."""
    return _public(finding, (), lambda quote: quote if finding.entry.public else replace(quote, text=HIDDEN_LINE))


def _public(finding: Finding, seen: Collection[str], mask: Callable[[Quote], Quote]) -> Finding:
    def public(quote: Quote) -> Quote:
        return replace(mask(quote), file=file_name(quote.file))

    if not finding.is_public(seen):
        finding = replace(finding, message=f"{finding.entry.title}. {HIDDEN_MESSAGE}", cards=None)
    return replace(
        finding,
        file=file_name(finding.file),
        quotes=tuple(map(public, finding.quotes)),
        other=finding.other and public(finding.other),
    )


def _cards(event: Event) -> Sequence[str]:
    return (*getattr(event, "earlier", ()), *getattr(event, "cards", ()), *getattr(event, "kept", ()))
