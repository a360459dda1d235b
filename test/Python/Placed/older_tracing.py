# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Traced designs and host programs of 2026's first half find each other's arguments."""

import unittest

import numpy as np
from designs import array, in_device

from aie import iron
from aie.dialects import aie, aiex
from aie.helpers.dialects.scf import range_
from aie.utils import DefaultNPURuntime, test, trace
from aie.utils.compile import compile_mlir_module

TRACE_BYTES = 1024
LINE = array((16,))


def build(start, reads_registers=False):
    def design():
        shim, other_shim, worker = aie.tile(0, 0), aie.tile(1, 0), aie.tile(0, 2)
        back = aie.object_fifo("back", worker, shim, 1, LINE)
        if reads_registers:
            trace.configure_packet_ctrl_flow([worker], other_shim)

        @aie.core(worker)
        def program():
            for _ in range_(1 << 40):
                back.acquire(aie.ObjectFifoPort.Produce, 1)[:] = 7
                back.release(aie.ObjectFifoPort.Produce, 1)

        if start is unnamed_argument:
            trace.configure_trace([worker])

        @aiex.runtime_sequence(LINE, LINE, LINE)
        def sequence(y, *_):
            start(worker, shim)
            task = aiex.shim_dma_single_bd_task(back, y, issue_token=True)
            aiex.dma_start_task(task)
            aiex.dma_await_task(task)
            if reads_registers:
                trace.config_ctrl_pkts_aie([worker], other_shim, TRACE_BYTES, num_pkts=2)

    compile_mlir_module(in_device(design), insts_path="insts.bin", xclbin_path="final.xclbin")
    flags = ["-x", "final.xclbin", "-i", "insts.bin", "-t", str(TRACE_BYTES)]
    return test.create_npu_kernel(test.parse_args(flags)).npu_kernel


def fifth_argument(worker, shim):
    trace.configure_packet_tracing_aie2([worker], shim, TRACE_BYTES)


def unnamed_argument(worker, shim):
    trace.start_trace(TRACE_BYTES)


def launch(kernel, tensor_count):
    tensors = [iron.zeros(16, dtype=np.int32) for _ in range(tensor_count)]
    runtime, config = DefaultNPURuntime, kernel.trace_config
    runtime.run(runtime.load(kernel), runtime.prepare_args_for_trace(tensors, config))
    np.testing.assert_array_equal(tensors[0].numpy(), 7)
    return runtime.extract_trace_from_args(tensors, config)


class OlderTracing(unittest.TestCase):
    def assert_from_the_core(self, header):
        self.assertEqual((header >> 21 & 0x7F, header >> 16 & 0x1F), (0, 2))

    def test_the_host_passes_fewer_tensors(self):
        for start in (fifth_argument, unnamed_argument):
            with self.subTest(start.__name__):
                words, _ = launch(build(start), tensor_count=1)
                self.assert_from_the_core(words[0])

    def test_registers_are_read(self):
        for start in (fifth_argument, unnamed_argument):
            with self.subTest(start.__name__):
                kernel = build(start, reads_registers=True)
                kernel.trace_config.enable_ctrl_pkts = True
                words, (first_header, core_status, second_header, _) = launch(kernel, 3)
                for header in (words[0], first_header, second_header):
                    self.assert_from_the_core(header)
                self.assertEqual(core_status & 1, 1, "the core is enabled")


unittest.main()
