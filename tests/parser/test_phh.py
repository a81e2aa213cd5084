import pytest
from support.structured import PHH, audited, changed, found, nets, phh, verdicts

from parser.sites import split

RESULT = "finishing_stacks = [4950, 4400, 5650]"
RAKED = "finishing_stacks = [4950, 4400, 5600]"
DEALT = "d dh p2 AsAh, d dh p3 KdKh"
SHOWN = "p2 sm -, p3 sm -, d db 2c7d9s, d db Jc, d db 3h"


@pytest.mark.parametrize("result", [RESULT, "winnings = [0, 0, 1250]", f"{RESULT}\nwinnings = [1250, 0, 0]"])
def test_a_sound_hand_is_clean(result):
    text = changed(PHH, RESULT, result)
    assert (found(text), nets(text)) == ([], {"Ana": -5000, "Ben": -60000, "Cy": 65000})


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ('"p1 f # too weak",\n  "p2 cc"', '"p2 cc",\n  "p1 f"', "betting.out-of-turn", '"p2 cc"'),
        ("5650", "5651", "pot.wrong-total", "finishing_stacks = [4950, 4400, 5651]"),
        ("4400, 5650", "5650, 4400", "pot.wrong-winner", "finishing_stacks = [4950, 5650, 4400]"),
        ("d db Jc", "d db 9s", "cards.duplicate", '"d db 9s"'),
        ("p3 sm AsAh", "p3 sm AsAd", "cards.hand-changed", '"p3 sm AsAd"'),
        ("p3 sm AsAh", "p3 sm ????", "pot.cards-hidden", RESULT),
        ("p2 sm -", "p2 sings", "log.unknown-line", '"p2 sings"'),
        ("min_bet = 100", "min_bet = 1 00", "log.damaged-hand", "min_bet = 1 00"),
        ("5000]", "inf]", "log.uncountable", "starting_stacks = [5000, 5000, inf]"),
        ("[0, 0, 0]", "[0, 0]", "log.damaged-hand", "antes = [0, 0]"),
        ('"NT"', '"PT"', "log.unsupported-game", 'variant = "PT"'),
        ("min_bet = 100", "min_bet = 20", "log.unsupported-game", 'variant = "NT"'),
    ],
)
def test_a_fault_is_found_on_its_line(old, new, code, line):
    said = found(f"[1]\n{PHH}\n[2]\n{changed(PHH, old, new)}")
    assert [each for each in said if each != ("log.fast-fold", "[1]")] == [(code, line)]  # the hands name no table


def test_a_hand_may_be_pasted_from_a_forum():
    assert verdicts(f"```toml\n{PHH}```\n") == ["clean"]


def test_a_hand_with_no_result_has_its_play_checked():
    assert [code for code, _ in found(phh(actions="p3 cbr 300, p1 f"))] == ["log.no-result"]
    assert [code for code, _ in found(phh(actions="p3 cbr 150"))] == ["log.no-result", "betting.raise-too-small"]


@pytest.mark.parametrize(
    ("more", "verdict"),
    [
        ("", "unverified"),
        ("_rake = 50", "clean"),
        ("winnings = [0, 0, 1200]", "clean"),
        ("_rake = 0", "violating"),
        ("winnings = [0, 0, 1250]", "violating"),
        ('event = "Friday game"', "unverified"),
        ('event = "Spring Cup"\nlevel = 3', "violating"),
    ],
)
def test_chips_that_nobody_won_are_rake_only_if_the_file_says_so(more, verdict):
    assert verdicts(changed(PHH, RESULT, f"{RAKED}\n{more}")) == [verdict]


def test_heads_up_the_forced_bets_are_reversed():
    two = {"antes": [0, 30], "blinds_or_straddles": [50, 100], "starting_stacks": [900, 900]}
    text = phh(**two, actions="p2 f", finishing_stacks=[950, 850])
    assert (found(text), nets(text)) == ([], {"p1": 5000, "p2": -5000})


def test_one_blind_is_the_big_one():
    text = phh(blinds_or_straddles=[100, 0, 0], actions="p2 cbr 200, p3 f, p1 f", finishing_stacks=[4900, 5100, 5000])
    assert verdicts(text) == ["clean"]


def test_a_short_stack_calls_with_what_it_has():
    actions = f"{DEALT}, p3 cbr 2000, p1 f, p2 cc, {SHOWN}"
    text = phh(starting_stacks=[5000, 700.5, 5000], actions=actions, finishing_stacks=[4950, 1451, 4299.5])
    assert (found(text), nets(text)["p2"]) == ([], 75050)


def test_many_hands_in_a_file_have_the_keys_that_they_have_alone():
    other = changed(PHH, "Ana", "Di")
    text = f"[1]\n{PHH}\n[2]\n{other}"
    assert [raw.key for raw in split(text)] == [split(PHH)[0].key, split(other)[0].key]
    assert (len(audited(text)["games"]), verdicts(text)) == (1, ["clean", "clean"])


@pytest.mark.parametrize("damaged", ["[2]\n" + PHH[:200], "[2\n" + PHH, "[2]\nx = " + "[" * 5000])
def test_a_damaged_hand_spares_the_one_after_it(damaged):
    assert verdicts(f"{damaged}\n[3]\n{changed(PHH, 'Ana', 'Di')}")[-1] == "clean"


def test_stacks_are_followed_at_a_named_table():
    def hand(number, players, stacks):
        ends = [stacks[0] - 50, stacks[1] + 50, stacks[2]]
        where = {"table": 4, "hand": number, "year": 2025, "month": 3, "day": 1, "currency": "USD"}
        return phh(actions="p3 f, p1 f", players=players, starting_stacks=stacks, finishing_stacks=ends, **where)

    first, moved = hand(1, ["Ana", "Ben", "Cy"], [5000] * 3), ["Ben", "Cy", "Ana"]
    assert found(hand(2, moved, [5050, 5000, 4950]), first) == []
    assert [code for code, _ in found(first, hand(2, moved, [5050, 4000, 4950]))] == ["stacks.unexplained"]


@pytest.mark.parametrize(("ends", "verdict"), [([2900, 4000, 2000], "clean"), ([2800, 4100, 2000], "violating")])
def test_the_rake_may_all_have_come_from_the_main_pot(ends, verdict):
    actions = (
        "d dh p1 AsAh, d dh p2 KdKh, d dh p3 QdQh, p3 cbr 3000, p1 cc, p2 cc, p3 sm QdQh, p1 sm AsAh, p2 sm KdKh, "
        "d db 2c7d9s, d db Jc, d db 3h"
    )
    text = phh(starting_stacks=[1000, 3000, 5000], actions=actions, finishing_stacks=ends, _rake=100, currency="USD")
    assert verdicts(text) == [verdict]
