# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s
"""The helpers of host programs."""

import argparse
import contextlib
import io
import unittest
from pathlib import Path

import numpy as np
import pyxrt
from designs import COUNT, InEmptyFolder, adding, program

from aie import iron
from aie.iron import CompileTime, In, Out
from aie.iron.device import NPU1Col1, NPU2Col1
from aie.iron.scratchpad_parameter import ScratchpadParameter
from aie.utils import DefaultNPURuntime
from aie.utils.benchmark import run_iters
from aie.utils.hostruntime import argparse as flags
from aie.utils.hostruntime.cli import run_design_cli
from aie.utils.hostruntime.xrtruntime.parameter_scratchpad import ParameterScratchpad
from aie.utils.ml import DataShaper
from aie.utils.test import create_npu_kernel
from aie.utils.verify import (
    assert_close_with_benchmark,
    assert_pass,
    bfloat16_safe_allclose,
    count_mismatches,
    nearly_equal,
)


@iron.jit
def add(x: In, y: Out, *, amount: CompileTime[int]):
    return adding(amount).resolve_program()


class Programs(InEmptyFolder):
    def setUp(self):
        super().setUp()
        self.output = self.enterContext(contextlib.redirect_stdout(io.StringIO()))
        self.addCleanup(iron.set_current_device, None)

    def main(self, *words, **steps):
        parser = argparse.ArgumentParser()
        flags.add_compile_args(parser, with_emit_mlir=True)
        run_design_cli(add, parser.parse_args(words), compile_kwargs={"amount": 2}, **steps)

    def test_flags_choose_between_running_and_printing(self):
        seen = []
        self.main(run_and_verify=lambda opts: seen.append((opts.dev, iron.get_current_device())))
        self.assertEqual(seen, [("npu2", NPU2Col1())])
        self.main("-d", "npu", "--emit-mlir", device=flags.device_from_args)
        self.assertEqual(iron.get_current_device(), NPU1Col1())
        self.assertIn("aie.device(npu1_1col)", self.output.getvalue())

    def test_built_files_run(self):
        self.main("--xclbin-path", "a.xclbin", "--insts-path", "a.bin")
        parser = argparse.ArgumentParser()
        flags.add_runtime_args(parser)
        kernel = create_npu_kernel(
            parser.parse_args(["--xclbin=a.xclbin", "--instr=a.bin"])
        ).npu_kernel
        data = np.arange(COUNT, dtype=np.int32)
        tensors = [iron.tensor(data), iron.zeros_like(data)]
        self.assertEqual(DefaultNPURuntime.run_test(kernel, tensors, {1: data + 2}), 0)
        self.assertEqual(DefaultNPURuntime.run_test(kernel, tensors, {1: data}), 1)
        self.assertIn("argument 1[0] is 2, not 0", self.messages.getvalue())

        bench = run_iters(kernel, *tensors, warmup=1, iters=2)
        self.assertLess(bench.npu.max_us, bench.e2e.max_us)
        assert_close_with_benchmark(tensors[1], data + 2, bench=bench, ops=1)
        self.assertRegex(self.output.getvalue(), "times are the simulator's.*\nPASS!")

    def test_scratchpad_parameters_reach_a_core(self):
        @iron.jit(full_elf=True)
        def design(x: In, y: Out):
            def work(source, result, level):
                result[0] = level.read() * 2

            level = ScratchpadParameter("level", np.int32)
            return program(work, level, first=iron.sync_parameters).resolve_program()

        elf, _ = design.compile()
        context = pyxrt.hw_context(pyxrt.device(0), pyxrt.elf(str(elf)))
        run = pyxrt.run(pyxrt.ext.kernel(context, "main:sequence"))
        x, y = iron.zeros(COUNT, dtype=np.int32), iron.zeros(COUNT, dtype=np.int32)
        run.set_arg(0, x.buffer_object())
        run.set_arg(1, y.buffer_object())
        parameters = ParameterScratchpad(run, Path(elf).with_name("params.txt"))
        parameters.write("level", 21)
        parameters.sync()
        run.start()
        run.wait2()
        self.assertEqual((y[0], parameters.read("level")), (42, 21))
        with self.assertRaisesRegex(ValueError, "only its low 30 bits"):
            parameters.write("level", -1)


class Arrays(unittest.TestCase):
    def test_comparisons(self):
        got = nearly_equal([1, 1, 0, np.inf, np.inf, np.nan], [1.2, 1.3, 0.1, np.inf, 1, np.nan])
        self.assertEqual(got.tolist(), [True, False, False, True, False, False])
        self.assertTrue(nearly_equal(0, 0.1, atol=0.2))
        self.assertTrue(bfloat16_safe_allclose(np.float32, iron.ones(2), [1, 1.000001]))
        self.assertFalse(bfloat16_safe_allclose(np.float32, iron.ones(2), [1, 1.004]))
        actual, expected = [1, 9, np.nan, 9], [1, 1, 1, 1]
        self.assertEqual(count_mismatches(actual, expected), (1, 2))
        self.assertEqual(count_mismatches(actual, expected, stop_at_nonfinite=False), (3, 4))
        with self.assertRaisesRegex(SystemExit, r"(?s)FAIL! sums.*1 of 2.*\[1\] is 16777217"):
            assert_pass([0, (1 << 24) + 1], [0, 1 << 24], fail_msg="sums")
        with self.assertRaisesRegex(SystemExit, "FAIL!"):
            assert_pass([1.0, np.nan], [1.0, 2.0], rtol=0.5)

    def test_blocks_are_padded_with_zeros(self):
        channels_by_pixels = np.array([[1, 2], [3, 4], [5, 6]])
        flat = DataShaper().reorder_mat(channels_by_pixels, "CXC2", "CX")
        self.assertEqual(flat.tolist(), [1, 3, 2, 4, 5, 0, 6, 0])
        with self.assertRaisesRegex(ValueError, "each letter of 'CX'"):
            DataShaper().reorder_mat(channels_by_pixels, "CC2", "CX")


unittest.main()
