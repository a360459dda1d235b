# Programs declare one tile of an argument, and move a whole tensor that their host passes.

# RUN: %python %s 16 > %t.short.mlir
# RUN: %python %s 64 > %t.exact.mlir
# RUN: not grep memref.cast %t.exact.mlir
# RUN: tessera compile %t.short.mlir -o %t.short 2>&1 | FileCheck %s
# RUN: tessera compile %t.exact.mlir -o %t.exact
# RUN: cmp %t.short/insts_main_sequence.bin %t.exact/insts_main_sequence.bin

import sys

from designs import array, in_device

from aie.dialects import aie, aiex

declared = array((int(sys.argv[1]) // 4, 4))


def design():
    shim, middle = aie.tile(0, 0), aie.tile(0, 1)
    into = aie.object_fifo("into", shim, middle, 2, array((16,)))
    back = aie.object_fifo("back", middle, shim, 2, array((16,)))
    aie.object_fifo_link(into, back)

    @aiex.runtime_sequence(declared, declared)
    def sequence(x, y):
        # CHECK: overrun.py:[[@LINE+1]]:{{.*}} warning: this transfer ends at byte 256 of argument 0
        send = aiex.shim_dma_single_bd_task(into, x, sizes=[8, 8], strides=[1, 8])
        receive = aiex.shim_dma_single_bd_task(back, y, sizes=[64], issue_token=True)
        aiex.dma_start_task(send, receive)
        aiex.dma_await_task(receive)


print(in_device(design))
