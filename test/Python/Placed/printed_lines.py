"""A design that is printed to a file still has its reports name the program's lines."""

# RUN: %python %s > %t.mlir
# RUN: not tessera check %t.mlir 2>&1 | FileCheck %s
# RUN: sed 's/$/\r/' %t.mlir > %t.crlf.mlir
# RUN: not tessera check %t.crlf.mlir 2>&1 | FileCheck %s
# RUN: aie-opt --tessera-lower-to-physical %t.mlir | grep 'sym_name = "scratch_buf"'

# Once the file is edited, its own lines say more.
# RUN: sed 's/@back/@result/' %t.mlir > %t.edited.mlir
# RUN: not tessera check %t.edited.mlir 2>&1 | FileCheck %s --check-prefix=EDITED
# EDITED: edited.mlir:{{[0-9]+}}:

# Any other output stays as the program wrote it.
# RUN: %python %s | not grep Python
# RUN: %python %s and-more > %t.log
# RUN: not grep Python %t.log

import sys

from designs import array, in_device

from aie.dialects import aie, aiex


def design():
    shim, worker = aie.tile(0, 0), aie.tile(0, 2)
    back = aie.object_fifo("back", worker, shim, 1, array((4,)))
    scratch = aie.buffer(worker, array((4,)))
    never = aie.lock(worker, init=0)

    @aie.core(worker)
    def program():
        # CHECK: printed_lines.py:[[@LINE+1]]:{{.*}} waits for lock `never`
        aie.use_lock(never, aie.LockAction.AcquireGreaterEqual)
        back.acquire(aie.ObjectFifoPort.Produce, 1)[:] = scratch
        back.release(aie.ObjectFifoPort.Produce, 1)

    @aiex.runtime_sequence(array((4,)))
    def sequence(y):
        aiex.npu_dma_memcpy_nd(back, 0, y)
        aiex.dma_wait(back)


print(in_device(design), *sys.argv[1:])
