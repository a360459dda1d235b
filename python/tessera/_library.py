"""The calls into the C++ library. Requests and replies cross as JSON."""

import json
import os
from typing import Any

import numpy as np

from ._native import load
from .errors import CompileError, warn_of
from .reports import Diagnostic

Reply = dict[str, Any]


def native() -> Any:
    """Loaded on first use, since `tessera.xrt` needs no compiler."""
    return load("libpytessera.so")


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be the value of a keyword")


def encode(request: object) -> bytes:
    try:
        return json.dumps(request, default=_plain, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise ValueError("a path or a name in this call is not UTF-8; rename it") from None


def diagnostics_in(reply: Reply) -> tuple[Diagnostic, ...]:
    return tuple(map(Diagnostic._of, reply["diagnostics"]))


def accept(reply: Reply) -> tuple[Diagnostic, ...]:
    """Raises the errors of a reply, or else warns of its diagnostics and returns them."""
    diagnostics = diagnostics_in(reply)
    if not reply["succeeded"]:
        raise CompileError(diagnostics)
    for diagnostic in diagnostics:
        warn_of(diagnostic)
    return diagnostics
