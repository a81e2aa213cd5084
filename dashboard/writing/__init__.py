"""The one way in which a page changes anything: it describes an `Act`, and gives it to a `button` or a `form`.

The act is done before the page is drawn again, from what the user saw and typed, and at most once.
"""

from dashboard.writing.acts import Act, Done, Question, may, progress
from dashboard.writing.fields import Field, FieldError
from dashboard.writing.forms import Form, button, form
from dashboard.writing.outcomes import history, outcome, page

__all__ = [
    "Act",
    "Done",
    "Field",
    "FieldError",
    "Form",
    "Question",
    "button",
    "form",
    "history",
    "may",
    "outcome",
    "page",
    "progress",
]
