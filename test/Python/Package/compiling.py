# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""`tessera.compile`, `tessera.check` and `tessera.view`."""

import html
import pickle
import subprocess
import unittest
import warnings
from pathlib import Path

from designs import ROOT, SCALE, scale_text, starved

import tessera

ADD = ROOT / "examples/vector_add/design.mlir"
SURPLUS = ROOT / "examples/mistakes/surplus.mlir"


class Compiling(unittest.TestCase):
    def test_the_files_are_the_commands(self):
        flags = ["--placer=sa_placer", "--dynamic-objFifos=false", "--elf"]
        subprocess.run(["tessera", "compile", ADD, "-o", "command", *flags], check=True)
        build = tessera.compile(ADD, "call", placer="sa_placer", dynamic_objfifos=False, elf=True)
        for folder in "command", "call":
            files = {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}
            self.assertEqual(build.files, files)
        self.assertIn("main.xclbin", build.files)
        self.assertEqual(build.resources["devices"][0]["name"], "main")

    def test_the_version_is_the_commands(self):
        printed = subprocess.check_output(["tessera", "--version"], text=True)
        self.assertIn(tessera.__version__, printed.split())

    def test_a_refusal(self):
        text = scale_text("memref<1xi32>", "memref<100000xi32>").replace(
            "%factor[%zero] : memref<1xi32>", "%factor[%zero] : memref<100000xi32>"
        )
        with self.assertRaises(tessera.CompileError) as caught:
            tessera.compile(text, "refused")
        error = pickle.loads(pickle.dumps(caught.exception))
        first = error.diagnostics[0]
        self.assertEqual((first.severity, first.file), ("error", "<text>"))
        self.assertIn(text.splitlines()[first.line - 1], str(error))
        self.assertFalse(Path("refused").exists())

    def test_mistakes_in_a_call(self):
        for kind, message, call in [
            (ValueError, "no keyword 'plaser'.* placer, ", lambda: tessera.check(ADD, plaser="x")),
            (ValueError, 'sa_seed cannot be "x"', lambda: tessera.check(ADD, sa_seed="x")),
            (ValueError, "no-such", lambda: tessera.check(ADD, warnings="-Wno-such")),
            (FileNotFoundError, "none.mlir", lambda: tessera.check("none.mlir")),
            (ValueError, "not UTF-8", lambda: tessera.compile(ADD, "out\udcff")),
            (tessera.CompileError, r"source as kernels=\[FILE\]", lambda: tessera.compile(SCALE)),
            (TypeError, "not a int", lambda: tessera.check(3)),
            (TypeError, "kernels is a list", lambda: tessera.run(SCALE, kernels="scale.cc")),
            (tessera.CompileError, r"kernels=\[FILE\]", lambda: tessera.run(scale_text())),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                call()

    def test_a_check(self):
        result = tessera.check(SCALE)
        self.assertEqual((list(result.reports), result.decided), (["main:sequence"], True))
        with self.assertWarnsRegex(tessera.DesignWarning, "could not decide"):
            self.assertFalse(tessera.check(SCALE, work_limit=1).decided)
        self.assertRaises(tessera.HangError, tessera.check, starved())
        self.assertRaises(tessera.CompileError, tessera.compile, starved())

    def test_warnings_are_pythons(self):
        with self.assertWarnsRegex(tessera.DesignWarning, r"\[-Wleftover\]") as caught:
            first = tessera.check(SURPLUS).diagnostics[0]
        self.assertEqual((caught.filename, caught.lineno), (str(SURPLUS), first.line))
        self.assertRaises(tessera.RunError, tessera.check, SURPLUS, warnings=["-Werror"])
        with warnings.catch_warnings(record=True) as shown:
            tessera.check(SURPLUS, warnings="-Wno-leftover")
        self.assertNotIn("leftover", str([each.message for each in shown]))

    def test_the_page_is_the_commands(self):
        subprocess.run(["tessera", "view", ADD, "-o", "page.html"], check=True)
        page = tessera.view(ADD)
        self.assertEqual(page.html, Path("page.html").read_text())
        self.assertIn(html.escape(page.html), tessera.compile(ADD)._repr_html_())

    def test_the_page_marks_a_hang(self):
        with self.assertRaises(tessera.HangError) as caught:
            tessera.check(starved())
        report = caught.exception.report
        self.assertNotIn(report.findings[0].message, tessera.view(starved()).html)
        self.assertIn(report.findings[0].message, tessera.view(starved(), report=report).html)


unittest.main()
