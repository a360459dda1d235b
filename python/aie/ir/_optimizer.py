"""`aie-opt`, which verifies a module and prints its custom form."""

from __future__ import annotations

import functools
import sys

from aie import _installation


class MLIRError(Exception):
    """A module that does not verify. The text names the lines of the user's program."""


@functools.lru_cache(maxsize=2)  # A program verifies a module, and then prints it.
def reprint(text: str, *flags: str) -> str:
    import subprocess  # Slow to import, and of no use to a design that is already compiled.

    command = [str(_installation.tool("aie-opt")), *flags]
    done = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", errors="surrogateescape"
    )
    if done.returncode != 0:
        details = done.stderr.rstrip() or f"{command[0]} ended with status {done.returncode}"
        raise MLIRError(f"the design is not valid:\n{details}")
    sys.stderr.write(done.stderr)
    return done.stdout.rstrip("\n") + "\n"
