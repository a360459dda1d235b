"""Puts one seed's design and its mutant through `tessera check` and `tessera run`, and judges them."""

import json
import re
import shlex
import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from . import tracing
from .graph import Core, Design, Module
from .model import Buffers, result_of, sort_merged
from .modules import NO_WAITS_FLAG, generate
from .mutations import MISSPELLING, Demand, misspell, mutate
from .text import Listing, listing_of

TIMEOUT_SECONDS = 300
EXIT_CODES = {
    "check": {"done": 0, "undecided": 0, "hang": 1, "fault": 1},
    "run": {"done": 0, "hang": 3, "fault": 4},
}


@dataclass
class Answer:
    status: str  # As in the JSON, or "refused" or "crash".
    log: str
    warnings: set[str] = field(
        default_factory=set
    )  # Their kinds, or the compiler's names for them.

    @property
    def fails(self) -> bool:
        """A launch can end after it has lost or changed a task, but not with the right data."""
        spoiled = self.warnings & {"lost_task", "rewritten_descriptor"}
        return self.status in ("hang", "fault") or bool(spoiled)


@dataclass
class Verdict:
    kind: str  # "valid", or the name of a mutation.
    status: str
    complaint: str


def tessera(folder: Path, command: str, arguments: list[str]) -> Answer:
    line = ["tessera", command, *arguments]
    log = f"$ {shlex.join(line)}\n"
    try:
        result = call(folder, *line, "--format=json")
    except subprocess.TimeoutExpired:
        return Answer("crash", f"{log}no answer in {TIMEOUT_SECONDS} s\n")
    log += result.stderr
    if result.returncode in (1, 2) and not result.stdout and "error: " in result.stderr:
        return Answer("refused", log)
    try:
        report = json.loads(result.stdout)
    except json.JSONDecodeError:
        return Answer("crash", f"{log}exit {result.returncode}\n")
    for finding in report["report"] + report["warnings"]:
        log += f"  {finding['kind']}: {finding['message']}\n"
    if EXIT_CODES[command].get(report["status"]) != result.returncode:
        return Answer("crash", f"{log}exit {result.returncode} with status {report['status']}\n")
    warnings = {finding["kind"] for finding in report["warnings"]}
    warnings.update(re.findall(r"warning: .*?(?:\[-W(\S+)\])?$", result.stderr, re.MULTILINE))
    return Answer(report["status"], log, warnings)


def call(folder: Path, *line: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        line, cwd=folder, capture_output=True, text=True, check=False, timeout=TIMEOUT_SECONDS
    )


def make_generic(path: Path) -> str:
    """Returns the error for a design that cannot be read, which stays as it is."""
    result = call(path.parent, "aie-opt", path.name, "--mlir-print-op-generic")
    if result.returncode:
        return f"aie-opt cannot print {path.name}: {result.stderr}"
    path.write_text(result.stdout)
    return ""


def code_of(design: Design) -> str:
    return {8: "B", 16: "H", 32: "I", 64: "Q"}[design.element.bits]


def fitted(module: Module, data: list[Buffers]) -> list[Buffers]:
    """A mistake may change the length of an argument."""
    return [
        [(values + [0] * n)[:n] for values, n in zip(buffers, design.arguments, strict=True)]
        for design, buffers in zip(module.runs, data, strict=True)
    ]


def foreseen_warnings(module: Module) -> set[str]:
    """Those that are true of a valid module, though its launches do no harm."""
    designs = module.designs
    reasons = {
        "later_launch": any(design.wears_out for design in designs),
        "rounded-offset": any(
            p.skip is not None for d in designs for p in d.ports if d.per_word > 1
        ),
        "full-queue": NO_WAITS_FLAG in module.flags,
    }
    return {name for name, holds in reasons.items() if holds}


