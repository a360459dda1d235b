# RUN: %python %s
"""`tessera.run` and `tessera.Session`."""

import contextlib
import gc
import io
import json
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from designs import CHATTY, COUNTER, SCALE, ramp, scale_text, starved

import tessera

KERNELS = [SCALE.with_name("scale.cc")]
SCALAR = """
aie.device(NPUDEVICE) {
  %tile = aie.tile(0, 2)
  %word = aie.buffer(%tile) {sym_name = "word"} : memref<1xi32>
  aie.runtime_sequence(%unused: memref<2x3xf32>, %value: i32) {
    aiex.npu.rtp_write(@word, 0, %value) : i32
  }
}"""


class Running(unittest.TestCase):
    def test_each_form_of_a_design(self):
        text = scale_text()
        forms = [SCALE, str(SCALE), text, text.encode("utf-16")]
        build = tessera.compile(text, kernels=KERNELS)
        for design in [*forms, build]:
            x, y = ramp(), np.zeros(4096, np.int32)
            result = tessera.run(design, x, y, kernels=[] if design is build else KERNELS)
            np.testing.assert_array_equal(y, 7 * x)
            self.assertIs(result[1], y)
            self.assertGreater(result.cycles, 4096)

    def test_arguments_that_are_left_out(self):
        result = tessera.run(SCALE, ramp())
        np.testing.assert_array_equal(result[-1], 7 * ramp())
        self.assertEqual([array.dtype for array in result], [np.int32] * 2)
        self.assertFalse(tessera.run(SCALE, None, ramp())[1].any())

    def test_scalars(self):
        session = tessera.Session(SCALAR, device="npu2", scalars={1: -5})
        result = session.launch(None, -5)
        self.assertEqual((result[0].shape, result[0].dtype), ((2, 3), np.float32))
        self.assertEqual(session.buffer("word", np.int32)[0], -5)
        with self.assertRaisesRegex(ValueError, r"scalars=\{1: 6\}"):
            session.launch(None, 6)
        with self.assertRaisesRegex(TypeError, "is a scalar"):
            session.launch(None, ramp())
        with self.assertRaisesRegex(ValueError, r"shape \(3, 2\).*give the array transposed"):
            session.launch(np.zeros((3, 2), np.float32))
        self.assertEqual(
            tessera.run(SCALAR, None, np.int32(3), device="npu1").report.status, "done"
        )
        with self.assertRaisesRegex(tessera.CompileError, r"scalars=\{1: VALUE\}"):
            tessera.run(SCALAR, device="npu1")

    def test_arrays_that_cannot_serve(self):
        session = tessera.Session(SCALE)
        for kind, message, x in [
            (ValueError, "holds '<f4', but argument 0 is declared as '<i4'", np.zeros(4096, "f4")),
            (ValueError, "not contiguous", ramp(8192)[::2]),
            (ValueError, "big-endian", ramp().astype(">i4")),
            (TypeError, "not a list", [1, 2]),
            (TypeError, "not plain numbers", np.array([None])),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                session.launch(x)
        with self.assertWarnsRegex(tessera.DesignWarning, "has 32768 bytes") as caught:
            session.launch(ramp(8192))
        self.assertEqual(caught.filename, __file__)

    def test_a_read_only_array_is_never_written(self):
        session = tessera.Session(SCALE)
        x = np.frombuffer(ramp().tobytes(), np.int32)
        self.assertEqual(session.launch(x)[1][1], 7)
        with self.assertRaisesRegex(ValueError, "writes argument 1, but its array is read-only"):
            session.launch(ramp(), x)
        self.assertEqual(x[1], 1)

    def test_a_hang(self):
        with self.assertRaises(tessera.HangError) as caught:
            tessera.run(starved(), ramp(), kernels=KERNELS)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual(error.report.status, "hang")
        first = error.report.findings[0]
        self.assertIn("dma_await_task", starved().splitlines()[first.line - 1])
        self.assertIn((0, 2), [finding.tile for finding in error.report.findings])
        self.assertIn(f"<text>:{first.line}:5: error: {first.message}", str(error))

    def test_state_lasts_until_a_failure(self):
        session = tessera.Session(COUNTER, parameters={"step": 100})
        self.assertEqual([session.launch(ramp(4))[1][0] for _ in range(2)], [100, 101])
        seen = session.buffer("x_cons_buff_0", np.int32)
        with self.assertRaisesRegex(tessera.FaultError, r"core \(0, 2\) crashed in `count`"):
            session.launch(-1 - ramp(4))
        self.assertEqual(session.launch(ramp(4))[1][0], 100)
        del session
        gc.collect()
        self.assertEqual(list(seen), [-1, -2, -3, -4])

    def test_pauses_change_nothing(self):
        whole = tessera.run(SCALE, ramp())
        session = tessera.Session(SCALE, timeline=True)
        x, y = ramp(), np.zeros(4096, np.int32)
        session.start(x, y)
        self.assertEqual((session.cycle, session.buffer("factor", np.int32)[0]), (0, 0))
        self.assertEqual(session.lock("x_cons_prod_lock_0"), 1)
        # Only an array that is used in place shows this.
        x[-1] = 1000
        self.assertIsNone(session.run_until(lambda: y[1000]))
        self.assertEqual((session.running, y[1000], y[-1]), (True, 7000, 0))
        self.assertIsNone(session.run_until(session.cycle + 500))
        self.assertLess(session.cycle, whole.cycles)
        result = session.finish()
        self.assertEqual((result.cycles, y[-1], session.running), (whole.cycles, 7000, False))
        self.assertIn("Core", json.dumps(json.loads(session.timeline())).title())
        with self.assertRaisesRegex(RuntimeError, "no launch is under way"):
            session.finish()

    def test_reading_by_place(self):
        session = tessera.Session(SCALAR, device="npu2", scalars={1: 77})
        session.launch()
        words = session.buffer((0, 2), np.int32, address=0, size=65536)
        self.assertEqual(session.register((0, 2), 4 * list(words).index(77)), 77)
        self.assertEqual(session.lock((0, 2), 0), 0)
        for message, call in {
            "no lock named 'x'": lambda: session.lock("x"),
            r"no tile \(9, 9\)": lambda: session.register((9, 9), 0),
            "not the offset of a word": lambda: session.register((0, 2), 1 << 20),
            "cannot be 4294967296": lambda: session.lock((0, 2), 1 << 32),
            "do not lie in the memory": lambda: session.buffer((0, 2), address=65536, size=4),
        }.items():
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                call()

    def test_what_cores_print_goes_through_python(self):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            tessera.run(COUNTER, ramp(4) + 5, kernels=[CHATTY])
        self.assertEqual(output.getvalue(), "x is 5, > and größer\n")

    def test_threads(self):
        shared = tessera.Session(SCALE)

        def work(number):
            session = shared if number % 2 else tessera.Session(SCALE)
            return session.launch(ramp() + number)[1][0]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(work, range(8))), [7 * n for n in range(8)])


unittest.main(warnings="error")
