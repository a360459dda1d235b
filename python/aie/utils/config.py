"""Where the headers and tools are that builds use."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from aie import _installation
from aie.utils import target


class MissingToolError(RuntimeError):
    """Something that a build or a launch needs is not installed. The text says how to supply it."""


def root_path() -> str:
    """The folder that Makefiles know as `MLIR_AIE_DIR`."""
    return str(_installation.prefix() / "lib" / "tessera" / "root")


def cxx_header_path() -> str:
    """The folder of `aie_api` and `aie_kernels`."""
    return os.path.join(root_path(), "include")


def aiecc_path() -> str:
    """Tessera's `aiecc`."""
    return str(_installation.tool("aiecc"))


def peano_install_dir() -> str:
    """Peano's folder, or for the simulator that of Tessera's stand-in."""
    return str(find_peano(target.simulates()))


def peano_cxx_path() -> str:
    """The compiler of kernels."""
    return os.path.join(peano_install_dir(), "bin", "clang++")


def find_peano(simulates: bool) -> Path:
    prefix = _installation.prefix()
    if simulates:
        return prefix / "lib" / "tessera" / "peano"
    usual = [prefix / "peano", prefix.parent / "peano", *_installed("llvm-aie")]
    found = _folder_with("bin/clang++", "PEANO_INSTALL_DIR", usual)
    if found is None:
        raise MissingToolError(
            "building for an NPU needs Peano, AMD's compiler for its cores. Install the package "
            "llvm-aie from https://github.com/Xilinx/llvm-aie, or set PEANO_INSTALL_DIR to its "
            "folder. To use the simulator instead, set TESSERA_TARGET=sim"
        )
    return found


def find_aie_api() -> Path | None:
    """The folder that holds AMD's `aie_api`, which kernels need only for an NPU."""
    prefix = _installation.prefix()
    usual = [prefix / "aie_api/include", prefix.parent / "aie_api/include"]
    usual += _installed("mlir_aie/include")
    return _folder_with("aie_api/aie.hpp", "AIE_API_INCLUDE_DIR", usual)


def is_ours(path: str) -> bool:
    """Whether the path leads to one of the things that stand in for AMD's on the simulator."""
    parts = (_installation.prefix() / part / "tessera" for part in ("lib", "share"))
    return any(Path(path).absolute().is_relative_to(part) for part in parts)


def _installed(folder: str) -> list[Path]:
    return [Path(packages, folder).absolute() for packages in sys.path]


def _folder_with(file: str, variable: str, usual: Iterable[Path]) -> Path | None:
    chosen = os.environ.get(variable)
    if not chosen or is_ours(chosen):
        return next((folder for folder in usual if (folder / file).is_file()), None)
    if not Path(chosen, file).is_file():
        raise MissingToolError(
            f"{variable} is '{chosen}', which has no {file}; set it to the folder that does"
        )
    return Path(chosen).absolute()
