"""Compile, check and simulate designs for AMD's AI Engine arrays, in this process.

    result = tessera.run(design, x, y)    # The array reads and writes x and y in place.

A design is a module of the package `aie`, an IRON `Program`, a function of `iron.jit`, MLIR as
text or bytes, the path of a file of MLIR or of a Python program that prints some, or a `Build`.
`compile`, `check`, `view`, `run` and `Session` all take these keywords:

- `device`: what a `NPUDEVICE` placeholder stands for.
- `scalars`: the values of the sequence's scalar arguments, by number, as in `{2: 64}`.
- `warnings`: flags such as `"-Werror"` or `"-Wno-leftover"`, which follow `TESSERA_WARNINGS`.
- The compiler's flags, in lower case and with `_` for `-`, as in `placer="sa_placer"`.

Other threads run during a call, and Ctrl-C stops a launch or a check.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .compiler import Build, CheckResult, check, compile
    from .errors import CompileError, DesignWarning, Error, FaultError, HangError, RunError
    from .page import Page, view
    from .reports import Diagnostic, Finding, Report
    from .session import Result, Session, run

    __version__: str
else:
    # On first use, since `pyxrt` is a part of this package, and needs neither these nor numpy.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("._library", __name__).native().version().decode()
        if name not in __all__:
            raise AttributeError(f"module 'tessera' has no attribute {name!r}")
        for part in "reports", "errors", "page", "compiler", "session":
            names = vars(importlib.import_module(f".{part}", __name__))
            globals().update({each: names[each] for each in __all__ if each in names})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Build",
    "CheckResult",
    "CompileError",
    "DesignWarning",
    "Diagnostic",
    "Error",
    "FaultError",
    "Finding",
    "HangError",
    "Page",
    "Report",
    "Result",
    "RunError",
    "Session",
    "check",
    "compile",
    "run",
    "view",
]
