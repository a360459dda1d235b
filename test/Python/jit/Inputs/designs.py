"""Small designs for the tests of jit, and ways to watch what a call does."""

import contextlib
import io
import os
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np

from aie import iron
from aie.iron import ExternalFunction, ObjectFifo, Program, Runtime, Worker
from aie.iron.controlflow import range_

COUNT = 16
ARRAY = np.ndarray[(COUNT,), np.dtype[np.int32]]
ADD = """
extern "C" void add(const int *in, int *out) {
  for (int i = 0; i < 16; ++i)
    out[i] = in[i] + AMOUNT;
}
"""

_started = []
sys.addaudithook(lambda event, args: event == "subprocess.Popen" and _started.append(args[0]))


def program(work, *held, first=lambda: None):
    """One core calls `work(source, result, *held)` for each launch. `first` opens the sequence."""
    sources, results = ObjectFifo(ARRAY, name="sources"), ObjectFifo(ARRAY, name="results")

    def core(source, result, *held):
        work(source.acquire(1), result.acquire(1), *held)
        source.release(1)
        result.release(1)

    def sequence(x, y, source, result):
        first()
        source.fill(x)
        result.drain(y, wait=True)

    runtime = Runtime(sequence, [ARRAY, ARRAY, sources.prod(), results.cons()])
    worker = Worker(core, [sources.cons(), results.prod(), *held], trace=1)
    return Program(iron.get_current_device(), runtime, workers=[worker])


def adding(amount):
    def work(source, result):
        for i in range_(COUNT):
            result[i] = source[i] + amount

    return program(work)


def calling(kernel):
    return program(lambda source, result, kernel: kernel(source, result), kernel)


def add_kernel(**source):
    return ExternalFunction("add", arg_types=[ARRAY, ARRAY], **source)


def added_by(design, **values):
    """What the design adds to each element."""
    x, y = iron.arange(COUNT, dtype=np.int32), iron.zeros(COUNT, dtype=np.int32)
    design(x, y, **values)
    (amount,) = set((y.numpy() - x.numpy()).tolist())
    return amount


@contextlib.contextmanager
def started_programs():
    """Once the block has ended, holds the name of each program that it started."""
    first, names = len(_started), []
    yield names
    names += [Path(path).name for path in _started[first:]]


class InEmptyFolder(unittest.TestCase):
    """Has a cache of its own, and keeps standard error in `self.messages`."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" é"))).resolve()
        self.cache = self.folder / "cache"
        self.enterContext(contextlib.chdir(self.folder))
        self.enterContext(mock.patch.dict(os.environ, NPU_CACHE_HOME=str(self.cache)))
        self.messages = self.enterContext(contextlib.redirect_stderr(io.StringIO()))
