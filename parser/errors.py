"""The errors of reading. Each keeps its place and its cause as fields, for the caller to word."""

from os import PathLike


class UnreadableError(Exception):
    """A file from which nothing can be read. `foreign` means that it is plainly not a poker log."""

    def __init__(
        self,
        cause: str,
        line: int = 1,
        *,
        advice: str = "",
        file: str | PathLike[str] | None = None,
        foreign: bool = False,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.advice = advice
        self.file = file
        self.foreign = foreign

    @property
    def reason(self) -> str:
        """The cause and what to do about it, in one sentence."""
        return f"{self.cause}: {self.advice}" if self.advice else self.cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}" if self.file else self.reason


class DamageError(Exception):
    """One hand that cannot be read. The rest of its file still can."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


class UncountableError(DamageError):
    """A sound hand with an amount that its format allows and hundredths cannot hold."""


class BadValueError(ValueError):
    """A number, time or place that cannot be read. `cause` follows the quoted value, as in "is not a number"."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.advice = advice
