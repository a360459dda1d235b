"""A design's function with its options, ready to be built."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

from aie import ir
from aie.dialects.aiex import npu_load_pdi
from aie.extras.context import mlir_mod_ctx
from aie.iron.kernel import ExternalFunction, collect_external_functions
from aie.utils import target
from aie.utils.compile import design
from aie.utils.compile.dependencies import Inputs
from aie.utils.compile.jit.context import compile_context
from aie.utils.compile.jit.signature import Invocation, Signature, signature_of
from aie.utils.compile.jit.surroundings import record_reads
from aie.utils.compile.links import KernelSearch
from aie.utils.compile.tools import Toolchain
from aie.utils.current_device import get_current_device

PathLike = str | os.PathLike[str]
Generator = Callable[..., Any]

_PATH_OPTIONS = ("source_files", "include_paths", "object_files")
_FLAG_OPTIONS = ("aiecc_flags", "compile_flags")
OPTIONS = frozenset({"use_cache", "full_elf", *_PATH_OPTIONS, *_FLAG_OPTIONS})


@dataclass
class Generated:
    """What the function made."""

    text: str
    functions: Sequence[ExternalFunction]
    invocation: Invocation
    #: The files that it read.
    inputs: Inputs


@dataclass(eq=False)
class CompilableDesign:
    """Builds the module that a function returns, or that a file holds. `jit` describes the options."""

    mlir_generator: Generator | PathLike
    _: KW_ONLY
    compile_kwargs: dict[str, Any] = field(default_factory=dict)
    use_cache: bool = True
    aiecc_flags: Sequence[str] = ()
    compile_flags: Sequence[str] = ()
    source_files: Sequence[PathLike] = ()
    include_paths: Sequence[PathLike] = ()
    object_files: Sequence[PathLike] = ()
    full_elf: bool = False

    def __post_init__(self) -> None:
        for option in (*_PATH_OPTIONS, *_FLAG_OPTIONS):
            given = getattr(self, option) or ()
            if isinstance(given, str | os.PathLike):
                raise TypeError(f"{option} is a list; write [{os.fspath(given)!r}]")
            setattr(self, option, list(map(Path if option in _PATH_OPTIONS else str, given)))
        self.compile_kwargs = dict(self.compile_kwargs or {})
        generator = self.mlir_generator
        self._file = None if callable(generator) else Path(generator).absolute()
        function: Any = generator if callable(generator) else self._read
        self.signature: Signature = signature_of(function)
        self.signature.check_names(self.compile_kwargs)
        #: The folder of the last build, and what keeps it there if it is temporary.
        self.work_folder: Path | None = None
        self._temporary: tempfile.TemporaryDirectory[str] | None = None

    def specialize(self, **values: Any) -> CompilableDesign:
        """A new design, with these values or options bound."""
        options: dict[str, Any] = {x: y for x, y in values.items() if x in OPTIONS}
        bound = {
            name: value
            for name, value in values.items()
            if name not in OPTIONS or name in self.signature.parameters
        }
        return dataclasses.replace(self, compile_kwargs=self.compile_kwargs | bound, **options)

    def generate_mlir(self) -> ir.Module:
        """Runs the function, and returns its verified module."""
        made = self._run_function().result
        module: ir.Module = ir.Module.parse(made) if isinstance(made, str) else made
        module.operation.verify()
        return module

    def compile(
        self,
        xclbin_path: PathLike | None = None,
        inst_path: PathLike | None = None,
        elf_path: PathLike | None = None,
        full_elf_path: PathLike | None = None,
        pdi_path: PathLike | None = None,
    ) -> tuple[Path, Path | None]:
        """Builds, and returns `(xclbin, instructions)` or `(full ELF, None)`.

        With paths it uses no cache, and works in `STEM.prj` beside the first. A sequence with
        `DispatchTime` values has no one stream, so `instructions` is then None.
        """
        paths = design.outputs_at(
            xclbin=xclbin_path, full_elf=full_elf_path, insts=inst_path, elf=elf_path, pdi=pdi_path
        )
        if full_elf_path and not self.full_elf:
            other = self.specialize(full_elf=True)
            result = other.compile(xclbin_path, inst_path, elf_path, full_elf_path, pdi_path)
            self.work_folder = other.work_folder
            return result
        generated = self.generate()
        outputs = self._usual_outputs(generated) | paths
        if paths:
            first = next(iter(paths.values()))
            folder = self.work_folder = first.with_suffix(".prj")
            request = self._request(generated, outputs, first.parent)
            design.build_in(folder, request, Toolchain(target.simulates()))
        else:
            with self.build(generated) as build:
                folder = build.folder
        if target.simulates():
            target.announce_simulator()
        if self.full_elf:
            return folder / outputs["full_elf"], None
        return folder / outputs["xclbin"], folder / outputs["insts"] if "insts" in outputs else None

    def get_pdi_paths(self) -> list[Path]:
        """The PDI of each device, from the last build."""
        return sorted(self.work_folder.glob("*.pdi")) if self.work_folder else []

    def get_pdi_path(self, device_name: str | None = None) -> Path | None:
        """That of a device, by default the only one or `main`. None if the last build has none."""
        paths = {path.stem: path for path in self.get_pdi_paths()}
        if device_name is None and len(paths) == 1:
            return paths.popitem()[1]
        return paths.get(device_name or "main")

    def generate(self) -> Generated:
        """Runs the function, and starts no process."""
        get_current_device()  # Opening the runtime reads files, which are not the design's.
        with record_reads() as inputs, collect_external_functions() as functions:
            invocation = self._run_function()
        made = invocation.result
        # The function may return a module that was made earlier.
        earlier = made.external_functions if isinstance(made, ir.Module) else []
        return Generated(design.text_of(made), [*functions, *earlier], invocation, inputs)

    @contextlib.contextmanager
    def build(self, generated: Generated) -> Iterator[design.Build]:
        """The build's folder stays whole until the block ends."""
        request = self._request(generated, self._usual_outputs(generated))
        toolchain = Toolchain(target.simulates())
        with contextlib.ExitStack() as stack:
            if self.use_cache:
                build = stack.enter_context(design.cached_build(request, toolchain))
            else:
                self._temporary = tempfile.TemporaryDirectory(prefix="tessera-")
                build = design.build_in(Path(self._temporary.name), request, toolchain)
            self.work_folder = build.folder
            yield build

    def _read(self) -> str:
        return Path(str(self._file)).read_text("utf-8-sig")

    def _run_function(self) -> Invocation:
        with compile_context(**self.compile_kwargs), ir.deferred_verification():
            with mlir_mod_ctx() as placed:
                invocation = self.signature.invoke(self.compile_kwargs)
        made = invocation.result
        if made is None:
            made = invocation.result = placed.module
        if not isinstance(made, ir.Module | str):
            raise TypeError(
                f"{self.signature.title} returned a {type(made).__name__}; return a module, as "
                "Program(...).resolve_program() does"
            )
        if self.full_elf and isinstance(made, ir.Module):
            _load_devices_first(made)
        return invocation

    def _usual_outputs(self, generated: Generated) -> dict[str, Path]:
        is_dynamic = bool(generated.invocation.scalars)
        if self.full_elf and is_dynamic:
            raise ValueError(
                f"a full ELF holds one instruction stream, but {self.signature.title} has "
                "DispatchTime values; bind them with specialize(), or leave full_elf out"
            )
        kinds = ["full_elf"] if self.full_elf else ["xclbin", "sequence" if is_dynamic else "insts"]
        return {kind: Path(design.OUTPUTS[kind][-1]) for kind in kinds}

    def _request(
        self, generated: Generated, outputs: dict[str, Path], *near: Path
    ) -> design.Request:
        home = self._file or self._functions_file()
        folders = list(dict.fromkeys([Path.cwd(), *near, *([home.parent] if home else [])]))

        def located(paths: Sequence[PathLike]) -> list[Path]:
            return [_first_existing(path, folders) for path in paths]

        flags = (*(f"-I{path}" for path in located(self.include_paths)), *self.compile_flags)
        search = KernelSearch(
            generated.functions,
            located(self.object_files),
            located(self.source_files),
            folders,
            flags,
        )
        title = f"the design {self.signature.title}" if self._file is None else f"'{self._file}'"
        return design.Request(title, generated.text, search, outputs, self.aiecc_flags, self._file)

    def _functions_file(self) -> Path | None:
        module = sys.modules.get(getattr(self.mlir_generator, "__module__", ""))
        name = getattr(module, "__file__", None)
        return Path(name).absolute() if name else None


def compileconfig(mlir_generator: Generator | None = None, **options: Any) -> Any:
    """A decorator like `jit`, which gives a `CompilableDesign`: one that builds, but cannot launch."""
    if mlir_generator is None:
        return functools.partial(compileconfig, **options)
    return CompilableDesign(mlir_generator).specialize(**options)


def _first_existing(path: PathLike, folders: list[Path]) -> Path:
    for folder in folders:
        if (folder / path).exists():
            return folder / path
    searched = "" if os.path.isabs(path) else f" in {' or '.join(map(str, folders))}"
    raise FileNotFoundError(f"jit was given '{path}', which does not exist{searched}")


def _load_devices_first(module: ir.Module) -> None:
    """Nothing else configures the array from a full ELF. A design that loads any is left alone."""
    ops = list(module.operation.walk())
    if any(op.name in ("aiex.npu.load_pdi", "aiex.configure") for op in ops):
        return
    for op in ops:
        if op.name == "aie.runtime_sequence" and op.parent is not None:
            name = str(op.parent.attributes.get("sym_name", "main"))
            with ir.InsertionPoint.at_block_begin(op.regions[0].blocks[0]), op.location:
                npu_load_pdi(device_ref=name)
