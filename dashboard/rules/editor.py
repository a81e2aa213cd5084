"""The league's own rules: what they start from, the seasons that they judge, and every setting."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from auditor.checks.findings import listed
from auditor.errors import FloorcallError
from auditor.intake.reauditing import audit_logs
from auditor.intake.rule_changes import RuleChange, Strays, follow_seasons, save_change, strays
from auditor.league.league import League
from auditor.rules.editing import OwnRules, own_rules_path, rules_named
from auditor.rules.explaining import groups, left_in_doubt, title_of
from auditor.rules.loading import STANDARD, built_in_names
from auditor.rules.model import Group, Rules
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard import writing
from dashboard.rules.fields import Reading, ask_setting, is_table
from dashboard.rules.review import named_nights, review
from dashboard.session import query
from dashboard.widgets import plain
from dashboard.writing import Act, Done, FieldError, Form, Question
from parser.sites import SITES, site_title


@dataclass(frozen=True)
class _Saved:
    """The rules as they stand. Until the league has its own, they are those that judge its latest season."""

    own: OwnRules
    rules: Rules
    titles: Mapping[str, str]  # of what can be started from, by name
    seasons: Mapping[str, str]  # the title of the rules that judge each
    using: list[str]  # the seasons that the league's own rules judge
    offered: list[str]  # those, or else the seasons that are judged as the latest is
    sites: Mapping[str, set[str]]  # of each season's logs
    strays: Strays


@query
def _saved(league: League) -> _Saved:
    database, seasons = database_path(), league.settings.seasons
    own_name = own_rules_path(database).name
    latest = league.season().rules if seasons else ""
    profiles = Counter(SITES[game["site"]].profile for game in league.logged_games.values())
    of_site = next((name for name, _ in profiles.most_common() if name in built_in_names()), STANDARD)
    own = OwnRules.saved(database) or OwnRules(latest or of_site)
    names = dict.fromkeys([*built_in_names(), own.parent, *(season.rules for season in seasons)])
    titles = {name: rules_named(database, name).title for name in names if name not in ("", own_name)}
    judges = titles | {"": "each site's own rules", own_name: "your own rules"}
    using = [season.name for season in seasons if season.rules == own_name]
    sites: dict[str, set[str]] = {season.name: set() for season in seasons}
    for game in league.games.values():
        if game.season:
            sites[game.season.name].update(logged["site"] for logged in game.logged_games)
    return _Saved(
        own=own,
        rules=own.rules(database),
        titles=titles,
        seasons={season.name: judges[season.rules] for season in seasons},
        using=using,
        offered=using or [season.name for season in seasons if season.rules == latest],
        sites=sites,
        strays=strays(league),
    )


def edit_rules() -> None:
    saved = _saved()
    if not saved.seasons:
        st.info("Rules belong to a season. Start one first, and then set its rules here.")
        return
    st.html(Path(__file__).with_name("editor.css"))
    by_rules = {
        title: [name for name in saved.seasons if saved.seasons[name] == title] for title in saved.seasons.values()
    }
    st.write(plain(" ".join(f"{listed(names)}: judged by {title}." for title, names in by_rules.items())))
    _offer_to_follow(saved.strays)
    with writing.form("rules", place="rules", live=True) as form:
        _edit(form, saved)


def _edit(form: Form, saved: _Saved) -> None:
    database, parents = database_path(), list(saved.titles)
    left, right = st.columns(2, gap="medium")
    with left:
        parent = form.field(
            st.selectbox, "Start from", parents, index=parents.index(saved.own.parent), format_func=saved.titles.get
        )
        st.caption("Choose this first. The rules below follow it, but for changes that you have saved.")
    with right:
        seasons = form.field(
            st.multiselect, "Seasons that these rules judge", list(saved.seasons), default=saved.offered
        )
    drawn_parent = parent.typed
    _warn_of_other_sites(drawn_parent, {site for name in seasons.typed for site in saved.sites[name]})
    inherited = rules_named(database, drawn_parent)
    shown = OwnRules(drawn_parent, saved.own.settings).rules(database)
    inputs = _ask_settings(form, shown)
    held = _ask_held(form, saved.own, inherited)

    def change() -> RuleChange:
        """Exactly what is on screen."""
        if _saved().own != saved.own or _saved().seasons != saved.seasons:
            raise FloorcallError(
                "The rules or the seasons were changed in another tab. Look them over, and save again."
            )
        if parent.value != drawn_parent:
            raise FieldError(parent, "The rules below have only now followed this. Look them over, and save again.")
        if not (seasons.value or saved.using):
            raise FieldError(seasons, "Choose a season, or these rules would judge nothing.")
        values = {setting: read() for setting, read in inputs.items()}
        # A setting that a file names is the league's own rule, even where it has its parent's value.
        named = {name for name, value in saved.own.settings.items() if value == values[name]}
        named = named.difference(left_in_doubt(inherited)).union(held())
        own = {name: value for name, value in values.items() if name in named or value != getattr(inherited, name)}
        return RuleChange(OwnRules(drawn_parent, own), seasons.value)

    def save() -> Done:
        wanted = change()
        nights = save_change(database, wanted, _progress)
        judged = f", and judged {count(nights, 'night')} again" if nights else ""
        return Done(f"Saved the rules{f' for {listed(list(wanted.seasons))}' if wanted.seasons else ''}{judged}.")

    act = Act(save, ask=lambda: review(change(), saved.rules, saved.using), alone=True)
    with st.container(key="saving-bar", gap="xsmall"):
        writing.outcome("rules")
        with st.container(horizontal=True, vertical_alignment="center"):
            form.submit("Save the rules", act, type="primary")
            st.caption("You see what would change before anything is saved.")


def _ask_settings(form: Form, shown: Rules) -> dict[str, Reading]:
    """A group is drawn only once it has been opened, since all of them together keep a browser busy for seconds."""
    inputs: dict[str, Reading] = {}
    opened = st.session_state.setdefault("opened-groups", set())
    for group, settings in groups().items():
        fold = st.expander(group, expanded=group is Group.COMMON, key=f"group-{group.name}", on_change="rerun")
        if fold.open:
            opened.add(group)
        if group not in opened:
            inputs |= {setting: partial(getattr, shown, setting) for setting in settings}
            continue
        with fold:
            for setting in filter(is_table, settings):
                inputs[setting] = ask_setting(form, setting, getattr(shown, setting))
            with st.container(horizontal=True, gap="medium", key=f"rules-{group.name}"):
                for setting in settings:
                    if not is_table(setting):
                        with st.container(gap="xxsmall"):
                            inputs[setting] = ask_setting(form, setting, getattr(shown, setting))
    return inputs


def _ask_held(form: Form, own: OwnRules, inherited: Rules) -> Callable[[], list[str]]:
    doubtful = left_in_doubt(inherited)
    if not doubtful:
        return list
    with st.expander("Where the site's own way is not certain"):
        st.caption(
            "Too few real hands show what the site does in these rare spots, so a departure from the rule is only a "
            "warning. For a rule that you change, or choose here, it is a violation."
        )
        held = form.field(
            st.multiselect,
            "Rules to hold the games to all the same",
            doubtful,
            default=[name for name in doubtful if own.settings.get(name) == getattr(inherited, name)],
            format_func=title_of,
            placeholder="None chosen",
        )
    return lambda: list(held.value)


def _warn_of_other_sites(parent: str, sites: set[str]) -> None:
    others = sorted({site_title(site) for site in sites if not SITES[site].profile.startswith(parent)})
    if others:
        st.warning(
            plain(
                f"These seasons have games on {listed(others)}, where the site deals by rules of its own. "
                "Wherever those differ from the ones below, hands are flagged although the players had no choice."
            )
        )


def _progress(done: int, total: int) -> None:
    writing.progress(done, total, "Judging the nights again")


def _offer_to_follow(found: Strays) -> None:
    if not found.games:
        return
    nights = f"{count(len(found.nights), 'night')} ({named_nights(found.nights)})"
    st.warning(plain(f"Other rules than the season's were used to judge {nights}."))

    def follow() -> Done:
        picked = follow_seasons(database_path(), found.games, _progress)
        back = Act(lambda: audit_logs(database_path(), picked), "They have their former rules again.", alone=True)
        return Done(f"Judged {nights} by the season's rules.", undo=back if picked else False)

    question = Question("Judge them again?", [f"The season's rules will judge {nights}."], "Judge again")
    writing.button("Judge them by the season's rules", Act(follow, ask=question, alone=True), key="follow-seasons")
