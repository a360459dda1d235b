"""The exceptions and the warning that a design can cause."""

import sys
import warnings
from collections.abc import Iterable

from .reports import Diagnostic, Finding, Report


class Error(Exception):
    """Something is wrong with a design. Each kind can be pickled, and so can leave a worker."""


class CompileError(Error):
    """The design was refused."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    @classmethod
    def saying(cls, text: str) -> "CompileError":
        """For what another program has printed."""
        return cls([Diagnostic("error", text, "", 0, 0, "", (), text)])


class RunError(Error):
    """A launch did not end well, or gave a warning that counts as an error."""

    def __init__(self, report: Report) -> None:
        self.report = report
        super().__init__(report)


class HangError(RunError):
    """A launch never ends. The report says who waits for what."""


class FaultError(RunError):
    """A kernel crashed, a transfer left its buffer, or the like."""


class DesignWarning(UserWarning):
    """What the compiler or the simulator notices in a design that it accepts."""


def raise_failure(report: Report) -> None:
    """Raises unless the launch ended well, or could not be decided."""
    if kind := {"hang": HangError, "fault": FaultError}.get(report.status):
        raise kind(report)
    if any(warning.fatal for warning in report.warnings):
        raise RunError(report)


def warn_of(found: Diagnostic | Finding) -> None:
    """Warns at its place in the design, or else at the user's call."""
    text = found.message + (f" [-W{found.name}]" if found.name else "")
    if isinstance(found, Diagnostic):
        text = "\n".join([text, *map(str, found.notes)])
    if found.file:
        warnings.warn_explicit(text, DesignWarning, found.file, found.line)
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, DesignWarning, stacklevel=level)
