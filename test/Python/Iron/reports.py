# RUN: %python %s
"""What the compiler and the simulator report stands at the user's lines, in the user's names."""

import linecache
import re
import unittest
import warnings

from pieces import BLOCK, X, copy, in_worker, ints, marked_lines, move_all, program

import tessera
from aie.dialects import aiex
from aie.ir import MLIRError
from aie.iron import (
    Buffer,
    CascadeFlow,
    ExternalFunction,
    Kernel,
    Lock,
    ObjectFifo,
    Program,
    Runtime,
    Worker,
    WorkerRuntimeBarrier,
)
from aie.iron.controlflow import if_, range_
from aie.iron.device import NPU2, NPU2Col1, Tile


def painted(work=copy, *held, sequence=move_all, **options):
    pixels, answers = (ObjectFifo(BLOCK) for _ in range(2))
    painter = Worker(work, [pixels.cons(), answers.prod(), *held], **options)
    return program(pixels, answers, [painter], sequence)


def idle(*arguments):
    pass


class Compiler:
    def verifier():
        table = ObjectFifo(BLOCK)
        turned = table.cons().forward(dims_to_stream=[(4, 1), (4, 8)])  # says: @turned .*element 27
        return program(table, turned)

    def transfer_outside_its_argument():
        def sequence(x, y, source, result):
            source.fill(x, offset=32, transfer_len=64)  # says: \(`pixels`\) rea

        return painted(sequence=sequence)

    def memory():
        table = Buffer(ints(20000))  # says: @table_buf takes 80000 bytes
        return painted(lambda source, result, table: copy(source, result), table)

    def channels():
        inputs = [ObjectFifo(BLOCK) for _ in range(3)]  # says: @inputs_2 takes 1 input
        mixer = Worker(idle, [[fifo.cons() for fifo in inputs]])  # says: needs 3 input
        return Program(NPU2(), Runtime(idle, [[fifo.prod() for fifo in inputs]]), [mixer])

    def parts_of_a_split():
        whole = ObjectFifo(ints(112))
        parts = whole.cons().split(range(0, 112, 16), obj_types=[BLOCK] * 7)  # says: @parts_6
        readers = [Worker(idle, [fifo.cons()]) for fifo in parts]
        return Program(NPU2(), Runtime(idle, [whole.prod()]), readers)

    def workers_of_a_loop():
        idlers = []
        for _ in range(5):
            each = Worker(None)  # says: `idlers\[4\]`: .*needs 5 core tiles
            idlers.append(each)
        return Program(NPU2Col1(), Runtime(idle), idlers)

    def cascade():
        first, second = Worker(None, tile=Tile(0, 2)), Worker(None, tile=Tile(3, 4))
        CascadeFlow(first, second)  # says: joins the two tiles
        return Program(NPU2(), Runtime(idle), [first, second])

    def released_object():
        def work(source, result):
            block, out = source.acquire(1), result.acquire(1)
            source.release(1)  # says: released here
            out[0] = block[0]  # says: \(`painter`\) uses an object of fifo `pixels`
            result.release(1)

        return painted(work)

    def missing_kernel():
        shade = Kernel("shade", "shade.o")  # says: \(`painter`\) calls @shade, whose source
        return painted(lambda source, result: (shade(), copy(source, result)))

    def warning():
        shade = ExternalFunction("shade", source_string="")  # says: no core calls @shade
        return painted(lambda source, result, shade: copy(source, result), shade)


