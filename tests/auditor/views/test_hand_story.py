import pytest
from support.cli import SAMPLES, write
from support.hands import deal
from support.structured import PHH, ohh

from auditor import audit
from auditor.store.database import database_path, reading
from auditor.views.hand import hand_story


def stories(path):
    audit(path)
    with reading(database_path()) as database:
        return [hand_story(database, row) for row in database.rows("SELECT * FROM hands ORDER BY game, ordinal")]


def test_every_story_ends_with_an_empty_pot_and_the_stacks_that_the_audit_found():
    told = stories(SAMPLES / "faulty")
    assert len(told) > 50
    for story in told:
        ends = {player.player: player.stack + player.net for player in story.players}
        assert (story.steps[-1].pot, story.steps[-1].stacks) == (0, ends)


def test_the_steps_follow_the_log_and_the_pots_follow_the_rules(here):
    hand = deal(Ana=300, Ben=1000, Cy=2000).all_in("Cy", "Ana", "Ben").showdown().win("Ana")
    (story,) = stories(write("a.txt", hand.text))
    assert [step.pot for step in story.steps if step.amount] == [50, 150, 2150, 2400, 3300, 2300, 0]
    assert [(share.player, share.amount) for share in story.pots] == [("Ana", 900), ("Ben", 1400)]
    assert story.verdict == "violating"


@pytest.mark.parametrize("text", [PHH, ohh(), " ".join(ohh().split())], ids=["phh", "ohh", "one line"])
def test_a_hand_from_a_structured_file_is_told_in_words(here, text):
    (story,) = stories(write("a.txt", text))
    ends = {player.player: player.stack + player.net for player in story.players}
    assert (story.steps[-1].pot, story.steps[-1].stacks) == (0, ends)
    assert any(step.text.startswith("The flop is dealt: ") for step in story.steps)
