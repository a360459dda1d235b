# RUN: %python %s
"""A wrong use of IRON raises at the user's line, in the user's names, and says what to do."""

import unittest

import numpy as np
from pieces import BLOCK, WHOLE, copy, in_sequence, in_worker, ints, marked_lines, program

from aie.ir import DesignError, DesignTypeError
from aie.iron import (
    Bd,
    Buffer,
    ExternalFunction,
    Kernel,
    Lock,
    ObjectFifo,
    Program,
    Runtime,
    TaskGroup,
    Worker,
    algorithms,
)
from aie.iron.controlflow import range_
from aie.iron.device import NPU1Col1, Tile


def alone(*workers):
    return Program(NPU1Col1(), Runtime(lambda: None), workers)


class Cases:
    def array_for_a_type():
        ObjectFifo(np.zeros(4))  # says: must be an array type.*not an array

    def depth():
        rows = ObjectFifo(BLOCK, depth=0)  # says: depth of fifo `rows` must be at least 1
        return rows

    def no_consumer():
        rows = ObjectFifo(BLOCK)  # says: fifo `rows` has no consumer
        return alone(Worker(None, [rows.prod()]))

    def loose_handle():
        rows = ObjectFifo(BLOCK)
        rows.cons()  # says: a consumer of fifo `rows` is given to nothing
        return alone(Worker(None, [rows.prod()]))

    def two_producers():
        rows = ObjectFifo(BLOCK)
        first = Worker(None, [rows.prod()])
        Worker(None, [rows.prod()])  # says: `rows` already belongs to worker `first`.*join
        return first

    def forgotten_worker():
        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        copier = Worker(copy, [into.cons(), back.prod()])  # says: `copier` .* not among
        return copier and program(into, back)

    def one_name_twice():
        into = ObjectFifo(BLOCK, name="data")
        back = into.cons().forward(name="data")  # says: fifo `data` has the same name
        return program(into, back)

    def more_than_the_depth():
        def work(source, result):
            source.acquire(3)  # says: fifo `into`, whose depth here is 2

        into, back = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        return program(into, back, [Worker(work, [into.cons(), back.prod()])])

    def wrong_number_of_arguments():
        Worker(copy, [1])  # says: `copy` cannot take the 1 fn_args

    def lists_of_a_split():
        ObjectFifo(WHOLE).cons().split([0, 32], names=["a"])  # says: each of the 2 offsets

    def tile_outside_the_device():
        return alone(Worker(None, tile=Tile(1, 2)))  # says: npu1_1col has columns 0 to 0

    def shared_buffer_with_no_tile():
        table = Buffer(ints(4))
        first = Worker(None, [table])
        Worker(None, [table])  # says: buffer `table`.*worker `first`.*giving it a tile
        return first

    def buffer_outside_a_worker():
        table = Buffer(ints(4))
        table[0] = 1  # says: buffer `table`.* is not resolved yet

    def argument_of_a_kernel():
        def body(x, y):
            Kernel("shade", "shade.o", [ints(8)])(x)  # says: argument 1 of 'shade'

        return in_worker(body)

    def two_kernels_of_one_name():
        first = ExternalFunction("shade", source_string="// one")
        second = ExternalFunction("shade", source_string="// two")  # says: symbol_prefix
        return alone(Worker(None, [first, second]))

    def lock_for_an_acquire():
        Bd(Buffer(BLOCK), acquires=[Lock(Tile(0, 2))])  # says: acquires takes Acquire objects

    def list_of_patterns_in_a_recorded_call():
        into, rt = ObjectFifo(BLOCK), Runtime()
        with rt.sequence(WHOLE) as x:
            rt.fill(into.prod(), x, [x[:32], x[32:]])  # says: must be one TensorAccessPattern
        return Program(NPU1Col1(), rt, [Worker(None, [into.cons()])])

    def wrong_end():
        def sequence(x, y, source, result):
            result.fill(x)  # says: needs a handle from \.prod\(\)

        return in_sequence(sequence)

    def unfinished_group():
        def sequence(x, y, source, result):
            inputs = TaskGroup()  # says: task group `inputs` is never finished
            source.fill(x, group=inputs)

        return in_sequence(sequence)

    def task_with_no_group_among_groups():
        def sequence(x, y, source, result):
            outputs = TaskGroup()
            source.fill(x)  # says: the fill of fifo `into` has no group
            result.drain(y, wait=True, group=outputs)
            outputs.finish()

        return in_sequence(sequence)

    def task_that_outlives_its_loop():
        def sequence(x, y, source, result):
            for _ in range_(2):
                source.fill(x)  # says: must end there

        return in_sequence(sequence)

    def tile_size_of_an_algorithm():
        algorithms.transform(abs, ints(40))  # says: 40 elements must be a multiple of tile size 16


class Mistakes(unittest.TestCase):
    def test_each(self):
        for name in (name for name in vars(Cases) if name[0] != "_"):
            with self.subTest(name):
                with self.assertRaises((DesignError, DesignTypeError)) as caught:
                    getattr(Cases, name)().resolve_program()
                self.assertRegex(str(caught.exception), *marked_lines(getattr(Cases, name)))


unittest.main()
