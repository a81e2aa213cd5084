"""The pages. Text from a log goes only through st.text, st.code and st.dataframe, which read no markup."""

from urllib.parse import urlencode

import streamlit as st

from auditor.checks.findings import catalogue
from auditor.publish.hand_story import hand_story
from auditor.publish.wording import grouped, verdict_sentence
from auditor.report import Finding, read_findings
from auditor.stats.players import player_stats
from auditor.store.database import database_path, reading
from auditor.store.games import find_hand, list_games

_BANNERS = {"violating": st.error, "unverified": st.warning, "clean": st.success}
_FINDINGS_OF_A_KIND = 20


def games() -> None:
    st.title("Games")
    with reading(database_path()) as database:
        stored = {game["game"]: game for game in reversed(list_games(database))}
    if not stored:
        st.info("Nothing has been audited yet. Run `floorcall audit` on a log, and reload this page.")
        return
    columns = ("label", "verdict", "hands", "clean", "violating", "unverified", "profile")
    st.dataframe([{name.capitalize(): game[name] for name in columns} for game in stored.values()])
    game = stored[st.selectbox("Game", stored, format_func=lambda key: stored[key]["label"])]
    _BANNERS[game["verdict"]](verdict_sentence(game["clean"], game["violating"], game["unverified"]))
    with reading(database_path()) as database:
        findings = read_findings(database, "game = $game", game=game["game"])
    for group in grouped(findings):
        title = f"{group[0].severity.capitalize()}: {catalogue()[group[0].code].title} ({len(group)})"
        with st.expander(title, expanded=group[0].severity == "violation"):
            for finding in group[:_FINDINGS_OF_A_KIND]:
                _finding(finding)
                st.markdown(f"[Open the hand](hand?{urlencode({'hand': finding.hand_key})})")


def _finding(finding: Finding) -> None:
    st.text(f"{finding.message}\nRule ({finding.profile}): {finding.rule}\n{finding.file}, line {finding.line}")
    st.code("\n".join(f"{quote.line} | {quote.text}" for quote in finding.quotes), language=None)


def hand() -> None:
    st.title("Hand")
    wanted = st.text_input("Hand number or key", st.query_params.get("hand", "")).strip()
    if not wanted:
        return
    with reading(database_path()) as database:
        row = find_hand(database, wanted)
        story, findings = hand_story(database, row), read_findings(database, "hand = $hand", hand=row["hand"])
    _BANNERS[story["verdict"]](f"This hand is {story['verdict']}.")
    for finding in findings:
        _finding(finding)
    marked = {finding.line for finding in findings}
    lines = [
        f"{'>' if s['line'] in marked else ' '} {s['line']:>6}  pot {s['pot']!s:>8}  {s['text']}"
        for s in story["steps"]
    ]
    st.code("\n".join(lines), language=None)


def players() -> None:
    st.title("Players")
    st.dataframe(player_stats())
