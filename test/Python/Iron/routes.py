"""Lines and names reach a report by every route from Python to the tools."""

# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: not env TESSERA_PYTHON=%python tessera check %s 2>&1 | FileCheck %s
# RUN: %python %s > design.mlir
# RUN: not tessera run design.mlir 2>&1 | FileCheck %s
# RUN: not aiecc design.mlir --get-xclbin --get-npu-insts 2>&1 | FileCheck %s
# RUN: not %python %s build 2>&1 | FileCheck %s
# RUN: not %python %s launch 2>&1 | FileCheck %s
# RUN: %python %s warn 2>&1 | FileCheck %s --check-prefix=WARNING

# The printed design keeps the symbols that MLIR-AIE gives.
# RUN: FileCheck %s --check-prefix=PRINTED < design.mlir
# PRINTED: aie.objectfifo @of0(

import sys

import numpy as np
from pieces import BLOCK, copy, program

from aie import iron


def design(x: iron.In = None, y: iron.Out = None):
    def sequence(x, y, source, result):
        source.fill(x)
        # CHECK: routes.py:[[@LINE+2]]:{{.*}}the run hangs{{.*}}(`answers`)
        # WARNING: routes.py:[[@LINE+1]]:{{.*}}warning: {{.*}}(`answers`) has more data
        result.drain(y, wait=True, transfer_len=32)

    pixels, answers = iron.ObjectFifo(BLOCK), iron.ObjectFifo(BLOCK)
    ends = [pixels.cons(), answers.prod()]
    # CHECK: .py:{{[0-9]+}}:{{.*}}(`painters[0]`) has reached the end
    painters = [iron.Worker(copy, ends, while_true="warn" in sys.argv)]
    return program(pixels, answers, painters, sequence).resolve_program()


if len(sys.argv) == 1:
    print(design())
else:
    flags = ["--no-check"] * ("launch" in sys.argv)
    iron.jit(design, aiecc_flags=flags)(*(iron.zeros(64, dtype=np.int32) for _ in "xy"))
