// Registers as bytes, and the lanes in them. Nothing in Datapath knows of instructions or of time.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <cstdint>
#include <cstring>

namespace tessera::datapath {

/// Lowest byte first. No result may overlap an operand.
using Bytes = llvm::ArrayRef<uint8_t>;
using Result = llvm::MutableArrayRef<uint8_t>;

constexpr unsigned kVectorBytes = 64;

/// How much is known of a mode that a register selects.
enum class Support : uint8_t {
  Defined,
  Reserved, ///< No intrinsic selects it. The result is what an npu1 was seen to give.
  Unknown,  ///< There is no result.
};

/// An integer lane of 4, 8, 16, 32 or 64 bits.
struct Lane {
  unsigned bits = 0;
  bool isSigned = false;

  unsigned countIn(Bytes bytes) const { return bytes.size() * 8 / bits; }
};

template <typename T>
T laneAt(Bytes bytes, unsigned index) {
  T value;
  std::memcpy(&value, bytes.data() + index * sizeof value, sizeof value);
  return value;
}

template <typename T>
void setLane(Result bytes, unsigned index, T value) {
  std::memcpy(bytes.data() + index * sizeof value, &value, sizeof value);
}

/// Room for the lanes of any register.
using Numbers = std::array<int64_t, 256>;

/// Returns the number of lanes.
unsigned readLanes(Bytes bytes, Lane lane, Numbers &numbers);
/// Keeps the low bits of each number.
void writeLanes(const Numbers &numbers, unsigned bits, Result bytes);

} // namespace tessera::datapath
