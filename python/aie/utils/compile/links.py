"""Finds or compiles each file that a design links with."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from aie.utils.compile import cache
from aie.utils.compile.dependencies import Inputs
from aie.utils.compile.kernel import KernelObject, KernelSource, cached_kernel, compile_kernel
from aie.utils.compile.tools import Toolchain, show_once

if TYPE_CHECKING:
    from aie.iron.kernel import ExternalFunction

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_LINK = re.compile(
    rf"\b(?:link_with|elf_file|link_files|link_merge_files) = \[?({_STRING}(?:, {_STRING})*)"
)
_SYMBOL = re.compile(r'(?:\bsym_name = "|func\.func (?:private )?@)([\w$.]+)')
_SOURCE_SUFFIXES = (".cc", ".cpp", ".c")


@dataclass(frozen=True)
class KernelSearch:
    """Where the files come from, in this order."""

    functions: Sequence[ExternalFunction] = ()
    object_files: Sequence[Path] = ()
    source_files: Sequence[Path] = ()
    #: `x.o` in any of these, else `x.cc`, `x.cpp` or `x.c`.
    folders: Sequence[Path] = ()
    #: Added to those of every kernel that is compiled.
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Linked:
    """A design whose every linked file is one of `files`."""

    text: str
    files: dict[str, bytes]
    inputs: Inputs


def link(
    text: str, search: KernelSearch, arch: str, toolchain: Toolchain, work: Path | None
) -> Linked:
    """Compiles in the folder `work`, or without one through the cache."""
    found: dict[str, KernelSource | Path] = {}
    passed_over: list[Path] = []
    for name, symbols in _linked_names(text).items():
        found[name] = _find(name, symbols, search, work, passed_over)
    sources = {
        name: dataclasses.replace(source, flags=(*source.flags, *search.flags))
        for name, source in found.items()
        if isinstance(source, KernelSource)
    }
    objects = dict(zip(sources, _compile(sources.values(), arch, toolchain, work), strict=True))
    inputs: Inputs = dict.fromkeys(map(str, passed_over))
    for name, path in found.items():
        if isinstance(path, Path):
            content = path.read_bytes()
            objects[name] = KernelObject(content, {str(path): cache.digest_of(content)})
        inputs |= objects[name].inputs

    def point_to_copy(string: re.Match[str]) -> str:
        name = _unquoted(string[0])
        return string[0] if _copy_of(name) == name else f'"{_copy_of(name)}"'

    text = _LINK.sub(lambda attribute: re.sub(_STRING, point_to_copy, attribute[0]), text)
    return Linked(text, {_copy_of(name): each.content for name, each in objects.items()}, inputs)


def build_kernels(
    functions: Iterable[ExternalFunction],
    arch: str,
    folder: Path,
    *,
    simulator: bool,
    sanitize: bool = False,
) -> None:
    """Leaves each function's object file in the folder, through the cache."""
    by_file: dict[str, list[ExternalFunction]] = {}
    for function in functions:
        by_file.setdefault(function.object_file_name, []).append(function)
    sources = [KernelSource.of(x[0], frozenset(y.name for y in x)) for x in by_file.values()]
    objects = _compile(sources, arch, Toolchain(simulator, sanitize), None)
    for source, made in zip(sources, objects, strict=True):
        (folder / source.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / source.name).write_bytes(made.content)


def _compile(
    sources: Iterable[KernelSource], arch: str, toolchain: Toolchain, work: Path | None
) -> list[KernelObject]:
    # Loading this takes a twentieth as long as numpy, which a program that only prints can spare.
    from concurrent.futures import ThreadPoolExecutor

    def make(source: KernelSource) -> KernelObject:
        if work is None:
            return cached_kernel(source, arch, toolchain, cache.cache_home())
        return compile_kernel(source, arch, toolchain, work)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = list(pool.map(make, sources))
    for made in objects:
        show_once(made.warnings)
    return objects


def _linked_names(text: str) -> Mapping[str, frozenset[str]]:
    """Each file, with the functions that are declared to be in it."""
    names: dict[str, frozenset[str]] = {}
    for attribute in _LINK.finditer(text):
        start, end = text.rfind("\n", 0, attribute.start()), text.find("\n", attribute.end())
        symbols = _SYMBOL.findall(text, start + 1, len(text) if end < 0 else end)
        for name in map(_unquoted, re.findall(_STRING, attribute[1])):
            names[name] = names.get(name, frozenset()).union(symbols)
    return names


def _find(
    name: str,
    symbols: frozenset[str],
    search: KernelSearch,
    work: Path | None,
    passed_over: list[Path],
) -> KernelSource | Path:
    for function in search.functions:
        if function.object_file_name == name:
            return KernelSource.of(function, symbols)
    stem = os.path.splitext(name)[0]
    sources = [stem] if stem.endswith(_SOURCE_SUFFIXES) else [stem + x for x in _SOURCE_SUFFIXES]
    candidates = [
        *(path for path in search.object_files if path.name == Path(name).name),
        *(path for path in search.source_files if path.name in [Path(x).name for x in sources]),
        *(folder / name for folder in search.folders),
        *(folder / source for folder in search.folders for source in sources),
        # Last, since an earlier build may have left it there.
        *([work / name] if work else []),
    ]
    for path in candidates:
        if path.is_file():
            return KernelSource(name, str(path)) if path.suffix in _SOURCE_SUFFIXES else path
        passed_over.append(path)
    folders = ", ".join(f"'{folder}'" for folder in search.folders)
    users = f" for {', '.join(sorted(symbols))}" if symbols else ""
    raise FileNotFoundError(
        f"the design links with '{name}'{users}, but neither that nor {sources[0]} is in "
        f"{folders}; name its source in an ExternalFunction, or give jit object_files"
    )


def _copy_of(name: str) -> str:
    """The file's name in the work folder."""
    if "/" not in name:
        return name
    plain = re.sub(r"[^\w.-]", "_", os.path.basename(name), flags=re.ASCII)
    return f"{cache.key_of(name)[:8]}-{plain}"


def _unquoted(string: str) -> str:
    def character(escape: re.Match[bytes]) -> bytes:
        return bytes.fromhex(escape[1].decode()) if len(escape[1]) == 2 else escape[1]

    return os.fsdecode(re.sub(rb"\\([0-9A-Fa-f]{2}|.)", character, os.fsencode(string[1:-1])))
