"""Measure how the cost of `tessera compile` grows with ten times the transfers, tiles or devices."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from compile import Cost, measure

OBJECT = "memref<64xi32>"


def stage(number: int, source: str, tile: str) -> str:
    """A core that adds its own number to what it is sent, so that no two have the same code."""
    return f"""
  aie.objectfifo @f{number}({source}, {{{tile}}}, 2 : i32) {{via_DMA = true}} : !aie.objectfifo<{OBJECT}>
  aie.core({tile}) {{
    %zero = arith.constant 0 : index
    %number = arith.constant {number} : i32
    cf.br ^loop
  ^loop:
    %object = aie.objectfifo.acquire @f{number}(Consume, 1) : {OBJECT}
    %old = memref.load %object[%zero] : {OBJECT}
    %new = arith.addi %old, %number : i32
    memref.store %new, %object[%zero] : {OBJECT}
    aie.objectfifo.release @f{number}(Consume, 1)
    cf.br ^loop
  }}"""


def with_transfers(count: int, name: str = "main") -> str:
    whole = f"memref<{64 * count}xi32>"
    tasks = "".join(
        f"""
    %task{k} = aiex.dma_configure_task_for @f0 {{
      aie.dma_bd(%data : {whole} offset = {64 * k} len = 64)
      aie.end
    }} {{issue_token = true}}
    aiex.dma_start_task(%task{k})
    aiex.dma_await_task(%task{k})"""
        for k in range(count)
    )
    return f"""aie.device(npu2) @{name} {{
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2){stage(0, "%shim", "%tile")}
  aie.runtime_sequence(%data: {whole}) {{{tasks}
  }}
}}
"""


def with_tiles(count: int) -> str:
    tiles = "".join(f"\n  %t{k} = aie.logical_tile<CoreTile>(?, ?)" for k in range(count + 1))
    stages = "".join(stage(k, f"%t{k}", f"%t{k + 1}") for k in range(count))
    return f"aie.device(xcve2802) {{{tiles}{stages}\n}}\n"


def with_devices(count: int) -> str:
    return "".join(with_transfers(4, f"device{k}") for k in range(count))


def cost_of(text: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        design = Path(folder, "design.mlir")
        design.write_text(text)
        cost = measure(design)
    if cost is None:
        raise SystemExit("a generated design was refused")
    return cost


def compare(what: str, write: Callable[[int], str], count: int) -> None:
    small, large = cost_of(write(count)), cost_of(write(10 * count))
    print(
        f"{count} to {10 * count} {what}: {small.seconds * 1000:.0f} to"
        f" {large.seconds * 1000:.0f} ms, {large.seconds / small.seconds:.1f} times the time,"
        f" {large.mebibytes / small.mebibytes:.1f} times the memory"
    )


if __name__ == "__main__":
    compare("transfers", with_transfers, 2000)
    compare("tiles", with_tiles, 30)
    compare("devices", with_devices, 30)
