#!/usr/bin/env python3
"""Writes the modules of the package `aie` that restate the ODS files and the hardware's tables."""

import argparse
import builtins
import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
Record = dict[str, Any]

# MLIR-AIE's names for what our ODS files call otherwise. Ops of `npu.` also get the prefix `Npu`.
WORDS = {"Dma": "DMA", "Bd": "BD", "Bp": "BP", "Plio": "PLIO", "Amsel": "AMSel"}
CLASSES = {
    "BpIdOp": "BPIDOp",
    "CertWaitTctsOp": "CertWaitTCTSOp",
    "ControlPacketOp": "NpuControlPacketOp",
    "DmaBdPacketOp": "DMABDPACKETOp",
    "DmaBdPoolPopOp": "DMABdPoolPopOp",
    "DmaBdPoolPushOp": "DMABdPoolPushOp",
    "DmaChannelResetForOp": "DmaChannelResetForOp",
    "DmaChannelResetOp": "DmaChannelResetOp",
    "DmaStartBdChainForOp": "DMAStartBdChainForOp",
    "DmaStartBdChainOp": "DMAStartBdChainOp",
    "ObjectFifoOp": "ObjectFifoCreateOp",
    "RtpWriteOp": "NpuWriteRTPOp",
    "TraceStartOp": "TraceStartEventOp",
    "TraceStopOp": "TraceStopEventOp",
}
ENUMS = {
    "Bundle": "WireBundle",
    "DmaDirection": "DMAChannelDir",
    "FifoPort": "ObjectFifoPort",
    "ParameterKind": "ScratchpadParameterKind",
    "ScratchpadFunction": "StateTableFunc",
    "TileKind": "AIETileType",
    "TileModule": "TracePacketType",
    "TraceRouting": "TraceShimRouting",
}
MEMBERS = {
    "ParameterKind": ["Core", "Addr", "Repeat"],
    "ScratchpadFunction": ["Mul", "Incr", "Decr"],
    "TileModule": ["Core", "Mem", "ShimTile", "MemTile"],
    "TraceRouting": ["Single"],
}
#: The required arguments of ops that take them in another order in MLIR-AIE.
ORDERS = {
    "aie.trace": ["tile", "sym_name"],
    "aie.trace.config": ["tile", "sym_name"],
    "aie.use_lock": ["lock", "action", "value"],
    "aiex.npu.blockwrite": ["address", "data"],
}
#: Functions that are written by hand, since they take other arguments than the op does.
HANDWRITTEN = """
    bd_chain buffer core device dma dma_await_task dma_bd dma_free_task dma_start_task
    external_buffer flow npu_address_patch npu_dma_memcpy_nd npu_sync npu_writebd runtime_sequence
    shim_dma_allocation tile use_lock
""".split()
#: Retired ops whose functions would hide a builtin, a standard module or `aie.route` on `import *`.
NOT_STARRED = {"aiex.iter", "aiex.route", "aiex.select", "aiex.token"}

ANNOTATIONS = {"BoolAttr": "bool", "UnitAttr": "bool", "StrAttr": "str", "SymbolNameAttr": "str"}
FIXED_TYPES = {"Index": "INDEX", "I1": "I1", "I32": "I32", "I64": "I64"}
# Offsets and lengths, and lists of sizes and strides, keep the types that MLIR-AIE's API gives them.
USUAL_COUNTS = {"?": "I32", "*": "I64"}
ARCHITECTURES = {"AIE1": "AIE1", "AIE2": "AIE2", "AIE2P": "AIE2p", "AIE2PS": "AIE2ps"}
EVENT_CLASSES = {
    "core": "CoreEvent",
    "memory": "MemEvent",
    "shim": "ShimTileEvent",
    "memtile": "MemTileEvent",
}


class Field(NamedTuple):
    name: str
    declaration: str
    annotation: str = "Any"
    is_required: bool = True


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def wrapped(items: list[str], indent: int) -> str:
    """Items with commas between them, on lines that break only there."""
    text = " ".join(item.replace(" ", "\0") + "," for item in items)
    margin = " " * indent
    options: Record = {"break_long_words": False, "break_on_hyphens": False}
    lines = textwrap.fill(text, 100, initial_indent=margin, subsequent_indent=margin, **options)
    return lines.replace("\0", " ")


def module(summary: str, source: str, *parts: str) -> str:
    head = f'"""{summary}"""\n\n# Generated from {source} by `make reference`.\n# fmt: off'
    return head + "\n" + "\n\n\n".join(parts) + "\n"


def enum_class(name: str, summary: str, members: list[tuple[str, Any]]) -> str:
    lines = "".join(f"\n    {member} = {value}" for member, value in members)
    return f'class {name}(Keyword):\n    """{summary[0].upper()}{summary[1:]}."""\n{lines}'


def exports(names: list[str]) -> str:
    return f"__all__ = [\n{wrapped([json.dumps(name) for name in names], 4)}\n]"


