"""From each form that a design may have to one."""

import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from aie._installation import prefix

from ._library import encode, native
from .errors import CompileError

if TYPE_CHECKING:
    from aie.ir import Module
    from aie.iron import Program
    from aie.utils.callabledesign import CallableDesign
    from aie.utils.compile.jit import CompilableDesign

    from .compiler import Build

FilePath = str | os.PathLike[str]
Design = Union["Module", "Program", "CallableDesign", "Build", bytes, FilePath]

# The current folder leaves the path, since it may hold a `random.py`.
_START_SCRIPT = """import sys
sys.path[:] = filter(None, sys.path)
from tessera._script import main
main(*sys.argv[1:])"""
#: The options of `iron.jit` that only its own builds can follow.
_JIT_OPTIONS = ("aiecc_flags", "compile_flags", "include_paths", "object_files", "source_files")


@dataclass(frozen=True)
class Source:
    """A design as it was at one moment, and the keywords that change its meaning."""

    content: bytes = field(repr=False)
    name: str
    """What messages call it, where it has no locations of its own."""
    title: str = "design"
    folder: str = ""
    """Where its kernels are looked for. Empty for the current one."""
    functions: tuple[Any, ...] = ()
    """The ExternalFunctions that it was written with."""
    keywords: dict[str, Any] = field(default_factory=dict)
    asks_full_elf: bool = False
    """Whether it is a function of `iron.jit` with that option."""

    @property
    def is_container(self) -> bool:
        """Whether it is an xclbin, a PDI or an ELF, which only a session takes."""
        return bool(native().is_container(self.content))

    def request(self, **fields: object) -> bytes:
        options = dict(self.keywords)
        flags = options.pop("warnings", None)
        common = {
            "name": self.name,
            "title": self.title,
            "device": options.pop("device", None),
            "scalars": options.pop("scalars", None),
            "warnings": flags.split() if isinstance(flags, str) else flags,
            "kernel_headers": prefix() / "share" / "tessera" / "include",
            "options": options,
        }
        return encode(common | fields)


def read_source(design: Design, keywords: dict[str, Any]) -> Source:
    source = _read(design)
    return replace(source, keywords=source.keywords | keywords)


def source_of(design: Design, keywords: dict[str, Any]) -> Source:
    """Refuses a container."""
    source = read_source(design, keywords)
    if source.is_container:
        raise ValueError(f"'{source.name}' is built already, so only run and Session take it")
    return source


def _read(design: Design) -> Source:
    if not isinstance(design, bytes | str | os.PathLike):
        return _read_object(design)
    if isinstance(design, bytes):
        return Source(design, "<bytes>")
    if isinstance(design, str) and ("\n" in design or "{" in design) and not os.path.exists(design):
        return Source(design.encode(), "<text>")
    path = os.fsdecode(design)
    os.stat(path)  # For Python's own error.
    folder, title = os.path.split(path)
    if not path.endswith(".py"):
        return Source(native().read(os.fsencode(path)), path, title, folder)
    text, functions = _run_program(path)
    return Source(text, name_of_output(path), title, folder, functions)


def _read_object(design: object) -> Source:
    if isinstance(source := getattr(design, "_source", None), Source):
        return source
    # A caller that has only MLIR does not wait for these.
    from aie.ir import Module
    from aie.iron import Program
    from aie.utils.callabledesign import CallableDesign

    if isinstance(design, CallableDesign):
        return _read_jit(design.compilable)
    module = design.resolve_program() if isinstance(design, Program) else design
    if not isinstance(module, Module):
        raise TypeError(
            "a design is a module, a Program, a function of iron.jit, MLIR or a path, "
            f"not a {type(design).__name__}"
        )
    text = module.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
    return Source(text.encode(), "<module>", functions=tuple(module.external_functions))


def _read_jit(design: "CompilableDesign") -> Source:
    title = design.signature.title
    for option in _JIT_OPTIONS:
        if getattr(design, option):
            raise TypeError(
                f"{title} has the option {option}, which holds only when it is called; give "
                f"specialize({option}=[]) of it, and this call's keywords for the same effect"
            )
    made = design.generate()
    text, functions = made.text.encode(), tuple(made.functions)
    return Source(text, "<module>", title, functions=functions, asks_full_elf=design.full_elf)


def name_of_output(program: str) -> str:
    return f"<output of {program}>"


def _run_program(path: str) -> tuple[bytes, tuple[Any, ...]]:
    """In a process of its own, since it takes over the arguments and the output."""
    packages = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]
    with tempfile.TemporaryDirectory(prefix="tessera-") as folder:
        ended = subprocess.run(
            [sys.executable, "-c", _START_SCRIPT, folder, "pickle", path],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, packages))},
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        if ended.returncode != 0:
            raise CompileError.saying(f"{ended.stderr}'{path}' has failed")
        sys.stderr.write(ended.stderr)
        functions = pickle.loads(Path(folder, "functions").read_bytes())
        return Path(folder, "design").read_bytes(), functions
