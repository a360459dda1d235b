"""Random access patterns for descriptors."""

from random import Random

from .elements import Element
from .graph import Design, Dims, HostPort, Pattern

MAX_ITERATIONS = 64
MAX_REPEATS = 256
MAX_WRAP = 1023


def divisors(number: int) -> list[int]:
    return [each for each in range(1, number + 1) if number % each == 0]


def factors(rng: Random, number: int, count: int) -> list[int]:
    result = []
    for _ in range(count - 1):
        result.append(rng.choice(divisors(number)[:-1] or [1]))
        number //= result[-1]
    return rng.sample([*result, number], count)


def shuffled(rng: Random, count: int, element: Element, rank: int, gaps: bool = False) -> Dims:
    """Visits `count` elements once each. One dimension has stride 1, and words stay whole."""
    dims: Dims = []
    stride, per_word = 1, element.per_word
    for size in factors(rng, count // per_word, rank):
        dims.append((size, stride))
        stride = stride * size + (rng.choice([0, 0, 1, 3]) if gaps else 0)
    if element.bits == 32:
        return rng.sample(dims, rank)
    outer = [(size, stride * per_word) for size, stride in rng.sample(dims[1:], rank - 1)]
    return [*outer, (dims[0][0] * per_word, 1)]


def fits_few_descriptors(dims: Dims, per_word: int) -> bool:
    """One holds it, as it is or with a dimension factored, or three do."""
    sizes = [size for size, _ in dims]
    sizes[-1] //= per_word
    if len(dims) == 5:  # The outermost is the iteration of a chain, which spells out the next.
        return sizes[0] <= MAX_ITERATIONS and sizes[1] <= 3 and max(sizes[2:]) <= MAX_WRAP
    if len(dims) == 4:
        return sizes[0] <= MAX_ITERATIONS * 3 and max(sizes[1:]) <= MAX_WRAP
    return len(dims) < 3 or max(sizes[1:]) <= MAX_WRAP


def is_contiguous(dims: Dims) -> bool:
    inside = 1
    for size, stride in reversed(dims):
        if size > 1 and stride != inside:
            return False
        inside *= size
    return dims[-1][1] == 1


def host_pattern(rng: Random, design: Design, port: HostPort, offset: int, count: int) -> Pattern:
    element, per_word, may_split = design.element, design.per_word, design.is_bulk
    repeats = [2, 3] + [64, 96, MAX_REPEATS] * 2 * design.is_long
    repeat = rng.choice(repeats) if port.sends and rng.random() < 0.15 + 0.3 * design.is_long else 1
    if count % (repeat * per_word):
        repeat = 1
    most = 3 if repeat > 1 else 5 if may_split and port.by_tasks else 4
    rank = rng.choice([1, 1, 2, 3, *range(min(most, 4), most + 1)])
    while True:
        dims = shuffled(rng, count // repeat, element, rank, gaps=True)
        # As in MLIR-AIE, a long iteration around one contiguous run is refused, not split.
        if fits_few_descriptors(dims, per_word) and (
            rank < 4 or dims[0][0] <= MAX_ITERATIONS or (may_split and not is_contiguous(dims[1:]))
        ):
            return Pattern(offset, dims, repeat)