class Simulator:
    def too_little_sent():
        def sequence(x, y, source, result):
            source.fill(x, transfer_len=48)  # says: \(`pixels`\) has no task left
            result.drain(y, wait=True)  # says: the run hangs.*\(`answers`\)

        return painted(sequence=sequence)

    def never_released():
        def work(source, result):
            source.acquire(1), result.acquire(1)
            source.release(1)

        inward = ObjectFifo(BLOCK)
        outward = ObjectFifo(BLOCK)  # says: \(`keeper`\) acquires `outward` but never releases
        keeper = Worker(work, [inward.cons(), outward.prod()])
        return program(inward, outward, [keeper])

    def barrier():
        def work(source, result, gate):
            gate.wait_for_value(1)  # says: \(`painter`\) waits for lock `gate`
            copy(source, result)

        gate = WorkerRuntimeBarrier()
        return painted(work, gate)

    def parameter_read_early():
        def work(source, result, trips):
            for _ in range_(trips[0]):  # says: \(`painter`\) read 0 from `trips_buf`
                copy(source, result)

        def sequence(*arguments):
            trips[0] = 4
            move_all(*arguments)

        trips = Buffer(ints(1), initial_value=0, use_write_rtp=True)
        return painted(work, trips, sequence=sequence, while_true=False)

    def attributes_of_an_object():
        class Design:
            def __init__(self):
                self.inward, self.outward = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
                ends = [self.inward.cons(), self.outward.prod()]
                self.once = Worker(copy, ends, while_true=False)  # says: \(`once`\) has reached
                self.program = program(self.inward, self.outward, [self.once])

        return Design().program

    def hang_that_depends_on_data():
        def work(source, result):
            with if_(source.acquire(1)[0] > 20):  # says: \(`painter`\) waits .* of `pixels`
                result.acquire(1)[:] = 0
                result.release(1)
            source.release(1)

        return painted(work)

    def buffer_that_only_a_parameter_names():
        def work(source, result, table):
            result.acquire(1)[0] = table[source.acquire(1)[9]]  # says: outside `table_buf`
            source.release(1)
            result.release(1)

        inward, outward = ObjectFifo(BLOCK), ObjectFifo(BLOCK)
        reader = Worker(work, [inward.cons(), outward.prod(), Buffer(ints(4))])
        return program(inward, outward, [reader])

    def lock():
        place = Tile(0, 2)
        done = Lock(place, init=63)  # says: lock `done` .* overflows: .*\(`painter`\)
        return painted(lambda source, result, done: done.release(), done, tile=place)

    def kernel():
        def body(x, y, shade):
            shade(y)  # says: crashed in `shade`

        source = 'extern "C" void shade(int *y) { *(volatile int *)0 = 1; }'
        return in_worker(body, ExternalFunction("shade", source_string=source, arg_types=[BLOCK]))

    def warning():
        def sequence(x, y, source, result):
            source.fill(x)
            result.drain(y, wait=True, transfer_len=32)  # says: \(`answers`\) has more data

        return painted(sequence=sequence)


def report_of(design):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            module = design().resolve_program()
            tessera.check(module)
            tessera.run(module, *[X] * ("runtime_sequence(%" in str(module)))
        except (tessera.Error, MLIRError) as error:
            return str(error)
    return "\n".join(f"{each.filename}:{each.lineno}: {each.message}" for each in caught)


class Reports(unittest.TestCase):
    def test_a_check_that_gives_up_names_the_worker(self):
        def sequence(x, y, source, result):
            aiex.npu_write32(0x32038, 1, column=0, row=2)  # Enables the processor bus.
            result.drain(y, wait=True)

        def work(source, result):
            Kernel("poke", "poke.o")()
            copy(source, result)

        module = painted(work, sequence=sequence, tile=Tile(0, 2)).resolve_program()
        with self.assertWarnsRegex(Warning, r"\(`painter`\) may write the registers") as caught:
            tessera.check(module)
        self.assertEqual(caught.filename, __file__)
        self.assertIn("painter = Worker", linecache.getline(__file__, caught.lineno))

    def test_each(self):
        for cases in (Compiler, Simulator):
            for name in (name for name in vars(cases) if name[0] != "_"):
                with self.subTest(f"{cases.__name__}.{name}"):
                    report = report_of(getattr(cases, name))
                    for pattern in marked_lines(getattr(cases, name)):
                        self.assertRegex(report, pattern)
                    self.assertNotRegex(report, r"[@`](of|buf_|lock_)\d")
                    for place in re.findall(r"(?m)^(.*)(?:error|warning|note): ", report):
                        self.assertRegex(place, r"(reports|pieces)\.py:\d+")


unittest.main()
