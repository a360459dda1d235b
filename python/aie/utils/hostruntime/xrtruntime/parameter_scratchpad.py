"""Sets a design's scratchpad parameters from the host."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from aie.utils.hostruntime.xrtruntime.driver import driver

#: How far left each kind of parameter stands in its word.
_SHIFTS = {"core": 2, "addr": 0, "repeat": 16}
_LINE = re.compile(r"(\S+) (\d+) (bf|f|[su]?i)(8|16|32) (core|addr|repeat)(?: (-?\d+) (-?\d+))?")


@dataclass(frozen=True)
class _Parameter:
    index: int
    family: str
    bits: int
    shift: int
    allowed: range

    def encode(self, value: Any) -> int | None:
        if self.family == "bf":
            single = int(np.float32(value).view(np.uint32))
            return (single + 0x7FFF + (single >> 16 & 1)) >> 16 & 0xFFFF
        if self.family == "f":
            return int(np.array(value, f"f{self.bits // 8}").view(f"u{self.bits // 8}"))
        is_allowed = value == int(value) and int(value) in self.allowed
        return int(value) % (1 << self.bits) if is_allowed else None

    def decode(self, bits: int) -> float:
        if self.family == "bf":
            return float(np.uint32(bits << 16).view(np.float32))
        kind = {"f": "f", "ui": "u"}.get(self.family, "i")
        value: float = np.array(bits, f"u{self.bits // 8}").view(f"{kind}{self.bits // 8}").item()
        return value


class ParameterScratchpad:
    """The parameters of a `pyxrt.run`, as the `params.txt` of its build lists them."""

    def __init__(self, run: Any, params_path: str | os.PathLike[str]) -> None:
        self._parameters = _read_parameters(Path(params_path))
        self._buffer = run.get_ctrl_scratchpad_bo()
        self._words = np.frombuffer(self._buffer.map(), np.uint32)

    def write(self, name: str, value: Any) -> None:
        """Stores a value, which the next launch sees after `sync()`."""
        parameter = self._named(name)
        bits = parameter.encode(value)
        if bits is None:
            low, high = parameter.allowed[0], parameter.allowed[-1]
            raise ValueError(f"'{name}' cannot be {value}: it is an integer from {low} to {high}")
        if bits << parameter.shift >> 32:
            raise ValueError(
                f"'{name}' cannot be {value}: only its low {32 - parameter.shift} bits reach the "
                "device; give the parameter a narrower type"
            )
        self._words[parameter.index] = bits << parameter.shift

    def read(self, name: str) -> float:
        """The value that is stored."""
        parameter = self._named(name)
        return parameter.decode(int(self._words[parameter.index]) >> parameter.shift)

    def sync(self) -> None:
        """Sends the values to the device."""
        self._buffer.sync(driver().to_device)

    def _named(self, name: str) -> _Parameter:
        if name not in self._parameters:
            known = ", ".join(self._parameters) or "none"
            raise KeyError(f"the design has no parameter '{name}'; it has {known}")
        return self._parameters[name]


def _read_parameters(path: Path) -> dict[str, _Parameter]:
    parameters = {}
    for number, line in enumerate(path.read_text("utf-8").rstrip().splitlines()[1:], start=2):
        match = _LINE.fullmatch(line.strip())
        if match is None:
            raise ValueError(
                f"{path}:{number}: expected `NAME INDEX TYPE KIND`, as "
                "`aiecc --get-scratchpad-parameters` writes"
            )
        name, index, family, width, kind, low, high = match.groups()
        bits = int(width)
        allowed = range(int(low), int(high) + 1) if low else range(-(1 << bits - 1), 1 << bits)
        parameters[name] = _Parameter(int(index), family, bits, _SHIFTS[kind], allowed)
    return parameters
