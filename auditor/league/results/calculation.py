"""Works out one game's result, stage by stage."""

import json
from datetime import tzinfo
from decimal import Decimal
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from auditor.league.games import LeagueGame
from auditor.league.journal import Ruling
from auditor.league.league_file import season_rules
from auditor.league.people import People, Person
from auditor.league.results import nets, tournaments
from auditor.league.results.model import ADJUSTABLE, Result
from auditor.league.results.payments import UnsettledError, list_payments, settle_cash, settle_tournament
from auditor.league.results.points import all_entries, ppt_payouts
from auditor.league.results.posting import hold_to_posted
from auditor.league.results.rulings import Adjustments, in_force
from auditor.league.results.scoring import give_points
from auditor.league.results.stays import Histories
from auditor.league.settings import LeagueSettings
from auditor.league.stated import places as stated_places
from auditor.league.stated.ledgers import check_ledger
from auditor.league.stated.places import Statement
from auditor.league.terms import Terms
from auditor.store.database import Database
from auditor.store.games import local
from parser.money import CURRENCY_OF_SIGN, read_amount
from parser.results.model import ClaimRow


class Shared(NamedTuple):
    """What the results of all games are worked out against."""

    database: Database
    settings: LeagueSettings
    people: People
    zone: tzinfo | None


@lru_cache(maxsize=32)
def _settings(rules: str) -> dict[str, Any]:
    return dict(json.loads(rules))


def work_out(shared: Shared, dossier: LeagueGame, histories: Histories, *, check: bool) -> Result:
    """With rulings, it is worked out twice, so that the figures without them can stand beside the final ones."""
    work = _Work(shared, dossier, histories)
    result = work.figures(dossier.rulings)
    if any(ruling.account for ruling in in_force(dossier.rulings)):
        for before in work.figures([]).players:
            if player := result.player(before.person):
                figures = (*ADJUSTABLE, "balance")
                player.unadjusted = {n: getattr(before, n) for n in figures if getattr(before, n) != getattr(player, n)}
    if check:
        work.check(result)
    for player in result.players:
        player.trace.sort(key=lambda step: step.hand.began if result.kind == "tournament" else 0)
    if result.kind == "cash":
        result.players.sort(key=lambda player: (-(player.net or 0), player.person.name))
    else:
        result.players.sort(key=lambda player: (player.place or 0, player.person.name))
    if dossier.postings:
        hold_to_posted(result, dossier.postings, shared.people, [season.name for season in shared.settings.seasons])
    return result


