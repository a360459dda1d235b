"""Generates valid fifo graphs, each with a plain model of its result, and faulty variants of them.

usage: designs.py [--first SEED] [--count N] [--keep FOLDER]

A valid design must pass `tessera check` without a warning, and give the model's result in
`tessera run`. For a mutated one, the two commands must agree on whether it ends.
"""

import argparse
import json
import random
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

FOREVER = 0x7FFFFFFF
DEVICES = {"npu1": 4, "npu2": 8}
MUTATIONS = [
    "keep_input",
    "keep_output",
    "few_trips",
    "send_less",
    "take_more",
    "wait_twice",
    "take_less",
]


@dataclass
class Stage:
    """A core that computes x * factor + addend."""

    tile: tuple[int, int]
    factor: int
    addend: int
    depth: int
    mutation: str = ""


@dataclass
class Design:
    """Objects pass a mem tile, which splits or broadcasts them to chains of cores and joins the results."""

    device: str
    column: int
    rows: int
    cols: int
    objects: int
    depth: int
    broadcasts: bool
    transposes: bool
    chains: list[list[Stage]]
    flags: list[str] = field(default_factory=list)
    mutation: str = ""

    @property
    def part(self) -> int:
        return self.rows * self.cols

    @property
    def input_words(self) -> int:
        return self.part * (1 if self.broadcasts else len(self.chains))

    @property
    def output_words(self) -> int:
        return self.part * len(self.chains)


def generate(rng: random.Random) -> Design:
    device = rng.choice(sorted(DEVICES))
    tiles = [(col, row) for col in range(DEVICES[device]) for row in range(2, 6)]
    rng.shuffle(tiles)
    chains = [
        [
            Stage(tiles.pop(), rng.randint(-9, 9), rng.randint(-99, 99), rng.randint(1, 3))
            for _ in range(rng.randint(1, 3))
        ]
        for _ in range(rng.randint(1, 3))
    ]
    options = ["--packet-sw-objFifos", "--dynamic-objFifos=false", "--enforce-queue-depth"]
    return Design(
        device=device,
        column=rng.randrange(DEVICES[device]),
        rows=rng.randint(1, 6),
        cols=rng.randint(1, 12),
        objects=rng.randint(2, 12),
        depth=rng.randint(1, 3),
        broadcasts=rng.random() < 0.5,
        transposes=rng.random() < 0.5,
        chains=chains,
        flags=[option for option in options if rng.random() < 0.3],
    )


def mutate(design: Design, rng: random.Random) -> None:
    design.mutation = rng.choice(rng.choice(design.chains)).mutation = rng.choice(MUTATIONS)


def model(design: Design, data: list[int]) -> list[int]:
    result = []
    for start in range(0, len(data), design.input_words):
        for number, chain in enumerate(design.chains):
            first = start + (0 if design.broadcasts else number * design.part)
            values = data[first : first + design.part]
            if design.transposes:
                values = [
                    values[row * design.cols + col]
                    for col in range(design.cols)
                    for row in range(design.rows)
                ]
            for stage in chain:
                values = [(value * stage.factor + stage.addend) % 2**32 for value in values]
            result += values
    return result


def name_of(stage: Stage) -> str:
    return "%core_{}_{}".format(*stage.tile)


def fifo(name: str, producer: str, consumers: list[str], depth: int, words: int) -> str:
    ends = f"{producer}, {{{', '.join(consumers)}}}"
    return f"aie.objectfifo @{name}({ends}, {depth} : i32) : !aie.objectfifo<memref<{words}xi32>>"


def core(design: Design, stage: Stage, source: str, sink: str) -> str:
    memref = f"memref<{design.part}xi32>"
    return f"""aie.core({name_of(stage)}) {{
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %trips = arith.constant {design.objects - 1 if stage.mutation == "few_trips" else FOREVER} : index
    %words = arith.constant {design.part} : index
    %factor = arith.constant {stage.factor} : i32
    %addend = arith.constant {stage.addend} : i32
    scf.for %trip = %zero to %trips step %one {{
      %in = aie.objectfifo.acquire @{source}(Consume, 1) : {memref}
      %out = aie.objectfifo.acquire @{sink}(Produce, 1) : {memref}
      scf.for %i = %zero to %words step %one {{
        %x = memref.load %in[%i] : {memref}
        %product = arith.muli %x, %factor : i32
        %y = arith.addi %product, %addend : i32
        memref.store %y, %out[%i] : {memref}
      }}
      {"// " if stage.mutation == "keep_input" else ""}aie.objectfifo.release @{source}(Consume, 1)
      {"// " if stage.mutation == "keep_output" else ""}aie.objectfifo.release @{sink}(Produce, 1)
    }}
    aie.end
  }}"""


