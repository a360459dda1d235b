"""From a design or a container to the library's program, which a session launches."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ._arguments import Array
from ._kernels import Kernel, as_function, built_functions, find_peano, with_functions
from ._library import native
from ._source import FilePath, Source

Instructions = FilePath | bytes | Array


def refuse(reason: str, keywords: Mapping[str, object]) -> None:
    """Raises if any of the keywords has a value."""
    for name, value in keywords.items():
        if not (value is None or (isinstance(value, list | tuple) and not value)):
            raise ValueError(f"the keyword {name} has no use, since {reason}")


def host_program(
    source: Source,
    settings: dict[str, Any],
    kernels: Sequence[Kernel],
    flags: Sequence[str],
    stubs: bool,
) -> object:
    """Cores run as host code, unless they have an `elf_file`."""
    if stubs:
        refuse("stub_kernels is set", {"kernels": kernels, "kernel_flags": flags})
        source = replace(source, functions=())
    files = [each for each in kernels if isinstance(each, str | os.PathLike)]
    source = with_functions(source, (x for x in kernels if not isinstance(x, str | os.PathLike)))
    with built_functions(source, "sim", settings["sanitize"]) as built:
        names = [function.object_file_name for function in source.functions]
        request = source.request(
            kernels=files,
            objects={name: os.path.join(built, name) for name in names},
            kernel_folder=source.folder,
            folders=[source.folder] if source.folder else [],
            kernel_flags=flags,
            stub_kernels=stubs,
            **settings,
        )
        return native().build(source.content, request)


def peano_program(source: Source, settings: dict[str, Any], kernels: Sequence[Kernel]) -> object:
    source = with_functions(source, map(as_function, kernels))
    with built_functions(source, "hw") as built:
        folders = [folder for folder in (built, source.folder) if folder]
        request = source.request(uses_peano=True, peano=find_peano(), folders=folders, **settings)
        return native().build(source.content, request)


def container_program(
    source: Source,
    settings: dict[str, Any],
    instructions: Instructions | None,
    symbols: Sequence[FilePath],
) -> object:
    if isinstance(symbols, str | os.PathLike):
        raise TypeError(f"symbols is a list; write [{os.fspath(symbols)!r}]")
    name, content = (None, b"") if instructions is None else _read(instructions)
    request = source.request(insts=name, symbols=symbols, **settings)
    return native().load(source.content, content, request)


def _read(instructions: Instructions) -> tuple[str, bytes]:
    if isinstance(instructions, bytes):
        return "insts", instructions
    if isinstance(instructions, str | os.PathLike):
        os.stat(instructions)  # For Python's own error.
        return os.fsdecode(instructions), native().read(os.fsencode(instructions))
    if not isinstance(instructions, np.ndarray) or instructions.dtype not in ("u4", "i4", "u1"):
        raise TypeError("insts is a path, bytes, or an array of uint32")
    return "insts", instructions.tobytes()
