#include "tessera/Dialect/RoutingOps.h"

#include "../Syntax/Syntax.h"

using namespace mlir;

namespace tessera::aie {

void PacketFlowOp::build(OpBuilder &builder, OperationState &state, int id) {
  build(builder, state, id, nullptr, nullptr, nullptr);
  ensureTerminator(*state.regions.front(), builder, state.location);
}

SmallVector<int> PacketFlowOp::getIds() {
  const std::optional<int> mask = getMask();
  if (!mask)
    return {getID()};
  return llvm::filter_to_vector(llvm::seq<int>(kPacketIdCount),
                                [&](int id) { return (id & *mask) == getID(); });
}

void SwitchboxOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, "switchbox", setName);
}

void ShimMuxOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  nameAfterTile(*this, "shim_mux", setName);
}

void AieDialect::addRoutingOps() {
  addOperations<
#define GET_OP_LIST
#include "tessera/Dialect/RoutingOps.cpp.inc"
      >();
}

} // namespace tessera::aie

#define GET_OP_CLASSES
#include "tessera/Dialect/RoutingOps.cpp.inc"
