#!/usr/bin/env python3
"""Bytes that a full and a delta reconfiguration send, between two designs that differ in one core."""

import argparse
import itertools
import struct
import subprocess
import tempfile
from pathlib import Path

ROWS = 4
OBJECT = "memref<64xi32>"
PROGRAM_BYTES = (0, 1024, 8192)  # Of the 16 KiB that a core holds.


def program_elf(word: int, size: int) -> bytes:
    """A core's ELF file, whose only segment fills the start of program memory with one word."""
    header, segment = struct.Struct("<16s2H5I6H"), struct.Struct("<8I")
    fields = (2, 264, 1, 0, header.size, 0, 0, header.size, segment.size, 1, 40, 0, 0)
    return (
        header.pack(b"\x7fELF\x01\x01\x01", *fields)
        + segment.pack(1, header.size + segment.size, 0, 0, size, size, 5, 4)
        + struct.pack("<I", word) * (size // 4)
    )


def core(col: int, row: int, gain: int) -> str:
    """One stage of a column's pipeline. The gain sets its data."""
    name = f"{col}_{row}"
    return f"""
  %gain{name} = aie.buffer(%t{name}) : memref<1xi32> = dense<{gain}>
  aie.core(%t{name}) {{
    %c0 = arith.constant 0 : index
    %in = aie.objectfifo.acquire @f{name}(Consume, 1) : {OBJECT}
    %out = aie.objectfifo.acquire @f{col}_{row + 1}(Produce, 1) : {OBJECT}
    %gain = memref.load %gain{name}[%c0] : memref<1xi32>
    %x = memref.load %in[%c0] : {OBJECT}
    %y = arith.muli %x, %gain : i32
    memref.store %y, %out[%c0] : {OBJECT}
    aie.objectfifo.release @f{name}(Consume, 1)
    aie.objectfifo.release @f{col}_{row + 1}(Produce, 1)
    aie.end
  }}"""


def device(name: str, cols: int, first_gain: int) -> str:
    lines = [f"aie.device(npu2) @{name} {{"]
    transfers = []
    for col in range(cols):
        rows = [0, *range(2, 2 + ROWS)]
        lines += [f"%t{col}_{row} = aie.tile({col}, {row})" for row in rows]
        for index, (source, dest) in enumerate(zip(rows, [*rows[1:], 0], strict=True)):
            ends = f"%t{col}_{source}, {{%t{col}_{dest}}}, 2 : i32"
            lines.append(
                f"aie.objectfifo @f{col}_{index + 2}({ends}) {{via_DMA = true}} : !aie.objectfifo<{OBJECT}>"
            )
        lines += [core(col, row, first_gain if (col, row) == (0, 2) else 2) for row in rows[1:]]
        copy = "aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1])"
        transfers += [
            f"{copy} {{id = 0 : i64, metadata = @f{col}_2}} : {OBJECT}",
            f"{copy} {{id = 1 : i64, metadata = @f{col}_{2 + ROWS}}} : {OBJECT}",
            f"aiex.npu.dma_wait {{symbol = @f{col}_{2 + ROWS}}}",
        ]
    return "\n".join([*lines, f"aie.runtime_sequence(%x: {OBJECT}) {{", *transfers, "}", "}"])


def design(cols: int) -> str:
    """`@once` runs the first design, and `@twice` then switches to the second."""
    first = f"aiex.configure @first {{ aiex.run @sequence(%x) : ({OBJECT}) }}"
    return f"""
aie.device(npu2) @main {{
  aie.runtime_sequence @once(%x: {OBJECT}) {{ {first} }}
  aie.runtime_sequence @twice(%x: {OBJECT}) {{
    {first}
    aiex.npu.load_pdi {{device_ref = @second}}
  }}
}}
{device("first", cols, 2)}
{device("second", cols, 3)}
"""


def bytes_to_switch(tessera: Path, cols: int, program_bytes: int, mode: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "design.mlir")
        source.write_text(design(cols))
        # Programs differ where the gains do, in every word.
        for name, col, row in itertools.product(
            ("first", "second"), range(cols), range(2, 2 + ROWS)
        ):
            gain = 3 if (name, col, row) == ("second", 0, 2) else 2
            Path(folder, f"elfs_{name}_core_{col}_{row}.elf").write_bytes(
                program_elf(gain, program_bytes)
            )
        # Without Peano, `compile` leaves the programs out, and `aiecc` can take them ready-made.
        build = (
            ["aiecc", "--no-compile", "--no-link", "--get-npu-insts"]
            if program_bytes
            else ["tessera", "compile", "-o", folder]
        )
        command: list[str | Path] = [
            tessera.resolve().with_name(build[0]),
            *build[1:],
            source,
            "--expand-load-pdis",
            f"--reconfigure={mode}",
        ]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if result.returncode:
            raise SystemExit(result.stderr)
        once, twice = (
            Path(folder, f"insts_main_{name}.bin").stat().st_size for name in ("once", "twice")
        )
    return twice - once


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tessera", type=Path, help="the tessera executable")
    tessera = parser.parse_args().tessera
    print("cores  program bytes  full bytes  delta bytes  share")
    for cols, program_bytes in itertools.product((1, 2, 8), PROGRAM_BYTES):
        full, delta = (
            bytes_to_switch(tessera, cols, program_bytes, mode) for mode in ("full", "delta")
        )
        print(f"{cols * ROWS:5}  {program_bytes:13}  {full:10}  {delta:11}  {delta / full:5.0%}")


if __name__ == "__main__":
    main()
