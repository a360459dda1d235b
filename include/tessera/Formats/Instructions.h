// What can be asked of an array, as plain data. Addresses are array addresses (Device::address).
#pragma once

#include "tessera/Device/Basics.h"

#include <variant>
#include <vector>

namespace tessera {

struct Write {
  uint32_t address = 0;
  uint32_t value = 0;
  bool operator==(const Write &) const = default;
};

struct MaskWrite {
  uint32_t address = 0;
  uint32_t value = 0;
  uint32_t mask = 0;
  bool operator==(const MaskWrite &) const = default;
};

/// Waits until `register & mask` equals the value.
struct MaskPoll {
  uint32_t address = 0;
  uint32_t value = 0;
  uint32_t mask = 0;
  bool operator==(const MaskPoll &) const = default;
};

struct BlockWrite {
  uint32_t address = 0;
  std::vector<uint32_t> words;
  /// Redundant with the address. An instruction stream carries it, as (0, 0) unless one was named.
  TileCoord namedTile;
  bool operator==(const BlockWrite &) const = default;
};

/// Waits for a completion token from a channel of each tile in a rectangle.
struct Sync {
  TileCoord tile;
  DmaChannel channel;
  int cols = 1;
  int rows = 1;
  bool operator==(const Sync &) const = default;
};

/// Stores a host buffer's address, plus an offset, in the shim descriptor words at `address`.
struct AddressPatch {
  uint32_t address = 0;
  uint32_t argument = 0;
  uint64_t offsetBytes = 0; ///< As in the file, so with kHostAddressBias if the compiler added it.
  bool operator==(const AddressPatch &) const = default;
};

/// A shim DMA sees host memory this much higher. Firmware adds it to the address of the first
/// kBiasedArguments buffers; for the rest, the compiler adds it to the patch's offset.
constexpr uint64_t kHostAddressBias = 0x80000000;
constexpr uint32_t kBiasedArguments = 5;

struct LoadPdi {
  uint32_t id = 0; ///< Devices count from 1, in module order.
  uint32_t sizeBytes = 0;
  uint64_t address = 0;
  bool operator==(const LoadPdi &) const = default;
};

struct Preempt {
  uint32_t level = 0;
  bool operator==(const Preempt &) const = default;
};

struct NoOp {
  bool operator==(const NoOp &) const = default;
};

struct CreateScratchpad {
  uint32_t usage = 0;
  uint32_t sizeBytes = 0;
  uint64_t address = 0;
  bool operator==(const CreateScratchpad &) const = default;
};

enum class UpdateFunction : uint32_t { Multiply, Increment, Decrement };

/// Adds function(scratchpad[index], argument) to the 48-bit quantity at `address`.
struct UpdateRegister {
  uint32_t index = 0;
  UpdateFunction function = UpdateFunction::Increment;
  uint32_t argument = 0;
  uint32_t address = 0;
  bool operator==(const UpdateRegister &) const = default;
};

/// An operation whose size is known but whose meaning is not confirmed, with all its words.
struct OpaqueInstruction {
  std::vector<uint32_t> words;
  bool operator==(const OpaqueInstruction &) const = default;
};

/// Static configuration: the content of a CDO.
using ConfigStep = std::variant<Write, MaskWrite, MaskPoll, BlockWrite>;
using Configuration = std::vector<ConfigStep>;

using Instruction =
    std::variant<Write, MaskWrite, MaskPoll, BlockWrite, Sync, AddressPatch, LoadPdi, Preempt, NoOp,
                 CreateScratchpad, UpdateRegister, OpaqueInstruction>;

} // namespace tessera
