# RUN: %python -W error %s
"""Each algorithm against numpy."""

import unittest

import numpy as np
from pieces import BLOCK, WHOLE, X, ints, output_of, program

import tessera
from aie import iron
from aie.iron import ObjectFifo, Worker, algorithms
from aie.iron.controlflow import range_
from aie.iron.device import NPU2Col2

iron.set_current_device(NPU2Col2())
KERNELS = """
extern "C" void scale(int *in, int *out, int *factor, int offset, int count) {
  for (int i = 0; i < count; ++i) out[i] = in[i] * *factor + offset;
}
extern "C" void last(int *in, int *out, int count) { *out = in[count - 1]; }
"""


def kernel(name, *types):
    return iron.ExternalFunction(name, "kernels.o", source_string=KERNELS, arg_types=types)


class Designs(unittest.TestCase):
    def test_functions_of_elements(self):
        for module, arguments, expected in [
            (algorithms.transform(lambda x, n: x + n, WHOLE, 3), [X], X + 3),
            (algorithms.transform_binary(lambda x, y: x - y, WHOLE), [X, X**2], X - X**2),
            (algorithms.transform_parallel(lambda x: -x, WHOLE, num_channels=2), [X], -X),
            (algorithms.transform_parallel_binary(lambda x, y: x * y, WHOLE), [X, X], X * X),
            (algorithms.for_each(lambda x: x >> 1, WHOLE), [X.copy()], X >> 1),
            (algorithms.reduce(lambda total, x: total + x, WHOLE, ints(1)), [X], [X.sum()]),
        ]:
            self.assertEqual(list(tessera.run(module, *arguments)[-1]), list(expected))

    def test_kernels_get_parameters_and_the_length(self):
        scale = kernel("scale", BLOCK, BLOCK, ints(1), np.int32, np.int32)
        module = algorithms.transform_parallel(scale, WHOLE, ints(1), 7)
        self.assertEqual(list(tessera.run(module, X, None, X[3:4])[1]), list(X * 3 + 7))
        module = algorithms.reduce(kernel("last", WHOLE, ints(1), np.int32), WHOLE, ints(1))
        self.assertEqual(list(tessera.run(module, X)[1]), [63])

    def test_tensors_stand_for_their_type_as_they_once_did(self):
        x, y = iron.tensor(X), iron.zeros(64, dtype=np.int32)
        iron.jit(algorithms.transform_binary)(lambda a, b: a + b, x, x, y, tile_size=32)
        self.assertEqual(list(y.numpy()), list(2 * X))


class Loops(unittest.TestCase):
    def output(self, loop, **keywords):
        into, back = ObjectFifo(BLOCK, depth=3), ObjectFifo(BLOCK)
        worker = Worker(lambda *ends: loop(*ends, **keywords), [into.cons(), back.prod()])
        return output_of(program(into, back, [worker]))

    def test_a_row_at_a_time(self):
        def negate(row, out, weights):
            for i in range_(16):
                out[i] = -row[i]

        once = dict(n_rows=4, do_kernel=negate)
        self.assertEqual(self.output(algorithms.row_at_a_time, **once), list(-X))
        tiled = dict(n_rows=2, n_tiles_per_row=2, do_kernel=negate)
        self.assertEqual(self.output(algorithms.row_at_a_time_tiled, **tiled), list(-X))

    def test_a_window_repeats_the_rows_at_its_edges(self):
        def blend(above, row, below, out, weights, edge):
            for i in range_(16):
                out[i] = above[i] + 2 * row[i] + 4 * below[i] + 1000 * edge

        rows = X.reshape(4, 16)
        edges = np.array([[0], [1000], [1000], [2000]])
        expected = rows[[0, 0, 1, 2]] + 2 * rows + 4 * rows[[1, 2, 3, 3]] + edges
        output = self.output(algorithms.sliding_3row, n_out_rows=4, do_kernel=blend)
        self.assertEqual(output, list(expected.flat))


unittest.main()
