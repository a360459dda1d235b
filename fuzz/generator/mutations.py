"""Puts one mistake into a valid module, and says what the tools must then do."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from random import Random

from . import array_mistakes as array
from . import sequence_mistakes as sequence
from .graph import Design, Free, Module, Wait
from .programs import MAP, SCALE

# Optional attributes, without which a design is still read.
ATTRIBUTE = re.compile(
    r"(?:(?<={)|(?<=, ))(via_DMA|iter_count|prod_dma_channel|cons_dma_channels|padValue|packet_id|init"
    r"|issue_token|bd_id|keep_pkt_header|offset_parameter|out_of_order_id|dynamic_objfifo_lowering"
    r"|repeat_count)(?= = [^)]*})"
)


class Demand(Enum):
    AGREEMENT = auto()  # Of `check` and `run`.
    SAME_RESULT = auto()  # They agree, and if neither objects, the valid module's result holds.
    RESULT_OR_REFUSAL = auto()  # No mistake, but hard to build: `run` refuses it or gets it right.
    FAULT_OR_REFUSAL = auto()
    REFUSAL = auto()


@dataclass(frozen=True)
class Mutation:
    name: str
    apply: Callable[[Random, Design], bool]
    demand: Demand = Demand.AGREEMENT
    weight: int = 1  # More for one that few designs have a place for.


def sided(*kinds: str) -> list[str]:
    return [f"{kind}_{side}" for kind in kinds for side in ("input", "output")]


DMA_FAULTS = ["no_free_slot", "overflow_lock", "wrong_lock", "open_ring", "short_descriptor"]
MEMORY_FAULTS = {
    **{fault: [MAP] for fault in sided("overrun", "underrun")},
    **{fault: [MAP, SCALE] for fault in [*sided("unheld"), "peek"]},
}
MISSPELLING = Mutation("misspell", lambda rng, design: True, Demand.REFUSAL)
MUTATIONS = [
    *(Mutation(f, partial(array.break_core, f)) for f in sided("keep", "overrelease", "overdraw")),
    *(Mutation(fault, partial(array.break_dma, fault)) for fault in DMA_FAULTS),
    *(
        Mutation(fault, partial(array.misuse_memory, programs, fault), Demand.FAULT_OR_REFUSAL)
        for fault, programs in MEMORY_FAULTS.items()
    ),
    Mutation("hoard", partial(array.misuse_memory, [SCALE], "hoard"), Demand.REFUSAL),
    Mutation(
        "carry_local",
        partial(array.misuse_memory, [SCALE], "carry_local"),
        Demand.RESULT_OR_REFUSAL,
    ),
    Mutation("leave_buffer", array.leave_buffer, Demand.REFUSAL),
    Mutation("pad_in_vain", array.pad_in_vain, Demand.REFUSAL),
    Mutation("end_core_early", array.end_core_early, Demand.SAME_RESULT),
    Mutation("miscount_window", array.miscount_window),
    Mutation("make_shallow", array.make_shallow, Demand.SAME_RESULT),
    Mutation("drop_initial_values", array.drop_initial_values),
    Mutation("miscount_repeats", array.miscount_repeats),
    Mutation("stop_link_early", array.stop_link_early, Demand.SAME_RESULT),
    Mutation("send_less", partial(sequence.resize, True, -1)),
    Mutation("send_more", partial(sequence.resize, True, 1)),
    Mutation("take_less", partial(sequence.resize, False, -1)),
    Mutation("take_more", partial(sequence.resize, False, 1)),
    Mutation("drop_transfer", sequence.drop_transfer),
    Mutation("drop_token", sequence.drop_token),
    Mutation("drop_wait", sequence.drop_wait, Demand.SAME_RESULT),
    Mutation("wait_twice", sequence.wait_twice),
    Mutation("wait_early", partial(sequence.end_early, Wait), Demand.SAME_RESULT),
    Mutation("free_early", partial(sequence.end_early, Free), Demand.SAME_RESULT),
    Mutation("reuse_descriptor", sequence.reuse_descriptor, Demand.SAME_RESULT),
    Mutation("flood_queue", sequence.flood_queue, Demand.SAME_RESULT),
    Mutation("misaddress_packet", sequence.misaddress_packet),
    Mutation("crowd_descriptors", sequence.crowd_descriptors, Demand.RESULT_OR_REFUSAL),
    Mutation("stride_view", sequence.stride_view, Demand.RESULT_OR_REFUSAL),
    Mutation("split_input", partial(sequence.part_halves, False), Demand.RESULT_OR_REFUSAL),
    Mutation(
        "split_out_of_order", partial(sequence.part_halves, True), Demand.RESULT_OR_REFUSAL, 10
    ),
    Mutation("shrink_argument", sequence.shrink_argument, Demand.FAULT_OR_REFUSAL),
    Mutation("skip_part_of_word", sequence.skip_part_of_word, Demand.FAULT_OR_REFUSAL),
    MISSPELLING,
]


def mutate(rng: Random, module: Module, text: str) -> Mutation:
    """A misspelling is left to `misspell`, since it is made in the text."""
    # The sanitizer finds races, which a check does not look for.
    module.sanitize = False
    # Nor does it know how long a pause is.
    for each in module.designs:
        each.shorten_pauses()
        each.probe = None
    design = rng.choice(module.designs)
    options = [each for each in MUTATIONS if each is not MISSPELLING or ATTRIBUTE.search(text)]
    options.sort(key=lambda each: rng.expovariate(each.weight))
    return next(each for each in options if each.apply(rng, design))


def misspell(rng: Random, text: str) -> tuple[str, list[str]]:
    """Returns the text, and the names that the error must give."""
    match = rng.choice(list(ATTRIBUTE.finditer(text)))
    name = match[0]
    camel = re.sub("_(.)", lambda letter: letter[1].upper(), name)
    wrong = rng.choice([each for each in (camel, name + "s", name[0] + name[2:]) if each != name])
    return text[: match.start()] + wrong + text[match.end() :], [wrong, name]
