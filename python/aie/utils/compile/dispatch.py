"""Makes the instructions of a sequence that takes scalars, at each launch and with no compiler.

`aiecc` writes such a sequence as a C++ function. The build turns that into a shared library.
"""

from __future__ import annotations

import ctypes
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from aie import _installation
from aie.utils import config
from aie.utils.compile.tools import ToolError, run_tool

HEADER = "sequence.h"
_LIBRARY = "sequence.so"
_ENTRY_POINT = """#include "{header}"

// Returns the number of words, and copies them if they fit. Returns -1 if a limit is exceeded.
extern "C" int64_t instructions(const int64_t *scalars, uint32_t *words, int64_t room) {{
  const auto stream = {function}({arguments});
  if (!stream)
    return -1;
  const auto count = static_cast<int64_t>(stream->size());
  if (count <= room)
    std::copy(stream->begin(), stream->end(), words);
  return count;
}}
"""


def compile_sequence(work: Path) -> None:
    header = (work / HEADER).read_text("utf-8")
    function, parameters = re.findall(r"\b(generate_txn_\w+)\((.*)\) \{", header)[0]
    arguments = ", ".join(f"scalars[{n}]" for n, _ in enumerate(re.findall("[^,]+", parameters)))
    (work / "sequence.cpp").write_text(
        _ENTRY_POINT.format(header=HEADER, function=function, arguments=arguments), "utf-8"
    )
    command = [_host_compiler(), "-std=c++17", "-O1", "-w", "-shared", "-fPIC", "sequence.cpp"]
    run_tool([*command, "-lstdc++", "-o", _LIBRARY], "the sequence cannot be built", cwd=work)


class SequenceLibrary:
    """What `compile_sequence` left in a folder."""

    def __init__(self, work: Path) -> None:
        self._function = ctypes.CDLL(str(work / _LIBRARY)).instructions
        self._function.restype = ctypes.c_int64
        self._function.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64]
        self._room = 0

    def instructions(self, scalars: Sequence[int]) -> bytes | None:
        """None if the scalars, in the order of the sequence's arguments, exceed a limit."""
        numbers = (ctypes.c_int64 * len(scalars))(*scalars)
        while True:
            words = (ctypes.c_uint32 * self._room)()
            count = self._function(numbers, words, len(words))
            if count <= len(words):
                return None if count < 0 else bytes(words)[: 4 * count]
            self._room = count


def explain_refusal(text: str, scalars: Mapping[int, int]) -> str:
    """The compiler's words for the limit that the sequence's arguments exceed."""
    with tempfile.TemporaryDirectory() as work:
        Path(work, "aie.mlir").write_text(text, "utf-8", "surrogateescape")
        command: list[str | Path] = [_installation.tool("tessera"), "compile", "aie.mlir", "-o=."]
        command += [f"--scalar={number}={value}" for number, value in scalars.items()]
        try:
            run_tool([*command, "--target=hw", "--no-check"], "", cwd=work)
        except ToolError as error:
            return "\n".join(line for line in str(error).splitlines() if ": error: " in line)
    return ""


def _host_compiler() -> str:
    simulators_clang = (
        config.find_peano(simulates=True) / "bin/llvm-ar"
    ).resolve().parent / "clang"
    for name in (os.environ.get("TESSERA_CLANG"), simulators_clang, "c++", "clang++"):
        if name and (path := shutil.which(name)):
            return os.path.abspath(path)
    raise config.MissingToolError(
        "DispatchTime needs a C++ compiler for this machine; install clang or g++"
    )
