"""Builds the `ExternalFunction`s of a design, which the C++ library knows only as objects."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Union

from ._library import accept, native
from ._source import FilePath, Source
from .errors import CompileError

if TYPE_CHECKING:
    from aie.iron.kernel import ExternalFunction

Kernel = Union["ExternalFunction", FilePath]


def listed(kernels: Iterable[Kernel]) -> list[Kernel]:
    if isinstance(kernels, str | os.PathLike):
        raise TypeError(f"kernels is a list; write [{os.fspath(kernels)!r}]")
    return list(kernels)


def as_function(kernel: Kernel) -> "ExternalFunction":
    """The source `x.cc` stands for the object `x.o`."""
    from aie.iron.kernel import ExternalFunction

    if isinstance(kernel, ExternalFunction):
        return kernel
    if Path(kernel).suffix in (".o", ".a"):
        raise ValueError(f"'{os.fspath(kernel)}' is no source; name it in the design's link_with")
    return ExternalFunction(Path(kernel).stem, source_file=kernel)


def with_functions(source: Source, given: Iterable["ExternalFunction"]) -> Source:
    """The caller's take the place of those of the design that build the same file."""
    functions = tuple(given)
    replaced = {function.object_file_name for function in functions}
    kept = tuple(each for each in source.functions if each.object_file_name not in replaced)
    return replace(source, functions=functions + kept)


@contextlib.contextmanager
def built_functions(source: Source, target: str, sanitize: bool | None = None) -> Iterator[str]:
    """Gives the folder of their objects, which lasts as long as the block. Empty without any."""
    if not source.functions:
        yield ""
        return
    with tempfile.TemporaryDirectory(prefix="tessera-") as folder:
        build_functions(source, Path(folder), target, sanitize)
        yield folder


def find_peano() -> Path | None:
    """The one that `iron.jit` would use for an NPU."""
    from aie.utils import config

    with contextlib.suppress(config.MissingToolError):
        return config.find_peano(simulates=False)
    return None


def build_functions(source: Source, folder: Path, target: str, sanitize: bool | None) -> None:
    """Without Peano, an NPU's are left out, as its cores then are."""
    from aie.utils.compile import ToolError, build_kernels
    from aie.utils.config import MissingToolError

    if target == "hw" and find_peano() is None:
        return
    reply = json.loads(native().survey(source.content, source.request()))
    accept(reply)
    if reply.get("architecture") not in ("aie2", "aie2p"):
        return
    if sanitize is None:
        sanitize = os.environ.get("TESSERA_SANITIZE") == "1"
    try:
        build_kernels(
            source.functions,
            reply["architecture"],
            folder,
            simulator=target == "sim",
            sanitize=sanitize,
        )
    except (ToolError, MissingToolError, FileNotFoundError) as problem:
        raise CompileError.saying(str(problem)) from None
