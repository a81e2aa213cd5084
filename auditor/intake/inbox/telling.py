"""The inbox in words: what each item is, and what became of it."""

from datetime import date
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.inbox.items import Item, read_inbox
from auditor.league.league import League
from auditor.store.games import local
from auditor.views.replayer import replayer_hand
from auditor.views.rulings import RulingView, game_rulings


class Told(NamedTuple):
    item: Item
    when: str
    subject: str
    fate: str
    hand: str = ""  # its key now; empty if the hand is stored no more
    step_words: str = ""
    day: date | None = None  # of an accepted log's night
    open_dispute: RulingView | None = None


def tell_inbox(league: League, *, sender: str | None = None, answered: int = 20) -> list[Told]:
    """All that waits and the latest that were answered, oldest first. With `sender`, only what they sent."""
    items = [each for each in read_inbox(league) if sender in (None, each.sender)]
    answers = sorted((each.answer.number for each in items if each.answer), reverse=True)[:answered]
    return [_tell(league, each) for each in items if not each.answer or each.answer.number in answers]


def _tell(league: League, item: Item) -> Told:
    when = f"{local(item.sent_at, league.zone):%d %b %Y, %H:%M}"
    if item.answer is None:
        fate = "Waiting for the organiser."
    else:
        fate = "Accepted." if item.answer.accepted else f"Declined. {item.answer.note}".strip()
    if item.kind == "log":
        return _tell_log(league, Told(item, when, f"Log {item.file}", fate))
    return _tell_dispute(league, Told(item, when, "Dispute of a hand that has since been taken out", fate))


def _tell_log(league: League, told: Told) -> Told:
    if not (told.item.answer and told.item.answer.accepted):
        return told
    logged = league.database.column("SELECT game FROM game_sources WHERE source = $source", source=told.item.source)
    if not logged:
        return told._replace(fate="Accepted, and since taken out of the league.")
    return told._replace(fate="Accepted. Its hands count.", day=league.games[league.holding(logged)[-1]].day)


def _tell_dispute(league: League, told: Told) -> Told:
    item = told.item
    try:
        row = league.find_hand(item.hand)
    except FloorcallError:
        return told
    (game,) = league.holding([row["game"]])
    subject = f"Dispute of {'hand ' + row['number'] if row['number'] else 'a hand'} in {league.games[game].label}"
    told = told._replace(subject=subject, hand=row["hand"])
    if item.answer is None:
        steps = replayer_hand(league, row, private=False).steps
        return told._replace(step_words=steps[min(item.step, len(steps) - 1)]["say"])
    if not (number := item.answer.dispute):
        return told
    rulings = game_rulings(league, league.results([game], check=False)[0])
    if dispute := next((each for each in rulings if each.number == number and each.is_open), None):
        return told._replace(fate="Accepted, and waiting for a ruling.", open_dispute=dispute)
    ruled = [each.summary for each in rulings if number in each.closes and not each.withdrawn]
    return told._replace(fate=ruled[-1] if ruled else "Accepted, and since withdrawn.")
