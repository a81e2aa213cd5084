"""The floor's ruling on a typed hand. Nothing is stored, so visitors may use it too."""

import streamlit as st

from auditor.live.answer import Answer, MistypedHandError, judge
from auditor.live.examples import examples, title
from auditor.rules.editing import own_rules_path, rule_titles, rules_named
from auditor.rules.loading import STANDARD
from auditor.store.database import database_path
from dashboard.widgets import bullets, choose, plain
from parser.money import format_money

_NOTATION = """
One thing to a line, in any letter case.

- **Start** with `Blinds 100 200`, then each player's stack from the small blind on: `Ana 5000`.
  If needed: `Ante 25`, `Big blind ante 200`, `Smallest chip 25`, `Game pot limit Omaha`.
- **Words:** `Ana folds`, `checks`, `calls`, `bets 600`, `raises to 1500`, `all in`, `says raise`, `says 900`.
  `Everyone calls` finishes a round.
- **Chips:** `Ana pushes 850` is a total, `pushes 500 100 100` lists the chips, `pushes a 1000 chip` is one chip,
  and `pushes 600 then 900` is two motions. Put words and chips in the order in which they came.
- **Cards:** `Flop Ah 10d 7c`, `Turn 2s`, `River 9h`, `Ana shows Ks Kd`, `Ben mucks`.
- **Dealer:** `Dealer exposes Ana's first card`, `gives Ana 3 cards`, `skips Ana`, `starts with Ben`,
  `deals an extra hand`, `finds two face up`, `finds two Ah`, `misses the burn`.
- **Out of turn or dealt early:** type the lines in the order in which they happened.
"""


def show() -> None:
    st.title("Live hand")
    st.caption("Type what happened at the table, or start from an example. Nothing is stored.")
    hands = examples()
    titles = rule_titles(database_path())
    first = [name for name in (own_rules_path(database_path()).name, STANDARD) if name in titles]
    houses = {name: titles[name] for name in (*first, *titles)}
    typing, ruling = st.columns(2, gap="large")
    with typing:
        example = choose("Example", {name: title(text) for name, text in hands.items()}, "example")
        with st.form("hand", border=False):
            house = st.selectbox("Rules", list(houses), format_func=houses.__getitem__)
            text = st.text_area("The hand", hands[example], height="content", key=f"hand-{example}")
            st.form_submit_button("Give the ruling", type="primary")
        with st.expander("How to type a hand"):
            st.markdown(_NOTATION)
    rules = rules_named(database_path(), house)
    with ruling:
        try:
            _draw(judge(text, rules, "The hand"), text.split("\n"))
        except MistypedHandError as error:
            st.error(plain(f"Line {error.line}: {error.cause}"))
            st.code(error.pointer, language=None)


def _draw(answer: Answer, typed: list[str]) -> None:
    for each in answer.rulings:
        with st.container(border=True):
            st.caption(plain(f"Line {each.line}: {typed[each.line - 1].strip()}"))
            st.markdown(f"**{plain(each.message)}**")
            st.markdown(plain(each.cited))
    boxes = {"finished": st.success, "void": st.warning, "floor decides": st.warning}
    boxes.get(answer.status, st.info)(plain(answer.summary))
    bullets("Pots", answer.pot_lines())
    bullets("Hands", [f"{player}, {hand}" for player, hand in answer.hands.items()])
    bullets("The play", [f"Line {line}: {action}" for line, action in answer.play])
    bullets("Stacks", [f"{player} {format_money(stack)}" for player, stack in answer.stacks.items()])
