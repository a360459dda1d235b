"""Compiles kernels, with Peano or for the simulator."""

from __future__ import annotations

import dataclasses
import os
import re
import shutil
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from aie.utils import config
from aie.utils.compile import cache
from aie.utils.compile.dependencies import Inputs, inputs_of
from aie.utils.compile.tools import Toolchain, ToolError, run_tool

if TYPE_CHECKING:
    from aie.iron.kernel import ExternalFunction

_FLAGS = ("-O2", "-std=c++20", "-DNDEBUG")
_PEANO_FLAGS = (
    # AMD's headers raise these warnings.
    "-Wno-parentheses", "-Wno-attributes", "-Wno-macro-redefined", "-Wno-empty-body",
    "-Wno-missing-template-arg-list-after-template-kw", "-Wno-unknown-warning-option",
    # Leaves out the part of aie_api that needs the headers of Vitis.
    "-D__AIE_API_AIE_ADF_HPP__",
    # Lets the compiler check a core's stack.
    "-fstack-size-section",
)  # fmt: skip
_OUTPUT_FLAGS = {".ll": ("-S", "-emit-llvm"), ".bc": ("-c", "-emit-llvm")}
#: How many versions of its headers a kernel is kept for.
_VERSIONS_KEPT = 8

CHESS_REFUSAL = "Tessera does not drive AMD's proprietary Chess compiler; leave use_chess out"
_AIE_API_ADVICE = (
    "a kernel for an NPU needs AMD's aie_api. Run `git clone https://github.com/Xilinx/aie_api`, "
    "and set AIE_API_INCLUDE_DIR to its folder `include`. To use the simulator instead, set "
    "TESSERA_TARGET=sim"
)


@dataclass(frozen=True)
class KernelSource:
    """How to make one object file, or IR if `name` ends in `.ll` or `.bc`."""

    name: str
    path: str | None = None
    text: str | None = None
    flags: tuple[str, ...] = ()
    #: Pairs of a function's name in the source and its name in the object.
    renamed: tuple[tuple[str, str], ...] = ()
    #: Where the user asked for it, as the start of a message.
    place: str = ""
    #: The functions that must be inlined into the code that the IR is merged with.
    inlined: tuple[str, ...] = ()

    @classmethod
    def of(cls, function: ExternalFunction, symbols: frozenset[str] = frozenset()) -> KernelSource:
        """`symbols` are those that a design takes from the function's object file."""
        if function.use_chess:
            raise ToolError(f"{function.location}: {CHESS_REFUSAL}")
        prefix = f"{function.symbol_prefix}_" if function.symbol_prefix else ""
        names = {x.removeprefix(prefix): x for x in sorted({function.name, *symbols})}
        return cls(
            function.object_file_name,
            function.source_file,
            function.source_string,
            (*(f"-I{folder}" for folder in function.include_dirs), *function.compile_flags),
            tuple((old, new) for old, new in names.items() if old != new),
            f"{function.location}: ",
            tuple(names) if function.inline else (),
        )


@dataclass(frozen=True)
class KernelObject:
    content: bytes
    inputs: Inputs
    warnings: str = ""


def compile_kernel(
    source: KernelSource, arch: str, toolchain: Toolchain, folder: Path
) -> KernelObject:
    """A source that is text gets a file in `folder`, for messages to point into."""
    path = source.path
    if path is None:
        path = str(folder / Path(source.name).with_suffix(".cc").name)
        Path(path).write_text(source.text or "", "utf-8")
    elif not os.path.isfile(path):
        raise FileNotFoundError(f"{source.place}the kernel's source '{path}' does not exist")
    flags = _flags_for(source, arch, toolchain)
    failure = f"{source.place}the kernel '{source.name}' cannot be built"
    with tempfile.TemporaryDirectory() as scratch:
        output, rule = Path(scratch, Path(source.name).name), Path(scratch, "rule.d")
        command: list[str | Path] = [toolchain.peano / "bin/clang++", path, *flags]
        command += [*_OUTPUT_FLAGS.get(output.suffix, ["-c"]), "-MD", "-MF", rule, "-o", output]
        try:
            warnings = run_tool(command, failure, environment=toolchain.environment)
        except ToolError as error:
            if not toolchain.simulates and "aie_api/" in str(error) and not _has_aie_api(flags):
                raise config.MissingToolError(f"{source.place}{_AIE_API_ADVICE}") from None
            raise
        inputs = inputs_of(os.fsdecode(rule.read_bytes()), flags, toolchain.environment)
        if source.path is None:
            inputs = {x: each for x, each in inputs.items() if not x.startswith(f"{folder}/")}
        if source.renamed:
            _rename(output, source, toolchain, failure)
        return KernelObject(output.read_bytes(), inputs, warnings)


