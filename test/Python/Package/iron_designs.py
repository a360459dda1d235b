# RUN: rm -rf %t && mkdir %t && cd %t && env NPU_CACHE_HOME=%t/cache %python %s
"""The package `tessera` on designs that are written in Python."""

import html
import linecache
import unittest
from pathlib import Path

import adding
import numpy as np
from designs import ramp

import tessera
from aie import iron


@iron.jit
def add(x: iron.In, y: iron.Out, *, step: iron.CompileTime[int]):
    return adding.program(step=step).resolve_program()


class IronDesigns(unittest.TestCase):
    def test_each_form_brings_its_kernels(self):
        program = adding.program()
        forms = [program, program.resolve_program(), add.specialize(step=1), adding.__file__]
        for design in [*forms, tessera.compile(program)]:
            with self.subTest(type(design)):
                np.testing.assert_array_equal(tessera.run(design, ramp(64))[1], ramp(64) + 1)

    def test_the_callers_kernel_replaces_the_designs(self):
        other = adding.program(step=5).resolve_program().external_functions
        self.assertEqual(tessera.run(adding.program(), ramp(64), kernels=other)[1][2], 7)
        self.assertFalse(tessera.run(adding.program(), ramp(64), stub_kernels=True)[1].any())

    def test_a_programs_file_brings_kernels_of_the_library(self):
        Path("copying.py").write_text(
            "import numpy as np\nfrom aie import iron\n"
            "iron.set_current_device(iron.device.NPU2())\n"
            "line = np.ndarray[(64,), np.dtype[np.int32]]\n"
            "print(iron.algorithms.transform(iron.kernels.passthrough(64), line, tile_size=64))\n"
        )
        np.testing.assert_array_equal(tessera.run("copying.py", ramp(64))[1], ramp(64))

    def test_a_function_that_asks_for_a_full_elf_gets_one(self):
        self.assertIn("aie.elf", tessera.compile(add.specialize(step=1, full_elf=True)).files)

    def test_tensors_are_used_in_place(self):
        x, y = iron.arange(64, dtype=np.int32), iron.zeros(64, dtype=np.int32)
        tessera.run(adding.program(), x, y)
        self.assertEqual(y[9], 10)

    def test_failures_name_the_python_line(self):
        for mistake, kind, code in [
            ("starved", tessera.HangError, "target.drain(y, wait=True)"),
            ("crash", tessera.FaultError, "add(source.acquire(1), target.acquire(1), scratch)"),
        ]:
            with self.subTest(mistake), self.assertRaises(kind) as caught:
                tessera.run(adding.program(mistake))
            first = caught.exception.report.findings[0]
            self.assertEqual(linecache.getline(first.file, first.line).strip(), code)

    def test_refusals(self):
        Path("failing.py").write_text("import sys\nsys.exit('no such size')\n")
        for kind, message, design in [
            (TypeError, "needs a value for 'step'", add),
            (TypeError, "option aiecc_flags", add.specialize(step=1, aiecc_flags=["-O1"])),
            (tessera.CompileError, "undeclared identifier 'oops'", adding.program("syntax")),
            (tessera.CompileError, "no such size\n'failing.py' has failed", "failing.py"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                tessera.run(design)

    def test_each_form_shows_as_its_page(self):
        program = adding.program()
        for design in program, program.resolve_program(), add.specialize(step=1):
            self.assertIn(html.escape(tessera.view(design).html), design._repr_html_())
        self.assertIsNone(add._repr_html_())


unittest.main()
