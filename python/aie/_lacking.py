"""What to tell a program that asks for a module or a name that the package does not have."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

_PASSES = "run passes with `aie-opt`, or compile the module with `tessera.compile(module)`"
_VECTORS = "write vector code as a C++ kernel, and call it through `aie.iron.ExternalFunction`"
_RUN = "run the design on the simulator with `tessera.run(module)`"
_TRACE = (
    "the compiler routes and programs traces, so drop any `Trace` flow, and call "
    "`configure_trace(tiles)` in the device and `start_trace(size)` in the sequence"
)
_TRANSLATE = "`aie-translate` and `tessera.compile(module)` make the binaries"

#: What to use in place of a module or a name. An entry for a module covers all that is in it.
ADVICE = {
    "aie._mlir_libs": "the package is pure Python; `aie.ir` builds IR, and `tessera` compiles it",
    "aie.compiler": "run the `aiecc` command, or call `aie.utils.compile.compile_mlir_module`",
    "aie.dialects.affine": "write loops with `range_`, and indices with Python's operators",
    "aie.dialects.aie.aie2_translate_to_llvmir": _TRANSLATE,
    "aie.dialects.aie.generate_bcf": "it serves Chess, and Tessera compiles cores with Peano",
    "aie.dialects.aie.generate_cdo": _TRANSLATE,
    "aie.dialects.aie.generate_control_packets": _TRANSLATE,
    "aie.dialects.aie.generate_xaie": _TRANSLATE,
    "aie.dialects.aie.translate_mlir_to_llvmir": _TRANSLATE,
    "aie.dialects.aie.translate_npu_to_binary": _TRANSLATE,
    "aie.dialects.aievec": _VECTORS,
    "aie.dialects.linalg": _VECTORS,
    "aie.dialects.tosa": _VECTORS,
    "aie.dialects.transform": _PASSES,
    "aie.dialects.vector": _VECTORS,
    "aie.execution_engine": _RUN,
    "aie.extras.runtime": _PASSES,
    "aie.ir.AffineMap": "write indices with Python's operators",
    "aie.helpers.tensortiler": "its successor is `aie.helpers.taplib`",
    "aie.passmanager": _PASSES,
    "aie.rewrite": _PASSES,
    "aie.runtime": _RUN,
    "aie.utils.regdb": "`tessera disasm` names the registers and fields that a binary writes",
    "aie.utils.trace.configure_shim_packet_tracing_aie2": _TRACE,
    "aie.utils.trace.configure_simple_tracing_aie2": _TRACE,
    "aie.utils.trace.setup": _TRACE,
    "aie.utils.hostruntime.hrxruntime": "Tessera launches through XRT; use `aie.utils.NPUKernel`",
    "aie.xrt": "launch with `aie.utils.NPUKernel`, or with `pyxrt`",
}

_ROOT = Path(__file__).parent
_PLACES_SHOWN = 3


def explain_module(name: str) -> str:
    parent, _, last = name.rpartition(".")
    modules = list(_public_modules())
    siblings = [m.rpartition(".")[2] for m in modules if m.rpartition(".")[0] == parent]
    namesakes = [m for m in modules if m.endswith(f".{last}")]
    advice = (
        ADVICE.get(name)
        or nearest(last, siblings)
        or _try_places(namesakes)
        or _overview(parent, siblings)
    )
    return f"Tessera's `aie` has no module '{name}'; {advice}"


def explain_name(module: ModuleType, name: str) -> str:
    names = [key for key in {*dir(module), *vars(module).get("__all__", ())} if key[0] != "_"]
    advice = (
        ADVICE.get(f"{module.__name__}.{name}")
        or ADVICE.get(module.__name__)
        or _try_places(_modules_defining(name))
        or nearest(name, names)
        or f"`help({module.__name__})` lists what it has"
    )
    return f"Tessera's `{module.__name__}` has no '{name}'; {advice}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """A question that offers the known name which `name` resembles, if there is one."""
    spellings = {candidate.lower(): candidate for candidate in sorted(known) if candidate != name}
    matches = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.7)
    return f"did you mean '{spellings[matches[0]]}'?" if matches else None


def _overview(package: str, modules: list[str]) -> str:
    if not modules:
        return f"import the names from `{package}`"
    return f"`{package}` has {', '.join(modules)}"


def _try_places(modules: list[str]) -> str | None:
    places = " or ".join(f"`{module}`" for module in modules[:_PLACES_SHOWN])
    return f"look in {places}" if places else None


def _sources() -> Iterable[tuple[str, Path]]:
    """Each source file, with the public module that offers its names."""
    for folder in [_ROOT, *sorted(path for path in _ROOT.glob("[!_]*") if path.is_dir())]:
        for path in sorted(folder.glob("*.py") if folder == _ROOT else folder.rglob("*.py")):
            generated = re.fullmatch(r"_(\w+?)_(ops|enum)_gen", path.stem)
            parts = [
                *path.relative_to(_ROOT).parent.parts,
                generated[1] if generated else path.stem,
            ]
            yield ".".join(["aie", *(part for part in parts if part[0] != "_")]), path


def _public_modules() -> Iterable[str]:
    return sorted({module for module, _ in _sources()})


def _modules_defining(name: str) -> list[str]:
    # Reads the sources, since importing every module could start a runtime or need matplotlib.
    definition = re.compile(rf"^(def |class )?{re.escape(name)}( =|[(:])", re.MULTILINE)
    found = {module for module, path in _sources() if definition.search(path.read_text("utf-8"))}
    return sorted(found - {"aie"}, key=lambda module: (module.count("."), module))
