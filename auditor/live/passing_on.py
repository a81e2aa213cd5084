"""A hand with the rules that it was judged by, in a form that can be stored or put in a link."""

import json
from urllib.parse import quote, urlencode

from auditor.errors import FloorcallError
from auditor.rules.explaining import meanings
from auditor.rules.loading import built_in_names, load_rules
from auditor.rules.model import Rules
from auditor.settings_file import Settings

LONGEST_LINK = 4_000  # characters of its query; a proxy may refuse an address of twice that
# These are long or tell of the league's money, and no ruling on a hand depends on them.
_LEFT_BEHIND = {"levels", "cash_levels", "late_entry", "most_rake_percent", "play_money_rake_percent"}
_ASK_AGAIN = "Ask whoever sent it to send it again."


class Words(Settings):
    """An answer as it is read out."""

    headline: str
    detail: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()


class Case(Settings):
    """It names no file, so a later change to the league's own rules leaves it as it was."""

    text: str
    book: str  # a built-in profile
    house: str = ""  # the settings that differ from the book's, as JSON

    @classmethod
    def of(cls, text: str, rules: Rules) -> "Case":
        own, book = rules.model_dump(mode="json"), load_rules(rules.book).model_dump(mode="json")
        changed = {name: own[name] for name in meanings() if own[name] != book[name] and name not in _LEFT_BEHIND}
        return cls(text=text, book=rules.book, house=json.dumps(changed, separators=(",", ":")) if changed else "")

    @classmethod
    def linked(cls, text: str, book: str, house: str) -> "Case":
        case = cls(text=text, book=book, house=house)
        if not case.fits_a_link:
            raise FloorcallError("This link is too long to be one of floorcall's.", advice=_ASK_AGAIN)
        return case

    @property
    def query(self) -> dict[str, str]:
        """The hand is not last, since chat programs drop the punctuation at a link's end."""
        return {"ruling": self.text} | ({"house": self.house} if self.house else {}) | {"rules": self.book}

    @property
    def fits_a_link(self) -> bool:
        return len(urlencode(self.query, quote_via=quote)) <= LONGEST_LINK

    @property
    def rules(self) -> Rules:
        damaged = FloorcallError(
            "The rules of this ruling cannot be read. Its link may be cut short.", advice=_ASK_AGAIN
        )
        if self.book not in built_in_names():
            raise damaged
        book = load_rules(self.book)
        try:
            changed = json.loads(self.house or "{}")
            if not isinstance(changed, dict) or not changed.keys() <= meanings().keys():
                raise damaged
            if changed:
                changed["title"] = f"{book.title}, with the house's changes"
            return Rules.model_validate(json.loads(book.model_dump_json()) | changed)
        except (ValueError, RecursionError):
            raise damaged from None
