"""Compiling a design to files, and checking it without data."""

import base64
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ._kernels import Kernel, as_function, built_functions, find_peano, listed, with_functions
from ._library import accept, native
from ._source import Design, FilePath, Source, source_of
from .errors import raise_failure
from .page import Page
from .reports import Diagnostic, Report

Parameters = Mapping[str, int | float | str] | Mapping[int, int]


def spelled(parameters: Parameters | None) -> dict[str, str]:
    """As on a command line."""
    return {str(name): str(value) for name, value in (parameters or {}).items()}


@dataclass(frozen=True)
class Build:
    """What `compile` has made. A notebook shows its page, and it serves as a design."""

    files: dict[str, bytes] = field(repr=False)
    """By the names that `tessera compile` gives them."""
    resources: dict[str, Any] = field(repr=False)
    """What each tile uses, as `tessera compile --report=json` prints it."""
    diagnostics: tuple[Diagnostic, ...]
    page: Page = field(repr=False)
    _source: Source = field(repr=False)

    def _repr_html_(self) -> str:
        return self.page._repr_html_()


def compile(
    design: Design,
    output: FilePath | None = None,
    *,
    target: Literal["hw", "sim"] | None = None,
    kernels: Iterable[Kernel] = (),
    elf: bool = False,
    full_elf: bool = False,
    check: bool = True,
    **keywords: Any,
) -> Build:
    """Places and routes a design, and makes its binaries, as `tessera compile` does.

    The files are in the result, and are also written to the folder `output`, if that is given.
    `target` is `"hw"` for an NPU or `"sim"` for the simulator's XRT; the default is
    `TESSERA_TARGET`, else `"hw"`. `kernels` are `ExternalFunction`s to build beside a module's own,
    and sources, where `x.cc` gives `x.o`. Other objects are looked for in the current folder, in
    `output` and beside the design.
    `elf` adds each instruction stream as an ELF, and `full_elf` adds `aie.elf`. With `check=False`,
    a design that hangs is built too.

    Raises `CompileError`.
    """
    chosen = target or os.environ.get("TESSERA_TARGET") or "hw"
    if chosen not in ("hw", "sim"):
        raise ValueError(f"the target is {chosen!r}, but the targets are 'hw' and 'sim'")
    source = with_functions(source_of(design, keywords), map(as_function, listed(kernels)))
    with built_functions(source, chosen) as built:
        folders = [folder for folder in (built, output, source.folder) if folder]
        request = source.request(
            output=output,
            simulator=chosen == "sim",
            folders=folders,
            peano=find_peano() if chosen == "hw" else None,
            elf=elf,
            full_elf=full_elf or source.asks_full_elf,
            check=check,
        )
        reply = json.loads(native().compile(source.content, request))
    diagnostics = accept(reply)
    files = {name: base64.b64decode(content) for name, content in reply["files"].items()}
    return Build(files, reply["resources"], diagnostics, Page(reply["page"]), source)


@dataclass(frozen=True)
class CheckResult:
    """What `check` has found in a design that it lets pass."""

    reports: dict[str, Report]
    """By `DEVICE:NAME` of the sequence. A status is `"done"` or `"undecided"`."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def decided(self) -> bool:
        """Whether every sequence was followed to its end."""
        return all(report.status == "done" for report in self.reports.values())


def check(
    design: Design,
    *,
    sequence: str | None = None,
    parameters: Parameters | None = None,
    work_limit: int | None = None,
    **keywords: Any,
) -> CheckResult:
    """Looks for hangs and corruption without data or kernels, as `tessera check` does.

    `sequence` is `"DEVICE:NAME"`; the default is each that a host may launch. `parameters` are the
    values of scratchpad parameters. After `work_limit` steps, a sequence counts as undecided.

    Raises `HangError` or `FaultError` for the first sequence that fails, and `CompileError`.
    """
    source = source_of(design, keywords)
    request = source.request(
        sequence=sequence, parameters=spelled(parameters), work_limit=work_limit
    )
    reply = json.loads(native().check(source.content, request))
    reports = {given["sequence"]: Report._of(given) for given in reply["reports"]}
    for report in reports.values():
        raise_failure(report)
    return CheckResult(reports, accept(reply))
