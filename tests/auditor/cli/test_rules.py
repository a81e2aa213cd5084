import re
from pathlib import Path

import pytest
from support.cli import floorcall, write

from auditor.checks.findings import catalogue
from auditor.rules.explaining import meanings
from auditor.rules.loading import built_in_names, load_rules

pytestmark = pytest.mark.usefixtures("here")


def test_every_profile_is_listed():
    profiles = floorcall("rules").out.partition("\n\n")[0]
    assert [line.split()[0] for line in profiles.splitlines()[1:]] == built_in_names()


@pytest.mark.parametrize("arguments", [(), ("explain", "pokerstars")])
def test_a_sites_evidence_is_shown_and_too_little_is_marked(arguments):
    evidence, lines = load_rules("pokerstars").evidence, floorcall("rules", *arguments).out.splitlines()
    assert f"{evidence.rake_rate:,}" in next(line for line in lines if "rate of the rake" in line).split()
    assert f"{evidence.limit_cap}*" in next(line for line in lines if "cap on raises" in line).split()


def test_a_league_file_is_explained_with_its_differences_first():
    write("ours.toml", 'straddle = "forbid"\nlevels = [{small_blind = 0.1, big_blind = 0.25, minutes = 9}]')
    own, _, shared = floorcall("rules", "explain", "ours.toml").out.partition("As in tda")
    assert "straddle: a violation" in own and "0.10/0.25 for 9 minutes" in own
    assert "rake: allowed" in shared and "rake:" not in own


def test_every_code_is_listed_and_explained():
    assert [line.split()[0] for line in floorcall("rules", "codes").out.splitlines()[1:]] == sorted(catalogue())
    for code, entry in catalogue().items():
        status, out, _ = floorcall("rules", "explain", code)
        assert status == 0 and "Example: " in out and all(f"  {setting}: " in out for setting in entry.settings)


@pytest.mark.parametrize(("typed", "meant"), [("pot.wrong-winer", "pot.wrong-winner"), ("homegame", "home-game")])
def test_a_misspelt_subject_gets_the_nearest(typed, meant):
    status, _, err = floorcall("rules", "explain", typed)
    assert status == 2 and f'Did you mean "{meant}"?' in err


@pytest.mark.parametrize("parent", built_in_names())
def test_a_starter_file_with_every_setting_switched_on_equals_its_parent(parent):
    assert floorcall("rules", "init", "--parent", parent).status == 0
    text = re.sub(r"(?m)^# (?=\w+ = |    |\])", "", Path("rules.toml").read_text("utf-8"))
    assert all(f"\n{setting} = " in text for setting in meanings())
    write("on.toml", text.replace(f'parent = "{parent}"', ""))
    for file in ("rules.toml", "on.toml"):
        assert load_rules(file).model_dump(include=set(meanings())) == load_rules(parent).model_dump(
            include=set(meanings())
        )


def test_a_starter_file_never_replaces_one():
    assert floorcall("rules", "init", write("ours.toml", "# mine")).status == 2
    assert Path("ours.toml").read_text() == "# mine"
