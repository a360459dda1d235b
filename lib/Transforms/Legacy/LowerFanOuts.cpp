#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Transforms/Legacy/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_LOWERMULTICAST
#define GEN_PASS_DEF_LOWERBROADCASTPACKET
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

struct LowerMulticast : impl::LowerMulticastBase<LowerMulticast> {
  void runOnOperation() override {
    for (auto source : llvm::make_early_inc_range(getOperation().getOps<aiex::MulticastOp>())) {
      OpBuilder builder(source);
      for (auto dest : source.getOps<aiex::MultiDestOp>())
        aie::FlowOp::create(builder, dest.getLoc(), source.getTile(), source.getBundle(),
                            source.getChannel(), dest.getTile(), dest.getBundle(),
                            dest.getChannel());
      source.erase();
    }
  }
};

struct LowerBroadcastPacket : impl::LowerBroadcastPacketBase<LowerBroadcastPacket> {
  void runOnOperation() override {
    for (auto source :
         llvm::make_early_inc_range(getOperation().getOps<aiex::BroadcastPacketOp>())) {
      for (auto id : source.getOps<aiex::BpIdOp>())
        if (!id.getOps<aiex::BpDestOp>().empty())
          createFlow(source, id);
      source.erase();
    }
  }

  static void createFlow(aiex::BroadcastPacketOp source, aiex::BpIdOp id) {
    OpBuilder builder(source);
    auto flow = aie::PacketFlowOp::create(builder, id.getLoc(), id.getID());
    builder.setInsertionPointToStart(flow.getBody());
    aie::PacketSourceOp::create(builder, source.getLoc(), source.getTile(), source.getBundle(),
                                source.getChannel());
    for (auto dest : id.getOps<aiex::BpDestOp>())
      aie::PacketDestOp::create(builder, dest.getLoc(), dest.getTile(), dest.getBundle(),
                                dest.getChannel());
  }
};

} // namespace
} // namespace tessera
