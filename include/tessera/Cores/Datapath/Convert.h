// Conversions between integers of two widths, floats, bfloat16 and block floats.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"

namespace tessera::datapath {

/// The values of `crRnd` and `crSat`.
struct Narrowing {
  uint32_t rounding = 0;
  uint32_t saturation = 0;

  Support support() const {
    const bool isRounding = rounding <= 3 || (rounding >= 8 && rounding <= 13);
    return isRounding && saturation != 2 ? Support::Defined : Support::Reserved;
  }
};
constexpr uint32_t kRoundToEven = 12;

/// Between a vector, and sums of two or four times its size.
struct Shifting {
  unsigned sumBits = 32; ///< Or 64.
  uint32_t shift = 0;    ///< Only its low six bits count.
  bool isSigned = false; ///< The vector is.
  Narrowing mode;
};

// Both return whether a lane did not fit.

/// Shifts right by -4 to 59, rounds and saturates.
bool shiftRoundSaturate(Bytes sums, const Shifting &shifting, Result result);
bool shiftUp(Bytes vector, const Shifting &shifting, Result sums);

/// To and from lanes of twice the width of `narrow`.
void pack(Bytes vector, Lane narrow, Narrowing mode, Result result);
void unpack(Bytes vector, Lane narrow, Result result);

void widenBfloats(Bytes bfloats, Result floats);
void narrowToBfloats(Bytes floats, uint32_t rounding, Result bfloats);

// Fixed point. The low six bits of `shift` give the number of fraction bits, from -32 to 31.
// Integers saturate, and a NaN gives the highest.

void floorBfloats(Bytes bfloats, uint32_t shift, Result integers);
int32_t toFixed(float number, uint32_t shift);
float fromFixed(int32_t number, uint32_t shift);

/// 64 signed bytes, then an exponent for each 8. A number is its byte times 2^(exponent - 133).
constexpr unsigned kBlockLanes = 8;
constexpr unsigned kBlockVectorBytes = kVectorBytes + kVectorBytes / kBlockLanes;
constexpr int kBlockBias = 133;

/// Each run of `sharedBy` floats, 8 or 16, takes the exponent of its largest. The floats may also
/// be given as blocks.
void toBlocks(Bytes floats, unsigned sharedBy, uint32_t rounding, Result blocks);

/// In memory, each run follows its exponent.
void storeBlocks(Bytes blocks, unsigned sharedBy, Result stored);
void loadBlocks(Bytes stored, unsigned sharedBy, Result blocks);

} // namespace tessera::datapath
