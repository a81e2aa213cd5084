from decimal import Decimal

import pytest

import auditor
from auditor.checks.findings import Finding


def test_the_public_finding_is_made_from_its_fifteen_fields_in_order():
    fields = ("log.gap", "warning", "a.txt", 3, "12", "Ana", Decimal(1), Decimal(2), "Gap.", "Rule.", "tda", "g", "h")
    finding = auditor.Finding(*fields, (), None)
    assert tuple(finding.as_json().values()) == (*fields, None, None, finding.entry.advice, None)


def test_a_check_gives_hundredths_and_a_reader_gets_the_logs_own_unit():
    finding = Finding.of("betting.wrong-call", 1, "", "Ana", 35, 1500_00)
    assert (str(finding.expected), str(finding.actual)) == ("0.35", "1500")


@pytest.mark.parametrize(
    ("code", "cards", "public"),
    [
        ("betting.wrong-call", None, True),
        ("betting.wrong-call", ["Qs"], False),
        ("cards.duplicate", None, False),
        ("cards.duplicate", [], True),
        ("cards.duplicate", ["Ah"], True),
        ("cards.duplicate", ["Ah", "Qs"], False),
    ],
)
def test_a_message_is_private_unless_its_entry_or_its_cards_allow_it(code, cards, public):
    assert Finding.of(code, 1, "", cards=cards).is_public(seen={"Ah", "Kd"}) == public
