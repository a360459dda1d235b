# RUN: %python %s
"""Loops, branches, functions and slices compute what their Python reads as."""

import unittest

import numpy as np
from designs import array, compute, in_device, simulate

from aie.dialects import memref, scf
from aie.dialects.aie import object_fifo, object_fifo_link, tile
from aie.dialects.aiex import (
    dma_await_task,
    dma_start_task,
    dma_wait,
    npu_dma_memcpy_nd,
    runtime_sequence,
    shim_dma_single_bd_task,
)
from aie.helpers.dialects.func import func
from aie.helpers.dialects.scf import else_, if_, range_, yield_
from aie.helpers.taplib import TensorAccessPattern
from aie.ir import MemRefType, StridedLayoutAttr

DATA = np.random.default_rng(3).integers(-50, 50, (4, 8), dtype=np.int32)


class Core(unittest.TestCase):
    def test_while(self):
        def body(x, y):
            loop = scf.WhileOp([np.int32], [1])
            with loop.before.blocks.append(np.int32) as test:
                scf.condition(test.arguments[0] < x[0], test.arguments)
            with loop.after.blocks.append(np.int32) as step:
                yield_([step.arguments[0] * 3])
            y[0] = loop.result

        self.assertEqual(compute(body, np.array([100], np.int32), (1,))[0], 243)

    def test_lists_fill_arrays(self):
        def body(x, y):
            y[:2] = np.arange(8).reshape(2, 4)
            y[2:] = [[x[0, 0], 1, 2, x[1, 1]], 7]

        wanted = [range(4), range(4, 8), [DATA[0, 0], 1, 2, DATA[1, 1]], [7] * 4]
        np.testing.assert_array_equal(compute(body, DATA, (4, 4)), wanted)

    def test_views_by_name(self):
        def body(x, y):
            y[:2] = memref.subview(x, [1, 0], [2, 4], [1, 2])
            column = MemRefType.get([4], np.int32, StridedLayoutAttr.get(3, [8]))
            y[2] = memref.reinterpret_cast(column, x, [], [], [], [3], [4], [8])

        np.testing.assert_array_equal(compute(body, DATA, (3, 4)), [*DATA[1:3, ::2], DATA[:, 3]])

    def test_loops_and_branches(self):
        @func
        def doubled(a: "np.int32") -> np.int32:
            return a * 2

        def body(x, y):
            for i, (total, best), results in range_(8, iter_args=[0, -99], insert_yield=False):  # noqa: B007
                with if_(x[0, i] > best, results=[np.int32]) as larger:
                    yield_([x[0, i]])
                with else_(larger):
                    yield_([best])
                y[0, i] = total
                yield_([total + x[0, i], larger.result])
            y[1, :] = results[0]
            y[1, -1] = results[1]
            for i in range_(7, -1, -1):
                with if_(x[2, i] < 0) as negative:
                    y[2, 7 - i] = doubled(i)
                with else_(negative):
                    y[2, 7 - i] = doubled(x[2, i])

        wanted = [
            np.cumsum(DATA[0]) - DATA[0],
            [DATA[0].sum()] * 7 + [DATA[0].max()],
            2 * np.where(DATA[2] < 0, np.arange(8), DATA[2])[::-1],
        ]
        np.testing.assert_array_equal(compute(body, DATA, (3, 8)), wanted)

    def test_slices(self):
        def move(x, y, count):
            y[:] = x
            y[0] = x[3]
            y[1:3, ::2] = x[0:2, 4:]
            y[..., 7] = 9
            for i in count(2):
                y[3, 2 * i : 2 * (i + 1)] = x[i][5:7]

        wanted = np.zeros_like(DATA)
        move(DATA, wanted, range)
        np.testing.assert_array_equal(
            compute(lambda x, y: move(x, y, range_), DATA, (4, 8)), wanted
        )

    def test_slices_of_one_array_are_read_before_they_are_written(self):
        def move(x, y, count):
            y[:] = x
            y[0, 1:] = y[0, :-1]
            y[1, :-2] = y[1, 2:]
            y[2, ::2] = y[2, :4]
            y[3, :4] = y[3, 1::2]
            y[1:, 1:] = y[:-1, :-1]
            y[:2] = [y[1], y[0]]
            for i in count(5):
                y[3, i : i + 4] = y[3][2:6]

        class Copying(np.ndarray):
            """Older versions of numpy miss some of these overlaps."""

            def __setitem__(self, key, value):
                np.asarray(self)[key] = np.array(value)

        wanted = np.zeros_like(DATA)
        move(DATA, wanted.view(Copying), range)
        np.testing.assert_array_equal(
            compute(lambda x, y: move(x, y, range_), DATA, (4, 8)), wanted
        )

    def test_steps_of_either_sign(self):
        bounds = [(1, 8, 3), (7, 0, -2), (7, 1, -3), (2, 5, -1), (5, 2, 1)]

        def body(x, y):
            y[:] = 0
            for row in range(len(bounds)):
                for i in range_(*x[row]):
                    y[row, i] = 1
            for i in range_(x[1, 0].astype(np.uint8), 4, -1):
                y[-1, i] = 1

        got = compute(body, np.array(bounds, np.int8)[[*range(5), 0, 0, 0]], (6, 8))
        wanted = [sorted(range(*each)) for each in [*bounds, (7, 4, -1)]]
        self.assertEqual([np.flatnonzero(row).tolist() for row in got], wanted)


class Sequence(unittest.TestCase):
    def forward(self, steps, *scalars):
        def fill():
            shim, middle = tile(0, 0), tile(0, 1)
            into = object_fifo("into", shim, middle, 2, array((4,)))
            back = object_fifo("back", middle, shim, 2, array((4,)))
            object_fifo_link(into, back)

            @runtime_sequence(array((4, 8)), array((8,)), *[np.int32] * len(scalars))
            def sequence(x, y, *values):
                result = shim_dma_single_bd_task(back, y, issue_token=True)
                dma_start_task(result)
                steps(into, x, *values)
                dma_await_task(result)

        flags = [f"--scalar={position}={value}" for position, value in enumerate(scalars, 2)]
        return simulate(in_device(fill), DATA, *flags)

    def test_pattern_indexed_by_a_value(self):
        def steps(fifo, x, row):
            tap = TensorAccessPattern.full((4, 8)).split(1, 4)[row, 1].repeat(2)
            dma_start_task(shim_dma_single_bd_task(fifo, x, tap=tap))

        np.testing.assert_array_equal(self.forward(steps, 2), np.tile(DATA[2, 4:], 2))

    def test_sizes_that_are_values(self):
        def steps(fifo, x, rows):
            task = shim_dma_single_bd_task(fifo, x, offset=rows, sizes=[rows, 4], strides=[8, 1])
            dma_start_task(task)

        np.testing.assert_array_equal(self.forward(steps, 2), DATA[:2, 2:6].ravel())

    def test_offset_of_a_tap_whose_last_stride_is_not_one(self):
        def steps(fifo, x):
            tap = TensorAccessPattern((4, 8), 3, [2, 4], [1, 8])
            npu_dma_memcpy_nd(fifo, 5, x, tap=tap, issue_token=True)
            dma_wait(fifo)

        np.testing.assert_array_equal(self.forward(steps), DATA[:, 3:5].T.ravel())


unittest.main()
