"""What the host does with a design's trace."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from aie._eras.keywords import renamed_fields

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

PathLike = str | os.PathLike[str]


@renamed_fields(trace_after_last_tensor="reuse_output_buffer")
@dataclass(eq=False)
class TraceConfig:
    """Asks a launch to supply `trace_size` bytes for the trace, and to save it in `trace_file`.

    The buffer comes after the tensors. With `reuse_output_buffer` it is the end of the last one,
    whose own part has `last_tensor_shape` and `last_tensor_dtype` if those are given. `ddr_id` is
    the buffer's argument if the design names one, and -1 means `reuse_output_buffer`.
    `enable_ctrl_pkts` passes, before the buffer, packets that read the traced core's status.
    """

    trace_size: int
    trace_file: PathLike = "trace.txt"
    reuse_output_buffer: bool = False
    enable_ctrl_pkts: bool = False
    last_tensor_shape: Sequence[int] | None = None
    last_tensor_dtype: DTypeLike = None
    _: KW_ONLY
    ddr_id: int | None = None
    #: The placed and routed design that `iron.jit` last launched with this.
    physical_mlir_path: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.trace_size <= 0 or self.trace_size % 4:
            raise ValueError(
                f"trace_size is {self.trace_size}; give a positive multiple of 4 bytes, or no "
                "TraceConfig for no trace"
            )
        if self.ddr_id == -1:
            self.reuse_output_buffer, self.ddr_id = True, None

    def write_trace(self, trace: ArrayLike) -> None:
        """Saves words in `trace_file`, one a line in hexadecimal, less the zeros at the end."""
        write_words(self.trace_file, trace)

    def read_trace(self) -> NDArray[np.uint32]:
        """The words of `trace_file`, with zeros up to `trace_size`."""
        words = read_words(self.trace_file)
        return np.pad(words, (0, max(0, self.trace_size // 4 - words.size)))

    def trace_to_json(self, mlir_file: PathLike, output_name: PathLike = "trace.json") -> None:
        """Decodes `trace_file` into a timeline for Perfetto. The design names the events."""
        from aie.utils.trace.parse import decode_capture

        decode_capture(self.trace_file, mlir_file, output_name)


def as_text(words: NDArray[np.uint32]) -> str:
    return "".join(f"{word:08x}\n" for word in words.tolist())


def write_words(path: PathLike, trace: ArrayLike) -> None:
    words = np.ascontiguousarray(trace).reshape(-1).view(np.uint32)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(as_text(np.trim_zeros(words, "b")), "ascii")


def read_words(path: PathLike) -> NDArray[np.uint32]:
    try:
        text = Path(path).read_text("utf-8-sig")
        return np.array([int(word, 16) for word in text.split()], np.uint32)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"'{path}' is not hexadecimal words in UTF-8: {error}") from None
