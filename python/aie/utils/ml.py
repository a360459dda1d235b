"""Lays out the activations and weights of convolutions, and tests them against torch."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from aie.utils.benchmark import print_benchmark, run_iters
from aie.utils.hostruntime.factories import tensor
from aie.utils.npukernel import DEFAULT_KERNEL, NPUKernel, PathLike
from aie.utils.trace.config import TraceConfig


class DataShaper:
    """Reorders arrays. `defOrder` names the axes of those that come without names."""

    def __init__(self, defOrder: str = "RC") -> None:
        self.defOrder = defOrder

    def reorder_mat(self, mat: ArrayLike, order: str, defOrder: str | None = None) -> NDArray[Any]:
        """Flattens an array whose axes have the letters of `defOrder`.

        `order` lists the axes outermost first. A letter with a number is an inner block of that
        many elements, to which the axis is padded with zeros: `"YCXC8"` of `"CYX"`.
        """
        array, axes = np.asarray(mat), defOrder or self.defOrder
        if len(set(axes)) != len(axes) or len(axes) != array.ndim:
            raise ValueError(f"'{axes}' must give each of the array's {array.ndim} axes a letter")
        parts = re.findall(r"([A-Za-z])([1-9]\d*|)", order)
        outer = [letter for letter, block in parts if not block]
        is_whole = "".join(map("".join, parts)) == order and {x for x, _ in parts} <= set(axes)
        if not is_whole or sorted(outer) != sorted(axes):
            raise ValueError(
                f"'{order}' must have each letter of '{axes}' once alone, and may have it again "
                "with a size"
            )
        split_shape, positions, padding = [], [], []
        for axis, extent in zip(axes, array.shape, strict=True):
            blocks = [at for at, (letter, block) in enumerate(parts) if letter == axis and block]
            sizes = [int(parts[at][1]) for at in blocks]
            padding.append((0, -extent % math.prod(sizes)))
            split_shape += [-(-extent // math.prod(sizes)), *sizes]
            positions += [parts.index((axis, "")), *blocks]
        return np.pad(array, padding).reshape(split_shape).transpose(np.argsort(positions)).ravel()


def run_conv_torch_test(
    *,
    xclbin_path: PathLike,
    insts_path: PathLike,
    golden_model: Any,
    int_inp: Any,
    int_weights: Sequence[Any],
    out_shape_in_layout: Sequence[int],
    out_shape_final: Sequence[int],
    out_scale: float,
    atol: float,
    kernel_name: str = DEFAULT_KERNEL,
    dtype_in: DTypeLike = np.int8,
    dtype_wts: DTypeLike = np.int8,
    dtype_out: DTypeLike = np.int8,
    trace_size: int = 0,
    trace_file: PathLike | None = None,
) -> bool:
    """Launches a design of convolutions, and says whether it agrees with a torch model.

    The design takes one image as rows of `[C/8][X][8]`, all weights in turn as
    `[O/8][I/8][ky][kx][8][8]`, and an output like the image. `out_shape_in_layout` is that output's
    `(Y, C/8, X, 8)`. Times `out_scale`, it must be within `atol` of the model's.
    """
    shaper = DataShaper()
    image = shaper.reorder_mat(int_inp.detach().numpy()[0].astype(dtype_in), "YCXC8", "CYX")
    weights = [
        shaper.reorder_mat(each.detach().numpy().astype(dtype_wts), "OIYXI8O8", "OIYX")
        for each in int_weights
    ]
    output = tensor(tuple(out_shape_in_layout), dtype_out)
    trace = TraceConfig(trace_size, trace_file or "trace.txt") if trace_size else None
    kernel = NPUKernel(xclbin_path, insts_path, kernel_name=kernel_name, trace_config=trace)
    print_benchmark(run_iters(kernel, tensor(image), tensor(np.concatenate(weights)), output))

    actual = shaper.reorder_mat(output.numpy(), "CDYX", "YCXD").reshape(out_shape_final) * out_scale
    expected = golden_model.eval()(int_inp).detach().numpy().reshape(out_shape_final)
    error = float(np.abs(actual - expected).max())
    print("PASS!" if error <= atol else f"FAIL! an output is off by {error}; {atol} is allowed")
    return error <= atol
