"""One hand's replay and evidence as a page."""

from base64 import b64encode
from hashlib import sha256

from auditor.html.pages import asset, render
from auditor.league.league import League
from auditor.store.database import Row
from auditor.views.replayer import replayer_hand
from auditor.views.replaying import rules_of
from auditor.views.rulings import hand_rulings

_SCRIPTS = ("replayer_parts.js", "replayer_table.js", "replayer_panels.js", "replayer.js")
_MOUNT = """
const holder = document.getElementById("replayer");
mountReplayer(holder, JSON.parse(document.getElementById("hand").textContent), { step: holder.dataset.step });
"""


def replayer_script() -> str:
    """Defines mountReplayer."""
    return "\n".join(map(asset, _SCRIPTS))


def hand_html(league: League, hand_row: Row) -> str:
    """One file with the replay and the evidence. It is made to be passed on, so it never holds private cards."""
    script = replayer_script() + _MOUNT
    return render(
        "hand.html",
        hand=replayer_hand(league, hand_row, private=False),
        rulings=hand_rulings(league, hand_row),
        rules=rules_of(league.database, hand_row["game"]).title,
        sha256=hand_row["source"],
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
