# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s
"""A build serves again while its content is the same, and never after that."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

from designs import ADD, InEmptyFolder, add_kernel, added_by, adding, calling, started_programs

from aie import iron
from aie.iron import CompileTime, In, Out

AMOUNT = 1

PROGRAM = """
from designs import *

@iron.jit
def design(x: iron.In, y: iron.Out):
    return calling(add_kernel(source_string=ADD, compile_flags=["-DAMOUNT=6"])).resolve_program()

with started_programs() as started:
    print(added_by(design))
print(*started)
"""


def start(**variables):
    Path("program.py").write_text(PROGRAM)
    return subprocess.Popen(
        [sys.executable, "program.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={x: y for x, y in {**os.environ, **variables}.items() if y},
    )


class Cache(InEmptyFolder):
    def test_a_changed_global_is_noticed(self):
        global AMOUNT
        runs = []

        @iron.jit
        def design(x: In, y: Out):
            runs.append(AMOUNT)
            return adding(AMOUNT).resolve_program()

        self.assertEqual([added_by(design), added_by(design)], [1, 1])
        AMOUNT = 2
        self.assertEqual(added_by(design), 2)
        AMOUNT = 1
        with started_programs() as started:
            self.assertEqual(added_by(design), 1)
        self.assertEqual((runs, started), ([1, 2, 1], []))

    def test_a_changed_header_is_noticed_and_so_is_one_that_hides_it(self):
        Path("headers").mkdir()
        Path("add.cc").write_text(f'#include "amount.h"\n{ADD}')
        header = Path("headers/amount.h")
        header.write_text("#define AMOUNT 1")

        @iron.jit
        def design(x: In, y: Out):
            kernel = add_kernel(source_file="add.cc", include_dirs=["headers"])
            return calling(kernel).resolve_program()

        self.assertEqual([added_by(design), added_by(design)], [1, 1])
        dates = header.stat()
        header.write_text("#define AMOUNT 2")
        os.utime(header, ns=(dates.st_atime_ns, dates.st_mtime_ns))
        self.assertEqual(added_by(design), 2)
        Path("amount.h").write_text("#define AMOUNT 3")
        self.assertEqual(added_by(design), 3)
        Path("amount.h").unlink()
        header.write_text("#define AMOUNT 1")
        with started_programs() as started:
            self.assertEqual(added_by(design), 1)
        self.assertEqual(started, [])

    def test_a_file_that_the_function_reads_is_noticed(self):
        @iron.jit
        def design(x: In, y: Out):
            return adding(int(Path("amount.py").read_text())).resolve_program()

        for amount in (1, 2):
            Path("amount.py").write_text(str(amount))
            self.assertEqual([added_by(design), added_by(design)], [amount, amount])

    def test_processes_share_one_build_and_a_damaged_one_is_made_again(self):
        results = [each.communicate() for each in [start(TESSERA_TARGET="") for _ in range(3)]]
        self.assertEqual([output.split()[0] for output, _ in results], ["6"] * 3)
        started = [name for output, _ in results for name in output.split()[1:]]
        self.assertEqual(sorted(started), ["aiecc", "clang++"])
        if not Path("/dev/accel").exists():
            note = "tessera: note: no NPU was found, so designs run on the simulator\n"
            self.assertEqual([messages for _, messages in results], [note] * 3)
        (xclbin,) = self.cache.glob("*/final.xclbin")
        xclbin.write_bytes(xclbin.read_bytes()[:100])
        self.assertEqual(start().communicate()[0].split(), ["6", "aiecc"])

    def test_it_is_pruned_to_its_size_and_others_files_stay(self):
        @iron.jit
        def design(x: In, y: Out, *, amount: CompileTime[int]):
            return adding(amount).resolve_program()

        (self.cache / "0123abcd").mkdir(parents=True)
        os.environ["TESSERA_CACHE_SIZE"] = "1k"
        self.assertEqual([added_by(design, amount=x) for x in (1, 2, 1)], [1, 2, 1])
        self.assertEqual(len(list(self.cache.glob("design-*"))), 1)
        self.assertTrue((self.cache / "0123abcd").is_dir())

    def test_without_it_each_call_builds(self):
        @iron.jit(use_cache=False)
        def design(x: In, y: Out):
            return adding(1).resolve_program()

        with started_programs() as started:
            self.assertEqual([added_by(design), added_by(design)], [1, 1])
        self.assertEqual(started, ["aiecc", "aiecc"])
        self.assertFalse(self.cache.exists())


unittest.main()
