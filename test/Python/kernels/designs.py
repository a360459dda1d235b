# RUN: rm -rf %t && env NPU_CACHE_HOME=%t %python %s
"""The library as designs use it: names, refusals, and several sizes of a kernel in one core."""

import unittest

import numpy as np

import tessera
from aie import iron
from aie.ir import DesignError, DesignTypeError
from aie.iron import Buffer, In, ObjectFifo, Out, Program, Runtime, Worker, kernels
from aie.iron.device import NPU1, NPU2

WORDS = np.ndarray[(16,), np.dtype[np.int32]]
SHORTS = np.ndarray[(16,), np.dtype[np.int16]]


def design(work, source_type=WORDS, result_type=WORDS, *held):
    """One core calls `work(source, result, *held)`."""
    sources, results = ObjectFifo(source_type), ObjectFifo(result_type)

    def core(source, result, *held):
        work(source.acquire(1), result.acquire(1), *held)
        source.release(1)
        result.release(1)

    def sequence(x, y, source, result):
        source.fill(x)
        result.drain(y, wait=True)

    runtime = Runtime(sequence, [source_type, result_type, sources.prod(), results.cons()])
    worker = Worker(core, [sources.cons(), results.prod(), *held])
    return Program(iron.get_current_device(), runtime, workers=[worker]).resolve_program()


def two_products():
    """The square of a 4 x 4 matrix, beside a smaller product that must not lend its `zero`."""
    small = kernels.mm(1, 16, 1, np.int16, np.int32, vectorized=False)
    large = kernels.mm(4, 4, 4, np.int16, np.int32, vectorized=False)

    def work(x, y, norm):
        large(x, x, y)
        small.zero(norm)
        large.zero(y)
        small(x, x, norm)
        large(x, x, y)
        y[0] = norm[0]

    return design(work, SHORTS, WORDS, Buffer(small.arg_types()[2], np.int32([77])))


class Library(unittest.TestCase):
    def setUp(self):
        iron.set_current_device(NPU2())

    def test_each_size_of_a_product_has_its_own_companions(self):
        @iron.jit
        def jitted(x: In, y: Out):
            return two_products()

        x = np.arange(16, dtype=np.int16)
        expected = (x.reshape(4, 4) @ x.reshape(4, 4)).ravel()
        expected[0] = x @ x
        y = iron.zeros(16, dtype=np.int32)
        jitted(iron.tensor(x), y)
        self.assertEqual(y.numpy().tolist(), expected.tolist())
        y = np.zeros(16, np.int32)
        tessera.run(two_products(), x, y)
        self.assertEqual(y.tolist(), expected.tolist())

    def test_the_companion_of_a_designs_only_file_has_its_plain_name(self):
        product = kernels.mm(4, 4, 4, np.int16, np.int32, vectorized=False)

        def work(x, y):
            product.zero(y)
            product(x, x, y)

        module = design(work, SHORTS, WORDS)
        self.assertIn("@zero_scalar_i32", str(module))
        self.assertNotIn("@zero_scalar_i32", str(two_products()))
        x, y = np.arange(16, dtype=np.int16), np.ones(16, np.int32)
        tessera.run(module, x, y)
        self.assertEqual(y.tolist(), (x.reshape(4, 4) @ x.reshape(4, 4)).ravel().tolist())

    def test_equal_arguments_give_one_function(self):
        self.assertIs(kernels.mm(), kernels.mm(64, 64, 64, "int16", b_col_maj=0))
        self.assertIs(kernels.relu(), kernels.relu(np.int64(1024)))
        others = kernels.mm(), kernels.mm(c_col_maj=True), kernels.mm(32)
        self.assertEqual(len({each.name for each in others}), 3)
        self.assertEqual(len({each.object_file_name for each in others}), 3)
        self.assertRegex(kernels.mm().name, "^[0-9a-f]{8}_matmul_i16_i16$")
        for maximum in (kernels.reduce_max(), kernels.compute_max("bfloat16")):
            self.assertEqual(maximum.object_file_name, "reduce_max.cc.o")

    def test_blocks_follow_the_device(self):
        def blocks(**options):
            types = ("int8", "int16", "bfloat16")
            return [kernels.mm(64, 64, 64, t, t, **options).mac_dims for t in types]

        emulated = {"emulate_bf16_mmul_with_bfp16": True}
        self.assertEqual(blocks(), [(8, 8, 8), (4, 4, 8), (4, 8, 8)])
        self.assertEqual(blocks(**emulated), [(8, 8, 8), (4, 4, 8), (8, 8, 8)])
        for_npu2 = kernels.mm(4, 4, 8)
        iron.set_current_device(NPU1())
        self.assertEqual(blocks(), [(4, 8, 8), (4, 4, 4), (4, 8, 4)])
        self.assertEqual(blocks(**emulated), blocks())
        with self.assertRaisesRegex(DesignError, "blocks for npu2, but the design is for npu1"):
            design(lambda x, y: for_npu2(x, y, y))

    def test_sizes_and_types_that_a_kernel_lacks_are_refused(self):
        for make, message in (
            (lambda: kernels.scale(dtype=np.float32), "dtype must be np.int16 or np.int32"),
            (lambda: kernels.mm(input_dtype=np.int16, output_dtype=np.int8), "output_dtype int8"),
            (lambda: kernels.mm(dim_n=12), r"dim_n must be a multiple of 8.*vectorized=False"),
            (lambda: kernels.mv(dim_k=3), "dim_k must be a multiple of 2"),
            (lambda: kernels.relu(0), "tile_size must be positive"),
            (lambda: kernels.conv2dk1(32, 12), "input_channels must be a multiple of 8"),
            (lambda: kernels.conv2dk1_skip(32, 24), "input_channels must be a multiple of 16"),
            (lambda: kernels.bn_conv2dk3_dw(stride=3), "stride must be 1 or 2"),
            (lambda: kernels.bn_conv2dk1_relu_xy_pool_padded(17), "at most 16"),
        ):
            with self.subTest(message), self.assertRaisesRegex(DesignError, message) as caught:
                make()
            self.assertIn(f"{__file__}:{make.__code__.co_firstlineno}", str(caught.exception))
        with self.assertRaisesRegex(DesignTypeError, "tile_size must be an integer, not 2.5"):
            kernels.relu(2.5)

    def test_a_constant_that_would_leave_the_arrays_is_refused(self):
        copy = kernels.passthrough(16)
        with self.assertRaisesRegex(
            DesignError, "`n` of kernel `passThroughLine`.*0 to 16, not 64"
        ):
            design(lambda x, y: copy(x, y, 64))

    def test_a_constant_that_would_change_its_sign_is_refused(self):
        blend = kernels.add_weighted(16, np.int32)
        with self.assertRaisesRegex(DesignError, "`alpha`.*-32768 to 32767, not 32768"):
            design(lambda x, y: blend(x, x, y, 16, 32768, 0, 0))


unittest.main()
