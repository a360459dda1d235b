"""Runs many calls of the library's kernels on the simulator, with one compilation for each NPU.

Three cores in a cascade each get a queue of arenas. An arena holds one call: the kernel's number, its
scalars and its arrays. It comes back whole, so a write outside an output shows too.
"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aie.iron.device import from_name
from aie.utils.current_device import set_current_device

ARENA, HEADER, CORES = 20480, 128, 3
MODES_WORD = HEADER // 4 - 1
random = np.random.default_rng(15)


def integers(dtype, *shape):
    limits = np.iinfo(dtype)
    return random.integers(limits.min, limits.max, shape, dtype, endpoint=True)


def bfloat(x):
    """The nearest bfloat16, as float64."""
    with np.errstate(over="ignore", invalid="ignore"):
        bits = np.asarray(x, np.float32).view(np.uint32)
        rounded = ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).astype(np.uint32)
        return np.where(np.isnan(x), np.nan, rounded.view(np.float32)).astype(np.float64)


def normal(*shape):
    return bfloat(random.normal(size=shape))


@dataclass
class Out:
    """What an array must hold after a call. Floats may be off by `ulps` of a bfloat16, plus `slack`."""

    expected: object
    before: object = None
    ulps: float = 0
    slack: object = 0

    def wrong(self, got):
        expected = np.ravel(self.expected)
        if got.dtype.kind != "f":
            return got != expected.astype(got.dtype)
        with np.errstate(all="ignore"):
            ulp = 2.0 ** (np.floor(np.log2(np.abs(expected))) - 7)
            near = np.abs(got - expected) <= self.ulps * ulp + np.ravel(self.slack)
        same = (got == bfloat(expected)) | (np.isnan(got) & np.isnan(expected))
        return ~(same | (near & np.isfinite(expected)))


def encode(values, dtype):
    if dtype == "bfloat16":
        return (np.ravel(values).astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    return np.ravel(values).astype(dtype)


def decode(data, dtype):
    if dtype == "bfloat16":
        return (data.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    return data.view(dtype)


class Call:
    def __init__(self, number, kernel, args, skew):
        self.name = f"{kernel.name}({', '.join(str(a) if np.isscalar(a) else '_' for a in args)})"
        self.arena, self.outputs = integers("uint8", ARENA), []
        header, end = self.arena[:HEADER].view(np.int32), HEADER
        header[0] = number
        for index, (argument, value) in enumerate(zip(kernel.arguments, args, strict=True), 1):
            if not hasattr(argument, "shape"):
                argument.check(kernel.name, value)
                is_float = "float" in argument.dtype
                header[index] = np.float32(value).view(np.int32) if is_float else value
                continue
            size = encode(np.zeros(argument.shape), argument.dtype).nbytes
            header[index] = start = (end + 127) // 64 * 64 + skew
            end = start + size
            assert end <= ARENA, self.name
            if isinstance(value, Out):
                self.outputs.append((start, argument.dtype, value))
                assert encode(value.expected, argument.dtype).nbytes <= size, self.name
                value = value.before
            if value is not None:
                self.arena[start:end] = encode(value, argument.dtype).view(np.uint8)
        header[MODES_WORD] = 0

    def faults(self, arena):
        untouched = arena.copy()
        for start, dtype, out in self.outputs:
            place = slice(start, start + encode(out.expected, dtype).nbytes)
            got, untouched[place] = decode(arena[place], dtype), self.arena[place]
            if (wrong := np.flatnonzero(out.wrong(got))).size:
                first, expected = wrong[:4], np.ravel(out.expected)
                yield f"{wrong.size} are wrong: {first} are {got[first]}, not {expected[first]}"
        if (changed := np.flatnonzero(untouched != self.arena)).size:
            yield (
                "changes the modes" if changed[0] == 4 * MODES_WORD else f"writes byte {changed[0]}"
            )


class Rig:
    def __init__(self, device, *flags):
        set_current_device(from_name(device))
        self.device, self.flags = device, flags
        self.kernels, self.queues = [], [[] for _ in range(CORES)]

    def call(self, kernel, *args, core=0, skew=0):
        """Arrays start `skew` bytes past a multiple of 64."""
        if kernel.name not in (names := [known.name for known in self.kernels]):
            self.kernels.append(kernel)
            names.append(kernel.name)
        self.queues[core].append(Call(names.index(kernel.name), kernel, args, skew))

    def run(self):
        folder = Path(sys.argv[1], self.device + "".join(self.flags))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "rig.cc").write_text(self.source())
        (folder / "rig.mlir").write_text(self.design())
        busy = [(core, queue) for core, queue in enumerate(self.queues) if queue]
        command = ["tessera", "run", "rig.mlir", "--Werror", *self.flags]
        for place, (core, queue) in enumerate(busy):
            np.concatenate([call.arena for call in queue]).tofile(folder / f"in{core}")
            command += [f"--in={2 * place}=in{core}", f"--out={2 * place + 1}=out{core}"]
        subprocess.run(command, cwd=folder, check=True)
        faults = []
        for core, queue in busy:
            arenas = np.fromfile(folder / f"out{core}", np.uint8).reshape(-1, ARENA)
            for call, arena in zip(queue, arenas, strict=True):
                faults += [f"{self.device}: {call.name}: {fault}" for fault in call.faults(arena)]
        assert not faults, "\n" + "\n".join(faults)

    def source(self):
        """Each object's source in a namespace, with macros in place of its flags and its renaming."""
        owners = [getattr(kernel, "owner", kernel) for kernel in self.kernels]
        objects = {owner.object_file_name: owner for owner in owners}.values()
        common = Path(owners[0].source_file).parent.parent / "common"
        lines = ["#include <limits>"] + [
            f'#include "{path}"' for path in sorted(common.glob("*.h"))
        ]
        for number, owner in enumerate(objects):
            macros = dict((flag[2:] + "=1").split("=")[:2] for flag in owner.compile_flags)
            macros[owner.original_name] = owner.name
            for other in vars(owner).values():
                if hasattr(other, "owner"):
                    macros[other.original_name] = f"plain{number}_{other.original_name}"
            lines += [f"#undef {name}\n#define {name} {value}" for name, value in macros.items()]
            lines += [f'namespace object{number} {{\n#include "{owner.source_file}"\n}}']
            lines += [f"#undef {name}" for name in macros]
        lines += [f"using namespace object{number};" for number in range(len(objects))]
        cases = [
            f"case {number}: {kernel.name}("
            + ", ".join(f"Word{{arena, {index + 1}}}" for index in range(len(kernel.arguments)))
            + "); break;"
            for number, kernel in enumerate(self.kernels)
        ]
        dispatch = Path(__file__).with_name("dispatch.cc")
        return "\n".join([*lines, f"#define CASES {' '.join(cases)}", f'#include "{dispatch}"\n'])

    def design(self):
        arena, fifo = f"memref<{ARENA // 4}xi32>", f"!aie.objectfifo<memref<{ARENA // 4}xi32>>"
        body, arguments, moves, waits = [], [], [], []
        for n, queue in enumerate(self.queues):
            body.append(f"%shim{n} = aie.tile({n}, 0)\n%tile{n} = aie.tile({n}, 2)")
            if n > 0:
                body.append(f"aie.cascade_flow(%tile{n - 1}, %tile{n})")
            if not queue:
                continue
            body.append(f"""
                aie.objectfifo @in{n}(%shim{n}, {{%tile{n}}}, 1 : i32) : {fifo}
                aie.objectfifo @out{n}(%tile{n}, {{%shim{n}}}, 1 : i32) : {fifo}
                aie.core(%tile{n}) {{
                  %first = arith.constant 0 : index
                  %step = arith.constant 1 : index
                  %end = arith.constant {len(queue)} : index
                  scf.for %call = %first to %end step %step {{
                    %in = aie.objectfifo.acquire @in{n}(Consume, 1) : {arena}
                    %out = aie.objectfifo.acquire @out{n}(Produce, 1) : {arena}
                    func.call @dispatch(%in, %out) : ({arena}, {arena}) -> ()
                    aie.objectfifo.release @in{n}(Consume, 1)
                    aie.objectfifo.release @out{n}(Produce, 1)
                  }}
                  aie.end
                }}""")
            words = len(queue) * ARENA // 4
            for bd, name in enumerate([f"in{n}", f"out{n}"]):
                arguments.append(f"%{name}: memref<{words}xi32>")
                moves.append(
                    f"aiex.npu.dma_memcpy_nd(%{name}[0, 0, 0, 0][1, 1, 1, {words}][0, 0, 0, 1]) "
                    f"{{id = {bd} : i64, metadata = @{name}}} : memref<{words}xi32>"
                )
            waits.append(f"aiex.npu.dma_wait {{symbol = @out{n}}}")
        head = f'func.func private @dispatch({arena}, {arena}) attributes {{link_with = "rig.o"}}'
        sequence = f"aie.runtime_sequence({', '.join(arguments)}) {{"
        return "\n".join(
            [f"aie.device({self.device}) {{", head, *body, sequence, *moves, *waits, "}}"]
        )


def on_both_npus(*add_calls):
    for device in ("npu1", "npu2"):
        rig = Rig(device)
        for add in add_calls:
            add(rig)
        rig.run()
