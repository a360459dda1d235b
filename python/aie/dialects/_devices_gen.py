"""Each device's architecture, columns, rows, mem tile rows, being an NPU, and NoC columns."""

# Generated from lib/Device/Devices.cpp by `make reference`.
# fmt: off
from collections.abc import Sequence

from aie.dialects._aie_enum_gen import AIEArch, AIEDevice

DEVICES: dict[AIEDevice, tuple[AIEArch, int, int, int, bool, Sequence[int]]] = {
    AIEDevice.xcvc1902: (AIEArch.AIE1, 50, 9, 0, False, [2, 3, 6, 7, 10, 11, 18, 19, 26, 27, 34, 35, 42, 43, 46, 47]),
    AIEDevice.xcve2302: (AIEArch.AIE2, 17, 4, 1, False, [2, 3, 6, 7, 10, 11]),
    AIEDevice.xcve2802: (AIEArch.AIE2, 38, 11, 2, False, [2, 3, 6, 7, 14, 15, 22, 23, 30, 31, 34, 35]),
    AIEDevice.npu1: (AIEArch.AIE2, 4, 6, 1, True, range(4)),
    AIEDevice.npu1_1col: (AIEArch.AIE2, 1, 6, 1, True, range(1)),
    AIEDevice.npu1_2col: (AIEArch.AIE2, 2, 6, 1, True, range(2)),
    AIEDevice.npu1_3col: (AIEArch.AIE2, 3, 6, 1, True, range(3)),
    AIEDevice.npu2: (AIEArch.AIE2p, 8, 6, 1, True, range(8)),
    AIEDevice.npu2_1col: (AIEArch.AIE2p, 1, 6, 1, True, range(1)),
    AIEDevice.npu2_2col: (AIEArch.AIE2p, 2, 6, 1, True, range(2)),
    AIEDevice.npu2_3col: (AIEArch.AIE2p, 3, 6, 1, True, range(3)),
    AIEDevice.npu2_4col: (AIEArch.AIE2p, 4, 6, 1, True, range(4)),
    AIEDevice.npu2_5col: (AIEArch.AIE2p, 5, 6, 1, True, range(5)),
    AIEDevice.npu2_6col: (AIEArch.AIE2p, 6, 6, 1, True, range(6)),
    AIEDevice.npu2_7col: (AIEArch.AIE2p, 7, 6, 1, True, range(7)),
    AIEDevice.xcve3858: (AIEArch.AIE2ps, 36, 7, 2, True, range(36)),
}
