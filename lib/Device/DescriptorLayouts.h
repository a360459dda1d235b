// The descriptor formats. A row is: field, {word, {lowest bit, width}, signed}.
#pragma once

#include "tessera/Device/Descriptor.h"

namespace tessera::layouts {

using enum BdField;
constexpr bool kSigned = true;

// clang-format off
constexpr BdLayout kAie2Core(6, {
    {Length, {0, {0, 14}}}, {Address, {0, {14, 14}}},
    {PacketType, {1, {16, 3}}}, {PacketId, {1, {19, 5}}}, {OutOfOrderId, {1, {24, 6}}},
    {PacketEnable, {1, {30, 1}}}, {Compression, {1, {31, 1}}},
    {D0Step, {2, {0, 13}}}, {D1Step, {2, {13, 13}}},
    {D2Step, {3, {0, 13}}}, {D0Wrap, {3, {13, 8}}}, {D1Wrap, {3, {21, 8}}},
    {IterationStep, {4, {0, 13}}}, {IterationWrap, {4, {13, 6}}}, {IterationCurrent, {4, {19, 6}}},
    {AcquireId, {5, {0, 4}}}, {AcquireValue, {5, {5, 7}, kSigned}}, {AcquireEnable, {5, {12, 1}}},
    {ReleaseId, {5, {13, 4}}}, {ReleaseValue, {5, {18, 7}, kSigned}}, {Valid, {5, {25, 1}}},
    {UseNext, {5, {26, 1}}}, {NextBd, {5, {27, 4}}}, {SuppressTlast, {5, {31, 1}}}});

constexpr BdLayout kAie2Mem(8, {
    {Length, {0, {0, 17}}}, {OutOfOrderId, {0, {17, 6}}}, {PacketId, {0, {23, 5}}},
    {PacketType, {0, {28, 3}}}, {PacketEnable, {0, {31, 1}}},
    {Address, {1, {0, 19}}}, {UseNext, {1, {19, 1}}}, {NextBd, {1, {20, 6}}},
    {D0PadBefore, {1, {26, 6}}},
    {D0Step, {2, {0, 17}}}, {D0Wrap, {2, {17, 10}}}, {SuppressTlast, {2, {31, 1}}},
    {D1Step, {3, {0, 17}}}, {D1Wrap, {3, {17, 10}}}, {D1PadBefore, {3, {27, 5}}},
    {D2Step, {4, {0, 17}}}, {D2Wrap, {4, {17, 10}}}, {D2PadBefore, {4, {27, 4}}},
    {Compression, {4, {31, 1}}},
    {D3Step, {5, {0, 17}}}, {D0PadAfter, {5, {17, 6}}}, {D1PadAfter, {5, {23, 5}}},
    {D2PadAfter, {5, {28, 4}}},
    {IterationStep, {6, {0, 17}}}, {IterationWrap, {6, {17, 6}}}, {IterationCurrent, {6, {23, 6}}},
    {AcquireId, {7, {0, 8}}}, {AcquireValue, {7, {8, 7}, kSigned}}, {AcquireEnable, {7, {15, 1}}},
    {ReleaseId, {7, {16, 8}}}, {ReleaseValue, {7, {24, 7}, kSigned}}, {Valid, {7, {31, 1}}}});

constexpr BdLayout kAie2Shim(8, {
    {Length, {0, {0, 32}}},
    {Address, {1, {0, 32}}},
    {AddressMid, {2, {0, 16}}}, {PacketType, {2, {16, 3}}}, {PacketId, {2, {19, 5}}},
    {OutOfOrderId, {2, {24, 6}}}, {PacketEnable, {2, {30, 1}}},
    {D0Step, {3, {0, 20}}}, {D0Wrap, {3, {20, 10}}},
    {D1Step, {4, {0, 20}}}, {D1Wrap, {4, {20, 10}}}, {Burst, {4, {30, 2}}},
    {D2Step, {5, {0, 20}}}, {AxCache, {5, {24, 4}}},
    {IterationStep, {6, {0, 20}}}, {IterationWrap, {6, {20, 6}}}, {IterationCurrent, {6, {26, 6}}},
    {AcquireId, {7, {0, 4}}}, {AcquireValue, {7, {5, 7}, kSigned}}, {AcquireEnable, {7, {12, 1}}},
    {ReleaseId, {7, {13, 4}}}, {ReleaseValue, {7, {18, 7}, kSigned}}, {Valid, {7, {25, 1}}},
    {UseNext, {7, {26, 1}}}, {NextBd, {7, {27, 4}}}, {SuppressTlast, {7, {31, 1}}}});

// Words 1 and 5 serve the A/B and interleaved modes, which no op can ask for.
constexpr BdLayout kAie1Core(7, {
    {Address, {0, {0, 13}}}, {UseAcquireValue, {0, {16, 1}}}, {AcquireValue, {0, {17, 1}}},
    {AcquireEnable, {0, {18, 1}}}, {UseReleaseValue, {0, {19, 1}}}, {ReleaseValue, {0, {20, 1}}},
    {ReleaseEnable, {0, {21, 1}}}, {AcquireId, {0, {22, 4}}},
    {XOffset, {2, {0, 13}}}, {XWrap, {2, {16, 8}}}, {XIncrement, {2, {24, 8}}},
    {YOffset, {3, {0, 13}}}, {YWrap, {3, {16, 8}}}, {YIncrement, {3, {24, 8}}},
    {PacketId, {4, {0, 5}}}, {PacketType, {4, {12, 3}}},
    {Length, {6, {0, 13}}}, {NextBd, {6, {13, 4}}}, {UseNext, {6, {17, 1}}},
    {PacketEnable, {6, {27, 1}}}, {Valid, {6, {31, 1}}}});

constexpr BdLayout kAie1Shim(5, {
    {Address, {0, {0, 32}}},
    {Length, {1, {0, 32}}},
    {Valid, {2, {0, 1}}}, {UseAcquireValue, {2, {1, 1}}}, {AcquireValue, {2, {2, 1}}},
    {AcquireEnable, {2, {3, 1}}}, {UseReleaseValue, {2, {4, 1}}}, {ReleaseValue, {2, {5, 1}}},
    {ReleaseEnable, {2, {6, 1}}}, {AcquireId, {2, {7, 4}}}, {NextBd, {2, {11, 4}}},
    {UseNext, {2, {15, 1}}}, {AddressMid, {2, {16, 16}}},
    {AxCache, {3, {0, 4}}}, {Burst, {3, {9, 2}}},
    {PacketId, {4, {0, 5}}}, {PacketType, {4, {12, 3}}}, {PacketEnable, {4, {31, 1}}}});
// clang-format on

} // namespace tessera::layouts
