"""Print the cases of a table as a file for `aie-opt --split-input-file --verify-diagnostics`.

A line `in PLACE` or `in PLACE of DEVICE` says where the cases below it stand. A case is the start
of its message, and then its ops, indented. The error is expected on the last line. A line that
starts with `+` is declared in the device instead.
"""

import re
import sys

DECLARED = """%shim = aie.tile(2, 0)
%mem = aie.tile(2, 1)
%tile = aie.tile(2, 3)
%north = aie.tile(2, 4)
%far = aie.tile(3, 5)
%store = aie.buffer(%mem) {sym_name = "store"} : memref<64xi32>
%halves = aie.buffer(%mem) : memref<64xi16>
%words = aie.buffer(%tile) {sym_name = "words"} : memref<64xi32>
%lock = aie.lock(%tile)
%other = aie.lock(%tile)
%one = arith.constant 1 : i32
%index = arith.constant 1 : index
aie.shim_dma_allocation @feed(%shim, MM2S, 0)"""
PROGRAM = "{{\naie.dma_start(MM2S, 0, ^bd, ^end)\n^bd:\n{0}\naie.next_bd ^end\n^end:\naie.end\n}}"
SEQUENCE = """aie.runtime_sequence(%x: memref<4096xi32>, %bytes: memref<64xi8>, %n: i32, %m: i64) {{
{0}
}}"""
TASK = "%task = aiex.dma_configure_task(%shim, MM2S, 0) {{\n{0}\naie.end\n}}"
PLACES = {
    "device": ["{0}"],
    "core": ["aie.core(%tile) {{\n{0}\naie.end\n}}"],
    "core tile descriptor": ["aie.mem(%tile) " + PROGRAM],
    "mem tile descriptor": ["aie.memtile_dma(%mem) " + PROGRAM],
    "switchbox": ["aie.switchbox(%tile) {{\n{0}\n}}"],
    "trace": ["aie.trace @probe(%tile) {{\n{0}\n}}"],
    "sequence": [SEQUENCE],
    "task": [TASK, SEQUENCE],
}
ABBREVIATIONS = {
    "FIFO": ": !aie.objectfifo<memref<16xi32>>",
    "WHOLE": ": memref<64xi32> { aie.objectfifo.segment @all {offset = 0 : i32, size = 64 : i32} }",
    "THIRDS": """: memref<64xi32> { aie.objectfifo.segment @a {offset = 0 : i32, size = 8 : i32}
        aie.objectfifo.segment @b {offset = 8 : i32, size = 8 : i32}
        aie.objectfifo.segment @c {offset = 16 : i32, size = 48 : i32} }""".replace("\n", " "),
    "VIEW": "!aie.objectfifosubview<memref<16xi32>>",
    "...0": ", ".join(
        f"{name} = 0 : i32"
        for name in """column buffer_length buffer_offset enable_packet packet_id packet_type d0_size
        d0_stride d1_size d1_stride d2_stride iteration_current iteration_size iteration_stride next_bd
        use_next_bd valid_bd lock_rel_val lock_rel_id lock_acq_enable lock_acq_val lock_acq_id""".split()
    ),
}


def spelled(ops):
    ops = re.sub(r"PAD\((\d+), (\d+)\)", r"<const_pad_before = \1, const_pad_after = \2>", ops)
    for short, full in ABBREVIATIONS.items():
        ops = ops.replace(short, full)
    return re.sub(r"(\d+) times (.*?) end", lambda each: " ".join([each[2]] * int(each[1])), ops)


def main():
    parts = []
    table = re.sub(r"(?m)^#.*\n", "", sys.stdin.read())
    for heading, body in re.findall(r"(?m)^(\S.*)\n((?: .*\n)*)", table):
        if not body:
            place, _, device = heading.removeprefix("in ").partition(" of ")
            continue
        lines = [line.strip() for line in spelled(body).splitlines()]
        lines.insert(
            -1, f"{'+' * lines[-1].startswith('+')}// expected-error @+1 {{{{{heading}}}}}"
        )
        text = "\n".join(line for line in lines if not line.startswith("+"))
        for around in PLACES[place]:
            text = around.format(text)
        declared = "\n".join([DECLARED, *(line[1:] for line in lines if line.startswith("+"))])
        parts.append(f"aie.device({device or 'npu2'}) {{\n{declared}\n{text}\n}}\n")
    print("// -----\n".join(parts))


if __name__ == "__main__":
    main()
