"""What the forms over the league file share. Only what was changed is written, so the file keeps its comments."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.reauditing import audit_again, out_of_date
from auditor.league.league import League
from auditor.league.opening import posted_results
from auditor.settings_file import MistakeError, SettingsError
from auditor.store.database import database_path
from auditor.views.wording import count
from dashboard.session import query
from dashboard.writing import Act, Done, Field, FieldError, Form, Question

_EARLIEST, _LATEST = date(1970, 1, 1), date(2099, 12, 31)


def ask_day(form: Form, label: str, day: date) -> Field:
    """Left to itself, Streamlit drops a date that is over ten years from the one offered, and says nothing."""
    least, most = min(day, _EARLIEST), max(day, _LATEST)
    return form.field(
        st.date_input, label, value=day, min_value=least, max_value=most, format="YYYY-MM-DD", required=True, width=160
    )


def ask_text(form: Form, label: str, text: str, **options: Any) -> Field:
    return form.field(st.text_input, label, value=text, **{"read": str.strip, **options})


def changed(fields: Mapping[str, Field]) -> dict[str, Any]:
    return {name: field.value for name, field in fields.items() if field.changed}


def saving(
    write: Callable[[], str],
    fields: Mapping[str, Field] | None = None,
    *,
    ask: Question | Callable[[], Question | None] | None = None,
) -> Act:
    """`write` changes the league file and says what it did. A mistake goes beside the field of its setting."""

    def save() -> Done:
        before = _awaiting_correction()
        try:
            said = write()
        except SettingsError as error:
            raise _on_the_form(error.mistakes[0], fields or {}) from None
        except MistakeError as error:
            raise _on_the_form(error, fields or {}) from None
        if games := out_of_date(database_path()):
            audit_again(database_path(), games)
        if differing := _awaiting_correction() - before:
            said += f" This would alter {count(len(differing), 'posted game')}: what was posted stands until you"
            said += " accept the correction on its night's page."
        return Done(said)

    return Act(save, ask=ask, alone=True)


@query
def _awaiting_correction(league: League) -> set[str]:
    return {result.game for result in posted_results(league) if result.pending}


def _on_the_form(mistake: FloorcallError, fields: Mapping[str, Field]) -> FloorcallError:
    """The organiser is looking at a form, not at the file and line that the error names."""
    place = mistake.place if isinstance(mistake, MistakeError) else ()
    reason = mistake.reason[0].upper() + mistake.reason[1:]
    field = next((fields[name] for name in reversed(place) if isinstance(name, str) and name in fields), None)
    return FieldError(field, reason) if field else FloorcallError(reason)
