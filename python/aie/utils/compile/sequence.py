"""What a launch must pass, as the placed and routed design declares it."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from aie.utils.trace.buffers import TraceRegion

_NAME = r'(?: @"?([^"(){}\s]+)"?)?'
_DEVICE = re.compile(rf"^ *aie\.device\((\w+)\){_NAME}", re.MULTILINE)
_SEQUENCE = re.compile(
    rf"^( *)aie\.runtime_sequence{_NAME} ?\(([^\n]*?)\)( attributes [^\n]*| \{{)\n(.*?)^\1\}}",
    re.MULTILINE | re.DOTALL,
)
_TRACE = re.compile(r"#aie\.trace_buffer<arg_index = (\d+), offset = (\d+), size = (\d+)")


@dataclass(frozen=True)
class Argument:
    type: str
    is_used: bool

    @property
    def is_buffer(self) -> bool:
        return self.type.startswith("memref")

    @property
    def elements(self) -> tuple[int, bool, int] | None:
        """Their number, whether they are floats, and the bytes of each, if numpy has the like."""
        match = re.match(r"memref<((?:\d+x)*)(bf|f|[su]?i)(8|16|32|64)[,>]", self.type)
        if match is None:
            return None
        count = math.prod(map(int, match[1].split("x")[:-1]))
        return count, match[2].endswith("f"), int(match[3]) // 8


@dataclass(frozen=True)
class EntryPoint:
    """The sequence that a launch runs."""

    device_type: str
    device: str
    name: str
    arguments: list[Argument]
    #: None if the sequence does not say where a trace goes.
    trace: TraceRegion | None
    #: Whether anything in the design is traced.
    is_traced: bool


def entry_point(physical: str, aiecc_flags: Sequence[str]) -> EntryPoint:
    """That which the flags name, else the only one, else that of the device `main`."""
    everything = _sequences_in(physical)
    flags = " ".join(aiecc_flags)
    device = re.search(r"-device-name[= ](\S+)", flags)
    name = re.search(r"-sequence-name[= ](\S+)", flags)
    chosen = [x for x in everything if not device or x.device == device[1]]
    chosen = [x for x in chosen if not name or x.name == name[1]]
    if len(chosen) > 1:
        chosen = [x for x in chosen if x.device == "main"]
    if len(chosen) != 1:
        names = ", ".join(f"{x.device}:{x.name}" for x in everything)
        raise ValueError(
            f"the design has the sequences {names}; choose one with --device-name and "
            "--sequence-name in aiecc_flags"
            if everything
            else "the design has no sequence to launch; give its Program a Runtime"
        )
    return chosen[0]


def _sequences_in(physical: str) -> list[EntryPoint]:
    devices = list(_DEVICE.finditer(physical))
    is_traced = re.search(r"\bTrace : \d", physical) is not None
    sequences = []
    for match in _SEQUENCE.finditer(physical):
        _, name, parameters, attributes, body = match.groups()
        device = [each for each in devices if each.start() < match.start()][-1]
        used = set(re.findall(r"%\w+|arg_idx = \d+", body))
        typed = re.findall(r"(%\w+): (.*?)(?=, %|$)", parameters)
        arguments = [
            Argument(kind, value in used or f"arg_idx = {number}" in used)
            for number, (value, kind) in enumerate(typed)
        ]
        trace = _TRACE.search(attributes)
        region = TraceRegion(*map(int, trace.groups())) if trace else None
        sequences.append(
            EntryPoint(
                device[1], device[2] or "main", name or "sequence", arguments, region, is_traced
            )
        )
    return sequences
