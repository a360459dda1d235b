#!/usr/bin/env python3
"""Turns a trace into a timeline for Perfetto, with the decoder of `tessera trace decode`."""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aie import _installation
from aie.utils.compile.tools import ToolError, run_tool
from aie.utils.trace.buffers import with_odd_parity
from aie.utils.trace.config import PathLike, as_text, read_words

_PACKET_WORDS = 8
_COLUMN_BIT = 21
_COLUMN_LIMIT = 128


def parse_trace(
    trace_buffer: ArrayLike, mlir_module_str: object, colshift: int | None = None
) -> list[dict[str, Any]]:
    """The events of a trace, as Perfetto reads them. The design's text names them.

    `colshift` is the NPU's column for the design's column 0, which the decoder otherwise finds.
    """
    words = np.ascontiguousarray(trace_buffer).reshape(-1)
    words = words.view(np.uint32) if words.itemsize <= 4 else words.astype(np.uint32)
    with tempfile.TemporaryDirectory() as name:
        capture, design, timeline = (Path(name, x) for x in ("trace.txt", "aie.mlir", "trace.json"))
        capture.write_text(as_text(_shifted(words, colshift or 0)), "ascii")
        design.write_text(str(mlir_module_str), "utf-8")
        decode_capture(capture, design, timeline)
        events: list[dict[str, Any]] = json.loads(timeline.read_bytes())
    return events


def decode_capture(capture: PathLike, design: PathLike, timeline: PathLike) -> None:
    command = [str(_installation.tool("tessera")), "trace", "decode", f"--design={design}"]
    command += [f"-o={timeline}", "--", str(capture)]
    sys.stderr.write(run_tool(command, f"the trace '{capture}' cannot be decoded"))


def _shifted(words: NDArray[np.uint32], columns: int) -> NDArray[np.uint32]:
    """Moves each packet's sender that many columns to the left."""
    result = words.copy()
    for at in range(0, words.size if columns else 0, _PACKET_WORDS):
        if header := int(words[at]):
            column = (header >> _COLUMN_BIT) % _COLUMN_LIMIT
            if not 0 <= column - columns < _COLUMN_LIMIT:
                raise ValueError(
                    f"colshift is {columns}, but a packet comes from column {column}; leave it "
                    "out, and the decoder finds the shift"
                )
            result[at] = with_odd_parity(header - (columns << _COLUMN_BIT))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", required=True, help="the trace, as hexadecimal words")
    parser.add_argument("--mlir", required=True, help="the design, at any stage of its build")
    parser.add_argument("--output", required=True, help="the timeline to write")
    parser.add_argument("--colshift", type=int, help="the NPU's column for the design's column 0")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            capture = Path(options.input)
            if options.colshift:
                if Path(options.output).exists() and capture.samefile(options.output):
                    raise ValueError("the output would replace the input; name another file")
                words = _shifted(read_words(capture), options.colshift)
                capture = Path(folder, capture.name)
                capture.write_text(as_text(words), "ascii")
            decode_capture(capture, options.mlir, options.output)
    except (OSError, ValueError, ToolError) as error:
        sys.exit(f"{parser.prog}: error: {error}")


if __name__ == "__main__":
    main()
