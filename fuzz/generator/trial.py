"""Puts one seed's design and its mutant through `tessera check` and `tessera run`, and judges them."""

import json
import shlex
import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from .generate import generate
from .graph import Design
from .model import result_of
from .mutations import mutate
from .text import text_of

TIMEOUT_SECONDS = 300
EXIT_CODES = {
    "check": {"done": 0, "undecided": 0, "hang": 1, "fault": 1},
    "run": {"done": 0, "hang": 3, "fault": 4},
}


@dataclass
class Answer:
    status: str  # As in the JSON, or "refused" or "crash".
    log: str
    warnings: set[str] = field(default_factory=set)  # Their kinds.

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
        result = subprocess.run(
            [*line, "--format=json"],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return Answer("crash", f"{log}no answer in {TIMEOUT_SECONDS} s\n")
    log += result.stderr
    if result.returncode == 1 and not result.stdout and "error: " in result.stderr:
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
    if "warning: " in result.stderr:
        warnings.add("compiler")
    return Answer(report["status"], log, warnings)


def packed(design: Design, values: list[int]) -> bytes:
    code = {8: "B", 16: "H", 32: "I"}[design.bits]
    return struct.pack(f"<{len(values)}{code}", *values)


class Trial:
    def __init__(self, design: Design, data: list[list[int]], folder: Path, stem: str) -> None:
        self.design = design
        self.outputs = {
            port.argument: folder / f"{stem}.out{port.argument}"
            for port in design.ports
            if not port.sends
        }
        (folder / f"{stem}.mlir").write_text(text_of(design))
        common = [f"{stem}.mlir", *design.flags]
        options = [f"--launches={design.launches}"] + ["--sanitize"] * design.sanitize
        if design.traces:
            options += ["--trace-all", f"--trace={stem}.json"]
        if design.schedule_seed is not None:
            options.append(f"--schedule-seed={design.schedule_seed}")
        for number, (values, length) in enumerate(zip(data, design.arguments, strict=True)):
            filler = [0] * (length - len(values))
            (folder / f"{stem}.in{number}").write_bytes(packed(design, values + filler))
            options.append(f"--in={number}={stem}.in{number}")
        options += [f"--out={number}={path.name}" for number, path in self.outputs.items()]
        self.check = tessera(folder, "check", common)
        self.run = tessera(folder, "run", common + options)

    def is_silent(self) -> bool:
        return all(each.status == "done" and not each.warnings for each in (self.check, self.run))

    def difference(self, expected: list[list[int]]) -> str:
        for number, path in self.outputs.items():
            got, wanted = path.read_bytes(), packed(self.design, expected[number])
            if got != wanted:
                pairs = enumerate(zip(got, wanted, strict=False))
                at = next((at for at, (a, b) in pairs if a != b), min(len(got), len(wanted)))
                return f"argument {number} differs from the model at byte {at}"
        return ""

    def verdict(self, kind: str, complaint: str) -> Verdict:
        if complaint:
            complaint += f"\n{self.check.log}{self.run.log}"
        return Verdict(kind, self.run.status, complaint)


def agree(check: Answer, run: Answer, launches: int) -> bool:
    if "crash" in (check.status, run.status):
        return False
    if "refused" in (check.status, run.status):
        return check.status == run.status
    if check.fails or (launches > 1 and "relaunch" in check.warnings):
        return run.fails
    return check.status == "done" and (not run.fails or "timing" in check.warnings)


def try_seed(folder: Path, seed: int) -> list[Verdict]:
    rng = Random(seed)
    design = generate(rng)
    data = [[rng.getrandbits(design.bits) for _ in range(length)] for length in design.arguments]
    expected = result_of(design, data)
    valid = Trial(design, data, folder, f"valid{seed}")
    complaint = valid.difference(expected) if valid.is_silent() else "a valid design has findings"
    verdicts = [valid.verdict("valid", complaint)]

    mutation = mutate(rng, design)
    mutant = Trial(design, data, folder, f"mutated{seed}")
    if not agree(mutant.check, mutant.run, design.launches):
        complaint = f"check gives {mutant.check.status} and run gives {mutant.run.status}"
    else:
        complaint = (
            mutant.difference(expected) if mutation.keeps_result and mutant.is_silent() else ""
        )
    return [*verdicts, mutant.verdict(mutation.name, complaint)]
