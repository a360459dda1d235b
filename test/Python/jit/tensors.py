# RUN: %python %s
"""Making tensors, and using them as arrays."""

import copy
import pickle
import unittest

import numpy as np

from aie import iron


class Tensors(unittest.TestCase):
    def test_types_and_values(self):
        for made, dtype, values in [
            (iron.tensor((1, 2)), np.uint32, [[0, 0]]),
            (iron.tensor([1, 2]), np.uint32, [1, 2]),
            (iron.tensor([[-1]]), np.int32, [[-1]]),
            (iron.tensor([1 << 40]), np.int64, [1 << 40]),
            (iron.tensor([1, 1.5]), np.float32, [1, 1.5]),
            (iron.tensor(np.array([[1, 2], [3, 4]], np.int8).T), np.int8, [[1, 3], [2, 4]]),
            (iron.zeros(0), np.float32, []),
            (iron.ones(1, 2, dtype=np.int16), np.int16, [[1, 1]]),
            (iron.full((2,), 2.5), np.float32, [2.5, 2.5]),
            (iron.arange(3), np.int64, [0, 1, 2]),
            (iron.arange(1, 2, 0.5, shape=(2, 1)), np.float32, [[1], [1.5]]),
            (iron.randint(7, 8, (2,)), np.int64, [7, 7]),
            (iron.zeros_like(iron.ones(2, dtype=np.uint8)), np.uint8, [0, 0]),
            (iron.arange(2, out=iron.zeros(2, dtype=np.int8)), np.int8, [0, 1]),
        ]:
            self.assertEqual((made.dtype, made.numpy().tolist()), (dtype, values))

    def test_comparisons_read_the_elements(self):
        counted, zeros = iron.arange(2), iron.zeros(2)
        self.assertEqual((counted == zeros).tolist(), [True, False])
        self.assertEqual((zeros != 0).tolist(), [False, False])
        self.assertEqual([bool(iron.zeros(1)), bool(iron.ones(1))], [False, True])

    def test_mistakes(self):
        with self.assertRaisesRegex(TypeError, "data is float64, but dtype is int32"):
            iron.tensor(np.zeros(2), np.int32)
        with self.assertRaisesRegex(TypeError, "give data as a list"):
            iron.tensor((1.5, 2))
        with self.assertRaisesRegex(ValueError, "'cpu' or 'npu', not 'cuda'"):
            iron.zeros(2, device="cuda")
        with self.assertRaisesRegex(ValueError, r"`out` is float32 of shape \(2,\)"):
            iron.ones(3, out=iron.zeros(2))

    def test_random_values_follow_the_generator_and_stay_below_one(self):
        first, second = (
            iron.rand(20_000, dtype=np.float16, generator=np.random.default_rng(1)) for _ in "ab"
        )
        self.assertTrue(np.array_equal(first, second))
        with self.assertWarnsRegex(UserWarning, "only zeros as int32"):
            self.assertEqual(iron.rand(2, dtype=np.int32).numpy().tolist(), [0, 0])
        self.assertEqual(first.numpy().max(), np.nextafter(np.float16(1), np.float16(0)))

    def test_data_is_copied_in_and_views_share_it(self):
        source = np.arange(32, dtype=np.int32)
        whole = iron.tensor(source)
        half = whole.subview(64, (2, 32), np.uint8)
        copies = [copy.deepcopy(whole), pickle.loads(pickle.dumps(whole))]
        with half.mutate() as lent:
            lent[0, 0] = 99
        self.assertEqual([x[16] for x in (whole, source, *copies)], [99, 16, 16, 16])
        self.assertFalse(lent.flags.writeable)
        self.assertEqual(bytes(half.buffer_object().map())[:5], b"c\0\0\0\x11")
        with self.assertRaisesRegex(ValueError, "64 to 192 are out of bounds"):
            whole.subview(64, 32)
        with self.assertRaisesRegex(ValueError, "coherence granule"):
            whole.subview(4, 16)


unittest.main()
