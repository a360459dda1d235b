"""Pieces of small IRON designs, and ways to read what a mistake reports."""

import inspect
import re

import numpy as np

import tessera
from aie.iron import ObjectFifo, Program, Runtime, Worker
from aie.iron.device import NPU2


def ints(*shape):
    return np.ndarray[shape, np.dtype[np.int32]]


X = np.arange(64, dtype=np.int32)
WHOLE, BLOCK = ints(64), ints(16)


def move_all(x, y, source, result):
    source.fill(x)
    result.drain(y, wait=True)


def copy(source, result):
    result.acquire(1)[:] = source.acquire(1)
    source.release(1)
    result.release(1)


def program(into, back, workers=(), sequence=move_all):
    runtime = Runtime(sequence, [WHOLE, WHOLE, into.prod(), back.cons()])
    return Program(NPU2(), runtime, workers)


def in_worker(body, *held, sequence=move_all):
    """A program whose one worker runs `body(x, y, *held)` on each block."""

    def work(source, result, *held):
        body(source.acquire(1), result.acquire(1), *held)
        source.release(1)
        result.release(1)

    into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
    return program(into, back, [Worker(work, [into.cons(), back.prod(), *held])], sequence)


def in_sequence(sequence):
    into = ObjectFifo(BLOCK)
    return program(into, into.cons().forward(), [], sequence)


def output_of(program, **keywords):
    return tessera.run(program.resolve_program(), X, **keywords)[1].tolist()


def marked_lines(function):
    """For each line that ends in `# says: PATTERN`, a pattern for a message that stands there."""
    lines, first = inspect.getsourcelines(function)
    file = re.escape(inspect.getsourcefile(function))
    marks = [(first + n, text.partition("# says: ")[2].strip()) for n, text in enumerate(lines)]
    assert any(said for _, said in marks)
    return [f"{file}:{line}:.*{said}" for line, said in marks if said]
