"""PokerStars text, which trackers import."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from auditor.checks.hand.summary import fold_in_words
from auditor.export.outgoing import CannotHoldError, OutgoingHand
from auditor.replay.held import UNKNOWN_CARD, CardsAtTable
from auditor.replay.settlement import by_player
from auditor.replay.steps import BoardStep, DrawStep, HoldingStep, RoundStep, WagerStep
from parser.events import Board, Cards
from parser.money import CURRENCY_OF_SIGN, WHOLE, format_money

_GAMES = {
    "holdem": "Hold'em",
    "pineapple": "Pineapple",
    "omaha": "Omaha",
    "omaha5": "5 Card Omaha",
    "omaha6": "6 Card Omaha",
    "short-deck": "6+ Hold'em",
    "stud": "7 Card Stud",
    "razz": "Razz",
    "draw5": "5 Card Draw",
    "27-single": "Single Draw 2-7 Lowball",
    "27-triple": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}
_LIMITS = {"no-limit": "No Limit", "pot-limit": "Pot Limit", "fixed-limit": "Limit"}
_POSTS = {
    "ante": "the ante",
    "small_blind": "small blind",
    "big_blind": "big blind",
    "button_blind": "button blind",
    "straddle": "straddle",
    "missed_small_blind": "small blind",
    "missed_big_blind": "big blind",
    "both_blinds": "small & big blinds",
}
_RUNS = ("FIRST ", "SECOND ", "THIRD ")
_STUD_STREETS = ("3rd STREET", "4th STREET", "5th STREET", "6th STREET", "RIVER")
_EASTERN = ZoneInfo("America/New_York")


def write(outgoing: OutgoingHand) -> str:
    return "\n".join(_Writer(outgoing).lines()) + "\n\n\n"


class _Writer:
    def __init__(self, outgoing: OutgoingHand) -> None:
        self.outgoing = outgoing
        self.replay = outgoing.replay
        self.settlement = outgoing.settlement
        self.names = outgoing.names
        hand = self.replay.hand
        self.currency = hand.unit if hand.unit in CURRENCY_OF_SIGN.values() else ""
        if not self.currency and hand.chip < WHOLE:
            self.currency = "USD"  # the format has cents only in a currency
        self.runs = _RUNS[: len(self.replay.boards)] if len(self.replay.boards) > 1 else ("",)

    def money(self, amount: int | None) -> str:
        return format_money(amount or 0, self.currency, grouped=False)

    def lines(self) -> Iterator[str]:
        replay = self.replay
        if "bomb" in replay.kinds or any(deal.event.double_board for deal in replay.deals):
            raise CannotHoldError("a bomb pot or a double board")
        if replay.added:
            raise CannotHoldError("money that the site added to the pot")
        yield from self._heading()
        yield from self._posts()
        yield from self._stud_or_draw() if replay.played_as.hands_change else self._flop_game()
        yield from self._awards()
        yield from self._stack_changes()
        yield from self._summary()

    def _flop_game(self) -> Iterator[str]:
        outgoing = self.outgoing
        yield "*** HOLE CARDS ***"
        yield from (f"Dealt to {self.names[player]} [{' '.join(cards)}]" for player, cards in outgoing.dealt().items())
        betting, run_out = outgoing.play()
        for step in betting:
            yield self._action(step) if isinstance(step, WagerStep) else self._deal(step.event, "")
        yield from self._returned()
        yield from (self._deal(step.event, self.runs[step.event.run - 1]) for step in run_out)

    def _stud_or_draw(self) -> Iterator[str]:
        replay, variant = self.replay, self.replay.played_as
        if len(replay.rounds) > variant.last_street:
            raise CannotHoldError("more rounds than the game has")
        table = CardsAtTable(replay)
        yield f"*** {_STUD_STREETS[0] if variant.face_up else 'DEALING HANDS'} ***"
        for step in replay.steps:
            table.follow(step)
            match step:
                case RoundStep() if variant.face_up:
                    yield f"*** {_STUD_STREETS[step.street]} ***"
                case RoundStep() if variant.draws > 1:  # a single draw has no heading
                    yield f"*** {variant.streets[step.street].name.upper()} ***"
                case BoardStep():
                    yield f"*** RIVER *** [{' '.join(step.event.cards)}]"
                case HoldingStep(event) if event.kind == "dealt" and event.player:
                    yield from self._dealt(step, table)
                case DrawStep():
                    yield self._draw(step)
                case WagerStep(event) if event.kind == "bring_in":
                    yield f"{self.names[event.player]}: brings in for {self.money(step.paid)}{self._all_in(step)}"
                case WagerStep() if step.options:
                    yield self._action(step)
            if replay.wagers and step is replay.wagers[-1]:
                yield from self._returned()

    def _dealt(self, step: HoldingStep, table: CardsAtTable) -> Iterator[str]:
        """The whole hand so far if it is known and may be told, and otherwise the up-cards."""
        player = step.event.player
        cards: Cards = tuple(table.in_order(player, private=True))
        new = step.event.cards
        if UNKNOWN_CARD in cards or not self.outgoing.private_cards:
            cards, new = table.of[player].up, step.up
        elif step.street and self.replay.played_as.face_up:
            new = new[-1:]
        if new:
            parts = ([card for card in cards if card not in new], [card for card in cards if card in new])
            yield f"Dealt to {self.names[player]} " + " ".join(f"[{' '.join(part)}]" for part in parts if part)

    def _draw(self, step: DrawStep) -> str:
        event, name = step.event, self.names[step.event.player]
        if not event.count:
            return f"{name}: stands pat"
        thrown = f" [{' '.join(event.cards)}]" if event.cards and self.outgoing.private_cards else ""
        return f"{name}: discards {event.count} card{'s' if event.count > 1 else ''}{thrown}"

    def _returned(self) -> Iterator[str]:
        for player, amount in self.settlement.returned.items():
            yield f"Uncalled bet ({self.money(amount)}) returned to {self.names[player]}"

    def _heading(self) -> Iterator[str]:
        outgoing, hand, context = self.outgoing, self.replay.hand, self.replay.context
        variant, split, _ = (hand.variant or "").partition("-hilo")
        game = f"{_GAMES[variant]}{' Hi/Lo' if split else ''} {_LIMITS[hand.limit]}"
        big = context.big_blind or 0
        stakes = "/".join(
            map(self.money, (big, 2 * big) if hand.limit == "fixed-limit" else (context.small_blind or big // 2, big))
        )
        if self.replay.has_button_blind:
            stakes = f"Button Blind {self.money(big)} - Ante {self.money(context.ante)}"
        if outgoing.tournament:
            game = f"{hand.mix} ({game})" if hand.mix else game
            buy_in = hand.buy_in if hand.raw.site == "pokerstars" and hand.buy_in else "Freeroll"
            what = f" Tournament #{outgoing.tournament}, {buy_in} {game} - Level {outgoing.level} ({stakes})"
        else:
            cap = f" - {self.money(hand.cap)} Cap - " if hand.cap else ""
            opening = f"{hand.mix} ({game}, " if hand.mix else f"{game} ("
            what = f"  {opening}{stakes}{cap}{' ' + self.currency if self.currency else ''})"
        yield (
            f"PokerStars {'Zoom ' if hand.fast_fold else ''}Hand #{outgoing.number}:{what} - "
            f"{outgoing.time.astimezone(_EASTERN):%Y/%m/%d %H:%M:%S} ET"
        )
        play_money = "" if self.currency or outgoing.tournament else " (Play Money)"
        button = f" Seat #{outgoing.button} is the button" if self.replay.played_as.has_blinds else ""
        yield f"Table '{outgoing.table}' {hand.table_size or 10}-max{play_money}{button}"
        for name, seat in sorted(self.replay.seats.items(), key=lambda item: item[1].position):
            away = " is sitting out" if seat.sitting_out and outgoing.tournament else ""
            yield f"Seat {seat.position}: {self.names[name]} ({self.money(seat.stack)} in chips){away}"

    def _posts(self) -> Iterator[str]:
        """Two missed blinds share a line, since a missed small blind alone is worded like the small blind proper."""
        posts = [step for step in self.outgoing.posts() if step.event.kind != "bring_in"]
        missed = {(step.event.player, step.event.kind): step.paid for step in posts}
        for step in posts:
            player, kind, paid = step.event.player, step.event.kind, step.paid
            if kind == "missed_big_blind" and (player, "missed_small_blind") in missed:
                kind, paid = "both_blinds", paid + missed[player, "missed_small_blind"]
            if kind != "missed_small_blind" or (player, "missed_big_blind") not in missed:
                yield f"{self.names[player]}: posts {_POSTS[kind]} {self.money(paid)}{self._all_in(step)}"

    def _all_in(self, step: WagerStep) -> str:
        cap = self.replay.hand.cap
        if not step.is_all_in:
            return ""
        return (
            f" and has reached the {self.money(cap)} cap"
            if cap and cap < self.replay.seats[step.event.player].stack
            else " and is all-in"
        )

    def _action(self, step: WagerStep) -> str:
        assert step.options
        amounts = {
            "call": f" {self.money(step.paid)}",
            "bet": f" {self.money(step.paid)}",
            "raise": f" {self.money(step.to - step.options.highest)} to {self.money(step.to)}",
        }
        return f"{self.names[step.event.player]}: {step.verb}s{amounts.get(step.verb, '')}{self._all_in(step)}"

    def _deal(self, deal: Board, run: str) -> str:
        board = self.replay.boards[deal.run - 1]
        earlier = "" if deal.kind == "flop" else f"[{' '.join(board[: 3 if deal.kind == 'turn' else 4])}] "
        return f"*** {run}{deal.kind.upper()} *** {earlier}[{' '.join(deal.cards)}]"

    def _awards(self) -> Iterator[str]:
        pots, live, shown = self.outgoing.pots(), self.replay.betting.live, self.settlement.shown
        for run, label in enumerate(self.runs, 1):
            if len(live) > 1:
                yield f"*** {label}SHOW DOWN ***"
                for name in [*shown, *(player.name for player in live if player.name not in shown)]:
                    if name in shown or name not in self.settlement.collected:
                        yield f"{self.names[name]}: " + (
                            f"shows [{' '.join(shown[name])}]" if name in shown else "mucks hand"
                        )
            for index, pot in reversed(list(enumerate(pots))):
                source = "pot" if len(pots) == 1 else _pot_name(index, len(pots)).lower()
                for share in pot.awards:
                    if share.run == run and share.player not in self.settlement.cashed_out:
                        yield f"{self.names[share.player]} collected {self.money(share.amount)} from {source}"
        for sale in self.outgoing.cash_outs():
            fee = f" | Cash Out Fee {self.money(sale.fee)}" if sale.fee else ""
            yield f"{self.names[sale.player]} cashed out the hand for {self.money(sale.amount)}{fee}"

    def _stack_changes(self) -> Iterator[str]:
        """The format has no line for a host's change, so the nearest that it has keeps the stacks following on."""
        nets = self.outgoing.pot_nets()
        for name, seat in self.replay.seats.items():
            end = seat.stack + nets[name] + self.settlement.cashed_out.get(name, 0)
            change = self.outgoing.next_stacks.get(name, end) - end
            if change > 0 and self.outgoing.tournament:
                yield f"{self.names[name]} re-buys and receives {self.money(change)} chips for 0"
            elif change < 0 or (end and "bounty_paid" in self.replay.kinds):
                yield f"{self.names[name]} leaves the table"

    def _summary(self) -> Iterator[str]:
        replay, settlement, pots = self.replay, self.settlement, self.outgoing.pots()
        total = self.money(settlement.paid_in)
        for index, pot in enumerate(pots if len(pots) > 1 else ()):
            total += f" {_pot_name(index, len(pots))} {self.money(pot.amount - pot.rake)}."
        yield "*** SUMMARY ***"
        yield f"Total pot {total} | Rake {self.money(settlement.rake)}"
        if len(self.runs) > 1:
            yield f"Hand was run {'twice' if len(self.runs) == 2 else 'three times'}"
        yield from (
            f"{run}Board [{' '.join(board)}]" for run, board in zip(self.runs, replay.boards, strict=True) if board
        )
        awards = by_player((share.player, share.amount) for pot in pots for share in pot.awards)
        folds = {step.event.player: step.street for step in replay.wagers if step.event.kind == "fold"}
        roles = self._roles()
        for name, seat in sorted(replay.seats.items(), key=lambda item: item[1].position):
            won = self.money(awards.get(name))
            if name in folds:
                folded, when, *street = fold_in_words(replay.played_as, folds[name]).split()
                fate = " ".join([folded, when, *(word if word == "the" else word.capitalize() for word in street)])
            elif name in settlement.shown:
                fate = f"showed [{' '.join(settlement.shown[name])}] and " + (
                    f"won ({won})" if name in awards else "lost"
                )
                if name in settlement.cashed_out:
                    fate += " (pot not awarded as player cashed out)" if name in awards else " (cashed out)"
            else:
                fate = f"collected ({won})" if name in settlement.collected else "mucked"
            marks = "".join(f" ({role})" for role, position in roles.items() if position == seat.position)
            yield f"Seat {seat.position}: {self.names[name]}{marks} {fate}"

    def _roles(self) -> dict[str, int | None]:
        """The seat of each."""
        replay, button = self.replay, self.outgoing.button
        if replay.has_button_blind:
            return {"button blind": button}
        if not replay.played_as.has_blinds:
            return {}
        return dict(zip(("button", "small blind", "big blind"), (button, *(replay.blinds or ())), strict=False))


def _pot_name(index: int, pots: int) -> str:
    if index == 0:
        return "Main pot"
    return "Side pot" if pots == 2 else f"Side pot-{index}"
