"""Products of matrices. Each adds to `c`, and integers wrap."""

from __future__ import annotations

from typing import Any, cast

import numpy as np

from aie.dialects.aie import AIEDevice
from aie.ir import DesignError, enclosing
from aie.iron.kernel import Kernel
from aie.utils.current_device import get_current_device

from ._arguments import BFLOAT16, Array, Checks, array
from ._library import LibraryKernel, only, remembered

Shape = tuple[int, int, int]

_SHORT = {"int8": "i8", "int16": "i16", "int32": "i32", BFLOAT16: "bf16", "float32": "f32"}
_RESULTS = {
    "int8": ("int8", "int16", "int32"),
    "int16": ("int16", "int32"),
    BFLOAT16: (BFLOAT16, "float32"),
}
# As `shapeOf` in mm.cc.
_BLOCKS = {
    "npu1": {"int8": (4, 8, 8), "int16": (4, 4, 4), BFLOAT16: (4, 8, 4)},
    "npu2": {"int8": (8, 8, 8), "int16": (4, 4, 8), BFLOAT16: (4, 8, 8)},
}
_BLOCK_FLOATS = (8, 8, 8)
_PLAIN = (1, 1, 1)


class MatrixKernel(LibraryKernel):
    """A product, with what a design needs around it.

    Attributes:
        zero: The kernel `(c)` that clears the result.
        mac_dims: `(r, s, t)`, for blocks of `r x s` in `a`, `s x t` in `b` and `r x t` in `c`.
    """

    zero: Kernel
    mac_dims: Shape = _PLAIN
    _family: str | None = None

    def __call__(self, *args: Any) -> Any:
        device = enclosing("aie.device")
        if device is not None and self._family is not None:
            family = AIEDevice(cast(int, device.attributes["device"])).name.partition("_")[0]
            if family != self._family:
                raise DesignError(
                    f"kernels.mm laid out its blocks for {self._family}, but the design is for "
                    f"{family}; call iron.set_current_device with the design's device first",
                    self.location,
                )
        return super().__call__(*args)


class CascadeKernel(MatrixKernel):
    """The product of the last core of a cascade, with those of the others.

    Attributes:
        put_only: That of the first core, which puts its sums on the cascade.
        put_get: That of a middle one, which adds its sums to those that pass.
        get_only: This kernel, which adds them all to `c`.
    """

    put_only: Kernel
    put_get: Kernel
    get_only: Kernel


def mm(
    dim_m: int = 64,
    dim_k: int = 64,
    dim_n: int = 64,
    input_dtype: Any = np.int16,
    output_dtype: Any = np.int16,
    vectorized: bool = True,
    b_col_maj: bool = False,
    c_col_maj: bool = False,
    use_chess: bool = False,
    emulate_bf16_mmul_with_bfp16: bool = False,
) -> MatrixKernel:
    """`(a, b, c)`: `c += a @ b`, for the current device.

    `int8` gives `int8`, `int16` or `int32`; `int16` gives `int16` or `int32`; `bfloat16` gives
    `bfloat16` or `float32`. Each matrix is a row-major grid of row-major blocks, as `mac_dims` says.

    Args:
        vectorized: If false, the matrices are plain rows of any size.
        b_col_maj: `b` is stored as its transpose.
        c_col_maj: `c` is stored as its transpose.
        emulate_bf16_mmul_with_bfp16: Lets npu2 multiply `bfloat16` as block floats, which is faster
            and less exact. Other products have no such way, and stay exact.
    """
    check = Checks("mm")
    source, result = _types(check, input_dtype, output_dtype)
    macros = [f"{_SHORT[source]}_{_SHORT[result]}_ONLY", only(vectorized)]
    macros += ["B_COL_MAJ"] * bool(b_col_maj) + ["C_COL_MAJ"] * bool(c_col_maj)
    family, block = None, _PLAIN
    if vectorized:
        family = _current_family(check)
        block = _BLOCKS[family][source]
        if emulate_bf16_mmul_with_bfp16 and (family, source) == ("npu2", BFLOAT16):
            block = _BLOCK_FLOATS
            macros.append("AIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16")
    reason = f": {family} multiplies {source} in blocks of {block}. vectorized=False takes any size"
    arguments, sizes = _matrices(check, source, result, (dim_m, dim_k, dim_n), block, reason)
    scalar = "" if vectorized else "scalar_"
    symbol = f"matmul_{scalar}{_SHORT[source]}_{_SHORT[result]}"
    made = MatrixKernel(
        symbol, "mm.cc", arguments, sizes + macros, use_chess=use_chess, has_companions=True
    )
    made.zero = made.companion(f"zero_{scalar}{_SHORT[result]}", arguments[2:])
    made.mac_dims, made._family = block, family
    return remembered(made, family)


