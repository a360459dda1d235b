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

    from .compiler import Build

FilePath = str | os.PathLike[str]
Design = Union["Module", "Build", bytes, FilePath]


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


def source_of(design: Design, keywords: dict[str, Any]) -> Source:
    source = _read(design)
    return replace(source, keywords=source.keywords | keywords)


def _read(design: Any) -> Source:
    if isinstance(source := getattr(design, "_source", None), Source):
        return source
    if hasattr(design, "operation"):
        text = design.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
        functions = tuple(getattr(design, "external_functions", ()))
        return Source(text.encode(), "<module>", functions=functions)
    if isinstance(design, bytes):
        return Source(design, "<text>")
    if isinstance(design, str) and ("\n" in design or "{" in design) and not os.path.exists(design):
        return Source(design.encode(), "<text>")
    if not isinstance(design, str | os.PathLike):
        raise TypeError(
            f"a design is a module, MLIR or a path, not a {type(design).__name__}; "
            "a Program gives its module from resolve_program()"
        )
    path = os.fsdecode(design)
    os.stat(path)  # For Python's own error.
    folder, title = os.path.split(path)
    if not path.endswith(".py"):
        return Source(native().read(os.fsencode(path)), path, title, folder)
    text, functions = _run_program(path)
    return Source(text, name_of_output(path), title, folder, functions)


def name_of_output(program: str) -> str:
    return f"<output of {program}>"


def _run_program(path: str) -> tuple[bytes, tuple[Any, ...]]:
    """In a process of its own, since it takes over the arguments and the output."""
    packages = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]
    with tempfile.TemporaryDirectory(prefix="tessera-") as folder:
        ended = subprocess.run(
            [sys.executable, "-m", "tessera._script", folder, "pickle", path],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, packages))},
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        if ended.returncode != 0:
            raise CompileError.saying(
                f"{ended.stderr}'{path}' ended with status {ended.returncode}"
            )
        sys.stderr.write(ended.stderr)
        functions = pickle.loads(Path(folder, "functions").read_bytes())
        return Path(folder, "design").read_bytes(), functions
