"""Runs the compilers, and says what in them could change their output."""

from __future__ import annotations

import functools
import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aie import _installation
from aie.utils import config

#: The variables that the compilers read.
_VARIABLES = (
    "AIE_XCLBINUTIL", "CCC_OVERRIDE_OPTIONS", "CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH",
    "TESSERA_CLANG", "TESSERA_PROCESSOR", "TESSERA_SANITIZE", "TESSERA_WARNINGS",
)  # fmt: skip


class ToolError(RuntimeError):
    """A compiler or another tool refused its input. The text holds the tool's messages."""


@dataclass(frozen=True)
class Toolchain:
    """Tessera's tools for the simulator, or those with Peano for an NPU."""

    simulates: bool
    #: Builds for the sanitizer even without `TESSERA_SANITIZE`.
    sanitizes: bool = False

    @functools.cached_property
    def peano(self) -> Path:
        return config.find_peano(self.simulates)

    @functools.cached_property
    def environment(self) -> dict[str, str]:
        return {**os.environ, **({"TESSERA_SANITIZE": "1"} if self.sanitizes else {})}

    @functools.cached_property
    def identity(self) -> list[object]:
        """For a key. The programs are too large to read, so their sizes and dates stand in."""
        programs = [_installation.tool("tessera"), *sorted(self.peano.glob("bin/*"))]
        states = [(program.name, program.stat()) for program in programs if program.exists()]
        return [
            _processor_features() if self.simulates else str(self.peano),
            [(name, state.st_size, state.st_mtime_ns) for name, state in states],
            [self.environment.get(name) for name in _VARIABLES],
        ]


def run_tool(
    command: Sequence[str | Path],
    failure: str,
    *,
    cwd: str | os.PathLike[str] | None = None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Returns what the command printed. If it fails, the error's text starts with `failure`."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise ToolError(f"{failure}: cannot run {command[0]}: {error}") from None
    if done.returncode != 0:
        silent = f"{shlex.join(map(str, command))} ended with status {done.returncode}"
        raise ToolError(f"{failure}:\n{done.stdout.rstrip() or silent}")
    return done.stdout


@functools.cache
def show_once(messages: str) -> None:
    """Prints a compiler's messages, unless this process has printed the same."""
    sys.stderr.write(messages)


def _processor_features() -> str:
    """Host code needs them, and machines may share a cache."""
    with open("/proc/cpuinfo", encoding="ascii", errors="replace") as lines:
        return next((line for line in lines if line.startswith(("flags", "Features"))), "")
