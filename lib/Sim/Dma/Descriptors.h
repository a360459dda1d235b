// The descriptor registers of one tile.
#pragma once

#include "AddressWalk.h"
#include "tessera/Device/TileSpec.h"

#include <memory>
#include <vector>

namespace tessera::sim {

/// A descriptor in the form that a channel runs.
struct Transfer {
  uint64_t address = 0; ///< In words.
  uint32_t length = 0;
  int acquireId = 0;
  int acquireValue = 0;
  int releaseId = 0;
  int releaseValue = 0;
  int next = -1;                  ///< -1 ends the chain.
  std::optional<uint32_t> header; ///< Without its source and parity.
  bool isValid = false;
  bool acquires = false;
  bool compresses = false;
  bool suppressesTlast = false;
};

struct State;

class Descriptors {
public:
  /// What a descriptor asks for: its words, less the field that the hardware counts in.
  using Content = std::array<uint32_t, 8>;

  explicit Descriptors(const TileSpec &spec) : spec(spec), slots(spec.bds) {}

  bool holds(uint32_t offset) const { return offset - spec.bd.base < spec.bd.stride * spec.bds; }
  uint32_t read(uint32_t offset) const;
  void write(uint32_t offset, uint32_t value);

  const Transfer &transfer(int id) const { return decoded(id).transfer; }
  Content content(int id) const;
  /// Starts an execution, which moves the descriptor on to its next iteration.
  AddressWalk beginWalk(int id, DmaDirection direction);
  /// Whether the executions of a descriptor that has begun may differ in their addresses.
  bool iterates(int id) const { return iterated >> id & 1; }
  /// The descriptors of a chain, each once. Returns whether it loops.
  bool chain(int first, llvm::SmallVectorImpl<int> &ids) const;
  /// What has changed since the registers were written.
  void addTo(State &state) const;

private:
  struct Decoded {
    Transfer transfer;
    std::array<AddressWalk, 2> walks; ///< By direction.
    uint32_t iterationStep = 1;
    uint32_t lastIteration = 0;
  };
  struct Slot {
    Content words{};
    /// A ring runs the same few descriptors millions of times.
    mutable std::unique_ptr<Decoded> decoded;
  };

  const Decoded &decoded(int id) const;

  const TileSpec &spec;
  std::vector<Slot> slots;
  uint64_t iterated = 0; ///< One bit for each descriptor that may have left its first iteration.
};

} // namespace tessera::sim
