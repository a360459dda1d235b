"""Element types by their short names."""

from __future__ import annotations

from typing import Any

import numpy as np

_NAMES = {"bf16": "bfloat16", "i8": "int8", "i16": "int16", "i32": "int32", "f32": "float32"}


def str_to_dtype(dtype_str: str) -> Any:
    """The numpy type for `bf16`, `i8`, `i16`, `i32` or `f32`. `bf16` needs `ml_dtypes`."""
    if dtype_str not in _NAMES:
        raise ValueError(f"unknown element type {dtype_str!r}; use one of {', '.join(_NAMES)}")
    if dtype_str != "bf16":
        return np.dtype(_NAMES[dtype_str]).type
    try:
        return __import__("ml_dtypes").bfloat16
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "numpy has no bfloat16 without the package ml_dtypes: `pip install ml_dtypes`",
            name="ml_dtypes",
        ) from error


def dtype_to_str(dtype: Any) -> str:
    """The inverse of `str_to_dtype`."""
    for short, name in _NAMES.items():
        if np.dtype(dtype).name == name:
            return short
    raise ValueError(f"{np.dtype(dtype)} has no short name; only {', '.join(_NAMES.values())} do")
