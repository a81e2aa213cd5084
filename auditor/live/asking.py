"""The questions put back to whoever typed a hand, where a ruling needs something that was not said."""

from typing import Literal, NamedTuple


class Reply(NamedTuple):
    label: str
    line: str  # to add at the end of the hand
    needs: Literal["", "amount", "blinds", "names"] = ""  # what must be typed after the line's words

    def __str__(self) -> str:
        rest = {"": "", "amount": " and the amount", "blinds": " and both amounts", "names": " and the names"}
        return f'{self.label}: add "{self.line}"{rest[self.needs]}.'


class QuestionBack(NamedTuple):
    text: str
    replies: tuple[Reply, ...]


class UnsaidError(Exception):
    """Stops the play. The question is put only if its replies lead to different answers, or `always`."""

    def __init__(self, text: str, *replies: Reply, always: bool = False) -> None:
        super().__init__(text)
        self.question = QuestionBack(text, replies)
        self.always = always or any(reply.needs for reply in replies)


def blinds_unsaid() -> UnsaidError:
    return UnsaidError("What are the blinds?", Reply("The small and the big blind", "Blinds", "blinds"))


def seats_unsaid() -> UnsaidError:
    return UnsaidError("Who sits where?", Reply("Everyone dealt in, from the small blind on", "Seats", "names"))
