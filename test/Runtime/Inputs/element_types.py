"""Writes a design that moves elements of one type through every kind of memory, and its result.

Usage: element_types.py BITS | index. The files are design.mlir and expected.bin.
"""

import random
import sys
from pathlib import Path

COUNT = 32


def pack(values: list[int], bits: int) -> bytes:
    return sum(value << bits * at for at, value in enumerate(values)).to_bytes(
        len(values) * bits // 8, "little"
    )


def main(name: str) -> None:
    scalar = name if name == "index" else f"i{name}"
    bits = 64 if name == "index" else int(name)
    rng = random.Random(name)
    table, constants = ([rng.getrandbits(min(bits, 63)) for _ in range(COUNT)] for _ in range(2))
    # Odd places come from the buffer, reversed on the stack; even ones from the global.
    result = [table[COUNT - 1 - at] if at % 2 else constants[at] for at in range(COUNT)]
    Path("expected.bin").write_bytes(pack(result, bits))
    memref, words = f"memref<{COUNT}x{scalar}>", COUNT * bits // 32
    Path("design.mlir").write_text(f"""
aie.device(npu2_1col) {{
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {{%shim}}, 1 : i32) : !aie.objectfifo<{memref}>
  %table = aie.buffer(%tile) : {memref} = dense<{table}>
  memref.global "private" constant @constants : {memref} = dense<{constants}>
  aie.core(%tile) {{
    %y = aie.objectfifo.acquire @out(Produce, 1) : {memref}
    %constants = memref.get_global @constants : {memref}
    %stack = memref.alloca() : {memref}
    affine.for %i = 0 to {COUNT} {{
      %v = affine.load %table[%i] : {memref}
      affine.store %v, %stack[{COUNT - 1} - %i] : {memref}
    }}
    memref.copy %constants, %y : {memref} to {memref}
    affine.for %i = 1 to {COUNT} step 2 {{
      %v = affine.load %stack[%i] : {memref}
      affine.store %v, %y[%i] : {memref}
    }}
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }}
  aie.runtime_sequence(%y: memref<{words}xi32>) {{
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, {words}][0, 0, 0, 1]) {{id = 0 : i64, metadata = @out}} : memref<{words}xi32>
    aiex.npu.dma_wait {{symbol = @out}}
  }}
}}
""")


main(sys.argv[1])
