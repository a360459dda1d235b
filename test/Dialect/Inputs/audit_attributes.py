"""Fail unless each attribute of each op changes what `tessera compile` writes.

usage: audit_attributes.py [--each] SOURCE-FOLDER LLVM-INCLUDE-FOLDER DESIGN...

The attributes come from the ODS files, so a new one is audited without being named here. Each is
given other values, wherever the designs use its op, until one changes a binary; or else all must be
refused. --each lists every op on which a value is ignored, which is how to look for attributes that
are read only in some places.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# These change no file of a build without Peano. Each says what reads it.
DESCRIPTIVE = {
    "aie.core data_size": "the allocator, which refuses a tile that lacks that room",
    "aie.core link_merge_files": "the step that compiles cores",
    "aie.objectfifo sym_name": "reports, and the ops that use the fifo",
    "aie.objectfifo.pool fifoName": "reports",
    "aie.objectfifo.segment sym_name": "the endpoints that list it",
    "aie.objectfifo.core_endpoint sym_name": "the core's acquires and releases",
    "aie.objectfifo.dma_endpoint sym_name": "the route that names it",
    "aie.route_endpoint fifoName": "reports",
    "aie.shim_dma_allocation plio": "the allocator of channels, which leaves the DMA's free",
    "aie.trace.host_config routing": "the parser, since it has one value",
    "aie.trace.reg mask": "the merge of writes to one register, which refuses overlaps",
    "aie.use_lock blocking": "the verifier, since only one value can be honoured",
    "aiex.read_scratchpad_parameter buffer": "the lowering, which refuses it",
    "aiex.scratchpad_parameter state_table_idx": "the lowering, which refuses all but one value",
    "aiex.herd width": "the check of selections",
    "aiex.herd height": "the check of selections",
    "aie.dma sym_name": "a name for the reader, in physical.mlir",
    "aie.external_buffer sym_name": "reports",
    "aie.lock sym_name": "reports",
    "aie.plio col": "the end of a wire",
    "aie.trace.event label": "the track's name in a timeline",
    "aie.trace.reg comment": "a note for the reader, in physical.mlir",
    "aie.wire source_bundle": "records that the hardware has the wire",
    "aie.wire dest_bundle": "records that the hardware has the wire",
    "aie.runtime_sequence trace_buffer": "where `tessera run` finds the trace",
}

VALUES_BY_TYPE = {
    "UnitAttr": ["unit"],
    "BoolAttr": ["true", "false"],
    "StringAttr": ['"other"'],
    "PacketInfoAttr": ["#aie.packet_info<pkt_type = 1, pkt_id = 9>"],
    "BdIterationAttr": ["#aie.bd_iteration<size = 2, stride = 4, current = 0>"],
    "TransportAttr": ["#aie.transport<dma>"],
}
VALUES_BY_NAME = {
    "allocation_scheme": ['"basic-sequential"', '"bank-aware"'],
    "link_files": ['["other.o"]'],
    "link_merge_files": ['["other.ll"]'],
}
OPENERS, CLOSERS = "([{<", ")]}>"


def declared_attributes(source, llvm_includes):
    """Map each op to its attributes, and those to sample values of their types."""
    folder = source / "include/tessera/Dialect"
    everything = "".join(f'include "{path}"\n' for path in sorted(folder.glob("*Ops.td")))
    command = ["llvm-tblgen", "--dump-json", f"-I{source}/include", f"-I{llvm_includes}"]
    records = json.loads(subprocess.check_output(command, input=everything.encode()))
    ops = {}
    for op in (records[name] for name in records["!instanceof"]["Op"]):
        ops[f"{records[op['opDialect']['def']]['name']}.{op['opName']}"] = {
            name: VALUES_BY_NAME.get(name) or samples_of(records[kind["def"]], records)
            for kind, name in op["arguments"]["args"]
            if "Attr" in records[kind["def"]]["!superclasses"]
        }
    return ops


def samples_of(kind, records):
    """Values of the attribute's type. None stands for leaving it out, where that is no value."""
    absent = [] if kind["defaultValue"] and kind["defaultValue"] != "false" else [None]
    storage = (kind["storageType"] or "").split("::")[-1].strip()
    if storage in VALUES_BY_TYPE:
        return VALUES_BY_TYPE[storage] + absent
    while not kind["constBuilderCall"] and kind["baseAttr"]:
        kind = records[kind["baseAttr"]["def"]]
    integer = re.search(r"getIntegerType\((\d+)(.*false)?", kind["constBuilderCall"] or "")
    name = f"{'ui' if integer[2] else 'i'}{integer[1]}" if integer else "i32"
    return [f"{number} : {name}" for number in (1, 0, 2, 64, 2048)] + absent


