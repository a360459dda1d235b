// From `aiex.control_packet` ops to the packets that travel.
#pragma once

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Formats/ControlPackets.h"

namespace tessera {

/// Reports an address outside the device.
mlir::FailureOr<TileOffset> targetOf(aiex::ControlPacketOp op);

/// The packets that lie directly in the sequence, in order. Reports one that has no binary form.
mlir::FailureOr<std::vector<ControlPacket>> buildControlPackets(aie::RuntimeSequenceOp sequence);

/// What the host must pass as the last argument of a lowered sequence; empty for most sequences.
llvm::ArrayRef<uint32_t> controlPacketBufferOf(aie::RuntimeSequenceOp sequence);

} // namespace tessera