def cached_kernel(
    source: KernelSource, arch: str, toolchain: Toolchain, home: Path
) -> KernelObject:
    """Compiles only if the cache has no object from the same content, flags and tools."""
    key = cache.key_of(
        dataclasses.astuple(dataclasses.replace(source, place="")),
        source.path and cache.digest_of_file(source.path),
        _flags_for(source, arch, toolchain),
        toolchain.identity,
    )
    with cache.entry(home, "kernel", key) as folder:
        versions = sorted(folder.glob("version-*"), key=os.path.getmtime, reverse=True)
        for version in versions:
            facts = cache.unseal(version)
            if facts and all(cache.digest_of_file(x) == y for x, y in facts["inputs"].items()):
                return KernelObject((version / "object").read_bytes(), **facts)
        started = time.time_ns()
        made = compile_kernel(source, arch, toolchain, folder)
        read = [path for path, digest in made.inputs.items() if digest]
        if edited := [
            path for path in read if started <= os.stat(path).st_ctime_ns < time.time_ns()
        ]:
            # Nobody knows which content was compiled, so the next call must look again.
            return dataclasses.replace(made, inputs={**made.inputs, **dict.fromkeys(edited, "")})
        for version in versions[_VERSIONS_KEPT - 1 :]:
            shutil.rmtree(version)
        version = folder / f"version-{cache.key_of(made.inputs)}"
        version.mkdir(exist_ok=True)
        (version / "object").write_bytes(made.content)
        cache.seal(version, {"inputs": made.inputs, "warnings": made.warnings})
        cache.prune(home)
        return made


def _flags_for(source: KernelSource, arch: str, toolchain: Toolchain) -> list[str]:
    flags = [f"--target={arch}-none-unknown-elf", *_FLAGS]
    if not toolchain.simulates:
        aie_api = config.find_aie_api()
        flags += [*_PEANO_FLAGS, *([f"-I{aie_api}"] if aie_api else [])]
    for name in source.inlined:
        flags += ["-mllvm", f"-force-attribute={name}:alwaysinline"]
    own_folder = [f"-I{os.path.dirname(source.path) or '.'}"] if source.path else []
    return [*flags, *source.flags, *own_folder, f"-I{config.cxx_header_path()}"]


def _has_aie_api(flags: list[str]) -> bool:
    folders = [flag[2:] for flag in flags if flag.startswith("-I")]
    return any(Path(x, "aie_api/aie.hpp").is_file() and not config.is_ours(x) for x in folders)


def _rename(output: Path, source: KernelSource, toolchain: Toolchain, failure: str) -> None:
    if output.suffix == ".bc":
        raise ToolError(f"{failure}: symbol_prefix cannot rename in bitcode; name a .ll file")
    if output.suffix == ".ll":
        text = output.read_text("utf-8")
        for old, new in source.renamed:
            text = re.sub(rf"(?<=@){re.escape(old)}(?![\w.$-])", new, text)
        output.write_text(text, "utf-8")
        return
    folders = os.pathsep.join([str(toolchain.peano / "bin"), os.environ.get("PATH", "")])
    objcopy = shutil.which("llvm-objcopy", path=folders)
    if objcopy is None:
        raise config.MissingToolError(
            f"{source.place}symbol_prefix needs llvm-objcopy; install LLVM, and put it on PATH"
        )
    pairs = [f"--redefine-sym={old}={new}" for old, new in source.renamed]
    run_tool([objcopy, *pairs, output], failure)
