// Operations that move lanes and change none.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"
#include "tessera/Device/Basics.h"

namespace tessera::datapath {

/// Transposes two vectors by one of the modes `T8_64x2_lo` and so on. If they have exponents, bits
/// 8 to 11 of the mode transpose those.
Support shuffle(Arch arch, uint32_t mode, Bytes low, Bytes high, Result result);

/// Bytes from `bytes` on of the two vectors, and then zeros. With a `step` of 1 to 4, the part that
/// comes from `low` starts at its byte 4, 8, 16 or 32 instead.
void shiftBytes(Bytes low, Bytes high, uint32_t step, uint32_t bytes, Result result);

/// An index wraps around.
Bytes laneOf(Bytes vector, unsigned laneBytes, uint32_t index);
void broadcast(Bytes lane, Result result);
void insert(Bytes vector, Bytes lane, uint32_t index, Result result);

/// Moves all lanes by one, to make room for another at the low or the high end.
void pushLow(Bytes vector, Bytes lane, Result result);
void pushHigh(Bytes vector, Bytes lane, Result result);

} // namespace tessera::datapath
