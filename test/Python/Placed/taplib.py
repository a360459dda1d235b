# RUN: %python %s
"""Patterns visit what numpy's own indexing does."""

import itertools
import unittest

import numpy as np

from aie.helpers.taplib import TensorAccessPattern, TensorAccessSequence, TensorTiler2D


def visits(walk):
    return list(walk.access_generator())


class Patterns(unittest.TestCase):
    def test_queries(self):
        tap = TensorAccessPattern((2, 3), 4, [1, 2, 2], [7, 1, 1])
        self.assertEqual(tap.transformation_dims, [(1, 0), (2, 1), (2, 1)])
        self.assertEqual(visits(tap), [4, 5, 5, 0])
        self.assertEqual(tap.access_order().tolist(), [[3, -1, -1], [-1, 0, 2]])
        self.assertEqual(tap.access_count().tolist(), [[1, 0, 0], [0, 1, 2]])
        self.assertEqual(TensorAccessPattern((6,), 0, [6], [1]).tensor_dims, [1, 6])

    def test_refusals(self):
        for offset, sizes, strides in [(6, [1], [1]), (0, [0], [1]), (0, [1], [-1]), (0, [1], [])]:
            self.assertRaises(ValueError, TensorAccessPattern, (2, 3), offset, sizes, strides)
        self.assertRaises(ValueError, TensorTiler2D.simple_tiler, (8, 8), (3, 4))
        self.assertRaises(ValueError, TensorTiler2D.group_tiler, (8, 8), (2, 2), (3, 1))
        with self.assertRaisesRegex(ValueError, "dimension of its own"):
            TensorTiler2D.group_tiler((8, 8), (2, 2), (2, 2), pattern_repeat=2)

    def test_sequence(self):
        steps = TensorAccessSequence((2, 4), 3, 0, [2], [1], offset_fn=lambda n, last: last + n)
        self.assertEqual(visits(steps), [0, 1, 1, 2, 3, 4])
        del steps[1]
        self.assertEqual(steps.access_order().tolist(), [[0, 1, -1, 2], [3, -1, -1, -1]])
        self.assertRaises(ValueError, steps.append, TensorAccessPattern.full((4, 2)))

    def test_views(self):
        tensor, full = np.arange(48).reshape(6, 8), TensorAccessPattern.full((6, 8))
        tiles = tensor.reshape(3, 2, 2, 4).swapaxes(1, 2)
        for tap, wanted in [
            (full[1::2, None, -3:], tensor[1::2, None, -3:]),
            (full[..., 5].repeat(2), [tensor[:, 5]] * 2),
            (full.tile((2, 4)), tiles),
            (full.tile((2, 4))[2, 1].permute((1, 0)), tiles[2, 1].T),
            (full.partition(4, dim=1)[3], tensor[:, 6:]),
            (full.tile((2, 4)).inverse(), np.argsort(tiles.ravel())),
        ]:
            self.assertEqual(tap.gather(tensor).tolist(), np.ravel(wanted).tolist())
            self.assertTrue(tap.coalesce().compare_access_orders(tap))
        self.assertEqual(full.split(0, 2).coalesce().sizes, [48])

    def test_tiler_in_every_order(self):
        # Axes: block, repeat, step and element, of rows and then of columns.
        parts = np.arange(24 * 18).reshape(2, 2, 2, 3, 3, 3, 1, 2)
        for in_tile, in_group, of_groups, prune in itertools.product((False, True), repeat=4):
            taps = TensorTiler2D.step_tiler(
                (24, 18), (3, 2), (2, 3), (2, 1), in_tile, in_group, of_groups, prune_step=prune
            )
            order = [4, 6, 0, 2] if of_groups else [0, 2, 4, 6]
            order += ([5, 1] if in_group else [1, 5]) + ([7, 3] if in_tile else [3, 7])
            self.assertEqual(visits(taps), parts.transpose(order).ravel().tolist())

    def test_tiler_sizes(self):
        tap = TensorTiler2D.group_tiler((8, 8), (2, 4), (4, 1), pattern_repeat=3)[1]
        self.assertEqual((tap.offset, tap.sizes, tap.strides), (4, [3, 4, 2, 4], [0, 16, 8, 1]))
        merged = TensorTiler2D.group_tiler((8, 8), (2, 4), (4, 1), tile_group_col_major=True)[0]
        self.assertEqual(merged.sizes, [1, 1, 8, 4])
        short = TensorTiler2D.group_tiler((2, 10), (2, 2), (1, 3), allow_partial=True)
        self.assertEqual([tap.sizes[1] for tap in short], [3, 2])


unittest.main()