def split_properties(line):
    """The text before an op's properties, the properties, and the text after them."""
    head = re.match(r'[^"]*"[\w.]+"\([^)]*\)(\[[^\]]*\])?', line)[0]
    if not line.startswith(" <{", len(head)):
        return head, {}, line[len(head) :]
    depth, entries = 0, [""]
    for token in re.finditer(r'"[^"]*"|->|.', line[len(head) + 3 :]):
        depth += (token[0] in OPENERS) - (token[0] in CLOSERS)
        if depth < 0:
            pairs = (entry.strip().partition(" = ") for entry in entries)
            rest = line[len(head) + 3 + token.end() + 1 :]
            return head, {name: value or "unit" for name, _, value in pairs}, rest
        if token[0] == "," and depth == 0:
            entries.append("")
        else:
            entries[-1] += token[0]
    raise ValueError(line)


def other_values(value, samples, peers):
    others = []
    for number in re.finditer(r"(?<![\w.@])-?\d+(?![\w.])", value or ""):
        old = int(number[0])
        for new in (old + 1, old * 2, old - 1, old + 4, old // 2):
            others.append(f"{value[: number.start()]}{new}{value[number.end() :]}")
    return [other for other in dict.fromkeys(others + peers + samples) if other != value]


def binaries_of(lines, flags):
    """What the design compiles to, or None if it is refused."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["tessera", "compile", "-", "-o", folder, "--no-check", *flags]
        result = subprocess.run(command, input="\n".join(lines).encode(), capture_output=True)
        assert result.returncode in (0, 1), "\n".join([*lines, result.stderr.decode()])
        files = (path for path in Path(folder).iterdir() if path.name != "physical.mlir")
        return None if result.returncode else {path.name: path.read_bytes() for path in files}


class Design:
    def __init__(self, path):
        generic = ["aie-opt", path, "--mlir-print-op-generic", "--mlir-print-local-scope"]
        self.path = path
        self.lines = subprocess.check_output(generic, text=True).splitlines()
        self.flags = re.findall(r"// FLAGS: (\S+)", Path(path).read_text())
        self.binaries = binaries_of(self.lines, self.flags)
        assert self.binaries, f"{path} does not compile"
        names = (re.match(r'[^"]*"(aiex?\.[\w.]+)"\(', line) for line in self.lines)
        self.ops = [(name[1], index) for index, name in enumerate(names) if name]

    def effect_of(self, index, attribute, samples, peers):
        head, properties, tail = split_properties(self.lines[index])
        verdict = "refused"
        for value in other_values(properties.get(attribute), samples, peers):
            changed = {**properties, attribute: value}
            text = ", ".join(f"{name} = {given}" for name, given in changed.items() if given)
            line = f"{head} <{{{text}}}>{tail}"
            binaries = binaries_of(
                [*self.lines[:index], line, *self.lines[index + 1 :]], self.flags
            )
            if binaries == self.binaries:
                verdict = "ignored"
            elif binaries:
                return "read"
        return verdict


def main():
    arguments = [word for word in sys.argv[1:] if word != "--each"]
    declared = declared_attributes(Path(arguments[0]), arguments[1])
    designs = [Design(path) for path in arguments[2:]]
    faults = []
    for op, attributes in declared.items():
        # `tessera compile` refuses every cert op.
        if op.startswith("aiex.cert."):
            continue
        uses = [(design, index) for design in designs for name, index in design.ops if name == op]
        for attribute, samples in attributes.items():
            key = f"{op} {attribute}"
            values = [split_properties(design.lines[at])[1].get(attribute) for design, at in uses]
            peers = list(dict.fromkeys(filter(None, values)))
            verdicts = set()
            # Where the attribute is given, it is likeliest to matter.
            for _, (design, at) in sorted(
                zip(values, uses, strict=True), key=lambda pair: pair[0] is None
            ):
                if key in DESCRIPTIVE:
                    break
                verdict = design.effect_of(at, attribute, samples, peers)
                verdicts.add(verdict)
                if "--each" in sys.argv and verdict == "ignored":
                    print(f"{design.path}: {attribute} does nothing in {design.lines[at].strip()}")
                if "--each" not in sys.argv and verdict == "read":
                    break
            if key in DESCRIPTIVE or "read" in verdicts:
                continue
            if "ignored" in verdicts:
                faults.append(f"{key}: is ignored")
            elif not peers:
                faults.append(f"{key}: no design gives it a value")
    print("\n".join(faults) or f"{sum(map(len, declared.values()))} attributes are read")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