class Trial:
    def __init__(
        self, module: Module, listing: Listing, data: list[Buffers], folder: Path, stem: str
    ) -> None:
        self.module, self.folder, self.stem = module, folder, stem
        self.outputs: dict[tuple[int, int], Path] = {}  # By run, and argument of its sequence.
        (folder / f"{stem}.mlir").write_text(listing.text)
        self.unprinted = make_generic(folder / f"{stem}.mlir") if module.is_generic else ""
        common = [f"{stem}.mlir", *module.flags] + ["--sequence=main:go"] * bool(module.visits)
        common += [f"--scalar={number}={value}" for number, value in listing.scalars.items()]
        common += [f"--param={name}={value}" for name, value in listing.parameters.items()]
        options = [f"--launches={module.launches}"] + ["--sanitize"] * module.sanitize
        if module.traces:
            options += ["--trace-all", f"--trace={stem}.json"]
        if module.schedule_seed is not None:
            options.append(f"--schedule-seed={module.schedule_seed}")
        for run, (design, first) in enumerate(
            zip(module.runs, listing.first_arguments, strict=True)
        ):
            for argument, values in enumerate(data[run]):
                number = first + argument
                content = struct.pack(f"<{len(values)}{code_of(design)}", *values)
                (folder / f"{stem}.in{number}").write_bytes(content)
                options.append(f"--in={number}={stem}.in{number}")
                if any(port.argument == argument and not port.sends for port in design.ports):
                    self.outputs[run, argument] = folder / f"{stem}.out{number}"
                    options.append(f"--out={number}={stem}.out{number}")
        self.check = tessera(folder, "check", [*common, "-Wsingle-launch"])
        self.run_arguments = common + options
        traces = [f"--trace={stem}.traced.json"] if module.designs[0].probe else []
        self.run = tessera(folder, "run", self.run_arguments + traces)

    def is_silent(self) -> bool:
        foreseen = foreseen_warnings(self.module)
        return all(x.status == "done" and x.warnings <= foreseen for x in (self.check, self.run))

    def difference(self, expected: list[Buffers]) -> str:
        for (run, argument), path in self.outputs.items():
            design = self.module.runs[run]
            saved = [
                value for [value] in struct.iter_unpack(f"<{code_of(design)}", path.read_bytes())
            ]
            if len(saved) != len(expected[run][argument]):
                return f"{path.name} has {len(saved)} elements"
            got, wanted = (
                sort_merged(design, argument, x) for x in (saved, expected[run][argument])
            )
            for at, (a, b) in enumerate(zip(got, wanted, strict=True)):
                if a != b:
                    return f"{path.name} differs from the model at element {at}: {a:#x} for {b:#x}"
        return ""

    def trace_difference(self, rng: Random, core: Core) -> str:
        folder, stem = self.folder, self.stem

        def events(kind: str) -> tracing.Events:
            path = folder / f"{stem}.{kind}.json"
            return tracing.events_in(path, core.tile) if path.exists() else []

        tessera(folder, "run", [*self.run_arguments, "--trace-all", f"--trace={stem}.all.json"])
        traced, real = tracing.from_first(events("traced")), tracing.from_first(events("all"))
        if traced != real or not real:
            return f"{stem}.traced.json has the events {traced}, but {stem}.all.json {real}"

        drawn = tracing.draw_events(rng)
        (folder / f"{stem}.txt").write_text(tracing.capture_of(drawn, core.tile))
        line = ["tessera", "trace", "decode", f"{stem}.txt", f"--design={stem}.mlir"]
        line += [*self.module.flags, "-o", f"{stem}.decoded.json"]
        errors = call(folder, *line).stderr
        if events("decoded") != drawn:
            return (
                f"`{shlex.join(line)}` gives the events {events('decoded')} for {drawn}\n{errors}"
            )
        return ""

    def verdict(self, kind: str, complaint: str) -> Verdict:
        if complaint:
            complaint += f"\n{self.check.log}{self.run.log}"
        return Verdict(kind, self.run.status, complaint)


def agree(check: Answer, run: Answer, launches: int) -> bool:
    if "refused" in (check.status, run.status):
        return check.status == run.status
    if check.fails or (launches > 1 and "relaunch" in check.warnings):
        return run.fails
    return check.status == "done" and (not run.fails or "timing" in check.warnings)


def judge(mutant: Trial, demand: Demand, expected: list[Buffers], names: list[str]) -> str:
    check, run = mutant.check, mutant.run
    statuses = f"check gives {check.status} and run gives {run.status}"
    if "crash" in (check.status, run.status):
        return statuses
    if demand is Demand.REFUSAL:
        is_named = all(re.search(rf"\b{name}\b", run.log) for name in names)
        return "" if run.status == "refused" and is_named else f"no refusal by name: {statuses}"
    if demand is Demand.FAULT_OR_REFUSAL:
        return "" if run.status in ("fault", "refused") else f"no fault: {statuses}"
    if demand is Demand.RESULT_OR_REFUSAL and run.status == "refused":
        return ""  # A check compiles no core, so it may not.
    if not agree(check, run, mutant.module.launches):
        return statuses
    if demand is Demand.RESULT_OR_REFUSAL:
        return mutant.difference(expected) if mutant.is_silent() else f"no result: {statuses}"
    return (
        mutant.difference(expected) if demand is Demand.SAME_RESULT and mutant.is_silent() else ""
    )


def try_seed(folder: Path, seed: int) -> list[Verdict]:
    rng = Random(seed)
    module = generate(rng)
    data = [
        [[rng.getrandbits(design.element.bits) for _ in range(n)] for n in design.arguments]
        for design in module.runs
    ]
    expected, listing = result_of(module, data), listing_of(module)
    valid = Trial(module, listing, data, folder, f"valid{seed}")
    complaint = valid.difference(expected) if valid.is_silent() else "a valid design has findings"
    complaint = complaint or valid.unprinted
    if probe := not complaint and module.designs[0].probe:
        complaint = valid.trace_difference(rng, probe)
    if complaint:  # Its mutant would show the same fault again.
        return [valid.verdict("valid", complaint)]

    mutation = mutate(rng, module, listing.text)
    data, listing = fitted(module, data), listing_of(module)
    names: list[str] = []
    if mutation is MISSPELLING:
        listing.text, names = misspell(rng, listing.text)
    if mutation.demand is Demand.RESULT_OR_REFUSAL:
        expected = result_of(module, data)
    mutant = Trial(module, listing, data, folder, f"mutated{seed}")
    complaint = judge(mutant, mutation.demand, expected, names)
    return [valid.verdict("valid", ""), mutant.verdict(mutation.name, complaint)]
