# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s
"""What a call of a design takes, builds and reports."""

import inspect
import signal
import unittest
import warnings
from pathlib import Path

import numpy as np
from designs import (
    ADD,
    ARRAY,
    COUNT,
    InEmptyFolder,
    add_kernel,
    added_by,
    adding,
    calling,
    program,
    started_programs,
)

from aie import iron
from aie.iron import CompileTime, DispatchTime, In, Kernel, ObjectFifo, Out, Program, Runtime
from aie.iron.controlflow import range_
from aie.iron.device import NPU1Col1
from aie.utils import HostRuntimeError, NPUKernel, cleanup_npu_runtime
from aie.utils.compile import ToolError


@iron.jit
def add(x: In, y: Out, *, amount: CompileTime[int] = 1):
    return adding(amount).resolve_program()


def here(offset=0):
    return f"calls.py:{inspect.currentframe().f_back.f_lineno + offset}"


def ints(count=COUNT):
    return iron.zeros(count, dtype=np.int32)


class Values(InEmptyFolder):
    def test_come_from_the_call_then_from_specialize_then_from_the_default(self):
        self.assertEqual(added_by(add), 1)
        self.assertEqual(added_by(add.specialize(amount=2)), 2)
        self.assertEqual(added_by(add.specialize(amount=2), amount=1), 1)
        self.assertIn("arith.constant 7 : i32", add.as_mlir(None, None, amount=7))

    def test_mistakes_name_the_parameter(self):
        with self.assertRaisesRegex(TypeError, "'add' has no parameter 'amonut'; it has amount"):
            add(ints(), ints(), amonut=2)
        with self.assertRaisesRegex(TypeError, r"takes the tensors \(x, y\), but got 1"):
            add(ints())
        with self.assertRaisesRegex(TypeError, "'x' of 'add' is a ndarray.*iron.tensor"):
            add(np.zeros(COUNT, np.int32), ints())
        with self.assertRaisesRegex(RuntimeError, "'y' of 'add' has 32 elements.*memref<16xi32>"):
            add(ints(), ints(32))

    def test_another_element_type_gets_a_warning_at_the_call(self):
        with self.assertWarnsRegex(UserWarning, "'x' of 'add' has 16 elements of float32") as got:
            add(iron.zeros(COUNT), ints())
        self.assertEqual(got.filename, __file__)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            add(iron.zeros(COUNT, dtype=np.uint32), ints())

    def test_the_function_cannot_read_a_tensor(self):
        @iron.jit
        def peek(x: "In", y: "Out"):
            return adding(x.shape[0]).resolve_program()

        with self.assertRaisesRegex(TypeError, f"{here(-2)}: 'x' has no value until the launch"):
            peek(ints(), ints())

    def test_a_function_without_annotations_gets_the_real_arguments(self):
        @iron.jit(is_placed=False)
        def older(x, scale, y):
            return adding(scale * x.shape[0] + int(y[0])).resolve_program()

        y = ints()
        older(ints(), 2, y)
        self.assertEqual(y[0], 32)
        older(ints(), 2, y)
        self.assertEqual(y[0], 64)


class Launches(InEmptyFolder):
    def test_cores_keep_their_state_until_the_design_is_unloaded(self):
        @iron.jit
        def count(x: In, y: Out):
            def work(source, result, calls):
                calls[0] = calls[0] + 1
                for i in range_(COUNT):
                    result[i] = source[i] + calls[0]

            return program(work, iron.Buffer(initial_value=np.zeros(1, np.int32))).resolve_program()

        self.assertEqual([added_by(count), added_by(count)], [1, 2])
        cleanup_npu_runtime()
        self.assertEqual(added_by(count), 1)

    def test_the_call_after_an_interrupted_one_gets_none_of_its_data(self):
        @iron.jit
        def slow(x: In, y: Out):
            def work(source, result):
                result[0] = source[0]
                for _ in range_(source[1]):
                    result[1] = result[1] * 3 + 1

            return program(work).resolve_program()

        x, y = ints(), ints()
        slow(x, y)
        x[:2] = 5, 2**31 - 1
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with self.assertRaises(KeyboardInterrupt):
            slow(x, y)
        x[:2] = 7, 0
        slow(x, y)
        self.assertEqual(y[0], 7)

    def test_a_design_for_the_other_npu_is_refused(self):
        iron.set_current_device(NPU1Col1())
        self.addCleanup(iron.set_current_device, None)
        with self.assertRaisesRegex(HostRuntimeError, "npu1_1col is not loadable.*TESSERA_DEVICE"):
            added_by(add)

    def test_a_hang_names_the_line_that_waits(self):
        def design(x: In, y: Out):
            def work(source, result, never):
                never.wait_for_value(1)

            return program(work, iron.WorkerRuntimeBarrier()).resolve_program()

        line = here(-4)
        with self.assertRaisesRegex(ToolError, f"(?s)'design' cannot be built.*{line}"):
            added_by(iron.jit(design))
        with self.assertRaisesRegex(HostRuntimeError, f"(?s)TIMEOUT.*{line}"):
            added_by(iron.jit(design, aiecc_flags=["--no-check"]))

    def test_scalars_reach_the_sequence_with_no_new_build(self):
        whole = np.ndarray[(4 * COUNT,), np.dtype[np.int32]]

        @iron.jit
        def copy(
            x: In, y: Out, *, start: DispatchTime[np.int32], count: DispatchTime[np.int32] = 16
        ):
            sources = ObjectFifo(ARRAY)
            results = sources.cons().forward()

            def sequence(count, x, start, y, source, result):
                shape = dict(sizes=[1, 1, 1, count], strides=[0, 0, 0, 1], transfer_len=count)
                source.fill(x, offset=start, **shape)
                result.drain(y, wait=True, **shape)

            runtime = Runtime(
                sequence, [count, whole, start, whole, sources.prod(), results.cons()]
            )
            return Program(iron.get_current_device(), runtime).resolve_program()

        x, y = iron.arange(64, dtype=np.int32), ints(64)
        copy(x, y, start=8)
        self.assertEqual(y.numpy().tolist(), [*range(8, 24), *[0] * 48])
        with started_programs() as started:
            copy(x, y, start=20, count=32)
        self.assertEqual((y.numpy().tolist(), started), ([*range(20, 52), *[0] * 32], []))
        with self.assertRaisesRegex(HostRuntimeError, r"(?s)count=-16, start=0.*calls.py:\d+"):
            copy(x, y, start=0, count=-16)
        with self.assertRaisesRegex(ValueError, "'start' of 'copy' is int32"):
            copy(x, y, start=1 << 31)
        copy.specialize(start=4, count=16)(x, y)
        self.assertEqual(y[:16].tolist(), list(range(4, 20)))


