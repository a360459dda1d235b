"""Small designs around a core's body, for the tests of the placed API."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from aie.dialects.aie import AIEDevice, ObjectFifoPort, core, device, object_fifo, tile
from aie.dialects.aiex import (
    dma_await_task,
    dma_start_task,
    runtime_sequence,
    shim_dma_single_bd_task,
)
from aie.extras.context import mlir_mod_ctx


def array(shape, dtype=np.int32):
    return np.ndarray[shape, np.dtype[dtype]]


def in_device(body):
    with mlir_mod_ctx() as context:
        device(AIEDevice.npu2)(body)
    return context.module


def in_core(body, in_type=array((16,)), out_type=array((16,))):  # noqa: B008
    """A design whose core runs `body(x, y)` once, on the host's input and output."""

    def fill():
        shim, worker = tile(0, 0), tile(0, 2)
        into = object_fifo("into", shim, worker, 1, in_type)
        back = object_fifo("back", worker, shim, 1, out_type)

        @core(worker, stack_size=4096)
        def program():
            body(into.acquire(ObjectFifoPort.Consume, 1), back.acquire(ObjectFifoPort.Produce, 1))
            into.release(ObjectFifoPort.Consume, 1)
            back.release(ObjectFifoPort.Produce, 1)

        @runtime_sequence(in_type, out_type)
        def sequence(x, y):
            result = shim_dma_single_bd_task(back, y, issue_token=True)
            dma_start_task(shim_dma_single_bd_task(into, x), result)
            dma_await_task(result)

    return in_device(fill)


def simulate(module, data, *flags):
    """Argument 1 after a run with `data` as argument 0."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "design.mlir").write_text(module.operation.get_asm(enable_debug_info=True))
        np.save(Path(folder, "x.npy"), data)
        command = ["tessera", "run", "design.mlir", "--in", "0=x.npy", "--out", "1=y.npy", *flags]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return np.load(Path(folder, "y.npy"))


def compute(body, data, shape, dtype=np.int32):
    module = in_core(body, array(data.shape, data.dtype.type), array(shape, dtype))
    return simulate(module, data).view(dtype).reshape(shape)
