"""usage: adding.py [MISTAKE]

Prints a design that adds 1 to its input, with that mistake in it.
"""

import sys

import numpy as np

from aie.iron import Buffer, ExternalFunction, ObjectFifo, Program, Runtime, Worker
from aie.iron.device import NPU2Col1

Block = np.ndarray[(16,), np.dtype[np.int32]]
Vector = np.ndarray[(64,), np.dtype[np.int32]]
SOURCE = """extern "C" void add(int *x, int *y, int *scratch) {
  for (int i = 0; i < 16; ++i)
    y[i] = x[i] + STEP;
  MISTAKE;
}"""
MISTAKES = {"crash": "*(volatile int *)8 = 1", "syntax": "oops", "unwritten": "*y += *scratch"}


def work(source, target, scratch, add):
    add(source.acquire(1), target.acquire(1), scratch)
    source.release(1)
    target.release(1)


def program(mistake="", step=1):
    def sequence(x, y, source, target):
        source.fill(x, transfer_len=32 if mistake == "starved" else 64)
        target.drain(y, wait=True)

    flags = [f"-DSTEP={step}", f"-DMISTAKE={MISTAKES.get(mistake, '')}"]
    add = ExternalFunction("add", source_string=SOURCE, arg_types=[Block] * 3, compile_flags=flags)
    inputs, outputs, scratch = ObjectFifo(Block), ObjectFifo(Block), Buffer(Block, name="scratch")
    worker = Worker(work, [inputs.cons(), outputs.prod(), scratch, add])
    runtime = Runtime(sequence, [Vector, Vector, inputs.prod(), outputs.cons()])
    return Program(NPU2Col1(), runtime, workers=[worker])


if __name__ == "__main__":
    mistake = "".join(sys.argv[1:])
    if mistake == "raises":
        raise KeyError("no such thing")
    print("nothing" if mistake == "silent" else program(mistake).resolve_program())
