"""Draws a whole valid module: one device or several that take turns, its flags and its launch."""

from copy import deepcopy
from random import Random

from .cores import draw_constants
from .floorplan import COLUMNS
from .generate import draw_graph, finish
from .graph import UNROLL_FLAG, Design, Module
from .programs import LISTEN
from .tracing import choose_probe

FLAG_CHANCES = {"--packet-sw-objFifos": 0.25, "--compact-insts": 0.3}
LOAD_FLAGS: list[list[str]] = [
    [],
    ["--expand-load-pdis"],
    ["--reconfigure=delta"],
    ["--reconfigure=delta"],
    ["--load-pdi-to-ctrl-pkt"],
]
NO_WAITS_FLAG = "--no-enforce-dma-queue-depth"
BANK_BITS = 8 << 16  # Of a mem tile. A larger object gets a warning from the default scheme.


def generate(rng: Random) -> Module:
    device = rng.choice([*COLUMNS, "npu1", "npu2"])
    if rng.random() < 0.12:
        module = several_devices(rng, device)
    else:
        module = one_device(rng, device)
    designs = module.designs
    module.flags += [flag for flag, chance in FLAG_CHANCES.items() if rng.random() < chance]
    bits = max(fifo.size * each.element.bits for each in designs for fifo in each.fifos)
    if rng.random() < 0.15 or bits > BANK_BITS:
        module.flags.append("--alloc-scheme=basic-sequential")
    if all(each.unrolls for each in designs) and rng.random() < 0.5:
        module.flags.append(UNROLL_FLAG)
    if not any(each.fills_queues or each.is_bulk for each in designs) and rng.random() < 0.1:
        module.flags.append(NO_WAITS_FLAG)
    if not all(each.is_placed for each in designs) and rng.random() < 0.15:
        module.flags += ["--placer=sa_placer", f"--sa-seed={rng.randrange(100)}"]
    # A launch does not load the device that the launch before has left loaded.
    resumes = module.visits and module.visits[0] is module.visits[-1] and module.visits[0].has_state
    module.launches = 1 if resumes or designs[0].probe else rng.choice([1, 1, 2])
    module.sanitize = not any(each.unrolls for each in designs) and rng.random() < 0.3
    module.schedule_seed = rng.randrange(1000) if rng.random() < 0.5 else None
    module.is_generic = rng.random() < 0.1
    return module


def one_device(rng: Random, device: str) -> Module:
    design = draw_graph(rng, device, taps=False, may_be_bulk=True)
    finish(rng, [design])
    module = Module([design])
    # Without state, the result does not show whether a load resets the array.
    design.reloads = rng.random() < 0.1 and not design.has_state
    if design.reloads and rng.random() < 0.6:
        module.flags.append("--expand-load-pdis")
    # Trace takes a descriptor of a shim.
    module.traces = rng.random() < 0.05 and not (design.is_bulk or design.fills_queues)
    if not module.traces:
        design.probe = choose_probe(rng, design)
    return module


def several_devices(rng: Random, device: str) -> Module:
    first = draw_graph(rng, device, taps=rng.random() < 0.5)
    designs = [first]
    for _ in range(rng.choice([1, 1, 2])):
        designs.append(variant(rng, first) if rng.random() < 0.7 else draw_graph(rng, device))
    mute_taps(first)
    for number, design in enumerate(designs):
        design.name = f"device{number}"
    finish(rng, designs)
    visits = list(designs)
    if rng.random() < 0.4:
        visits.insert(rng.randint(0, len(visits)), rng.choice(designs))
    return Module(designs, visits, list(rng.choice(LOAD_FLAGS)))


def variant(rng: Random, design: Design) -> Design:
    """The same graph on the same tiles, so that a load has little to change."""
    design = deepcopy(design)
    for core in design.cores:
        if rng.random() < 0.5:
            draw_constants(rng, core)
    return design


def mute_taps(design: Design) -> None:
    """Such a core lags, and no wait shows it. Words may still be on their way to it at a load."""
    for core in design.cores:
        if core.is_tap:
            fifo = core.outputs.pop().fifo
            core.program = LISTEN
            design.fifos.remove(fifo)
            design.ports = [port for port in design.ports if port.end.fifo is not fifo]
