"""The decorator that makes a function which describes a design into one that runs it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, overload

from aie._eras.jit import without_is_placed
from aie.utils.callabledesign import CallableDesign
from aie.utils.compile.jit.compilabledesign import Generator, PathLike


@overload
def jit(function: Generator | PathLike, /, **options: Any) -> CallableDesign: ...
@overload
def jit(**options: Any) -> Callable[[Generator], CallableDesign]: ...
def jit(function: Generator | PathLike | None = None, /, **options: Any) -> Any:
    """Makes a `CallableDesign`. Use it as `@iron.jit`, or as `@iron.jit(option=...)`.

    The function returns a module, or emits one through the placed API. Its parameters are tensors
    (`In`, `Out`, `InOut`), values that shape the design (`CompileTime[T]`), and integers for the
    sequence (`DispatchTime[T]`). A keyword that names one of the latter two binds it. The others:

    - `use_cache=False` builds anew at each call.
    - `aiecc_flags` go to the compiler.
    - `compile_flags` and `include_paths` go to every kernel.
    - `source_files` and `object_files` supply the files that a `Kernel` names.
    - `trace_config` saves the design's trace, and sets its parameter `trace_size`.
    - `full_elf=True` builds one ELF in place of an xclbin and instructions.
    """
    if function is None:
        return functools.partial(jit, **options)
    return CallableDesign(function, **without_is_placed(options))
