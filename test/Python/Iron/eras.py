# RUN: %python -W error %s
"""The forms that MLIR-AIE has removed give the designs that today's do."""

import re
import subprocess
import sys
import unittest

import numpy as np
from aie.iron.placers import NullPlacer, SequentialPlacer
from pieces import BLOCK, WHOLE, X, copy, ints, output_of

import tessera
from aie.dialects import aiex
from aie.iron import (
    Buffer,
    GlobalBuffer,
    LocalBuffer,
    ObjectFifo,
    Program,
    Runtime,
    TaskGroup,
    Worker,
    WorkerRuntimeBarrier,
)
from aie.iron.controlflow import range_
from aie.iron.device import NPU1, NPU2, NPU1Col4, Tile

PRINTS_ITS_MODULES = """
import pathlib, sys
from aie.iron import Program, Runtime
from aie.iron.device import NPU2
str(Program(NPU2(), Runtime(lambda: None)).resolve_program())
ours = [m for name, m in sys.modules.items() if name.split(".")[0] in ("aie", "tessera", "pyxrt")]
print(*(pathlib.Path(module.__file__).suffix for module in ours))
"""


def add_setting(source, result, setting, ready):
    ready.wait_for_value(1)
    block, out = source.acquire(1), result.acquire(1)
    for i in range_(16):
        out[i] = block[i] + setting[0]
    source.release(1)
    result.release(1)


def today():
    into = ObjectFifo(BLOCK, depth=3, name="into")
    near, back = into.cons().forward(tile=Tile(1, 1)), ObjectFifo(BLOCK)
    setting, ready = Buffer(ints(1), use_write_rtp=True), WorkerRuntimeBarrier()
    worker = Worker(add_setting, [near.cons(), back.prod(), setting, ready], tile=Tile(1, 2))

    def sequence(x, y, source, result):
        setting[0] = 5
        ready.set(1)
        for half in (x[:32], x[32:]):
            group = TaskGroup()
            source.fill(x, half, group=group)
            result.drain(y, half, wait=True, group=group)
            group.finish()

    runtime = Runtime(sequence, [WHOLE, WHOLE, into.prod(tile=Tile(2, 0)), back.cons()])
    return Program(NPU1(), runtime, [worker]).resolve_program()


def in_2025():
    into = ObjectFifo(BLOCK, default_depth=3, name="into")
    near, back = into.cons().forward(placement=Tile(1, 1)), ObjectFifo(BLOCK, 2)
    setting, ready = GlobalBuffer(ints(1), use_write_rtp=True), WorkerRuntimeBarrier()
    worker = Worker(add_setting, [near.cons(), back.prod(), setting, ready], placement=Tile(1, 2))

    def set_setting(buffer):
        buffer[0] = 5

    rt = Runtime()
    with rt.sequence(WHOLE, WHOLE) as (x, y):
        rt.start(worker)
        rt.inline_ops(set_setting, [setting])
        rt.set_barrier(ready, 1)
        for half in (x[:32], x[32:]):
            group = rt.task_group()
            rt.fill(into.prod(), x, half, task_group=group, placement=Tile(2, 0))
            rt.drain(back.cons(), y, half, task_group=group, wait=True)
            rt.finish_task_group(group)
    return Program(NPU1Col4(), rt).resolve_program(SequentialPlacer())


def recorded(*workers, into, back):
    rt = Runtime()
    with rt.sequence(WHOLE, WHOLE) as (x, y):
        rt.start(*workers)
        rt.drain(back.cons(), y, wait=True)  # Older releases waited here, and so for good.
        rt.fill(into.prod(), x)
    return rt


class Eras(unittest.TestCase):
    def test_both_forms_give_one_design(self):
        self.assertEqual(str(in_2025()), str(today()))
        self.assertEqual(list(tessera.run(in_2025(), X)[1]), list(X + 5))

    def test_a_wait_comes_at_the_end_and_a_local_buffer_lies_with_its_worker(self):
        def work(source, result):
            kept = LocalBuffer(BLOCK)
            kept[:] = source.acquire(1)
            source.release(1)
            result.acquire(1)[:] = kept
            result.release(1)

        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        rt = recorded(Worker(work, [into.cons(), back.prod()]), into=into, back=back)
        self.assertEqual(output_of(Program(NPU2(), rt)), list(X))

    def test_a_fill_waits_for_the_drain_whose_data_it_reads(self):
        def add_one(source, result):
            block, out = source.acquire(1), result.acquire(1)
            for _ in range_(200):
                for i in range_(64):
                    out[i] = block[i] + 1
            source.release(1)
            result.release(1)

        def stage(rt):
            into, back = ObjectFifo(WHOLE), ObjectFifo(WHOLE)
            rt.start(Worker(add_one, [into.cons(), back.prod()]))
            return into.prod(), back.cons()

        for is_one_stage in (True, False):
            rt = Runtime()
            with rt.sequence(WHOLE, WHOLE, WHOLE) as (x, y, between):
                first = stage(rt)
                second = first if is_one_stage else stage(rt)
                for (into, back), source, dest in ((first, x, between), (second, between, y)):
                    rt.fill(into, source)
                    rt.drain(back, dest, wait=True)
            self.assertEqual(output_of(Program(NPU2(), rt)), list(X + 2))

    def test_work_in_place_may_drain_before_it_fills(self):
        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        rt = Runtime()
        with rt.sequence(WHOLE) as x:
            rt.start(Worker(copy, [into.cons(), back.prod()]))
            for half in (x[:32], x[32:]):
                rt.drain(back.cons(), x, half, wait=True)
                rt.fill(into.prod(), x, half)
        result = tessera.run(Program(NPU2(), rt).resolve_program(), X.copy())
        self.assertEqual(list(result[0]), list(X))

    def test_placers(self):
        def places(placer):
            rt = Runtime()
            with rt.sequence(WHOLE):
                rt.start(*(Worker(None) for _ in range(3)))
            text = str(Program(NPU2(), rt).resolve_program(placer))
            return re.findall(r"<CoreTile>\((.*?)\)", text)

        self.assertEqual(places(SequentialPlacer(cores_per_col=2)), ["0, 2", "0, 3", "1, 2"])
        self.assertEqual(places(NullPlacer()), ["?, ?"] * 3)
        self.assertRaisesRegex(TypeError, "the compiler places tiles", places, object())

    def test_the_trace_goes_to_the_argument_that_hosts_of_that_time_passed(self):
        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        worker = Worker(copy, [into.cons(), back.prod()])
        rt = recorded(worker, into=into, back=back)
        rt.enable_trace(1024, workers=[worker])
        trace = np.zeros(256, np.int32)
        tessera.run(Program(NPU2(), rt).resolve_program(), X, None, None, None, trace)
        self.assertTrue(trace.any())

    def test_a_sequence_may_load_a_device_that_the_program_pastes_in_later(self):
        runtime = Runtime(lambda: aiex.npu_load_pdi(device_ref="other"))
        text = str(Program(NPU2(), runtime).resolve_program())
        self.assertEqual((text.count("aie.device"), text.count("@other")), (1, 1))

    def test_a_design_needs_no_compiled_module_but_numpy(self):
        files = subprocess.check_output([sys.executable, "-c", PRINTS_ITS_MODULES], text=True)
        self.assertEqual(set(files.split()), {".py"})


unittest.main()
