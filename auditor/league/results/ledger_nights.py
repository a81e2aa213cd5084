"""A cash game known only from its PokerNow ledger."""

from statistics import median_low

from auditor.league.account import Account
from auditor.league.games import StatedResult
from auditor.league.journal import Declaration
from auditor.league.people import Person
from auditor.league.results.evidence import Evidence
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.question import Question, QuestionKind
from parser.money import WHOLE, format_money
from parser.results.model import Claim


def may_be_in_cents(ledger: Claim) -> bool:
    return all((amount or 0) % WHOLE == 0 for row in ledger.rows for amount in (row.buy_in, row.buy_out))


def give_ledger_nets(result: Result, evidence: Evidence, ledger: StatedResult) -> None:
    in_cents = evidence.game.declared("in_cents") if may_be_in_cents(ledger.claim) else False
    scale = WHOLE if in_cents else 1
    players: dict[Person, PlayerResult] = {}
    for row in ledger.claim.rows:
        person = evidence.people[Account.in_ledger(row.player_id, row.player)]
        player = players.setdefault(person, PlayerResult(person))
        player.bought_in = (player.bought_in or 0) + (row.buy_in or 0) // scale
        player.cashed_out = (player.cashed_out or 0) + (row.buy_out or 0) // scale
        player.net = player.cashed_out - player.bought_in
    result.players = list(players.values())
    result.field_size = len(players)
    result.notes.append(Note(NoteKind.NOT_AUDITED, file=ledger.file))
    if in_cents is None:
        result.questions.append(_cents_question(result, ledger.claim))
    elif in_cents:
        result.notes.append(Note(NoteKind.LEDGER_IN_CENTS))
    if missing := -sum(player.net or 0 for player in result.players):
        result.questions.append(_missing_chips_question(result, missing, scale))


def _cents_question(result: Result, ledger: Claim) -> Question:
    usual = median_low(row.buy_in or 0 for row in ledger.rows)
    return Question(
        kind=QuestionKind.CHIPS,
        text="Is the ledger in cents?",
        evidence=(
            "Nothing in a ledger says whether its room had cents switched on.",
            f"Its usual buy-in is {format_money(usual)} as written, or {format_money(usual // WHOLE)} if in cents.",
        ),
        suggestion="No: take its amounts as they are written.",
        answer=(Declaration(games=(result.game,), in_cents=False),),
        otherwise=f"floorcall declare {result.game} --cents",
        hangs=("money", "points"),
        subject="cents",
    )


def _missing_chips_question(result: Result, missing: int, scale: int) -> Question:
    return Question(
        kind=QuestionKind.CHIPS,
        text=f"Who has the {format_money(missing)} chips that the ledger lacks?",
        evidence=("Its players bought that much more than they hold, as when it is saved with chips in the pot.",),
        suggestion="Share them equally.",
        answer=(),
        otherwise="floorcall claim LEDGER, with one that was downloaded after the last hand",
        hangs=("money", "points"),
        subject=f"missing {missing * scale}",
    )
