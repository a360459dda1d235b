"""Adds cores to a graph: alone, in a cascade, where two branches meet, or in a cycle."""

from random import Random

from .draft import Draft
from .elements import I32, signed
from .graph import Core, End, Fifo
from .programs import (
    BLOCK,
    CASCADE_HEAD,
    CASCADE_MIDDLE,
    CASCADE_TAIL,
    CROSS,
    MAP,
    SCALE,
    STREAMERS,
    WEIGHTS,
    ZIP,
    Carrier,
    Port,
    Program,
)


def firings(program: Program, port: Port, fifo: Fifo) -> int:
    """How often the program fires on a round of the fifo; 0 if the two do not fit."""
    if fifo.size != port.size or fifo.objects < port.take:
        return 0
    if program.slides:
        return fifo.objects
    return 0 if fifo.objects % port.take else fifo.objects // port.take


def add_core(draft: Draft) -> None:
    offers = draft.offers()
    for program in draft.rng.sample(draft.programs, len(draft.programs)):
        first = program.inputs[0]
        source = next((fifo for fifo in offers if firings(program, first, fifo)), None)
        if not source:
            continue
        sources = [source]
        for port in program.inputs[1:]:
            count = firings(program, first, source)
            others = [f for f in offers if f is not source and firings(program, port, f) == count]
            sources.append(others[0] if others else draft.add_input(port.size, count * port.take))
        attach_core(draft, program, sources)
        return


def may_share(draft: Draft, program: Program) -> bool:
    return program.shares and draft.design.element == I32 and not draft.design.unrolls


def can_share(draft: Draft, fifo: Fifo, port: Port) -> bool:
    end = fifo.producer
    return (
        any(end in core.outputs and may_share(draft, core.program) for core in draft.design.cores)
        and not (fifo.consumers or end.dims or fifo.batch > 1)
        and end.depth == port.depth
    )


def attach_core(draft: Draft, program: Program, sources: list[Fifo]) -> Core:
    """A program may be given too few sources, if the caller adds the other inputs."""
    if len(set(program.inputs)) == 1:
        sources = sorted(sources, key=draft.design.fifos.index)  # Keeps lock numbers in order.
    pairs = list(zip(sources, program.inputs, strict=False))
    shareable = [fifo for fifo, port in pairs if can_share(draft, fifo, port)]
    if shareable and may_share(draft, program) and draft.chance(0.8):
        shareable[0].shares = True
        tile = draft.floor.core(beside=shareable[0].producer.tile)
    elif program.inputs[0].carrier is Carrier.CASCADE:
        tile = draft.floor.down_cascade(sources[0].producer.tile)
    else:
        tile = draft.floor.core()
    inputs = [draft.consume(fifo, tile, port.depth) for fifo, port in pairs]
    for end, port in zip(inputs, program.inputs, strict=False):
        end.carrier = port.carrier
    count = firings(program, program.inputs[0], sources[0])
    outputs = []
    for port in program.outputs:
        fifo = draft.fifo(tile, port.depth, port.size, count * port.take * port.repeat)
        fifo.repeat, fifo.producer.carrier = port.repeat, port.carrier
        if port.size > BLOCK and draft.chance(0.3):
            fifo.batch = port.size // BLOCK
            fifo.size, fifo.objects = BLOCK, fifo.objects * fifo.batch
        outputs.append(fifo.producer)
    for end in inputs + outputs:
        if not end.fifo.shares and end.fifo.batch == 1:
            draft.maybe_reorder(end, end.fifo.size)
    core = Core(tile, program, inputs, outputs, count)
    draw_constants(draft.rng, core)
    draft.design.cores.append(core)
    return core


