# RUN: rm -rf %t && mkdir %t && cd %t && %python %s > printed 2>&1 || cat printed
# RUN: count 0 < printed
"""The library itself writes nothing to the process's streams, whatever a design does."""

import contextlib
import io
import unittest
from pathlib import Path

from designs import CHATTY, COUNTER, ramp, starved

import tessera

expect = unittest.TestCase()
debugging = COUNTER.read_text().replace("func.call", "aie.debug(%step : i32)\nfunc.call")
with contextlib.redirect_stdout(io.StringIO()) as output:
    tessera.run(debugging, ramp(4) + 5, kernels=[CHATTY], parameters={"step": 9})
expect.assertEqual(output.getvalue(), "core (0, 2): 9\nx is 5, > and größer\n")

Path("count.c").write_text(
    "#undef NDEBUG\n#include <assert.h>\nvoid count(int *x, int *y, int z) { assert(*x == 3); }\n"
)
with expect.assertRaisesRegex(tessera.FaultError, r"fails assert\(\*x == 3\) \(at .*count.c:3\)"):
    tessera.run(COUNTER, kernels=["count.c"])

Path("count.c").write_text("#warning mind this\nvoid count(void) { oops; }\n")
with expect.assertRaisesRegex(tessera.CompileError, "(?s)mind this.*oops"):
    tessera.run(COUNTER, kernels=["count.c"])
expect.assertRaises(tessera.HangError, tessera.check, starved())
expect.assertRaises(tessera.CompileError, tessera.compile, "aie.device(npu9) {}")