class Builds(InEmptyFolder):
    def test_given_paths_get_files_that_run(self):
        xclbin, insts = add.specialize(amount=3).compile("out/a.xclbin", "out/a.bin", "out/a.elf")
        self.assertEqual((xclbin, insts), (self.folder / "out/a.xclbin", self.folder / "out/a.bin"))
        self.assertTrue(Path("out/a.prj/input_with_addresses.mlir").is_file())
        self.assertFalse(self.cache.exists())
        words = np.fromfile(insts, "<u4")
        Path("a.txt").write_text("".join(f"{word:08X}\r\n" for word in words))
        for stream in (insts, "out/a.elf", "a.txt"):
            self.assertEqual(added_by(NPUKernel(xclbin, stream)), 3)

    def test_a_full_elf_loads_its_device(self):
        design = add.specialize(full_elf=True)
        self.assertIn("aiex.npu.load_pdi", design.as_mlir())
        self.assertEqual(added_by(design, amount=4), 4)
        self.assertEqual(design.get_pdi_path().name, "main.pdi")

    def test_options_reach_a_kernel_that_is_named_by_its_object(self):
        for folder in ("kernels", "headers"):
            Path(folder).mkdir()
        Path("kernels/sum.cc").write_text(f'#include "amount.h"\n#warning "mind me"\n{ADD}')
        Path("headers/amount.h").write_text("#define AMOUNT (10 * TENS)")

        def design(x: In, y: Out):
            return calling(Kernel("add", "sum.o", [ARRAY, ARRAY])).resolve_program()

        with self.assertRaisesRegex(FileNotFoundError, "links with 'sum.o' for add"):
            added_by(iron.jit(design))
        options = dict(include_paths=["headers"], compile_flags=["-DTENS=5"])
        self.assertEqual(added_by(iron.jit(design, source_files=["kernels/sum.cc"], **options)), 50)
        self.assertIn("mind me", self.messages.getvalue())

    def test_prefixes_let_one_core_call_two_builds_of_a_source(self):
        @iron.jit
        def twice(x: In, y: Out):
            def work(source, result, first, second):
                first(source, result)
                second(result, result)

            one = add_kernel(source_string=ADD, compile_flags=["-DAMOUNT=1"], symbol_prefix="one")
            ten = add_kernel(
                source_string=ADD, compile_flags=["-DAMOUNT=10"], symbol_prefix="ten", inline=True
            )
            return program(work, one, ten).resolve_program()

        self.assertEqual(added_by(twice), 11)
        self.assertIn("alwaysinline", twice.get_pdi_path().with_name("ten_add.ll").read_text())

    def test_a_kernel_with_a_prefix_must_fit_its_declaration(self):
        source = 'extern "C" void add(int *in, int *out, int amount) { *out = *in + amount; }'
        for inline in (False, True):
            kernel = add_kernel(source_string=source, symbol_prefix="my", inline=inline)
            with self.assertRaisesRegex(ToolError, "with 2 arguments, but its kernel takes 3"):
                added_by(iron.jit(lambda x, y, kernel=kernel: calling(kernel).resolve_program()))

    def test_a_kernel_that_does_not_compile_names_its_python_line(self):
        @iron.jit
        def broken(x: In, y: Out):
            kernel = iron.ExternalFunction("add", source_string=ADD, arg_types=[ARRAY, ARRAY])
            return calling(kernel).resolve_program()

        with self.assertRaisesRegex(ToolError, f"(?s){here(-3)}: the kernel 'add.o'.*AMOUNT"):
            added_by(broken)


unittest.main()