def draw_constants(rng: Random, core: Core) -> None:
    program = core.program
    # An odd weight loses no bit of its operand, so a wrong element always shows.
    core.weights = [rng.randrange(-99, 99, 2) for _ in range(WEIGHTS)]
    core.addend = rng.getrandbits(30) if program.parameter == I32 else rng.randint(-99, 99)
    if program.table:
        bits = program.table.exact_bits
        values = [signed(rng.getrandbits(bits), bits) for _ in range(BLOCK)]
        core.table = values[:1] * BLOCK if rng.random() < 0.2 else values
    if program.pauses:  # Up to several times what a frame of a trace can count.
        core.bounds = range(rng.randrange(rng.choice([20, 2000, 400_000, 400_000])))
    if loop := program.loop:
        span = rng.randint(-9, 14)
        start = rng.randint(-9, 9) if loop.stop is None else loop.stop - span
        start = start if loop.start is None else loop.start
        core.bounds = range(start, start + span, loop.step or rng.randint(1, 4))


def block_source(draft: Draft, alone: bool = False) -> Fifo:
    """A fifo that may get several consumers. If `alone`, it has none yet."""
    fitting = [
        fifo
        for fifo in draft.offers()
        if fifo.size == BLOCK and fifo.has_rings and not (alone and fifo.consumers)
    ]
    return fitting[0] if fitting else draft.add_input(BLOCK)


def add_one_of(programs: list[Program], draft: Draft) -> None:
    if draft.design.element == I32:
        attach_core(draft, draft.rng.choice(programs), [block_source(draft)])


def add_streamers(draft: Draft) -> None:
    if draft.design.element == I32:
        source = block_source(draft, alone=True)
        for program in draft.rng.choices(STREAMERS, k=draft.rng.randint(1, 2)):
            source = attach_core(draft, program, [source]).outputs[0].fifo


def add_cascade(draft: Draft) -> None:
    if draft.design.element == I32:
        source = block_source(draft)
        for program in [CASCADE_HEAD, *[CASCADE_MIDDLE] * draft.rng.randint(0, 2), CASCADE_TAIL]:
            source = attach_core(draft, program, [source]).outputs[0].fifo


def add_tap(draft: Draft) -> None:
    """A broadcast to a core that the graph goes on from, and to one that only feeds the host."""
    source = block_source(draft, alone=True)
    attach_core(draft, SCALE, [source])
    tap = attach_core(draft, SCALE, [source])
    tap.is_tap = True
    draft.add_output(tap.outputs[0].fifo)
    draft.closed.append(tap.outputs[0].fifo)


def preload(draft: Draft, fifo: Fifo) -> None:
    fifo.initial = [
        [draft.rng.randint(-99, 99) for _ in range(fifo.size)] for _ in range(fifo.producer.depth)
    ]


def add_diamond(draft: Draft) -> None:
    """A broadcast whose branches meet again. Initial values may delay one of them."""
    source = branch = block_source(draft)
    if source.consumers:
        return
    direct = End(source, source.producer.tile, 0)
    source.consumers.append(direct)  # Holds a place, so that the source is not shared.
    for _ in range(draft.rng.randint(1, 2)):
        fitting = [
            program
            for program in draft.programs
            if len(program.inputs) == 1
            and firings(program, program.inputs[0], branch) == source.objects
            and [(p.size, p.take, p.repeat) for p in program.outputs] == [(BLOCK, 1, 1)]
        ]
        branch = attach_core(draft, draft.rng.choice(fitting), [branch]).outputs[0].fifo
    if draft.chance(0.4):
        preload(draft, branch)
    attach_core(draft, ZIP, [source, branch])
    source.consumers.remove(direct)


def add_feedback(draft: Draft) -> None:
    """A cycle of two cores, which initial values start."""
    if CROSS in draft.programs:
        head = attach_core(draft, CROSS, [block_source(draft)])
        back = attach_core(draft, MAP, [head.outputs[1].fifo]).outputs[0].fifo
        preload(draft, back)
        head.inputs.append(draft.consume(back, head.tile, CROSS.inputs[1].depth))