class Ods:
    def __init__(self, tablegen: str, llvm_includes: str) -> None:
        files = sorted((ROOT / "include/tessera/Dialect").glob("*Ops.td"))
        dump = subprocess.check_output(
            [tablegen, "--dump-json", f"-I{ROOT / 'include'}", f"-I{llvm_includes}"],
            input="".join(f'include "tessera/Dialect/{file.name}"\n' for file in files),
            text=True,
        )
        self._records: Record = json.loads(dump)

    def _all(self, kind: str) -> list[Record]:
        return [self._records[name] for name in self._records["!instanceof"][kind]]

    def _at(self, reference: Record) -> Record:
        record: Record = self._records[reference["def"]]
        return record

    def enums(self) -> Iterator[tuple[str, str, list[tuple[str, Any]]]]:
        for enum in self._all("PlainEnum"):
            name, cases = enum["className"], [self._at(case) for case in enum["enumerants"]]
            members = MEMBERS.get(name, [case["str"].replace("-", "") for case in cases])
            values = [case["value"] for case in cases]
            yield ENUMS.get(name, name), enum["summary"], list(zip(members, values, strict=True))

    def ops_module(self, dialect: str) -> str:
        parts, names = [], []
        for op in self._all("Op"):
            if self._at(op["opDialect"])["name"] != dialect:
                continue
            name, function = self._class_name(op), snake_case(op["opName"].replace(".", "_"))
            parts.append(self._op_class(f"{dialect}.{op['opName']}", name, op))
            names.append(name)
            if function not in HANDWRITTEN:
                parts.append(f"{function} = builder({name})")
                if f"{dialect}.{op['opName']}" not in NOT_STARRED:
                    assert not hasattr(builtins, function), function
                    names.append(function)
        used = set(re.findall(r"\w+", " ".join(parts)))
        bases = ["Attr", "Body", "Operand", "OpView", "RegionOp", "Successor", "builder"]
        imports = (
            "from __future__ import annotations\n\nfrom typing import Any\n\n"
            "from aie.dialects import _aie_enum_gen as enums\n"
            f"from aie.dialects._ods import {', '.join(name for name in bases if name in used)}\n"
            "from aie.ir import InsertionPoint, Location\n"
            f"from aie.ir._types import {', '.join(sorted(used & set(FIXED_TYPES.values())))}\n\n"
        )
        summary = f"A class and a function for each op of `{dialect}`."
        return module(summary, "the ODS files", imports + exports(names), *parts)

    @staticmethod
    def _class_name(op: Record) -> str:
        name: str = op["!name"]
        if name in CLASSES:
            return CLASSES[name]
        if op["opName"].startswith(("npu.", "cert.")):
            return f"Npu{name}" if op["opName"].startswith("npu.") else name
        if name.startswith("ShimDma") or op["opDialect"]["def"] == "AieDialect" or "Task" in name:
            return re.sub("|".join(WORDS), lambda word: WORDS[word[0]], name)
        return name.replace("Bp", "BP")

    def _op_class(self, full_name: str, name: str, op: Record) -> str:
        traits = {trait["def"] for trait in op["traits"]}
        fields = [self._argument(self._at(kind), key) for kind, key in op["arguments"]["args"]]
        fields += [Field(key, "Successor()") for _, key in op["successors"]["args"]]
        facts = [f'OPERATION_NAME = "{full_name}"']
        facts += ["IS_TERMINATOR = True"] * ("Terminator" in traits)
        facts += ["HAS_SEGMENTS = True"] * ("AttrSizedOperandSegments" in traits)
        parameters = ["self"]
        for kind, _ in op["results"]["args"]:
            if kind["def"] in FIXED_TYPES:
                facts.append(f"RESULT = {FIXED_TYPES[kind['def']]}")
            else:
                parameters.append("result: Any")
        facts += [f"{field.name} = {field.declaration}" for field in fields]
        for _, key in op["regions"]["args"]:
            facts.append(f"{snake_case(key)} = Body()")
            facts += ["NEEDS_END = False"] * ("NoTerminator" in traits)

        required = {field.name: field.annotation for field in fields if field.is_required}
        parameters += [f"{key}: {required[key]}" for key in ORDERS.get(full_name, required)]
        parameters += [
            f"{field.name}: {field.annotation} | None = None".replace("Any | None", "Any")
            for field in fields
            if not field.is_required
        ]
        parameters += ["*", "loc: Location | None = None", "ip: InsertionPoint | None = None"]
        body = "".join(f"    {fact}\n" for fact in facts)
        return (
            f"class {name}({'RegionOp' if op['regions']['args'] else 'OpView'}):\n"
            f'    """{op["summary"]}."""\n\n{body}\n'
            f"    def __init__(\n{wrapped(parameters, 8)}\n    ) -> None:\n"
            "        self._build(locals())"
        )

    def _argument(self, record: Record, key: str) -> Field:
        name, classes = snake_case(key), record["!superclasses"]
        assert not keyword.iskeyword(name), name
        if "Attr" not in classes:
            count = "*" if "Variadic" in classes else "?" if "Optional" in classes else None
            type = FIXED_TYPES.get(record["baseType"]["def"] if count else record["!name"])
            if count and record["baseType"]["def"] == "Count":
                type = USUAL_COUNTS[count]
            arguments = f'{type}, "{count}"' if count else type or ""
            return Field(name, f"Operand({arguments})", is_required=count != "?")
        is_required = not record["isOptional"] and record["defaultValue"] is None
        kind = self._attribute_kind(record)
        is_enum = kind.startswith("enums.")
        is_integer = is_enum or re.fullmatch(r"U?I\d+Attr", kind)
        arguments = (kind if is_enum else f'"{kind}"') + (f', "{key}"' if key != name else "")
        annotation = "int" if is_integer else ANNOTATIONS.get(kind, "Any")
        return Field(name, f"Attr({arguments})", annotation, is_required)

    def _attribute_kind(self, record: Record) -> str:
        """The name under which the package knows how to build the attribute."""
        classes = record["!superclasses"]
        if "PlainEnum" in classes:
            return f"enums.{ENUMS.get(record['className'], record['className'])}"
        if "SignedAccess" in classes:
            return f"{record['valueType']['def']}Attr"
        if {"OptionalAttr", "DefaultValuedAttr", "ConfinedAttr"} & set(classes):
            return self._attribute_kind(self._at(record["baseAttr"]))
        if "TypeAttrOf" in classes:
            return "TypeAttr"
        return "AnyAttr" if "AnyAttrOf" in classes else str(record["!name"])


