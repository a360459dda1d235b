"""The programs that cores run.

Compiling a core costs more than all the rest of a trial, and the cache knows a core by its IR.
That holds object types, ring depths, lock numbers and lock amounts, so those come from this short
list. Weights and trip counts are data in a buffer, and may be anything.
"""

from dataclasses import dataclass

BLOCK = 24  # Elements. A core's objects are whole blocks.
WEIGHTS = 4


@dataclass(frozen=True)
class Port:
    size: int = BLOCK
    depth: int = 2
    take: int = 1  # Objects held at once.
    repeat: int = 1


@dataclass(frozen=True)
class Program:
    """Each firing makes every output block a weighted sum of the input blocks."""

    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    slides: bool = False  # The input window grows to `take`, then moves by one until a round ends.
    shares: bool = False  # May share memory, which gives a program for each neighbour.
    narrow: bool = False  # Is also used with 8- and 16-bit elements.
    external: bool = False  # Calls a kernel, whose time a check cannot know.


ONE = Port()
WIDE = Port(2 * BLOCK)
MAP = Program((ONE,), (ONE,), shares=True, narrow=True)
ZIP = Program((ONE, ONE), (ONE,), shares=True, narrow=True)
CROSS = Program((ONE, ONE), (ONE, ONE))
SINGLE = Program((Port(depth=1),), (Port(depth=1),))
PROGRAMS = [
    MAP,
    ZIP,
    CROSS,
    SINGLE,
    Program((ONE,), (ONE,), external=True),
    Program((WIDE,), (Port(depth=3),), shares=True),
    Program((Port(depth=3, take=3),), (ONE,), slides=True, shares=True),
    Program((Port(depth=3, take=2),), (Port(depth=1),), slides=True),
    Program((ONE,), (Port(repeat=2),)),
    Program((ONE,), (WIDE, Port(depth=1))),
    Program((Port(depth=3, take=2),), (WIDE,), narrow=True),
    Program((Port(2 * BLOCK, depth=1),), (Port(depth=3, take=2),)),
    Program((WIDE, Port(depth=4)), (WIDE,)),
]

KERNEL_SOURCE = f"""extern "C" void scale(const unsigned *in, unsigned *out, unsigned weight, unsigned addend) {{
  for (int i = 0; i < {BLOCK}; ++i)
    out[i] = in[i] * weight + addend;
}}
"""
