"""The enums of `aie` and `aiex`."""

# Generated from the ODS files by `make reference`.
# fmt: off
from aie.dialects._keyword import Keyword

__all__ = [
    "AIEArch", "AIEDevice", "WireBundle", "ComboLogic", "DMAChannelDir", "EdgeTrigger",
    "ExpandMode", "ObjectFifoPort", "FifoTransport", "LockAction", "LockBlocking",
    "ScratchpadParameterKind", "StateTableFunc", "AIETileType", "TracePacketType", "TraceMode",
    "TraceShimRouting",
]


class AIEArch(Keyword):
    """Generation of AI Engine."""

    AIE1 = 1
    AIE2 = 2
    AIE2p = 3
    AIE2ps = 4


class AIEDevice(Keyword):
    """Part, or a partition of an NPU."""

    xcvc1902 = 1
    xcve2302 = 2
    xcve2802 = 3
    npu1 = 4
    npu1_1col = 5
    npu1_2col = 6
    npu1_3col = 7
    npu2 = 8
    npu2_1col = 9
    npu2_2col = 10
    npu2_3col = 11
    npu2_4col = 12
    npu2_5col = 13
    npu2_6col = 14
    npu2_7col = 15
    xcve3858 = 16


class WireBundle(Keyword):
    """Bundle of switch ports."""

    Core = 0
    DMA = 1
    FIFO = 2
    South = 3
    West = 4
    North = 5
    East = 6
    PLIO = 7
    NOC = 8
    Trace = 9
    TileControl = 10


class ComboLogic(Keyword):
    """Logic of a combo event."""

    AND = 0
    AND_NOT = 1
    OR = 2
    OR_NOT = 3


class DMAChannelDir(Keyword):
    """Direction of a DMA channel."""

    S2MM = 0
    MM2S = 1


class EdgeTrigger(Keyword):
    """Edges that raise an event."""

    RISING = 1
    FALLING = 2
    BOTH = 3


class ExpandMode(Keyword):
    """How a configuration is loaded."""

    none = 0
    write32 = 1
    ctrlpkt = 2


class ObjectFifoPort(Keyword):
    """End of a fifo."""

    Produce = 0
    Consume = 1


class FifoTransport(Keyword):
    """How a fifo moves objects."""

    dma = 0
    shared_mem = 1
    cascade = 2


class LockAction(Keyword):
    """Lock action."""

    Acquire = 0
    Release = 1
    AcquireGreaterEqual = 2


class LockBlocking(Keyword):
    """Whether a lock operation waits."""

    NonBlocking = 0
    Blocking = 1


class ScratchpadParameterKind(Keyword):
    """Use of a scratchpad parameter."""

    Core = 0
    Addr = 1
    Repeat = 2


class StateTableFunc(Keyword):
    """Scratchpad function."""

    Mul = 0
    Incr = 1
    Decr = 2


class AIETileType(Keyword):
    """Kind of tile."""

    CoreTile = 0
    MemTile = 1
    ShimNOCTile = 2
    ShimPLTile = 3


class TracePacketType(Keyword):
    """Trace unit."""

    Core = 0
    Mem = 1
    ShimTile = 2
    MemTile = 3


class TraceMode(Keyword):
    """Trace mode."""

    EventTime = 0
    EventPC = 1
    Execution = 2


class TraceShimRouting(Keyword):
    """Where trace packets leave the array."""

    Single = 0
