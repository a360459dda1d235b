"""The programs that cores run.

Compiling a core costs more than all the rest of a trial, and the cache knows a core by its IR.
That holds object types, ring depths, lock numbers and lock amounts, so those come from this short
list. Weights and trip counts are data in a buffer, and may be anything.
"""

from dataclasses import dataclass
from enum import Enum, auto

from .elements import BF16, I8, I16, I32, INDEX, STORED, Element

BLOCK = 24  # Elements. A core's objects are whole blocks.
WEIGHTS = 4
AFTER_LOOP = 1000  # Stands for the counter in the firing that follows a loop.


class Carrier(Enum):
    """What takes objects to or from a core."""

    RING = auto()
    STREAM = auto()
    CASCADE = auto()


@dataclass(frozen=True)
class Port:
    size: int = BLOCK
    depth: int = 2
    take: int = 1  # Objects held at once.
    repeat: int = 1
    carrier: Carrier = Carrier.RING


@dataclass(frozen=True)
class Loop:
    """Fires with its counter as a further addend, and is followed by one plain firing.

    The bounds that are not given here are read at run time.
    """

    start: int | None = None
    stop: int | None = None
    step: int | None = None
    type: Element = INDEX


@dataclass(frozen=True)
class Program:
    """Each firing makes every output block a weighted sum of the input blocks."""

    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    slides: bool = False  # The input window grows to `take`, then moves by one until a round ends.
    shares: bool = False  # May share memory, which gives a program for each neighbour.
    any_element: bool = False  # The others have objects of i32.
    kernel: str = ""  # A check cannot know how long one takes.
    table: Element | None = (
        None  # Of a buffer that is added to the output, and then takes the input.
    )
    loop: Loop | None = None
    pauses: bool = False  # Each firing first raises two events, with a loop of any length between.
    parameter: Element | None = None  # The addend is a scratchpad parameter of this type.

    def has(self, carrier: Carrier) -> bool:
        return any(port.carrier is carrier for port in self.inputs + self.outputs)


ONE = Port()
WIDE = Port(2 * BLOCK)
STREAM = Port(depth=1, carrier=Carrier.STREAM)
CASCADE = Port(depth=1, carrier=Carrier.CASCADE)

MAP = Program((ONE,), (ONE,), shares=True, any_element=True)
ZIP = Program((ONE, ONE), (ONE,), shares=True, any_element=True)
CROSS = Program((ONE, ONE), (ONE, ONE))
SINGLE = Program((Port(depth=1),), (Port(depth=1),))
SCALE = Program((ONE,), (ONE,), kernel="scale")
LISTEN = Program((ONE,), (), kernel="linger")
PROGRAMS = [
    MAP,
    ZIP,
    CROSS,
    SINGLE,
    SCALE,
    Program((WIDE,), (Port(depth=3),), shares=True),
    Program((Port(depth=3, take=3),), (ONE,), slides=True, shares=True),
    Program((Port(depth=3, take=2),), (Port(depth=1),), slides=True),
    Program((ONE,), (Port(repeat=2),)),
    Program((ONE,), (WIDE, Port(depth=1))),
    Program((Port(depth=3, take=2),), (WIDE,), any_element=True),
    Program((Port(2 * BLOCK, depth=1),), (Port(depth=3, take=2),)),
    Program((WIDE, Port(depth=4)), (WIDE,)),
]
TABLES = [Program((ONE,), (ONE,), table=element) for element in STORED]
LOOPS = [
    Program((ONE,), (ONE,), loop=Loop()),
    Program((ONE,), (ONE,), loop=Loop(start=2, step=2)),
    Program((ONE,), (Port(depth=3),), loop=Loop(start=-3, step=1)),
    Program((ONE,), (ONE,), loop=Loop(stop=1, step=3, type=I32)),
    Program((Port(depth=3),), (ONE,), loop=Loop(start=0, type=I8)),
]
PARAMETER_READERS = [Program((ONE,), (ONE,), parameter=each) for each in (I32, I16, I8, BF16)]
PAUSER = Program((ONE,), (ONE,), pauses=True)
STREAMERS = [Program((STREAM,), (ONE,)), Program((ONE,), (STREAM,)), Program((STREAM,), (STREAM,))]
CASCADE_HEAD = Program((ONE,), (CASCADE,))
CASCADE_MIDDLE = Program((CASCADE,), (CASCADE,))
CASCADE_TAIL = Program((CASCADE,), (ONE,))

KERNEL_SOURCES = {
    "scale": f"""extern "C" void scale(const unsigned *in, unsigned *out, unsigned weight, unsigned addend) {{
  for (int i = 0; i < {BLOCK}; ++i)
    out[i] = in[i] * weight + addend;
}}
""",
    "linger": f"""extern "C" void linger(const unsigned *in, unsigned, unsigned) {{
  volatile unsigned sum = 0;
  for (int i = 0; i < 2000; ++i)
    sum = sum + in[i % {BLOCK}];
}}
""",
    # No core has room for its data.
    "hoard": """extern "C" void hoard(const unsigned *in, unsigned *out, unsigned, unsigned) {
  static unsigned seen[1 << 16];
  out[0] = ++seen[in[0] >> 16];
}
""",
}
