import pytest
from support.cli import write

from auditor.errors import FloorcallError
from auditor.rules.editing import OwnRules
from auditor.rules.loading import fingerprint, for_site, load_rules
from auditor.settings_file import SettingsError

pytestmark = pytest.mark.usefixtures("here")


def complaint(text):
    with pytest.raises(FloorcallError) as raised:
        load_rules(write("ours.toml", text))
    return str(raised.value)


def test_a_file_may_keep_the_fence_that_it_was_copied_with():
    assert load_rules(write("ours.toml", "```toml\nstarting_stack = 1500\n```\n")).starting_stack == 150_000
    assert complaint("\n```\nstarting_stack = -1\n```").startswith("ours.toml:3: ")


def test_a_file_lies_over_its_parents():
    write("league/base.toml", 'parent = "home-game"\nstraddle = "warn"\nstarting_stack = 1500')
    rules = load_rules(write("league/final.toml", 'parent = "base.toml"\nstraddle = "forbid"\nsmallest_chip = 0.29'))
    assert (rules.name, rules.straddle, rules.rake) == ("final", "forbid", "forbid")
    assert (rules.starting_stack, rules.smallest_chip) == (150_000, 29)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_is_read(encoding):
    assert load_rules(write("ours.toml", 'title = "Café"\r\nrake = "warn"\r\n'.encode(encoding))).title == "Café"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('# stradle = 1\nstradle = "forbid"', 2, 'no setting "stradle". Did you mean "straddle"?'),
        ('title = "#1, stradle = no"\nstradle = 1', 2, 'Did you mean "straddle"?'),
        ('\nstraddle = "forbidden"', 2, 'Did you mean "forbid"?'),
        ("straddle = false", 1, "cannot be false. The choices are: allow, note, warn, forbid."),
        ('cash_games = [\n"no-limit holdem",\n"no limit omha",\n]', 3, 'Did you mean "no-limit omaha"?'),
        ('\nparent = "pokerstar"', 2, 'Did you mean "pokerstars"?'),
        ('parent = "ours.toml"', 1, "in a circle"),
        ("levels = [\n{big_blind = 2},\n{smal_blind = 2},\n]", 3, 'Did you mean "small_blind"?'),
        ("[[levels]]\nbig_blind = 1\n[[levels]]\nbig_blind = -1", 4, "an amount is a plain number"),
        ('[[levels]]\nbig_blind = 2\nstraddle = "forbid"', 3, "Move it above the first heading"),
        ('[rules]\nstraddle = "forbid"', 1, "Remove this heading"),
        ("levels = [\n{big_blind = 2},\n{small_blind = 50},\n]", 3, "needs a big_blind"),
        ("cash_levels = [{small_blind = 50, big_blind = 25}]", 1, "needs a big_blind"),
        ("\n[log]\nrecords_top_ups = true", 2, "not for a league to set"),
        ("starting_stack = 1e999999999", 1, "an amount is a plain number"),
        ("smallest_chip = 0.005", 1, "at most two decimals"),
        ('cash_games = "no-limit holdem"', 1, "cash_games must be a list in square brackets."),
        ("levels = [5]", 1, "each of levels must be a group of settings in braces"),
        ('level_minutes = "15"', 1, "level_minutes must be a whole number"),
        ("most_rake_percent = 150", 1, "most_rake_percent must be less than or equal to 100."),
        ('most_rake_percent = "5%"', 1, "must be a plain number."),
        ("\nstraddle = “forbid”", 2, "straight quotes"),
        ("starting_stack = 1,500", 1, "as in 1500"),
        ('rake = "allow"\nrake = "forbid"', 2, "given twice"),
        ("straddle: forbid", 1, 'key = "value"'),
        ('parent = "C:\\Users\\base.toml"', 1, "backslash"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cure(text, line, said):
    message = complaint(text)
    assert message.startswith(f"ours.toml:{line}: ") and said in message and "\n" not in message


def test_all_mistakes_are_listed_in_the_order_of_the_file():
    lines = complaint('stradle = "forbid"\nrake = "no"\nbutton = "ded"').splitlines()
    assert [line.split(": ")[0] for line in lines] == ["ours.toml:1", "ours.toml:2", "ours.toml:3"]


def test_a_mistake_in_a_parent_names_the_parent():
    write("base.toml", "\n\nrak = 1")
    assert complaint('parent = "base.toml"').startswith("base.toml:3: ")


def test_a_site_keeps_its_way_of_logging_under_any_house():
    rules = for_site(load_rules("tda"), "pokernow")
    assert rules.name == "tda" and rules.log == load_rules("pokernow").log != load_rules("tda").log


def test_the_fingerprint_follows_the_settings_and_not_the_comments():
    texts = ['rake = "warn"', 'rake = "warn"  # agreed in May', 'rake = "forbid"']
    first, commented, changed = (fingerprint(load_rules(write("ours.toml", text))) for text in texts)
    assert first == commented != changed


def test_each_mistake_has_its_file_and_line_as_fields():
    with pytest.raises(SettingsError) as raised:
        load_rules(write("ours.toml", '\nrake = "no"\nbutton = "ded"'))
    assert [(mistake.file, mistake.line) for mistake in raised.value.mistakes] == [("ours.toml", 2), ("ours.toml", 3)]


def test_a_change_keeps_the_comments_and_a_bad_one_changes_nothing(here):
    database = here / "ours.duckdb"
    path = here / write("ours.rules.toml", '# agreed in May\nrake = "warn"  # for now\nrebuy = "forbid"\n')
    own = OwnRules("classic", {"rake": "warn", "straddle": "forbid", "starting_stack": 150_050})
    own.save(database)
    saved = path.read_text("utf-8")
    assert saved.startswith('# agreed in May\nrake = "warn"  # for now\n') and OwnRules.saved(database) == own
    assert (load_rules(path).rebuy, load_rules(path).button) == ("allow", "moving")
    for bad in [OwnRules("classic", {"rake": "no"}), OwnRules("ours.rules.toml")]:
        with pytest.raises(FloorcallError):
            bad.save(database)
    assert [(each.name, each.read_text("utf-8")) for each in here.iterdir()] == [("ours.rules.toml", saved)]
