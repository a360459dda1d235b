#!/usr/bin/env python3
"""The simulator's estimate of the cycles that a call of each of the library's kernels takes."""

from typing import Any

import numpy as np

import tessera
from aie.iron import Buffer, ObjectFifo, Program, Runtime, Worker, kernels, set_current_device
from aie.iron.controlflow import range_
from aie.iron.device import from_name

TILE, LINE, LAYER = 1024, 1920, (32, 64, 64)
#: A function, its arguments, and the scalars of a call.
CASES: list[tuple[str, tuple[Any, ...], tuple[int, ...]]] = [
    ("passthrough", (TILE,), (TILE,)),
    ("scale", (TILE,), (TILE,)),
    ("add", (TILE,), ()),
    ("reduce_add", (TILE,), (TILE,)),
    ("bf16_exp", (TILE,), ()),
    ("gelu", (TILE,), ()),
    ("softmax", (TILE,), (TILE,)),
    ("mm", (64, 64, 64, "int16", "int16"), ()),
    ("mm", (64, 64, 64, "bfloat16", "bfloat16"), ()),
    ("rgba2gray", (LINE,), (LINE,)),
    ("filter2d", (LINE,), (LINE,)),
    ("conv2dk1", LAYER, (*LAYER, 4)),
    ("conv2dk3", (*LAYER, "uint8"), (*LAYER, 3, 3, 1, 4, 0)),
]
#: Enough calls to outlast the start of a launch.
CALLS = 100


def launch_cycles(device: str, kernel: Any, scalars: tuple[int, ...], calls: int) -> int:
    generic: Any = np
    word = generic.ndarray[(1,), generic.dtype[np.int32]]
    starts, ends = ObjectFifo(word), ObjectFifo(word)
    given = iter(scalars)
    arguments = [
        Buffer(type) if hasattr(argument, "shape") else next(given)
        for type, argument in zip(kernel.arg_types(), kernel.arguments, strict=True)
    ]

    def core(start: Any, end: Any, *arguments: Any) -> None:
        start.acquire(1)
        for _ in range_(calls):
            kernel(*arguments)
        end.acquire(1)[0] = 1
        end.release(1)

    def sequence(flag: Any, start: Any, end: Any) -> None:
        end.drain(flag, wait=True)
        start.fill(flag)

    worker = Worker(core, [starts.cons(), ends.prod(), *arguments], while_true=False)
    runtime = Runtime(sequence, [word, starts.prod(), ends.cons()])
    design = Program(from_name(device), runtime, workers=[worker]).resolve_program()
    return tessera.run(design, np.zeros(1, np.int32)).cycles


def call_cycles(device: str, name: str, sizes: tuple[Any, ...], scalars: tuple[int, ...]) -> int:
    set_current_device(from_name(device))
    kernel = getattr(kernels, name)(*sizes)
    few, many = (launch_cycles(device, kernel, scalars, calls) for calls in (CALLS, 2 * CALLS))
    return round((many - few) / CALLS)


def main() -> None:
    print(f"{'Cycles of a call':<44}{'npu1':>8}{'npu2':>8}")
    for name, sizes, scalars in CASES:
        cycles = (call_cycles(device, name, sizes, scalars) for device in ("npu1", "npu2"))
        call = f"{name}({', '.join(map(str, sizes))})"
        print(f"{call:<44}" + "".join(f"{count:>8}" for count in cycles), flush=True)


if __name__ == "__main__":
    main()
