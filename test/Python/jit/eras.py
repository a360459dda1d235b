# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s
"""Host programs of earlier releases."""

import unittest
from pathlib import Path

import numpy as np
import pyxrt
from designs import ADD, COUNT, InEmptyFolder, add_kernel, added_by, adding, calling

from aie import iron, utils
from aie.dialects.aie import AIEDevice
from aie.iron.algorithms import transform_binary
from aie.iron.device import NPU2Col3
from aie.utils import test, xrt
from aie.utils.compile import compile_cxx_core_function, compile_mlir_module
from aie.utils.trace import TraceConfig, parse_trace
from aie.utils.trace.config import read_words

DATA = np.arange(COUNT, dtype=np.int32)
SHAPES = ("a.xclbin", "a.bin", COUNT, np.int32, None, None, (2, COUNT // 2), np.int32)
TRACE_BYTES = 1024


def build(**trace):
    program = adding(2)
    if trace:
        program.enable_trace(TRACE_BYTES, **trace)
    module = program.resolve_program()
    compile_mlir_module(module, insts_path="a.bin", xclbin_path="a.xclbin")
    return module


class Applications(InEmptyFolder):
    def test_arrays_go_in_and_come_out(self):
        build()
        app = xrt.setup_aie(*SHAPES)
        np.testing.assert_array_equal(xrt.execute(app, DATA), (DATA + 2).reshape(2, -1))
        with self.assertRaisesRegex(ValueError, "128 bytes at 0 do not fit a buffer of 64"):
            xrt.execute(app, DATA.astype(np.int64))

    def test_buffers_have_the_numbers_of_xrts_arguments(self):
        build()
        app = xrt.AIE_Application("a.xclbin", "a.bin")
        for number in (3, 4):
            app.register_buffer(number, np.int32, (COUNT,))
        app.buffers[3].write(DATA)
        app.run()
        np.testing.assert_array_equal(app.buffers[4].read(), DATA + 2)

    def test_a_trace_follows_the_output(self):
        module = build(reuse_output_buffer=True)
        app = xrt.setup_aie(*SHAPES, True, trace_size=TRACE_BYTES, trace_after_output=True)
        output, trace = xrt.extract_trace(xrt.execute(app, DATA), COUNT, np.int32, TRACE_BYTES)
        np.testing.assert_array_equal(output, DATA + 2)
        xrt.write_out_trace(trace, "trace.txt")
        names = {event["name"] for event in parse_trace(read_words("trace.txt"), module)}
        self.assertIn("LOCK_STALL", names)

    def test_a_program_launches_through_pyxrt(self):
        build()
        words = xrt.read_insts("a.bin")
        text = "\r\n".join(f"{word:08X}" for word in words)
        Path("a.txt").write_text(text, "utf-8-sig")
        np.testing.assert_array_equal(xrt.read_insts("a.txt"), words)

        opts = test.create_default_argparser().parse_args(["-x", "a.xclbin", "-os", "64"])
        device, kernel = test.init_xrt_load_kernel(opts)
        buffers = []
        for number, array in ((1, words), (3, DATA), (4, DATA)):
            kind = pyxrt.bo.cacheable if number == 1 else pyxrt.bo.host_only
            buffers.append(pyxrt.bo(device, array.nbytes, kind, kernel.group_id(number)))
            buffers[-1].write(array, 0)
            buffers[-1].sync(pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE)
        kernel(3, buffers[0], len(words), *buffers[1:]).wait()
        np.testing.assert_array_equal(buffers[2].read(opts.out_size, 0).view(np.int32), DATA + 2)


class Names(InEmptyFolder):
    def test_a_module_stands_for_the_function_that_it_hides(self):
        from aie.iron.tensor import Tensor
        from aie.utils.jit import jit

        self.assertIsInstance(iron.tensor(DATA), Tensor)
        for decorate in (jit, iron.jit):
            self.assertEqual(added_by(decorate(lambda x, y: adding(3).resolve_program())), 3)

    def test_older_keywords_take_effect(self):
        self.assertTrue(TraceConfig(64, trace_after_last_tensor=True).reuse_output_buffer)
        Path("add.cc").write_text(ADD)
        compile_cxx_core_function("add.cc", "aie2", "add.o", None, ["-DAMOUNT=1"], verbose=True)
        self.assertIn("AMOUNT=1", self.messages.getvalue())

    def test_a_function_is_compiled_by_itself(self):
        from aie.utils.compile.utils import compile_external_kernel

        kernel = add_kernel(source_string=ADD, compile_flags=["-DAMOUNT=4"])
        compile_external_kernel(kernel, ".", "aie2p")
        named = calling(iron.Kernel("add", "add.o", kernel.arg_types()))
        self.assertEqual(added_by(iron.jit(lambda x, y: named.resolve_program())), 4)

    def test_an_algorithm_is_a_design_of_its_tensors(self):
        x, y = iron.tensor(DATA), iron.zeros_like(DATA)
        iron.jit(is_placed=False)(transform_binary)(lambda a, b: a * b, x, x, y, tile_size=8)
        np.testing.assert_array_equal(y, DATA * DATA)

    def test_an_enum_chooses_the_device(self):
        self.addCleanup(iron.set_current_device, None)
        iron.set_current_device(AIEDevice.npu2_3col)
        self.assertEqual(iron.get_current_device(), NPU2Col3())

    def test_programs_can_ask_which_runtime_there_is(self):
        self.assertEqual((utils.has_xrt, utils.has_hrx), (True, False))


unittest.main()
