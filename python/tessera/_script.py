"""Runs a Python program that prints a design, for a command or a call that was given its path.

It takes over its process, which `_source.py` or the commands' DesignFlag.cpp has started.
"""

import os
import pickle
import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from aie.iron.kernel import collect_external_functions

from ._kernels import build_functions
from ._source import Source, name_of_output
from .errors import Error


def run_as_main(program: str, arguments: Sequence[str]) -> None:
    """As `python3 PROGRAM` would, with no frame of ours in a traceback."""
    sys.argv = [program, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(program)))
    program = os.path.abspath(program)
    try:
        runpy.run_path(program, run_name="__main__")
    except SystemExit as ending:
        if ending.code not in (None, 0):
            sys.exit(f"exit status {ending.code}" if isinstance(ending.code, int) else ending.code)
    except Exception as problem:
        frames = problem.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != program:
            frames = frames.tb_next
        traceback.print_exception(type(problem), problem, frames)
        sys.exit(1)


def main(output: str, kernels: str, program: str, *arguments: str) -> None:
    """The design goes to `output`/design, with the program's lines as locations.

    `kernels` says what becomes of its ExternalFunctions: `none`; `pickle`, to `output`/functions;
    or `hw`, `sim` or `sanitized`, which build them in `output`/kernels.
    """
    folder = Path(output).absolute()
    os.environ["TESSERA_PYTHON_LOCATIONS"] = "1"
    # By its descriptor, since the program may have another one print the design.
    with open(folder / "design", "wb") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
    with collect_external_functions() as made:
        run_as_main(program, arguments)
    sys.stdout.flush()

    text = (folder / "design").read_bytes()
    if b"aie.device" not in text and b"AIE.device" not in text:
        sys.stderr.buffer.write(text)
        sys.exit(
            f"{program}: error: this program prints no design. Make it print(module), or give the "
            "arguments with which it does; one that launches its design itself needs only python3"
        )
    # MLIR escapes what is not ASCII.
    names = [function.object_file_name for function in made]
    used = [f for f, x in zip(made, names, strict=True) if not x.isascii() or x.encode() in text]
    if kernels == "pickle":
        (folder / "functions").write_bytes(pickle.dumps(tuple(used)))
    elif used and kernels != "none":
        target = "hw" if kernels == "hw" else "sim"
        source = Source(text, name_of_output(program), functions=tuple(used))
        try:
            build_functions(source, folder / "kernels", target, kernels == "sanitized")
        except Error as problem:
            sys.exit(str(problem))