def mv(
    dim_m: int = 32,
    dim_k: int = 32,
    input_dtype: Any = np.int16,
    output_dtype: Any = np.int32,
    vectorized: bool = True,
    use_chess: bool = False,
) -> MatrixKernel:
    """`(a, b, c)`: `c += a @ b` for a vector `b`, from `int16` to `int32`.

    `a` is stored as `[k/2][m][2]`, or as plain rows if not `vectorized`.
    """
    check = Checks("mv")
    source = check.dtype("input_dtype", input_dtype, "int16")
    result = check.dtype("output_dtype", output_dtype, "int32")
    block = 1, 2 if vectorized else 1, 1
    arguments, sizes = _matrices(check, source, result, (dim_m, dim_k, 1), block)
    kind = "vectorized" if vectorized else "scalar"
    made = MatrixKernel(
        f"matvec_{kind}_i16_i32",
        "mv.cc",
        arguments,
        [*sizes, only(vectorized)],
        use_chess=use_chess,
        has_companions=True,
    )
    made.zero = made.companion(f"zero_{kind}_i32", arguments[2:])
    return remembered(made)


def cascade_mm(
    dim_m: int = 64,
    dim_k: int = 64,
    dim_n: int = 64,
    input_dtype: Any = np.int16,
    output_dtype: Any = np.int16,
    use_chess: bool = False,
) -> CascadeKernel:
    """`(a, b, c)`: `c += a @ b` in plain rows, where each core of a cascade has a part of `k`.

    The types are those of `mm`. Only the last core touches `c`.
    """
    check = Checks("cascade_mm")
    source, result = _types(check, input_dtype, output_dtype)
    arguments, sizes = _matrices(check, source, result, (dim_m, dim_k, dim_n), _PLAIN)
    types = f"{_SHORT[source]}_{_SHORT[result]}"
    made = CascadeKernel(
        f"matmul_scalar_cascade_get_only_{types}",
        "cascade_mm.cc",
        arguments,
        [*sizes, f"{types}_ONLY"],
        use_chess=use_chess,
        has_companions=True,
    )
    made.zero = made.companion(f"zero_scalar_{_SHORT[result]}", arguments[2:])
    made.put_only = made.companion(f"matmul_scalar_cascade_put_only_{types}", arguments)
    made.put_get = made.companion(f"matmul_scalar_cascade_put_get_{types}", arguments)
    made.get_only = made
    return remembered(made)


def _types(check: Checks, input_dtype: Any, output_dtype: Any) -> tuple[str, str]:
    source = check.dtype("input_dtype", input_dtype, *_RESULTS)
    return source, check.dtype("output_dtype", output_dtype, *_RESULTS[source])


def _matrices(
    check: Checks, source: str, result: str, sizes: Shape, block: Shape, reason: str = ""
) -> tuple[list[Array], list[str]]:
    """The three arguments, and the macros of their sizes."""
    m, k, n = (
        check.size(f"dim_{axis}", size, side, reason)
        for axis, size, side in zip("mkn", sizes, block, strict=True)
    )
    arguments = [array(source, m * k), array(source, k * n), array(result, m * n)]
    return arguments, [f"DIM_M={m}", f"DIM_K={k}", f"DIM_N={n}"]


def _current_family(check: Checks) -> str:
    device = get_current_device()
    if device is None or device.family not in _BLOCKS:
        raise check.refuse(
            f"the blocks depend on the NPU, but the current device is {device}; choose one with "
            "iron.set_current_device(NPU2())"
        )
    return device.family
