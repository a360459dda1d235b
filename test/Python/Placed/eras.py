# RUN: %python %s
"""Each older form gives what today's gives, and a name that is lacking says what to use."""

import importlib
import importlib.util
import inspect
import unittest

from designs import array, in_device

from aie._eras import moved
from aie.dialects import aie, aiex
from aie.utils import trace
from aie.utils.trace import events

DMA = aie.WireBundle.DMA


class OlderForms(unittest.TestCase):
    def same(self, older, current):
        def printed(body):
            return str(in_device(lambda: body(*(aie.tile(0, row) for row in range(4)))))

        self.assertEqual(printed(older), printed(current))

    def test_every_row_leads_somewhere(self):
        for older, current in moved.MODULES.items():
            for name, thing in vars(importlib.import_module(current)).copy().items():
                if not name.startswith("_") and f"{older}.{name}" not in moved.MODULES:
                    self.assertIs(getattr(importlib.import_module(older), name), thing)
        for module, names in moved.NAMES.items():
            for name in names:
                self.assertIsNotNone(getattr(importlib.import_module(module), name))
        self.assertIs(aie.AIEDevice.npu1_4col, aie.AIEDevice.npu1)

    def test_descriptor(self):
        def chain(*args, **kwargs):
            return lambda *_: aie.bd_chain(array((16,)))(
                lambda x: aie.dma_bd(x, *args, **kwargs) and None
            )

        current = chain(sizes=[2, 4], strides=[8, 1], offset=4, transfer_len=8)
        self.same(chain(offset=4, len=8, dimensions=[(2, 8), (4, 1)]), current)
        self.same(chain(4, 8, [(2, 8), (4, 1)]), current)

    def test_buffer_with_a_shape(self):
        self.same(
            lambda _, middle, *__: aie.buffer(middle, [4, 8], aie.T.i32(), "b"),
            lambda _, middle, *__: aie.buffer(middle, array((4, 8)), "b"),
        )

    def test_descriptor_without_padding(self):
        parameters = inspect.signature(aiex.NpuWriteBdOp.__init__).parameters.values()
        fields = {p.name: 0 for p in parameters if p.annotation == "int"} | {
            "buffer_length": 4,
            "valid_bd": 1,
        }
        older = {name: n for name, n in fields.items() if name != "d2_size" and "zero" not in name}

        def written(given):
            return lambda *_: aiex.runtime_sequence()(lambda: aiex.npu_writebd(**given))

        self.same(written(older), written(fields))

    def test_packet_flow(self):
        self.same(
            lambda a, b, *_: aie.packetflow(1, a, DMA, 0, b, DMA, 1),
            lambda a, b, *_: aie.packetflow(1, a, DMA, 0, {"dest": b, "port": DMA, "channel": 1}),
        )

    def test_allocation(self):
        self.same(
            lambda *_: aie.shim_dma_allocation("x", aie.DMAChannelDir.MM2S, 1, 0),
            lambda shim, *_: aie.shim_dma_allocation("x", shim, aie.DMAChannelDir.MM2S, 1),
        )

    def test_link_without_offsets(self):
        def linked(*offsets):
            def body(shim, middle, *workers):
                whole = aie.object_fifo("whole", shim, middle, 2, array((8,)))
                parts = [aie.object_fifo(f"p{t.row}", middle, t, 2, array((4,))) for t in workers]
                aie.object_fifo_link(whole, parts, *offsets)

            return body

        self.same(linked(), linked([], [0, 4]))

    def test_fifo_settings(self):
        def repeated(setting, count):
            return lambda _, a, b, __: getattr(aie.object_fifo("f", a, b, 1, array((4,))), setting)(
                count
            )

        self.same(repeated("set_memtile_repeat", 2), repeated("set_repeat_count", 3))

    def test_trace(self):
        def older(shim, _, worker, __):
            trace.configure_packet_tracing_flow([worker], shim)

            @aiex.runtime_sequence(array((16,)))
            def sequence(y):
                watched = [trace.PortEvent(trace.CoreEvent.PORT_RUNNING_0, 2, False)]
                trace.configure_packet_tracing_aie2(
                    [worker], shim, 4096, 64, ddr_id=0, coretile_events=watched
                )
                trace.gen_trace_done_aie2(shim)

        def current(shim, _, worker, __):
            watched = [events.PortEvent(events.CoreEvent.PORT_RUNNING_0, DMA, 1, False)]
            trace.configure_trace([worker], coretile_events=watched)

            @aiex.runtime_sequence(array((16,)))
            def sequence(y):
                trace.start_trace(4096, reuse_output_buffer=True)

        self.same(older, current)


class Lacking(unittest.TestCase):
    def test_advice(self):
        for statement, error, advice in [
            ("import aie.passmanager", ModuleNotFoundError, "aie-opt"),
            ("from aie.helpers.tablib import x", ModuleNotFoundError, "did you mean 'taplib'"),
            ("from aie.dialects import aievec", ImportError, r"C\+\+ kernel"),
            ("from aie.dialects.aie import objectfifos", ImportError, "did you mean 'objectfifo'"),
            ("from aie.dialects.aie import npu_writebd", ImportError, "`aie.dialects.aiex`"),
            ("import aie.ir; aie.ir.TensorTiler2D", AttributeError, "`aie.helpers.taplib"),
            ("events.CoreEvent.LOCK_STALLS", AttributeError, "did you mean 'LOCK_STALL'"),
        ]:
            with self.subTest(statement), self.assertRaisesRegex(error, advice):
                exec(statement)

    def test_help_names_the_arguments(self):
        for function, first in [
            (aie.lock, ["tile", "lock_id"]),
            (aie.object_fifo, ["name", "producerTile"]),
            (aiex.npu_writebd, ["column", "row"]),
        ]:
            self.assertEqual(list(inspect.signature(function).parameters)[:2], first)

    def test_probes_still_work(self):
        self.assertFalse(hasattr(aie, "generate_cdo"))
        self.assertIsNone(importlib.util.find_spec("aie.passmanager"))


unittest.main()
