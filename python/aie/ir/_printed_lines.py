"""Keeps the user's lines for a design that a Makefile prints to a file.

The printed text has no locations. So if that text turns out to be all of a file on standard output,
a comment follows it as the program ends, with the place of each op, and the aliases of symbols.
`lib/Dialect/PythonLines.cpp` reads it.
"""

from __future__ import annotations

import atexit
import os
import re
import stat
import sys
import zlib

from aie.ir._location import Location
from aie.ir._operation import Operation

_STDOUT = 1
_printed: dict[int, tuple[bytes, list[Location], dict[str, str]]] = {}


def remember(module: Operation, text: str, aliases: dict[str, str]) -> None:
    if _size_of_output() is None:
        return
    if not _printed:
        atexit.register(_append_comment)
    data = text.encode("utf-8", "surrogateescape")
    _printed[len(data)] = data, [op.location for op in module.walk()], aliases


def _append_comment() -> None:
    if not sys.stdout.closed:
        sys.stdout.flush()
    size = _size_of_output() or 0
    # `print` adds a line end, and `write` does not.
    if found := _printed.get(size - 1) or _printed.get(size):
        with open(_STDOUT, "wb", closefd=False) as output:
            output.write(_comment(*found).encode("utf-8", "surrogateescape"))


def _comment(text: bytes, places: list[Location], aliases: dict[str, str]) -> str:
    files = list(dict.fromkeys(place.filename for place in places))
    if not all(name.isprintable() and name for name in files):
        return ""
    entries = (
        f"{files.index(place.filename)}:{place.line}:{place.start}"
        + (f":{place.name}" if place.name and re.fullmatch(r"[^\s:]+", place.name) else "")
        for place in places
    )
    checksum = zlib.crc32(b"".join(text.split()))
    return (
        f"// Python lines, version 1, of the text with checksum {checksum:08x}\n"
        + "".join(f"// file {name}\n" for name in files)
        + "".join(
            f"// alias {symbol} {alias}\n"
            for symbol, alias in aliases.items()
            if symbol.isidentifier()
        )
        + f"// ops {' '.join(entries)}\n"
    )


def _size_of_output() -> int | None:
    """None unless standard output is a file."""
    try:
        status = os.fstat(_STDOUT)
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
