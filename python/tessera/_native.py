"""Loads the C++ libraries, which serve every Python since they use only its stable ABI."""

import ctypes
import functools
import types
from typing import Any

from aie._installation import prefix


@functools.cache
def load(path: str) -> Any:
    """The functions of the library at `path`, counted from `lib/tessera`."""
    file = prefix() / "lib" / "tessera" / path
    try:
        # A process gets one C++ library. Asked for by name, it is the one that this Python's other
        # modules expect, which under conda is newer than the system's.
        ctypes.CDLL("libstdc++.so.6")
        library = ctypes.PyDLL(str(file))
    except OSError as problem:
        raise ImportError(
            f"cannot load Tessera's library: {problem}; in a checkout run `make`, "
            "and otherwise install Tessera again",
            path=str(file),
        ) from None
    functions = types.ModuleType(file.stem)
    library.tesseraAddFunctions(ctypes.py_object(functions))
    return functions


def bytes_at(address: int, size: int, owner: object) -> memoryview:
    """A view of the library's memory, which keeps `owner` alive."""
    memory = (ctypes.c_ubyte * size).from_address(address)
    vars(memory)["owner"] = owner
    return memoryview(memory).cast("B")
