"""Builds a design with `aiecc`, in a given folder or through the cache."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from aie import _installation
from aie.dialects._aie_enum_gen import AIEDevice
from aie.utils.compile import cache, dispatch
from aie.utils.compile.dependencies import Inputs
from aie.utils.compile.links import KernelSearch, Linked, link
from aie.utils.compile.tools import Toolchain, run_tool, show_once

if TYPE_CHECKING:
    from aie.ir import Module

SOURCE = "aie.mlir"
PHYSICAL = "input_with_addresses.mlir"

#: For each kind of output, the flags of `aiecc` that ask for it and name it, and its usual name.
OUTPUTS = {
    "xclbin": ("--get-xclbin", "--xclbin-name", "final.xclbin"),
    "insts": ("--get-npu-insts", "--npu-insts-name", "insts.bin"),
    "elf": ("--get-elf", "--elf-name", "insts.elf"),
    "full_elf": ("--get-full-elf", "--full-elf-name", "aie.elf"),
    "pdi": ("--get-pdi", "--pdi-name", "main.pdi"),
    "sequence": ("--get-npu-cpp", "--npu-cpp-name", dispatch.HEADER),
}

_DEVICE = re.compile(r"aie\.device\((\w+)\)|\bdevice = (\d+) : i32")


@dataclass(frozen=True)
class Request:
    """A design, and what to make of it."""

    title: str
    text: str
    search: KernelSearch
    #: For kinds of `OUTPUTS`, the file: absolute, or else in the work folder.
    outputs: Mapping[str, Path]
    flags: Sequence[str] = ()
    #: The file that holds the text, if any does, for messages to point into.
    path: Path | None = None


@dataclass(frozen=True)
class Build:
    folder: Path
    #: The files that were read.
    inputs: Inputs


def build_in(work: Path, request: Request, toolchain: Toolchain) -> Build:
    """Builds everything anew."""
    work.mkdir(parents=True, exist_ok=True)
    linked = link(request.text, request.search, _arch_in(request.text), toolchain, work)
    flags, flag_files = _with_absolute_paths(request.flags)
    show_once(_compile(work, request, linked, flags, toolchain))
    return Build(work, linked.inputs | flag_files)


@contextlib.contextmanager
def cached_build(request: Request, toolchain: Toolchain) -> Iterator[Build]:
    """Builds only what the cache lacks. No process prunes the folder until the block ends."""
    home = cache.cache_home()
    linked = link(request.text, request.search, _arch_in(request.text), toolchain, None)
    flags, flag_files = _with_absolute_paths(request.flags)
    key = cache.key_of(
        linked.text,
        str(request.path),
        {name: cache.digest_of(content) for name, content in sorted(linked.files.items())},
        {kind: str(path) for kind, path in request.outputs.items()},
        flags,
        flag_files,
        toolchain.identity,
    )
    with cache.entry(home, "design", key) as folder:
        facts = cache.unseal(folder)
        if facts is None:
            cache.clear(folder)
            try:
                facts = {"messages": _compile(folder, request, linked, flags, toolchain)}
                cache.seal(folder, facts)
            finally:
                cache.prune(home)
        show_once(facts["messages"])
        yield Build(folder, linked.inputs | flag_files)


def outputs_at(**paths: str | os.PathLike[str] | None) -> dict[str, Path]:
    return {kind: Path(path).absolute() for kind, path in paths.items() if path}


def text_of(module: Module | str) -> str:
    """With the places in the user's program, and made without starting a process."""
    if isinstance(module, str):
        return module
    return module.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)


def arch_of(device_name: str) -> str:
    """Peano's name for the cores of a device."""
    if device_name.startswith("npu2"):
        return "aie2p"
    return "aie" if device_name == "xcvc1902" else "aie2"


def _arch_in(text: str) -> str:
    match = _DEVICE.search(text)
    if match is None:
        raise ValueError(
            "the design has no device; return Program(...).resolve_program(), or use @device"
        )
    return arch_of(match[1] or AIEDevice(int(match[2])).name)


def _compile(
    work: Path, request: Request, linked: Linked, flags: list[str], toolchain: Toolchain
) -> str:
    """Returns the compiler's messages."""
    for name, content in linked.files.items():
        (work / name).write_bytes(content)
    (work / SOURCE).write_text(linked.text, "utf-8", "surrogateescape")
    design = request.path if request.path and linked.text == request.text else Path(SOURCE)
    target = "sim" if toolchain.simulates else "hw"
    command: list[str | Path] = [_installation.tool("aiecc"), design, *flags, f"--target={target}"]
    if not toolchain.simulates:
        command.append(f"--peano={toolchain.peano}")
    command += ["--tmpdir=.", "--get-input-with-addresses"]
    if "scratchpad_parameter" in linked.text:
        command.append("--get-scratchpad-parameters")
    for kind, path in request.outputs.items():
        wanted, named, _ = OUTPUTS[kind]
        command += [wanted, f"{named}={path}"]
    # aiecc looks for kernels in the current folder first, where the user may have older ones.
    messages = run_tool(
        command, f"{request.title} cannot be built", cwd=work, environment=toolchain.environment
    )
    if "sequence" in request.outputs:
        dispatch.compile_sequence(work)
    return messages


def _with_absolute_paths(flags: Sequence[str]) -> tuple[list[str], Inputs]:
    """The flags as they must be in another folder, and the files that they name."""
    result: list[str] = []
    files: Inputs = {}
    for flag in flags:
        name, equals, value = flag.rpartition("=")
        if os.path.isfile(value) or ("/" in value and os.path.isdir(value)):
            value = os.path.abspath(value)
            files[value] = cache.digest_of_file(value)
        result.append(name + equals + value)
    return result, files
