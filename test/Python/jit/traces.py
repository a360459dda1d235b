# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s
"""From a traced launch to the cycles of its kernel calls."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from designs import ADD, InEmptyFolder, add_kernel, added_by, adding, calling

import aie.utils.trace
from aie import iron
from aie.iron import CompileTime, In, Out
from aie.utils import HostRuntimeError, NPUKernel, TraceConfig
from aie.utils.trace import get_cycles_summary, parse_trace

SCRIPTS = Path(aie.utils.trace.__file__).parent
# Enough events to fill a packet, which is when the trace unit sends one.
TIMED = f"""#define AMOUNT 5
{ADD.replace("void add", "void work")}
extern "C" void add(const int *in, int *out) {{
  for (int i = 0; i < 40; ++i) {{
    event0();
    work(in, out);
    event1();
  }}
}}"""


@iron.jit
def traced(x: In, y: Out, *, trace_size: CompileTime[int] = 0, reuse: CompileTime[bool] = False):
    program = calling(add_kernel(source_string=TIMED))
    program.enable_trace(trace_size, reuse_output_buffer=reuse)
    return program.resolve_program()


def script(name, *arguments):
    command = [sys.executable, SCRIPTS / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


class Traces(InEmptyFolder):
    def test_the_trace_is_saved_wherever_the_design_puts_it(self):
        own, appended = TraceConfig(4096, "logs/own.txt"), TraceConfig(4096, "appended.txt")
        self.assertEqual(added_by(traced.specialize(trace_config=own)), 5)
        self.assertEqual(added_by(traced, trace_config=appended, reuse=True), 5)
        self.assertRegex(Path("logs/own.txt").read_text(), r"\A([0-9a-f]{8}\n)+\Z")
        for config in (own, appended):
            self.assertEqual(config.read_trace().size, 1024)
            config.trace_to_json(config.physical_mlir_path)
            ((name, *cycles),) = get_cycles_summary("trace.json")
            self.assertIn("core", name)
            self.assertGreater(len(cycles), 30)
            self.assertEqual(len(set(cycles)), 1)
        self.assertNotIn("warning", self.messages.getvalue())
        text = Path(appended.physical_mlir_path).read_text()
        events = json.loads(Path("trace.json").read_text())
        self.assertEqual(parse_trace(appended.read_trace(), text), events)

        # Nobody asks for this trace, but the design still writes it.
        self.assertEqual(added_by(traced, trace_size=4096), 5)
        self.assertEqual(added_by(traced, trace_size=4096, reuse=True), 5)

    def test_a_built_design_and_the_scripts(self):
        xclbin, insts = traced.specialize(trace_size=4096, reuse=True).compile("a.xclbin", "a.bin")
        config = TraceConfig(4096, ddr_id=-1)
        self.assertEqual(added_by(NPUKernel(xclbin, insts, trace_config=config)), 5)
        files = ["--mlir", "a.prj/input_with_addresses.mlir", "--output"]
        self.assertEqual(script("parse.py", "--input", "trace.txt", *files, "a.json").returncode, 0)
        summary = script("get_trace_summary.py", "--input", "a.json").stdout
        self.assertRegex(summary, r"core\n  Kernel calls: [34]\d\n  Cycles")

        words = config.read_trace()
        headers = words[: np.flatnonzero(words)[-1] : 8]
        headers += 2 << 21
        headers ^= 1 << 31
        config.write_trace(words)
        script("parse.py", "--input", "trace.txt", "--colshift", "2", *files, "b.json")
        self.assertEqual(Path("b.json").read_text(), Path("a.json").read_text())

        refused = script("get_trace_summary.py", "--input", "trace.txt")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("error: 'trace.txt' is not a timeline", refused.stderr)

    def test_a_design_that_traces_nothing_is_refused(self):
        @iron.jit(trace_config=TraceConfig(64))
        def plain(x: In, y: Out):
            return adding(1).resolve_program()

        with self.assertRaisesRegex(HostRuntimeError, "call enable_trace"):
            added_by(plain)


unittest.main()
