from pathlib import Path


class FloorcallError(Exception):
    """Something the user can put right. `str()` words it in full: file, line, cause and what to do."""

    def __init__(self, cause: str = "", *, file: str | Path | None = None, line: int | None = None, advice: str = ""):
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.advice = advice

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        message = f"{place}: {self.cause}" if place else str(self.cause)
        return f"{message} {self.advice}" if self.advice else message
