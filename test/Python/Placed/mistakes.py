# RUN: %python %s
"""A mistake raises, names the line marked `# here`, and says what to do."""

import inspect
import unittest

import numpy as np
from designs import array, in_core, in_device

from aie.dialects import aie, aiex
from aie.helpers.dialects.func import func
from aie.helpers.dialects.scf import if_, range_, yield_
from aie.helpers.taplib import TensorTiler2D
from aie.ir import DesignError, DesignTypeError, MLIRError

MISTAKES = []


def mistake(advice, build=in_core):
    return lambda body: MISTAKES.append((body, advice, build))


@mistake("with if_")
def python_if(x, y):
    if x[0] > 3:  # here
        y[0] = 1


@mistake("with if_")
def python_while(x, y):
    while x[0]:  # here
        y[0] = 1


@mistake("`&`")
def python_and(x, y):
    y[0] = x[0] > 1 and x[1] > 1  # here


@mistake("arith.select")
def python_max(x, y):
    y[0] = max(x[0], x[1])  # here


@mistake("with if_")
def python_in(x, y):
    y[0] = x[0] in (1, 2)  # here


@mistake("take an element")
def whole_array_compared(x, y):
    y[0] = x == 1  # here


@mistake("`with if_")
def if_without_with(x, y):
    if if_(x[0] > 1):  # here
        y[0] = 1


@mistake("Python's `range`")
def break_in_loop(x, y):
    for i in range_(4):
        y[i] = 1
        break  # here


@mistake("left early")
def return_in_loop(x, y):
    for i in range_(4):
        for j in range_(4):
            return y[i + j]  # here


@mistake("else_")
def continue_in_branch(x, y):
    for i in range_(4):
        with if_(x[i] > 0):
            continue  # here
        y[i] = 1


@mistake("iter_args")
def value_after_its_loop(x, y):
    total = 0
    for i in range_(4):
        total = total + x[i]
    y[0] = total  # here


@mistake("outside the branch")
def value_after_its_branch(x, y):
    with if_(x[0] > 0):
        value = x[1]
    y[0] = value  # here


@mistake("Python's `range`")
def loop_index_into_list(x, y):
    for i in range_(2):
        y[i] = [4, 5][i]  # here


@mistake("`range_`")
def value_as_bound_of_range(x, y):
    for i in range(x[0]):  # here
        y[i] = 1


@mistake("must end with `yield_")
def nothing_yielded(x, y):
    for _, total, _ in range_(4, iter_args=[0]):  # here
        y[0] = total


@mistake("given f32 where i32 is carried")
def other_type_yielded(x, y):
    for i, _, _ in range_(4, iter_args=[0]):
        yield_([x[i].astype(np.float32)])  # here


@mistake("0.5 is no i32")
def fraction_of_an_integer(x, y):
    y[0] = x[0] * 0.5  # here


@mistake("200 does not fit i8")
def compared_beyond_its_range(x, y):
    y[0] = x[0].astype(np.int8) > 200  # here


@mistake("index 16 is outside")
def index_outside(x, y):
    y[16] = 0  # here


@mistake(r"argument 1 of 'take'.*memref<8xi32>.*memref<16xi32>")
def wrong_argument(x, y):
    @func
    def take(a: array((8,))):
        a[0] = 1

    take(x)  # here


@mistake("rows 0 to 5", in_device)
def found_by_the_verifier():
    aie.tile(0, 9)  # here


@mistake("`source_bundle` of 'aie.flow'.*is no WireBundle", in_device)
def wrong_enum():
    aie.flow(aie.tile(0, 0), aie.DMAChannelDir.MM2S, 0, aie.tile(0, 2))  # here


@mistake("holds 300, which does not fit i8", in_device)
def initial_value_too_large():
    aie.buffer(aie.tile(0, 2), array((2,), np.int8), initial_value=[1, 300])  # here


@mistake("copy the right side to another buffer")
def slices_that_cross(x, y):
    y[3:11] = y[::2]  # here


@mistake("cannot convert a value to f32", in_device)
def scalar_for_a_buffer_of_floats():
    setting = aie.buffer(aie.tile(0, 2), array((2,), np.float32), "setting", use_write_rtp=True)

    @aiex.runtime_sequence(np.int32)
    def sequence(number):
        setting[0] = number  # here


@mistake("straight to `for`")
def enumerated_loop(x, y):
    for count, i in enumerate(range_(16)):  # here
        y[i] = count


@mistake("straight to `for`")
def zipped_loop(x, y):
    for i, weight in zip(range_(2), [5, 6], strict=False):  # here
        y[i] = weight


@mistake("need `strides`", in_device)
def rows_without_strides():
    @aiex.runtime_sequence(array((4, 4)))
    def sequence(x):
        aiex.shim_dma_single_bd_task("into", x, sizes=[4, 4])  # here


@mistake("use_write_rtp=True", in_device)
def buffer_written_by_the_host():
    setting = aie.buffer(aie.tile(0, 2), array((2,)), "setting")

    @aiex.runtime_sequence()
    def sequence():
        setting[0] = 1  # here


@mistake("another design", in_device)
def tile_of_another_design():
    tiles = []
    in_device(lambda: tiles.append(aie.tile(0, 2)))
    aie.lock(tiles[0])  # here


@mistake("3 entries cannot fill an axis of 16")
def short_list(x, y):
    y[:] = [1, 2, 3]  # here


@mistake("`@runtime_sequence` needs the types", in_device)
def decorator_without_its_call():
    aiex.runtime_sequence(lambda x: None)  # here


@mistake("no `dimensionsToStrem`; did you mean 'dimensionsToStream'", in_device)
def misspelt_keyword():
    aie.object_fifo("f", aie.tile(0, 2), [], 1, array((4,)), dimensionsToStrem=[])  # here


@mistake("`tap` must be one TensorAccessPattern.*by its index", in_device)
def all_of_a_tiler():
    @aiex.runtime_sequence(array((16,)))
    def sequence(x):
        aiex.shim_dma_single_bd_task("f", x, TensorTiler2D.simple_tiler((4, 4)))  # here


@mistake("`sizes` must be a list, not 16", in_device)
def one_size():
    @aiex.runtime_sequence(array((16,)))
    def sequence(x):
        aiex.npu_dma_memcpy_nd("f", 0, x, sizes=16)  # here


class Mistakes(unittest.TestCase):
    def test_each(self):
        for body, advice, build in MISTAKES:
            lines, first = inspect.getsourcelines(body)
            line = first + next(n for n, text in enumerate(lines) if "# here" in text)
            with self.subTest(body.__name__):
                with self.assertRaises((DesignError, DesignTypeError, MLIRError)) as caught:
                    print(build(body))
                self.assertRegex(str(caught.exception), rf"mistakes\.py:{line}:.*{advice}")

    def test_outside_a_design(self):
        with self.assertRaisesRegex(DesignError, "no design is being built"):
            aie.tile(0, 0)

    def test_an_error_in_a_loop_is_the_one_reported(self):
        def body(x, y):
            for _ in range_(4):
                raise KeyError("mine")

        self.assertRaises(KeyError, in_core, body)
        self.assertTrue(in_core(lambda x, y: None).operation.verify())


unittest.main()
