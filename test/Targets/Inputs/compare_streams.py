"""usage: DESIGN FOLDER (TILES ROWS COLS)...  Holds generated C++ against the evaluator and the static path."""

import struct
import subprocess
import sys
from pathlib import Path

QUEUE = 0x1D204
SIGNATURE = ", %tiles: i64, %rows: i64, %cols: i64) {"


def states(stream):
    """The registers at each push and each sync."""
    words = struct.unpack(f"<{len(stream) // 4}I", stream)
    registers, seen, at = {}, [], 4
    while at < len(words):
        opcode, rest = words[at], words[at:]
        size = {0: 6, 1: rest[3] // 4, 3: 7, 0x80: 4, 0x81: 12}[opcode]
        if opcode in (0, 3):
            registers[rest[2]] = rest[4]
        elif opcode == 1:
            registers.update({rest[2] + 4 * index: word for index, word in enumerate(rest[4:size])})
        elif opcode == 0x81:
            registers[rest[6]] = rest[8:12]
        if opcode == 0x80 or (opcode == 0 and rest[2] == QUEUE):
            seen.append((opcode, dict(registers)))
        at += size
    return seen


def compiled(design, folder, *flags):
    subprocess.run(
        ["tessera", "compile", "--no-check", design, "-o", folder, *flags],
        check=True,
        capture_output=True,
    )
    return (folder / "insts_main_rows.bin").read_bytes()


design, folder, numbers = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
for start in range(0, len(numbers), 3):
    values = numbers[start : start + 3]
    generated = subprocess.run(
        [folder / "generate", *values], check=True, capture_output=True
    ).stdout
    evaluated = compiled(
        design, folder, *(f"--scalar={2 + index}={value}" for index, value in enumerate(values))
    )
    assert generated == evaluated, values

    constants = "".join(
        f"\n%{name} = arith.constant {n} : i64"
        for name, n in zip(("tiles", "rows", "cols"), values, strict=False)
    )
    (folder / "static.mlir").write_text(design.read_text().replace(SIGNATURE, ") {" + constants))
    static = states(compiled(folder / "static.mlir", folder))
    assert len(static) > 1 and states(generated) == static, values