class _Work:
    def __init__(self, shared: Shared, dossier: LeagueGame, histories: Histories) -> None:
        self.database, self.settings, self.people, self.zone = shared
        self.dossier, self.histories, self.season = dossier, histories, dossier.season
        self.rules = _settings(dossier.logged_games[0]["rules"]) if dossier.logged_games else {}
        claims = dossier.stated
        summaries = sorted((s for s in claims if s.claim.kind == "summary"), key=lambda s: s.claim.finished)
        self.summary = summaries[-1] if summaries else None
        self.rows: dict[str, list[tuple[Person, ClaimRow]]] = {
            stored.source: [
                (self.people[stored.accounts.get(row.player, f"pokerstars:{row.player}")], row)
                for row in stored.claim.rows
            ]
            for stored in claims
            if stored.claim.kind != "ledger"
        }
        self.statements = list(stated_places.finishing_lines(histories))
        for stored in claims:
            last_entries = dict(sorted(self.rows.get(stored.source, ()), key=lambda each: each[1].entry))
            speaker: Any = stored.claim.kind
            self.statements += [
                Statement(speaker, stored.at(row), person, row.place, row.prize, row.points, row.net)
                for person, row in last_entries.items()
            ]

    def figures(self, rulings: list[Ruling]) -> Result:
        result = self._blank()
        self._seat(result)
        adjust = Adjustments(result, rulings, self.people)
        adjust.chips()
        if result.kind == "cash":
            settle_cash(result)
        else:
            self._site_prizes(result)
            adjust.places()
            if result.terms.buy_in:
                self._own_prizes(result)
        scheme = self.rules.get("points") or self._season_scheme()
        give_points(result, self.settings, self.season, self.people, "" if scheme == "none" else scheme)
        adjust.money()
        scored = [player.points or 0 for player in result.players]
        adjust.points()
        for player, points in zip(result.players, scored, strict=True):
            player.ruled_points = (player.points or Decimal(0)) - points
        list_payments(result)
        return result

    def _season_scheme(self) -> str:
        """A game with no hands was audited under no rules, so it scores as its season's rules would have it."""
        rules = season_rules(self.database.path, self.season) if self.season and not self.season.points else None
        return rules.points if rules else "none"

    def _blank(self) -> Result:
        dossier, season = self.dossier, self.season
        terms = reduce(
            Terms.updated, (entry.terms for entry in dossier.declarations), season.terms() if season else Terms()
        )
        if dossier.kind == "cash" and not dossier.logged_games:  # a live game's nets are money already
            terms = terms.model_copy(update={"chip_value": Decimal(1)})
        unit = dossier.logged_games[0]["unit"] if dossier.logged_games else ""
        result = Result(
            dossier.key, [game["game"] for game in dossier.logged_games], dossier.kind,
            dossier.title,
            dossier.started_at and local(dossier.started_at, self.zone), dossier.day, unit,
            unit if dossier.kind == "cash" and not terms.chip_value else terms.currency,
            dossier.declared("venue") or (season.venue if season else ""), dossier.declared("event") or "",
            bool(dossier.declared("left_out")), terms,
            {self.people[account]: amount for account, amount in (dossier.declared("chop") or {}).items()},
            rake=sum(game["rake"] for game in dossier.logged_games), rulings=dossier.rulings,
            season=season.name if season else "",
        )  # fmt: skip
        if (
            not dossier.declared("kind")
            and any(game["kind_guessed"] for game in dossier.logged_games)
            and result.kind == "tournament"
        ):
            result.notes.append(
                "The log does not say that this is a tournament; it is taken for one by how it was played."
            )
        return result

    def _seat(self, result: Result) -> None:
        dossier = self.dossier
        if not dossier.logged_games:
            stored = self.summary or dossier.stated[-1]
            tournaments.place_from_claim(result, stored, self.rows[stored.source])
        elif not self.histories:
            result.whole_field = False
        elif result.kind == "cash":
            nets.add_up(result, self.histories)
            result.field_size = len(result.players)
            return
        places = {
            self.people[account]: place for entry in dossier.declarations for account, place in entry.places.items()
        }
        if self.histories:
            tournaments.place_from_hands(
                result,
                self.histories,
                self.statements,
                places,
                site_runs_it=bool(dossier.logged_games[0]["tournament"]),
                entrants=self.summary.claim.players if self.summary else None,
                ties_by_seat=self.rules["equal_stacks_out_together"] == "left of the button",
            )
        else:
            tournaments.give(result, places, "organiser")

    def _site_prizes(self, result: Result) -> None:
        """Until the organiser declares a buy-in, the money is what the site, or else the results file, states."""
        cost, currency = self._site_buy_in()
        result.currency = result.currency if result.terms.buy_in else currency or result.currency
        logged_prizes = any(said.prize for said in self.statements if said.speaker == "log")
        prizes: dict[Person, int] = {}
        for said in self.statements:
            if said.prize is not None and (said.speaker != "log" or logged_prizes):
                prizes.setdefault(said.person, said.prize)
        for player in result.players:
            history = self.histories.get(player.person)
            player.prize = prizes.get(player.person)
            player.bounties = sum(won.prize for won in history.between(None, None, "knockout")) if history else 0
            if cost is not None:
                player.cost = cost * ((player.entries or 1) + player.rebuys + player.add_ons)
                player.net = None if player.prize is None else player.prize + player.bounties - player.cost
        result.paid_places = sum(bool(player.prize) for player in result.players) or None

    def _site_buy_in(self) -> tuple[int | None, str]:
        if self.summary and self.summary.claim.buy_in:
            return sum(self.summary.claim.buy_in), self.summary.claim.unit
        written, _, code = (self.dossier.logged_games[0]["buy_in"] if self.dossier.logged_games else "").partition(" ")
        try:
            return sum(map(read_amount, written.split("+"))), code or CURRENCY_OF_SIGN.get(written[0], "play money")
        except ValueError:  # a freeroll, or a buy-in in the site's points
            return (0 if written == "Freeroll" else None), ""

    def _own_prizes(self, result: Result) -> None:
        try:
            by_table = self.season and self.season.payout_table
            settle_tournament(result, ppt_payouts(all_entries(result)) if by_table else ())
        except UnsettledError as error:
            result.unsettled = str(error)
            result.notes.append(f"{error} No prizes or payments can be given until that is put right.")
            for player in result.players:
                player.prize = player.net = player.balance = None

    def check(self, result: Result) -> None:
        stated_places.check(result, self.statements)
        if self.dossier.logged_games:
            stated_places.check_pool(result, self.statements, self.dossier.logged_games[0]["buy_in"])
        for stored in self.dossier.stated:
            if stored.claim.kind == "ledger":
                check_ledger(self.database, self.people, result, stored, stored.about)
            elif stored.claim.kind == "summary":
                stated_places.check_summary_shares(result, stored)
