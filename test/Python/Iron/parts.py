# RUN: %python -W error %s
"""Each part of IRON does on the simulator what its arguments say."""

import re
import unittest

import numpy as np
from pieces import BLOCK, WHOLE, X, copy, in_sequence, in_worker, ints, move_all, output_of, program

import tessera
from aie.dialects import aie
from aie.ir import as_value
from aie.iron import (
    Buffer,
    CascadeFlow,
    DeviceConfiguration,
    ObjectFifo,
    Program,
    Runtime,
    ScratchpadParameter,
    TaskGroup,
    Worker,
    WorkerRuntimeBarrier,
    sync_parameters,
)
from aie.iron.controlflow import range_, yield_
from aie.iron.dataflow.endpoint import ObjectFifoEndpoint
from aie.iron.device import NPU2, AnyMemTile, NPU1Col2, NPU2Col1, Tile, from_name
from aie.iron.resolvable import Resolvable
from aie.utils.trace.events import CoreEvent


def add_up(sources, result):
    out = result.acquire(1)
    blocks = [source.acquire(1) for source in sources]
    for i in range_(16):
        out[i] = sum(block[i] for block in blocks)
    for handle in (*sources, result):
        handle.release(1)


class Fifos(unittest.TestCase):
    def test_handles_in_lists_and_a_broadcast(self):
        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        halves = [ObjectFifo(BLOCK) for _ in range(2)]
        copiers = Worker.grid(1, 2, lambda _, col: Worker(copy, [into.cons(), halves[col].prod()]))
        adder = Worker(add_up, [[half.cons() for half in halves], back.prod()])
        self.assertEqual(output_of(program(into, back, [copiers, adder])), list(2 * X))

    def test_a_split_and_a_join_at_other_offsets(self):
        into, back = ObjectFifo(ints(32)), ObjectFifo(ints(32))
        parts = into.cons().split([0, 16], obj_types=[BLOCK] * 2)
        results = back.prod().join([0, 16], obj_types=[BLOCK] * 2)
        workers = [Worker(copy, [parts[n].cons(), results[1 - n].prod()]) for n in range(2)]
        self.assertEqual(output_of(program(into, back, workers)), list(X ^ 16))

    def test_padding_and_repeats(self):
        def sequence(x, y, source, result):
            source.fill(x, x[:16])
            result.drain(y, wait=True)

        into = ObjectFifo(BLOCK)
        padding = dict(dims_to_stream=[(16, 1)], pad_dimensions=[(4, 12)], pad_value=-7)
        back = into.cons().forward(obj_type=ints(32), repeat_count=2, **padding)
        padded = [-7] * 4 + list(range(16)) + [-7] * 12
        self.assertEqual(output_of(program(into, back, [], sequence)), padded * 2)

    def test_initial_values_from_a_bare_tile(self):
        constants = ObjectFifo(ints(32), init_values=[X[32:], X[:32]])
        constants.prod().endpoint = ObjectFifoEndpoint(AnyMemTile)
        runtime = Runtime(
            lambda x, y, end: end.drain(y, wait=True), [WHOLE, WHOLE, constants.cons()]
        )
        self.assertEqual(output_of(Program(NPU2(), runtime)), list(X ^ 32))

    def test_packets_depths_and_channels(self):
        into, back = ObjectFifo(BLOCK, packet=True, packet_id=7), ObjectFifo(BLOCK)
        worker = Worker(copy, [into.cons(depth=3, channel=1), back.prod()], tile=Tile(1, 3))
        design = program(into, back, [worker])
        self.assertEqual(output_of(design), list(X))
        physical = tessera.compile(design.resolve_program()).files["physical.mlir"].decode()
        for part in ("into_cons_buff_2 = aie.buffer(%tile_1_3)", "dma_start(S2MM, 1", "pkt_id = 7"):
            self.assertIn(part, physical)


class Workers(unittest.TestCase):
    def test_a_barrier_starts_at_its_initial_value(self):
        def body(x, y, gate):
            gate.wait_for_value(3)
            y[:] = x

        self.assertEqual(output_of(in_worker(body, WorkerRuntimeBarrier(3))), list(X))
        self.assertRaises(tessera.HangError, output_of, in_worker(body, WorkerRuntimeBarrier()))

    def test_a_worker_has_its_own_trace_events(self):
        into, middle, back = (ObjectFifo(BLOCK) for _ in range(3))
        first = Worker(copy, [into.cons(), middle.prod()], trace_events=[CoreEvent.INSTR_LOAD])
        design = program(into, back, [first, Worker(copy, [middle.cons(), back.prod()], trace=1)])
        design.enable_trace(1024)
        module = design.resolve_program()
        firsts = re.findall(r'(?s)aie\.trace @.*?event<"(\w+)"', str(module))
        self.assertCountEqual(firsts, ["INSTR_LOAD", "INSTR_EVENT_0"])
        self.assertTrue(tessera.run(module, X)[2].any())

    def test_neighbours_share_a_buffer(self):
        def scale(source, result, factor):
            block, out = source.acquire(1), result.acquire(1)
            for i in range_(16):
                out[i] = block[i] * factor[0]
            source.release(1)
            result.release(1)

        into, middle, back = (ObjectFifo(BLOCK) for _ in range(3))
        factor = Buffer(initial_value=np.array([3], np.int32), tile=Tile(0, 2))
        upper = Worker(scale, [into.cons(), middle.prod(), factor], tile=Tile(0, 3))
        lower = Worker(scale, [middle.cons(), back.prod(), factor], tile=Tile(0, 2))
        self.assertEqual(output_of(program(into, back, [upper, lower])), list(9 * X))

    def test_a_cascade_puts_its_workers_side_by_side(self):
        first, second = Worker(None, tile=Tile(7, 5)), Worker(None)
        CascadeFlow(src_worker=first, dst_worker=second)
        module = Program(NPU2(), Runtime(lambda: None), [first, second]).resolve_program()
        self.assertIn(b"cascade(%tile_7_4, North", tessera.compile(module).files["physical.mlir"])

    def test_a_scratchpad_parameter(self):
        def body(x, y, amount):
            y[:] = amount.read()

        def sequence(*arguments):
            sync_parameters()
            move_all(*arguments)

        design = in_worker(body, ScratchpadParameter("amount", np.int32), sequence=sequence)
        self.assertEqual(output_of(design, parameters={"amount": 5})[:16], [5] * 16)

    def test_a_resolvable_calls_the_placed_api(self):
        class Table(Resolvable):
            def tiles(self):
                return [place]

            def resolve(self, loc=None, ip=None):
                self.array = aie.buffer(place.op, BLOCK, initial_value=X[:16] * 3)

        def work(source, result, table):
            source.acquire(1)
            result.acquire(1)[:] = table.array
            source.release(1)
            result.release(1)

        place, into, back = Tile(0, 2), ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        worker = Worker(work, [into.cons(), back.prod(), Table()], tile=place)
        self.assertEqual(output_of(program(into, back, [worker])), list(X % 16 * 3))