def sequence(design: Design) -> str:
    sent = (design.objects - (design.mutation == "send_less")) * design.input_words
    taken = (
        design.objects + {"take_more": 1, "take_less": -1}.get(design.mutation, 0)
    ) * design.output_words
    transfer = "aiex.npu.dma_memcpy_nd(%{0}[0, 0, 0, 0][1, 1, 1, {1}][0, 0, 0, 1]) {{id = {2} : i64, metadata = @{0}}}"
    lines = [f"aie.runtime_sequence(%input: memref<{sent}xi32>, %output: memref<{taken}xi32>) {{"]
    for number, (name, words) in enumerate([("input", sent), ("output", taken)]):
        lines.append(f"  {transfer.format(name, words, number)} : memref<{words}xi32>")
    lines += ["  aiex.npu.dma_wait {symbol = @output}"] * (
        2 if design.mutation == "wait_twice" else 1
    )
    return "\n  ".join([*lines, "}"])


def text_of(design: Design) -> str:
    chains, part = design.chains, design.part
    lines = [f"%shim = aie.tile({design.column}, 0)", f"%mem = aie.tile({design.column}, 1)"]
    lines += [f"{name_of(stage)} = aie.tile{stage.tile}" for chain in chains for stage in chain]
    lines.append(fifo("input", "%shim", ["%mem"], design.depth, design.input_words))
    lines.append(fifo("output", "%mem", ["%shim"], design.depth, design.output_words))

    layout = f"[<size = {design.cols}, stride = 1>, <size = {design.rows}, stride = {design.cols}>]"
    sender = f"%mem dimensionsToStream {layout}" if design.transposes else "%mem"
    heads = [name_of(chain[0]) for chain in chains]
    groups = [heads] if design.broadcasts else [[head] for head in heads]
    lines += [
        fifo(f"head{number}", sender, group, design.depth, part)
        for number, group in enumerate(groups)
    ]
    cores = []
    for number, chain in enumerate(chains):
        source = f"head{0 if design.broadcasts else number}"
        for position, stage in enumerate(chain):
            is_last = position == len(chain) - 1
            sink = f"tail{number}" if is_last else f"link{number}x{position}"
            target = "%mem" if is_last else name_of(chain[position + 1])
            lines.append(
                fifo(sink, name_of(stage), [target], design.depth if is_last else stage.depth, part)
            )
            cores.append(core(design, stage, source, sink))
            source = sink

    def ends(stem: str, count: int) -> tuple[str, list[int]]:
        offsets = [number * part for number in range(count)] if count > 1 else []
        return ", ".join(f"@{stem}{number}" for number in range(count)), offsets

    lines.append("aie.objectfifo.link [@input] -> [{}] ([] {})".format(*ends("head", len(groups))))
    lines.append("aie.objectfifo.link [{}] -> [@output] ({} [])".format(*ends("tail", len(chains))))
    return (
        "\n  ".join([f"aie.device({design.device}) {{", *lines, *cores, sequence(design)]) + "\n}\n"
    )


def tessera(*arguments: object) -> tuple[str, str]:
    """Returns the status of the launch, which is "refused" if there was none, and all that was printed."""
    result = subprocess.run(
        ["tessera", *map(str, arguments), "--format=json"],
        capture_output=True,
        text=True,
        check=False,
    )
    if not result.stdout:
        return "refused" if result.returncode == 1 else "crash", result.stderr
    return json.loads(result.stdout)["status"], result.stdout + result.stderr


def trial(design: Design, rng: random.Random, path: Path) -> tuple[str, str]:
    """Returns the status that both commands gave, and a complaint if anything is wrong."""
    path.write_text(text_of(design))
    data = [rng.getrandbits(32) for _ in range(design.objects * design.input_words)]
    given, taken = path.with_suffix(".in"), path.with_suffix(".out")
    given.write_bytes(struct.pack(f"<{len(data)}I", *data))
    checked, check_log = tessera("check", path, *design.flags)
    timing = ["--sanitize", "--schedule-seed", rng.randrange(1000)] if rng.random() < 0.5 else []
    ran, run_log = tessera(
        "run", path, *design.flags, *timing, "--in", f"0={given}", "--out", f"1={taken}"
    )
    if checked != ran or ran == "crash":
        return ran, f"check gives {checked} and run gives {ran}\n{check_log}{run_log}"
    if design.mutation:
        return ran, ""
    if ran != "done" or '"kind"' in check_log + run_log:
        return ran, f"a valid design has findings\n{check_log}{run_log}"
    expected = model(design, data)
    return ran, "" if taken.read_bytes() == struct.pack(
        f"<{len(expected)}I", *expected
    ) else "the result is wrong"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--keep", type=Path, help="where to leave the designs")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for seed in range(options.first, options.first + options.count):
            rng = random.Random(seed)
            design = generate(rng)
            for kind in ("valid", "mutated"):
                if kind == "mutated":
                    mutate(design, rng)
                status, complaint = trial(design, rng, folder / f"{kind}{seed}.mlir")
                totals[f"{kind} {status}"] += 1
                if complaint:
                    failures += 1
                    print(
                        f"seed {seed}, {design.mutation or kind}, {design.flags}: {complaint}",
                        flush=True,
                    )
    print(
        ", ".join(f"{count} {name}" for name, count in sorted(totals.items()))
        + f"; {failures} failed"
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
