"""Builds the designs that host.cpp runs."""

import numpy as np

from aie import iron
from aie.extras import types as T
from aie.iron import Buffer, In, Kernel, ObjectFifo, Out, Program, Runtime, Worker
from aie.iron.scratchpad_parameter import ScratchpadParameter

TILE, TILES = 96, 32


@iron.jit
def scaled(x: In, y: Out, factors: In):
    tile, whole = T.memref(TILE, T.bf16()), T.memref(TILES * TILE, T.bf16())
    fifos = xs, ys, scales = ObjectFifo(tile), ObjectFifo(tile), ObjectFifo(tile)
    activate = Kernel("activate", "kernels.a", [tile] * 2)
    multiply = Kernel("eltwise_mul_bf16_vector", "kernels.a", [tile] * 3)

    def core(source, result, scale, activated):
        activate(source.acquire(1), activated)
        multiply(activated, scale.acquire(1), result.acquire(1))
        for end in (source, result, scale):
            end.release(1)

    def sequence(x, y, factors, source, result, scale):
        source.fill(x)
        scale.fill(factors)
        result.drain(y, wait=True)

    worker = Worker(core, [xs.cons(), ys.prod(), scales.cons(), Buffer(tile)], trace=1)
    runtime = Runtime(sequence, [whole] * len(fifos) + [xs.prod(), ys.cons(), scales.prod()])
    program = Program(iron.get_current_device(), runtime, workers=[worker])
    program.enable_trace(8192)
    return program.resolve_program()


@iron.jit(full_elf=True)
def doubled(y: Out):
    word = np.ndarray[(1,), np.dtype[np.int32]]
    ys = ObjectFifo(word)

    def core(result, level):
        result.acquire(1)[0] = level.read() * 2
        result.release(1)

    def sequence(y, result):
        iron.sync_parameters()
        result.drain(y, wait=True)

    worker = Worker(core, [ys.prod(), ScratchpadParameter("level", np.int32)])
    runtime = Runtime(sequence, [word, ys.cons()])
    return Program(iron.get_current_device(), runtime, workers=[worker]).resolve_program()


scaled.compile("final.xclbin", "insts.bin")
doubled.compile(full_elf_path="doubled.elf")
