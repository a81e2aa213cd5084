"""A night whose stored log lacks two hands, and a player's log that has them."""

from support.games import Night
from support.hands import pokerstars_log

from auditor.intake.files import File
from auditor.intake.importing import audit_files

HANDS = Night(tournament=None).play(8).hands
WHOLE = pokerstars_log(HANDS)
GAPPED = pokerstars_log(HANDS[:3] + HANDS[5:])


def with_a_gap(database, rules=None):
    audit_files([File("ana.txt", GAPPED.encode(), named=True)], database, rules)
