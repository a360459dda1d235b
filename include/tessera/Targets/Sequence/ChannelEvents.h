// What the low-level ops of a sequence do to the task queues of DMA channels, or learn of them.
#pragma once

#include "tessera/Device/AddressRole.h"
#include "tessera/Solvers/Tasks/TaskLedger.h"

#include "mlir/IR/Operation.h"

namespace tessera {

using tessera_txn::v2::DescriptorPool;
using tessera_txn::v2::TaskLedger;

struct ChannelEvent {
  enum Kind : uint8_t {
    Push,
    Token,
    Clear, ///< A poll for status bits of 0.
    Reset,
    Load, ///< Resets every channel.
  };

  Kind kind = Load;
  TileCoord tile;
  DmaChannel channel;
  uint32_t status = 0; ///< The address of the channel's status register.
  /// For a push, true also if only a launch can tell: that makes a later sync show less.
  bool issuesToken = false;
  uint32_t mask = 0; ///< For a Clear.
};

/// Nothing for other ops, and for those whose channel only a launch can tell.
std::optional<ChannelEvent> channelEventOf(const Device &device, mlir::Operation *op);
/// The descriptor that a `push_queue` or a whole write to a queue starts, if that is a constant.
std::optional<int> firstPushedBy(mlir::Operation *push);
/// Any event but a push, whose start the caller wants to keep.
void follow(TaskLedger &ledger, const ChannelEvent &event);

uint32_t statusAddressOf(const Device &device, TileCoord tile, DmaChannel channel);
/// The register that a write, a poll or an update names by a constant.
std::optional<AddressRole> registerOf(const Device &device, mlir::Operation *op);

} // namespace tessera