class Sequences(unittest.TestCase):
    def test_a_drain_may_come_before_the_fill_that_feeds_it(self):
        def sequence(x, y, source, result):
            result.drain(y, wait=True)
            source.fill(x)

        self.assertEqual(output_of(in_sequence(sequence)), list(X))

    def test_groups_free_descriptors_in_a_loop(self):
        def sequence(x, y, source, result):
            for i in range_(4):
                group = TaskGroup()
                source.fill(x, offset=48 - 16 * i, transfer_len=16, group=group)
                result.drain(y, offset=16 * i, transfer_len=16, wait=True, group=group)
                group.finish()

        self.assertEqual(output_of(in_sequence(sequence)), list(X ^ 48))

    def test_a_loop_carries_a_task_that_is_not_managed(self):
        def sequence(x, y, source, result):
            source.fill(x)
            first = result.drain(y, y[:16], wait=True, managed=False)
            for i, earlier, last in range_(1, 4, iter_args=[first]):  # noqa: B007
                later = result.drain(y, offset=16 * i, transfer_len=16, wait=True, managed=False)
                earlier.await_()
                earlier.free()
                yield_([later])
            last.await_()

        self.assertEqual(output_of(in_sequence(sequence)), list(X))

    def test_configurations_take_turns(self):
        def stage(name, body):
            design = in_worker(body)._configurations[0]
            return DeviceConfiguration(
                name, NPU2(), workers=design.workers, runtimes=design.runtimes
            )

        def double(x, y):
            for i in range_(16):
                y[i] = 2 * x[i]

        def entry(x, y):
            for configuration, source in zip(stages, (x, y), strict=True):
                with configuration.configure():
                    configuration.runtimes[0].call(source, y)

        stages = [stage("first", double), stage("second", double)]
        runtime = Runtime(entry, [WHOLE, WHOLE])
        main = DeviceConfiguration("main", NPU2(), runtimes=[runtime])
        self.assertEqual(output_of(Program.compose([*stages, main], entry=runtime)), list(4 * X))


class Settings(unittest.TestCase):
    def test_the_sequence_assigns_one_element_of_any_width(self):
        def show(x, y, ready, *settings):
            ready.wait_for_value(1)
            for number, setting in enumerate(settings):
                y[4 * number : 4 * number + 4] = setting

        def sequence(*arguments):
            for setting in settings:
                setting[1], setting[2] = -3, 100
            settings[0][3] = as_value(-5)
            ready.set(1)
            move_all(*arguments)

        kinds, ready = (np.int8, np.int16, np.float16, np.int64), WorkerRuntimeBarrier()
        settings = [Buffer(initial_value=np.full(4, 9, x), use_write_rtp=True) for x in kinds]
        output = output_of(in_worker(show, ready, *settings, sequence=sequence))
        self.assertEqual(output[:16], [9, -3, 100, -5] + [9, -3, 100, 9] * 3)


class Programs(unittest.TestCase):
    def test_default_names_count_within_a_program(self):
        first, second = (
            str(in_worker(lambda x, y, table: None, Buffer(BLOCK)).resolve_program()) for _ in "ab"
        )
        self.assertEqual(first, second)
        self.assertEqual(re.findall(r'objectfifo @(\w+)|"(buf_\d)"', second), [
            ("of0", ""), ("of1", ""), ("", "buf_0"),
        ])  # fmt: skip

    def test_so_do_those_of_programs_that_are_made_side_by_side(self):
        programs = [in_sequence(move_all) for _ in "ab"]
        self.assertEqual(*(str(each.resolve_program()) for each in programs))

    def test_devices(self):
        self.assertEqual([from_name("npu2"), from_name("npu", n_cols=2)], [NPU2Col1(), NPU1Col2()])
        whole = from_name("npu2", n_cols=None)
        self.assertEqual((whole.cols, whole.rows, len(whole.get_compute_tiles())), (8, 6, 32))
        self.assertRaisesRegex(ValueError, "1 to 4 columns of npu1", from_name, "npu", n_cols=5)


unittest.main()
