"""Builds the `ExternalFunction`s of a design, which the C++ library knows only as objects."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from ._library import accept, native
from ._source import FilePath, Source
from .errors import CompileError

if TYPE_CHECKING:
    from aie.iron.kernel import ExternalFunction

Kernel = Union["ExternalFunction", FilePath]


@dataclass(frozen=True)
class Kernels:
    sources: list[str]
    """The files that the caller gave."""
    folder: str = ""
    objects: dict[str, str] = field(default_factory=dict)
    """The paths of those that were built, by the names that the design links."""


@contextlib.contextmanager
def kernels_of(
    source: Source, given: Iterable[Kernel], *, target: str | None, sanitize: bool | None = None
) -> Iterator[Kernels]:
    """The objects last as long as the block. With no target, none is built."""
    if isinstance(given, str | os.PathLike):
        raise TypeError(f"kernels is a list; write [{os.fspath(given)!r}]")
    kernels = list(given)
    files = [os.fsdecode(each) for each in kernels if isinstance(each, str | os.PathLike)]
    own = [each for each in kernels if not isinstance(each, str | os.PathLike)]
    # The caller's take the place of the design's.
    replaced = {function.object_file_name for function in own}
    functions = own + [each for each in source.functions if each.object_file_name not in replaced]
    if not functions or target is None:
        yield Kernels(files)
        return
    with tempfile.TemporaryDirectory(prefix="tessera-") as folder:
        build_functions(functions, source, Path(folder), target, sanitize)
        names = [function.object_file_name for function in functions]
        yield Kernels(files, folder, {name: os.path.join(folder, name) for name in names})


def find_peano() -> Path | None:
    """The one that `iron.jit` would use for an NPU."""
    from aie.utils import config

    with contextlib.suppress(config.MissingToolError):
        return config.find_peano(simulates=False)
    return None


def build_functions(
    functions: Sequence[Any], source: Source, folder: Path, target: str, sanitize: bool | None
) -> None:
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
            functions, reply["architecture"], folder, simulator=target == "sim", sanitize=sanitize
        )
    except (ToolError, MissingToolError, FileNotFoundError) as problem:
        raise CompileError.saying(str(problem)) from None
