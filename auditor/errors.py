from pathlib import Path


class FloorcallError(Exception):
    """Something the user can put right. `str()` words it in full: file, line, cause and what to do.

    `advice` holds in any front end. `command` says how to follow it in a terminal, and the dashboard leaves it out.
    """

    def __init__(
        self,
        cause: str = "",
        *,
        file: str | Path | None = None,
        line: int | None = None,
        advice: str = "",
        command: str = "",
    ):
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.advice = advice
        self.command = command

    @property
    def reason(self) -> str:
        return f"{self.cause} {self.advice}" if self.advice else str(self.cause)

    @property
    def message(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.reason}" if place else self.reason

    def __str__(self) -> str:
        return f"{self.message} {self.command}" if self.command else self.message