def devices() -> list[tuple[str, ...]]:
    """Name, number, architecture, columns, rows, mem tile rows, NoC columns and capabilities."""
    row = r'\{"(\w+)", +(\d+), Arch::(\w+), +(\d+), +(\d+), (\d+),\s+(?:\w+|columns\(\{(.*?)\}\)), (\S+)'
    return re.findall(row, (ROOT / "lib/Device/Devices.cpp").read_text())


def enums_module(ods: Ods) -> str:
    architectures = [(name, number) for number, name in enumerate(ARCHITECTURES.values(), 1)]
    enums: list[tuple[str, str, list[tuple[str, Any]]]] = [
        ("AIEArch", "generation of AI Engine", architectures),
        ("AIEDevice", "part, or a partition of an NPU", [(row[0], row[1]) for row in devices()]),
        *ods.enums(),
    ]
    imports = f"from aie.dialects._keyword import Keyword\n\n{exports([e[0] for e in enums])}"
    classes = [enum_class(*enum) for enum in enums]
    return module("The enums of `aie` and `aiex`.", "the ODS files", imports, *classes)


def devices_module() -> str:
    rows = "".join(
        f"    AIEDevice.{name}: (AIEArch.{ARCHITECTURES[arch]}, {columns}, {rows}, {mem_rows}, "
        f"{'kVersal' not in capabilities}, {f'[{noc}]' if noc else f'range({columns})'}),\n"
        for name, _, arch, columns, rows, mem_rows, noc, capabilities in devices()
    )
    return module(
        "Each device's architecture, columns, rows, mem tile rows, being an NPU, and NoC columns.",
        "lib/Device/Devices.cpp",
        "from collections.abc import Sequence\n\n"
        "from aie.dialects._aie_enum_gen import AIEArch, AIEDevice\n\n"
        f"DEVICES: dict[AIEDevice, tuple[AIEArch, int, int, int, bool, Sequence[int]]] = {{\n{rows}}}",
    )


def events_module(table: Path) -> str:
    classes = []
    for unit, text in re.findall(r"\[(\w+)\]\n([^[]*)", table.read_text()):
        events = [(name, number) for number, name in re.findall(r"(\d+) (\w+)", text)]
        classes.append(enum_class(EVENT_CLASSES[unit], f"events of the {unit} unit", events))
    summary = f"The trace events of {table.stem.removeprefix('events-').upper()}."
    imports = "from aie.dialects._keyword import Keyword"
    return module(summary, f"data/{table.name}", imports, *classes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tablegen", help="the command llvm-tblgen")
    parser.add_argument("llvm_includes", help="the folder that holds mlir/IR/OpBase.td")
    parser.add_argument("--check", action="store_true", help="only say which modules are stale")
    options = parser.parse_args()

    ods = Ods(options.tablegen, options.llvm_includes)
    modules = {
        "dialects/_aie_enum_gen.py": enums_module(ods),
        "dialects/_aie_ops_gen.py": ods.ops_module("aie"),
        "dialects/_aiex_ops_gen.py": ods.ops_module("aiex"),
        "dialects/_devices_gen.py": devices_module(),
    }
    for table in sorted((ROOT / "data").glob("events-*.txt")):
        modules[f"utils/trace/events/{table.stem.removeprefix('events-')}.py"] = events_module(
            table
        )

    paths = {ROOT / "python/aie" / name: text for name, text in modules.items()}
    stale = [path for path, text in paths.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if options.check:
            print(f"{path} is stale; run `make reference`", file=sys.stderr)
        else:
            path.write_text(paths[path])
    return 1 if options.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
