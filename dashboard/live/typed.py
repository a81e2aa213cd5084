"""A hand typed in the notation."""

import streamlit as st

from auditor.live.answer import MistypedHandError
from auditor.live.examples import examples, title
from dashboard.live.buttons import set_taps
from dashboard.live.ruling import give_ruling
from dashboard.live.taps import Taps
from dashboard.widgets import plain

_NOTATION = """
Type things in the order in which they happened, on one line or many:
`blinds 100/200, Ana bets 600, Ben goes all-in for 900, Cy calls: may Ana raise?`

- **Seats and stacks** may be left out. To give them, start with each stack from the small blind on: `Ana 5000`.
  If needed: `Ante 25`, `Big blind ante 200`, `Smallest chip 25`, `Game pot limit Omaha`, `Cy straddles`,
  `On the turn`, `The pot is 1500`.
- **Words:** `Ana folds`, `checks`, `calls`, `bets 600`, `raises to 1500`, `all in`, `says raise`, `says 900`.
  `Everyone calls` finishes a round.
- **Chips:** `Ana pushes 850` is a total, `pushes 500 100 100` lists the chips, `pushes a 1000 chip` is one chip,
  and `pushes 600 then 900` is two motions. Put words and chips in the order in which they came.
- **Cards:** `Flop Ah 10d 7c`, `Turn 2s`, `River 9h`, `Ana shows Ks Kd`, `Ben mucks`.
- **Dealer:** `Dealer exposes Ana's first card`, `gives Ana 3 cards`, `skips Ana`, `starts with Ben`,
  `deals an extra hand`, `finds two face up`, `finds two Ah`, `misses the burn`.
- **Too soon:** `Ben bets 500 out of turn`, `The river came too early`.
- **At the table:** `Clock on Ben`, `Ana is away`, `Ana touches the deck`, `Ana drops a card`, `Ana shows the hand`.
- **A question, last:** `May Ana raise?`, `What can Cy do?`, `Is that a call or a raise?`, `What are the pots?`
"""


def ask(taps: Taps) -> None:
    text = _typed()
    if not text.strip():
        return
    try:
        give_ruling(taps, text)
    except MistypedHandError as error:
        st.error(plain(f"Line {error.line}: {error.cause}"))
        st.code(error.pointer, language=None)


def draw_form() -> None:
    text = _typed()
    with st.form("hand", border=False):
        hint = "Blinds 100/200, Ana bets 600, Ben goes all-in for 900, Cy calls: may Ana raise?"
        key = f"hand-{text}"
        st.text_area("The hand", text, height="content", key=key, placeholder=hint)
        st.form_submit_button("Give the ruling", type="primary", on_click=_open, args=("hand", key))
    titles = {name: title(example) for name, example in examples().items()}
    st.selectbox("Or an example", titles, None, titles.__getitem__, "example", on_change=_open, args=("example",) * 2)
    with st.expander("How to type a hand"):
        st.markdown(_NOTATION)


def _typed() -> str:
    return st.query_params.get("hand") or examples().get(st.query_params.get("example", ""), "")


def _open(parameter: str, field: str) -> None:
    st.query_params.pop("hand", None)
    st.query_params.pop("example", None)
    st.query_params[parameter] = st.session_state[field] or ""
    set_taps([])
