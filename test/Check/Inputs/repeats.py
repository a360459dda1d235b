"""Holds `tessera check` against `tessera check --no-skip`, on seeded designs that repeat a lot.

usage: repeats.py FIRST_SEED COUNT
Each design is a chain of cores with nested loops, and most have a mistake deep in some repeat.
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

WORK_LIMIT = 3_000_000
FOR_EVER = (2**32 - 1, 2**63 - 1)
MISTAKES = (None, None, "short", "long", "ends", "drops", "leaks", "reuses", "token", "overruns")


def loop(name, trips, body, rng):
    """A loop in one of the spellings that count up or down."""
    start = f"%{name}n = arith.constant {trips} : index\n"
    if rng.random() < 0.6:
        return f"{start}scf.for %{name} = %c0 to %{name}n step %c1 {{\n{body}}}\n"
    first, last, change = rng.choice((("%c0", f"%{name}n", "addi"), (f"%{name}n", "%c0", "subi")))
    return f"""{start}%{name}end = scf.while (%{name}v = {first}) : (index) -> index {{
  %{name}more = arith.cmpi ne, %{name}v, {last} : index
  scf.condition(%{name}more) %{name}v : index
}} do {{
^bb0(%{name}: index):
{body}%{name}next = arith.{change} %{name}, %c1 : index
  scf.yield %{name}next : index
}}
"""


def rarely(action, trips, rng):
    """Does it in one trip of the outer loop, or in one of every so many."""
    at = f"%at = arith.constant {rng.randrange(2, trips + 2)} : index\n"
    if rng.random() < 0.5:
        test = "%hit = arith.cmpi eq, %outer, %at : index\n"
    else:
        test = "%rest = arith.remui %outer, %at : index\n%hit = arith.cmpi eq, %rest, %c1 : index\n"
    return f"{at}{test}scf.if %hit {{\n{action}}}\n"


def core(number, kind, inner, outer, extra, rng):
    """Takes `inner` objects for each that it gives."""

    def use(fifo, port, name, body=""):
        return (
            f"%{name} = aie.objectfifo.acquire @f{fifo}({port}, 1) : {kind}\n{body}"
            f"aie.objectfifo.release @f{fifo}({port}, 1)\n"
        )

    take = use(number, "Consume", "x", f"func.call @work(%x) : ({kind}) -> ()\n")
    body = use(number + 1, "Produce", "y", loop("inner", inner, take, rng))
    if extra == "drops":
        body += rarely(use(number, "Consume", "z"), min(outer, 2000), rng)
    if extra == "leaks":
        body += rarely("aie.use_lock(%spare, Release, 1)\n", min(outer, 40), rng)
    return f"""aie.core(%t{number}) {{
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
{loop("outer", outer, body, rng)}aie.end
}}
"""


def transfer(buffer, fifo, descriptor, offset, words, passes, token):
    shape = f"[0, 0, 0, {offset}][{passes}, 1, 1, {words}][{words if passes > 1 else 0}, 0, 0, 1]"
    return (
        f"aiex.npu.dma_memcpy_nd(%{buffer}{shape}) {{id = {descriptor} : i64, metadata = @{fifo},"
        f" issue_token = {str(token).lower()}}} : !all\n"
    )


def design(seed):
    rng = random.Random(seed)
    mistake = MISTAKES[seed % len(MISTAKES)]
    cores, words = rng.randint(1, 3), rng.choice((4, 16, 64, 256))
    kind = f"memref<{words}xi32>"
    inners = [rng.choice((1, 2, 7, 40))] + [rng.choice((1, 1, 3)) for _ in range(cores - 1)]
    rounds, passes = rng.choice(((1, 1), (1, 24), (4, 5), (30, 1), (16, 3)))
    taken = 1
    for inner in inners:
        taken *= inner
    given = max(1, rng.randint(300, 900) // (taken * rounds * passes))
    culprit, wrong_round = rng.randrange(cores), rng.randrange(rounds // 2, rounds)

    def fifo(name, source, target):
        depth = rng.choice((1, 2, 2, 3, 4))
        return f"aie.objectfifo @{name}({source}, {{{target}}}, {depth} : i32) : !aie.objectfifo<{kind}>\n"

    text = "%shim = aie.tile(0, 0)\n%mem = aie.tile(0, 1)\n"
    rows = rng.sample(range(2, 6), cores)
    text += "".join(f"%t{k} = aie.tile(0, {row})\n" for k, row in enumerate(rows))
    text += f"%spare = aie.lock(%t{culprit})\n"
    text += f'func.func private @work({kind}) attributes {{link_with = "work.o"}}\n'
    entry = rng.choice(("f0", "staged"))
    if entry == "staged":
        text += fifo("staged", "%shim", "%mem") + fifo("f0", "%mem", "%t0")
        text += "aie.objectfifo.link [@staged] -> [@f0]([] [])\n"
    else:
        text += fifo("f0", "%shim", "%t0")
    for k in range(cores):
        text += fifo(f"f{k + 1}", f"%t{k}", f"%t{k + 1}" if k + 1 < cores else "%shim")
    per_launch = rounds * passes * given * taken
    for k, inner in enumerate(inners):
        per_launch //= inner
        outer = rng.choice(FOR_EVER)
        if mistake == "ends" and k == culprit:
            outer = rng.randint(per_launch // 2 + 1, 12 * per_launch)
        text += core(k, kind, inner, outer, mistake if k == culprit else None, rng)

    sent, received = given * taken * words, given * words
    text += "aie.runtime_sequence(%x: !all, %y: !all) {\n"
    wait = f"aiex.npu.dma_wait {{symbol = @f{cores}}}\n"
    ahead = rng.randrange(2)
    for number in range(rounds):
        wrong = mistake if number == wrong_round else None
        change = {"short": -1, "long": 1}.get(wrong, 0) * rng.choice((1, words // 2))
        offset, slot = (number + (wrong == "overruns")) * passes * sent, number % (2 + ahead)
        text += transfer("x", entry, slot, offset, sent + change, passes, mistake == "token")
        if wrong == "reuses":
            text += transfer("x", entry, slot, offset + words, sent, passes, False)
        text += transfer("y", f"f{cores}", 8 + slot, number * received, received, passes, True)
        text += wait * (number >= ahead)
    text += wait * min(ahead, rounds)
    size = (rounds * passes + 1) * sent
    return f"!all = memref<{size}xi32>\naie.device(npu2_1col) {{\n{text}}}\n}}\n"


def check(path, *flags):
    command = ["tessera", "check", path, "--format=json", f"--work-limit={WORK_LIMIT}", *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if not result.stdout:
        sys.exit(f"{path}: {result.stderr}")
    # An overrun is named by the end of whichever run of words first shows it.
    return json.loads(re.sub(r"reaches byte \d+", "reaches a byte", result.stdout))


def comparable(verdict, unchecked):
    """Without what lies beyond the work of the check that skips nothing."""
    followed = re.search(r"after the first (\d+)", unchecked)

    def is_within(finding):
        if finding["kind"] == "later_launch" and followed:
            return int(re.search(r"only (\d+) times", finding["message"])[1]) < int(followed[1])
        return finding["kind"] != "timing" or "timings" not in unchecked

    return verdict["status"], verdict["report"], list(filter(is_within, verdict["warnings"]))


def main(first, count):
    totals = Counter()
    for seed in range(first, first + count):
        path = f"repeats{seed}.mlir"
        Path(path).write_text(design(seed))
        quick, slow = check(path), check(path, "--no-skip")
        ours, theirs = (comparable(each, slow.get("unchecked", "")) for each in (quick, slow))
        if ours != theirs:
            print(f"seed {seed}: with skipping {ours},\n  but without {theirs}")
        totals["differ"] += ours != theirs
        totals["open"] += quick["status"] == "undecided" or "unchecked" in quick
        totals[quick["status"]] += 1
        totals.update({finding["kind"] for finding in quick["warnings"]})
    print(", ".join(f"{number} {name}" for name, number in sorted(totals.items())))
    return 1 if totals["differ"] else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
