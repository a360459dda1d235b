"""What the compiler and the simulator have to say, as data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ._wording import for_python, with_cell_lines


@dataclass(frozen=True)
class Diagnostic:
    """One message of the compiler. `str` gives it as the commands print it."""

    severity: Literal["error", "warning", "remark", "note"]
    message: str
    file: str
    """Empty if the message has no place."""
    line: int
    column: int
    name: str
    """A warning's, as in its `-W` flag. Otherwise empty."""
    notes: tuple["Diagnostic", ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    @classmethod
    def _of(cls, given: dict[str, Any]) -> "Diagnostic":
        worded: dict[str, Any] = {
            "message": for_python(given["message"]),
            "notes": tuple(map(cls._of, given["notes"])),
            "text": with_cell_lines(for_python(given["text"])),
        }
        return cls(**given | worded)


@dataclass(frozen=True)
class Finding:
    """One line of a report: a fault, a wait, a cause, a fix or a warning."""

    kind: str
    """As in the commands' JSON, such as `"wait"`, `"cause"` or `"fix"`."""
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    tile: tuple[int, int] | None = None
    name: str = ""
    """A warning's, as in its `-W` flag."""
    fatal: bool = False
    """Whether it is a warning that counts as an error."""

    @classmethod
    def _of(cls, given: dict[str, Any]) -> "Finding":
        tile = tuple(given["tile"]) if "tile" in given else None
        worded: dict[str, Any] = {"message": for_python(given["message"]), "tile": tile}
        return cls(**given | worded)


@dataclass(frozen=True)
class Report:
    """How a launch ended, or would end. `str` gives it as the commands print it."""

    status: Literal["done", "hang", "fault", "undecided"]
    findings: tuple[Finding, ...]
    """Empty when done. The first is the error, and the rest explain it."""
    warnings: tuple[Finding, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    @classmethod
    def _of(cls, given: dict[str, Any]) -> "Report":
        return cls(
            given["status"],
            tuple(map(Finding._of, given["report"])),
            tuple(map(Finding._of, given["warnings"])),
            with_cell_lines(for_python(given["text"])),
        )
