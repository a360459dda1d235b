"""The two steps of a build: compiling a kernel, and compiling a design."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aie._eras.keywords import verbose_as_flag
from aie.utils import target
from aie.utils.compile import cache, design, kernel
from aie.utils.compile.links import KernelSearch, build_kernels
from aie.utils.compile.tools import Toolchain, ToolError
from aie.utils.current_device import get_current_device

if TYPE_CHECKING:
    from aie.iron.device import Device
    from aie.iron.kernel import ExternalFunction

__all__ = [
    "NPU_CACHE_HOME", "ToolError", "build_kernels", "compile_cxx_core_function",
    "compile_external_kernel", "compile_mlir_module", "resolve_target_arch",
]  # fmt: skip

PathLike = str | os.PathLike[str]

NPU_CACHE_HOME = cache.cache_home()


def resolve_target_arch(device: Device | None = None) -> str:
    """Peano's name for the cores of a device, by default the current one: "aie2" or "aie2p"."""
    device = device or get_current_device()
    if device is None:
        raise RuntimeError("there is no NPU to ask; choose one with iron.set_current_device()")
    return design.arch_of(device.name)


@verbose_as_flag
def compile_cxx_core_function(
    source_path: PathLike,
    target_arch: str,
    output_path: PathLike,
    include_dirs: Iterable[PathLike] | None = None,
    compile_args: Iterable[str] | None = None,
    cwd: PathLike | None = None,
    use_chess: bool = False,
    inline: bool = False,
    symbol_name: str | None = None,
) -> None:
    """Compiles a kernel to an object file, or to IR if the output ends in `.ll` or `.bc`.

    The paths, but for any within `compile_args`, count from `cwd`. With `inline`, the IR asks that
    the function `symbol_name` be inlined into the core that merges it.
    """
    if use_chess:
        raise ToolError(kernel.CHESS_REFUSAL)
    if inline != bool(symbol_name) or (inline and Path(output_path).suffix not in (".ll", ".bc")):
        raise ValueError("inline=True goes with a symbol_name, and an output in .ll or .bc")
    here = Path(cwd or "").absolute()
    source, output = here / source_path, here / output_path
    if output.exists() and source.exists() and output.samefile(source):
        raise ValueError(f"the output '{output}' would replace the source; name another file")
    flags = (*(f"-I{here / folder}" for folder in include_dirs or ()), *(compile_args or ()))
    inlined = (symbol_name,) if symbol_name else ()
    job = kernel.KernelSource(output.name, str(source), flags=flags, inlined=inlined)
    made = kernel.compile_kernel(job, target_arch, Toolchain(target.simulates()), here)
    sys.stderr.write(made.warnings)
    output.write_bytes(made.content)


def compile_external_kernel(func: ExternalFunction, kernel_dir: PathLike, target_arch: str) -> None:
    """Leaves a function's object file in the folder, through the cache."""
    build_kernels([func], target_arch, Path(kernel_dir), simulator=target.simulates())


def compile_mlir_module(
    mlir_module: Any,
    insts_path: PathLike | None = None,
    pdi_path: PathLike | None = None,
    xclbin_path: PathLike | None = None,
    elf_path: PathLike | None = None,
    full_elf_path: PathLike | None = None,
    verbose: bool = False,
    work_dir: PathLike | None = None,
    options: Iterable[str] | None = None,
) -> None:
    """Builds a module, or its text, into the given files. `options` go to `aiecc`.

    Its `ExternalFunction`s are compiled. Other kernels are in the current folder or in `work_dir`.
    """
    outputs = design.outputs_at(
        insts=insts_path, pdi=pdi_path, xclbin=xclbin_path, elf=elf_path, full_elf=full_elf_path
    )
    request = design.Request(
        "the design",
        design.text_of(mlir_module),
        KernelSearch(getattr(mlir_module, "external_functions", ()), folders=[Path.cwd()]),
        outputs,
        [*(options or ()), *(["--verbose"] if verbose else [])],
    )
    with tempfile.TemporaryDirectory() as scratch:
        design.build_in(
            Path(work_dir or scratch).absolute(), request, Toolchain(target.simulates())
        )
