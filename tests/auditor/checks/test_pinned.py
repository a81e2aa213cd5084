import pytest
from support.pinned import EXAMPLES, pinned, said_of


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_finding_keeps_its_line_player_amounts_and_words(name):
    assert said_of(name) == pinned()[name], "if this is meant, see support/pinned.py"
