# RUN: %python %s
"""Python's operators give on a core what numpy gives."""

import unittest

import numpy as np
from designs import compute, in_core

from aie.dialects import arith, index, math
from aie.extras import types as T
from aie.helpers.dialects.scf import range_

COUNT = 16
EXACT = [
    lambda a, b: a + b,
    lambda a, b: 3 - a * b,
    lambda a, b: a // b,
    lambda a, b: -a,
    lambda a, b: abs(a),
    lambda a, b: a**3,
    lambda a, b: a > b,
    lambda a, b: a <= 100,
    lambda a, b: (a != b) & ~(a < 9),
    lambda a, b: (a >= b) + 5,
]
BITWISE = [
    lambda a, b: a >> 3,
    lambda a, b: (a << 2) ^ b,
    lambda a, b: ~a | 5,
    lambda a, b: (a & 63) % b,
]


def apply(formulas, data, dtype):
    def body(x, y):
        for i in range_(COUNT):
            for row, formula in enumerate(formulas):
                y[row, i] = formula(x[0, i], x[1, i])

    return compute(body, data, (len(formulas), COUNT), dtype)


def operands(dtype):
    random = np.random.default_rng(7)
    limits = np.iinfo(dtype)
    left = random.integers(limits.min + 1, limits.max, COUNT)
    return np.array([left, random.integers(1, limits.max, COUNT)]).astype(dtype)


class Arithmetic(unittest.TestCase):
    def check(self, formulas, data, dtype, references=None):
        got = apply(formulas, data, dtype)
        for row, formula in enumerate(references or formulas):
            with self.subTest(dtype=data.dtype, row=row):
                np.testing.assert_array_equal(got[row], formula(*data).astype(dtype))

    def test_integers(self):
        for dtype in (np.uint8, np.int16, np.uint32):
            self.check(EXACT + BITWISE, operands(dtype), dtype)

    def test_floats(self):
        data = (operands(np.int8) / 4).astype(np.float32)
        self.check([*EXACT, lambda a, b: a / b + 0.25], data, np.float32)

    def test_types_meet_as_in_numpy(self):
        formulas = [
            lambda a, b: a.astype(np.int8) + b,
            lambda a, b: a.astype(np.int32) * b,
            lambda a, b: a.astype(np.int8) < b,
            lambda a, b: (a.astype(np.float32) * 0.5 + b).astype(np.int32),
            lambda a, b: np.int32(2) * a.astype(np.uint16),
            lambda a, b: a / 8.0 * 16,
            lambda a, b: a.astype(np.int32) * 1001 + b.astype(np.float16),
        ]
        self.check(formulas, operands(np.uint8), np.int32)

    def test_builders(self):
        formulas = [
            lambda a, b: arith.select(a > b, a, 7),
            lambda a, b: arith.maxui(a, b),
            lambda a, b: arith.extui(np.int32, a),
            lambda a, b: math.sqrt(a.astype(np.float32)),
        ]
        references = [lambda a, b: np.where(a > b, a, 7), np.maximum, lambda a, b: a]
        self.check(formulas, operands(np.uint8), np.int32, [*references, lambda a, b: a**0.5])

    def test_indices_compare_by_their_numbers(self):
        conditions = [
            lambda i, byte: i - 3 < 2,
            lambda i, byte: i > -1,
            lambda i, byte: i >= byte,
            lambda i, byte: byte < i * 20,
            lambda i, byte: byte == i + 248,
        ]

        def body(x, y):
            for i in range_(COUNT):
                for row, condition in enumerate(conditions):
                    y[row, i] = condition(i, x[i])

        data = np.arange(-8, 8, dtype=np.int8)
        wanted = [condition(np.arange(COUNT), data.astype(int)) for condition in conditions]
        np.testing.assert_array_equal(compute(body, data, (len(conditions), COUNT)), wanted)

    def test_counts_compare_without_a_sign(self):
        def body(x, y):
            for i in range_(COUNT):
                y[i] = 2 * i + 1 < 9

        self.assertIn("arith.cmpi ult", str(in_core(body)))

    def test_index_dialect(self):
        def body(x, y):
            for i in range_(COUNT):
                count = index.castu(T.index(), x[i])
                y[0, i] = index.casts(T.i32(), index.add(count, index.rems(i, 3)))
                y[1, i] = index.cmp("slt", index.casts(T.index(), x[i]), index.constant(2))

        data = np.arange(-8, 8, dtype=np.int8)
        wanted = [data.view(np.uint8) + np.arange(COUNT) % 3, data < 2]
        np.testing.assert_array_equal(compute(body, data, (2, COUNT)), wanted)


unittest.main()
