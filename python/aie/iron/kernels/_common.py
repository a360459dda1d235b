"""Private names of MLIR-AIE's library, by which programs build kernels of their own."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from aie.ir import as_type
from aie.iron.kernel import ExternalFunction, StrPath
from aie.utils.config import cxx_header_path

from ._library import _MADE, digest_of, remembered, source_path

_EXTERN_CACHE = _MADE
_default_source_path = source_path


def _include_dirs() -> list[str]:
    return [cxx_header_path()]


def _make_extern(
    func_name: str,
    source_path: StrPath,
    arg_types: Sequence[Any],
    *,
    compile_flags: Sequence[str] | None = None,
    use_chess: bool = False,
) -> ExternalFunction:
    types = [str(as_type(type)) for type in arg_types]
    digest = digest_of(func_name, os.path.basename(source_path), types, compile_flags)
    function = ExternalFunction(
        func_name,
        f"{func_name}_{digest}.o",
        source_file=source_path,
        arg_types=arg_types,
        compile_flags=compile_flags,
        symbol_prefix=digest,
        use_chess=use_chess,
    )
    return remembered(function)
