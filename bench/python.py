"""Measure what Python adds: its import, a cached call in a new process, and a repeated call.

usage: python.py
Run it after `eval "$(tessera env --sim)"`. All times are CPU times, the least of several rounds.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from aie import iron
from aie.iron.algorithms import transform

ROUNDS = 15
LAUNCHES = 300
TILE = 256
COUNTS = (1024, 16384, 262144)
KERNEL = """#include <aie_api/aie.hpp>
extern "C" void increment(const int32 *in, int32 *out, int32 count) {
  for (int i = 0; i < count; i += 16)
    aie::store_v(out + i, aie::add(aie::load_v<16>(in + i), 1));
}
"""


@iron.jit
def increment(x: iron.In, y: iron.Out, *, count: iron.CompileTime[int]) -> Any:
    tile = array_of(TILE)
    kernel = iron.ExternalFunction(
        "increment", source_file="increment.cc", arg_types=[tile, tile, np.int32]
    )
    return transform(kernel, array_of(count), tile_size=TILE)


def array_of(count: int) -> Any:
    return np.ndarray.__class_getitem__(((count,), np.dtype[np.int32]))


def tensors_of(count: int) -> tuple[Any, Any]:
    return iron.arange(count, dtype=np.int32), iron.zeros(count, dtype=np.int32)


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def measure_import() -> None:
    def milliseconds(statement: str) -> float:
        clock = "time.thread_time()"
        script = f"import time; start = {clock}; {statement}; print({clock} - start)"
        return 1000 * min(float(output_of(sys.executable, "-c", script)) for _ in range(ROUNDS))

    numpy = milliseconds("import numpy")
    for statement in ("import aie.iron", "from aie.iron import Program, jit"):
        ours = milliseconds(statement)
        print(f"{statement}: {ours:.0f} ms, {ours / numpy:.2f} times numpy's {numpy:.0f} ms")


def first_call() -> None:
    """What a process of its own does for `measure_first_calls`."""
    started: list[object] = []
    sys.addaudithook(
        lambda event, args: started.append(args) if event == "subprocess.Popen" else None
    )
    start = time.process_time()
    x, y = tensors_of(COUNTS[0])
    increment(x, y, count=COUNTS[0])
    seconds = time.process_time() - start + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    if not np.array_equal(y, x.numpy() + 1):
        raise SystemExit("the result is wrong")
    print(f"{1000 * seconds:.0f} ms, {len(started)} programs started")


def measure_first_calls() -> None:
    for cache in ("empty", "filled"):
        print(f"first call, cache {cache}: {output_of(sys.executable, __file__, 'call')}", end="")


def measure_repeats() -> None:
    host = Path(__file__).with_name("launch.cpp")
    output_of(os.environ.get("CXX", "c++"), "-std=c++17", "-O2", host, "-lxrt_coreutil", "-olaunch")
    print(f"{'repeated call, elements':24}{'Python us':>10}{'C++ us':>10}{'ratio':>7}")
    for count in COUNTS:
        xclbin, instructions = increment.specialize(count=count).compile()
        x, y = tensors_of(count)
        increment(x, y, count=count)
        launches = LAUNCHES * COUNTS[0] // count + 10
        ours, theirs = [], []
        for _ in range(ROUNDS):
            start = time.process_time()
            for _ in range(launches):
                increment(x, y, count=count)
            ours.append((time.process_time() - start) / launches)
            theirs.append(float(output_of("./launch", xclbin, instructions, x.nbytes, launches)))
        python, cpp = 1e6 * min(ours), 1e6 * min(theirs)
        print(f"{count:<24}{python:10.0f}{cpp:10.0f}{python / cpp:7.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("increment.cc").write_text(KERNEL)
        # An installed package has its bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(
            NPU_CACHE_HOME=f"{folder}/cache", PYTHONPYCACHEPREFIX=f"{folder}/bytecode"
        )
        measure_import()
        measure_first_calls()
        measure_repeats()


if __name__ == "__main__":
    first_call() if sys.argv[1:] == ["call"] else main()
