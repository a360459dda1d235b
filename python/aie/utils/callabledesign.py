"""`jit`, which makes a function that describes a design into one that builds and runs it."""

from __future__ import annotations

import functools
import importlib
import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, overload

from aie._eras.jit import without_is_placed
from aie.utils import current_device
from aie.utils.compile.cache import digest_of_file
from aie.utils.compile.dependencies import is_users
from aie.utils.compile.jit.changes import changes
from aie.utils.compile.jit.compilabledesign import CompilableDesign, Generator, PathLike
from aie.utils.compile.jit.context import compile_args
from aie.utils.compile.jit.guards import Guards, freeze_named
from aie.utils.compile.jit.launcher import Launcher
from aie.utils.compile.jit.surroundings import Surroundings
from aie.utils.compile.tools import ToolError
from aie.utils.config import MissingToolError
from aie.utils.hostruntime.hostruntime import KernelResult
from aie.utils.hostruntime.xrtruntime.hostruntime import KernelHandle, default_runtime
from aie.utils.trace.config import TraceConfig

#: For how many sets of values a design remembers its build.
_CALLS_KEPT = 64


@dataclass
class _Ready:
    """A loaded build, and what must stay as it is for that to serve another call."""

    launcher: Launcher
    guards: Guards
    surroundings: Surroundings
    count_changes: Callable[[], int]
    #: The count of changes when the slow checks were last made.
    checked: int = -1

    def is_current(self) -> bool:
        count = self.count_changes()
        if count != self.checked:
            if not (self.guards.definitions_hold() and self.surroundings.hold()):
                return False
            self.checked = count
        return self.guards.hold()


class CallableDesign:
    """What `jit` makes of a function. Keywords are as for `jit`."""

    def __init__(
        self,
        mlir_generator: Generator | PathLike | CompilableDesign,
        *,
        compile_kwargs: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        compilable = mlir_generator
        if not isinstance(compilable, CompilableDesign):
            compilable = CompilableDesign(compilable)
        if callable(compilable.mlir_generator):
            functools.update_wrapper(self, compilable.mlir_generator, updated=())
        signature = compilable.signature
        values = {**(compile_kwargs or {}), **options}
        default = compilable.compile_kwargs.get(
            "trace_config", signature.default_of("trace_config")
        )
        trace = values.get("trace_config", None if default is inspect.Parameter.empty else default)
        self.trace_config: TraceConfig | None = trace
        if "trace_config" not in signature.parameters:
            values.pop("trace_config", None)
        if isinstance(trace, TraceConfig) and "trace_size" in signature.parameters:
            values.setdefault("trace_size", trace.trace_size)
        self.compilable = compilable.specialize(**values)
        self._scalars = [
            x for x in signature.scalar_types if x not in self.compilable.compile_kwargs
        ]
        self._kernel_cache: dict[Hashable, _Ready] = {}
        #: The design of the last build, whose values may be a call's.
        self._last_built = compilable

    def __call__(self, /, *args: Any, **kwargs: Any) -> tuple[KernelHandle, KernelResult]:
        """Builds if need be, launches and waits. Returns `(handle, result)`."""
        # A small launch takes ten microseconds on the simulator, so each step here counts.
        signature = self.compilable.signature
        tensors, values = signature.split(args, kwargs)
        scalars = {}
        for name in self._scalars:
            value = values.pop(name, signature.default_of(name))
            scalars[name] = signature.checked_scalar(name, value)
        device, outer = current_device.chosen, compile_args.get()
        key = signature.key_of(values), device and device.name, freeze_named(outer) if outer else ()
        ready = self._kernel_cache.get(key)
        if ready is not None and ready.is_current():
            return ready.launcher.launch(tensors, scalars)
        try:
            launcher = self._prepare(key, values)
        except (ToolError, MissingToolError) as error:
            # The text has the user's places, which the frames of a build would only bury.
            raise error.with_traceback(None) from None
        return launcher.launch(tensors, scalars)

    def specialize(self, /, **values: Any) -> CallableDesign:
        """A new design, with these values or options bound."""
        if self.trace_config is not None:
            values.setdefault("trace_config", self.trace_config)
        return CallableDesign(self.compilable, compile_kwargs=values)

    def as_mlir(self, /, *args: Any, **values: Any) -> str:
        """The design's text. Tensors may be left out."""
        values = self.compilable.signature.values_in(args, values)
        return str(self.specialize(**values).compilable.generate_mlir())

    def compile(
        self,
        xclbin_path: PathLike | None = None,
        inst_path: PathLike | None = None,
        elf_path: PathLike | None = None,
        full_elf_path: PathLike | None = None,
        pdi_path: PathLike | None = None,
    ) -> tuple[Path, Path | None]:
        """Builds without launching; see `CompilableDesign.compile`."""
        self._last_built = self.compilable
        return self.compilable.compile(xclbin_path, inst_path, elf_path, full_elf_path, pdi_path)

    def get_pdi_path(self, device_name: str | None = None) -> Path | None:
        """A device's PDI, from the last build."""
        return self._last_built.get_pdi_path(device_name)

    def get_pdi_paths(self) -> list[Path]:
        """Every device's PDI, from the last build."""
        return self._last_built.get_pdi_paths()

    def __repr__(self) -> str:
        bound = "".join(f", {x}={y!r}" for x, y in self.compilable.compile_kwargs.items())
        return f"CallableDesign({self.compilable.signature.title}{bound})"

    def _repr_html_(self) -> str | None:
        """The design's page, for Jupyter. Without all its values, a function has none."""
        try:
            return str(importlib.import_module("tessera").view(self)._repr_html_())
        except TypeError:
            return None

    def _prepare(self, key: Hashable, values: dict[str, Any]) -> Launcher:
        self._kernel_cache.pop(key, None)
        bound = self.specialize(**values)
        source, trace = bound.compilable, bound.trace_config
        default_runtime().check_device_consistency()
        generated = source.generate()
        with source.build(generated) as build:
            launcher = Launcher(source, generated, build.folder, trace)
        self._last_built = source
        if not (source.use_cache and generated.invocation.is_repeatable):
            return launcher
        inputs = generated.inputs | {x: y for x, y in build.inputs.items() if is_users(x)}
        if trace is not None:
            # The program reads this after the launch, so a pruned build must be made again.
            inputs[launcher.physical_path] = digest_of_file(launcher.physical_path)
            trace.physical_mlir_path = launcher.physical_path
        watched = [*source.signature.watched(source.compile_kwargs), *compile_args.get().values()]
        guards = Guards([source.mlir_generator, trace, *watched])
        for oldest in list(self._kernel_cache)[: 1 - _CALLS_KEPT]:
            self._kernel_cache.pop(oldest, None)
        self._kernel_cache[key] = _Ready(launcher, guards, Surroundings(inputs), changes().count)
        return launcher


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
