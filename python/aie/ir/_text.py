"""Users' text as MLIR spells it."""

import functools
import re

_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')
_BARE = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")


@functools.lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    data = text.encode("utf-8", "surrogateescape")
    escaped = _NEEDS_ESCAPE.sub(lambda match: b"\\%02X" % match[0][0], data)
    return f'"{escaped.decode("ascii")}"'


@functools.lru_cache(maxsize=1024)
def identifier(name: str) -> str:
    return name if _BARE.fullmatch(name) else quoted(name)
