#include "Programs.h"
#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Legacy/Passes.h"

#include <set>

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_LOWERMEMCPY
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

/// One end of a copy.
struct End {
  DmaDirection direction;
  Value tile;
  Value buffer;
  int offset;
  int length;
};

class CopyLowering {
public:
  explicit CopyLowering(aie::DeviceOp device) : programs(device) {
    for (const PortUse &use : portUsesOf(device))
      if (std::optional<TileCoord> tile = coordOf(use.tile);
          tile && use.channel && use.bundle == Bundle::DMA)
        taken.emplace(*tile, DmaChannel{directionOf(use.side), *use.channel});
  }

  LogicalResult lower(aiex::MemcpyOp copy) {
    FailureOr<int> sender =
        startChannel(copy, {DmaDirection::MM2S, copy.getSrcTile(), copy.getSrcBuf(),
                            copy.getSrcOffset(), copy.getSrcLen()});
    FailureOr<int> receiver =
        startChannel(copy, {DmaDirection::S2MM, copy.getDstTile(), copy.getDstBuf(),
                            copy.getDstOffset(), copy.getDstLen()});
    if (failed(sender) || failed(receiver))
      return failure();
    OpBuilder builder(copy);
    aie::FlowOp::create(builder, copy.getLoc(), copy.getSrcTile(), Bundle::DMA, *sender,
                        copy.getDstTile(), Bundle::DMA, *receiver);
    copy.erase();
    return success();
  }

private:
  FailureOr<int> startChannel(aiex::MemcpyOp copy, const End &end) {
    std::optional<TileCoord> tile = coordOf(end.tile);
    if (!tile || kindOf(end.tile) != TileKind::Core)
      return copy.emitOpError() << "copies between placed core tiles, but has "
                                << describeTile(end.tile);
    if (!end.buffer.getDefiningOp<aie::BufferOp>())
      return copy.emitOpError()
             << "needs an aie.buffer at each end; aie-create-cores makes one of a memref.alloc";
    DmaChannel channel{end.direction, 0};
    while (!taken.emplace(*tile, channel).second)
      ++channel.index;
    if (channel.index >= deviceOf(copy).spec(*tile).channels)
      return copy.emitOpError() << "finds no free " << nameOf(end.direction) << " channel on tile "
                                << *tile;
    Region &program = programs.getOrCreate(end.tile, copy.getLoc()).getBody();
    if (!program.getOps<aie::DmaOp>().empty())
      return copy.emitOpError() << "cannot add a channel to the aie.dma ops of tile " << *tile
                                << "; write them with aie.dma_start";
    prependChannel(program, copy, end, channel);
    return channel.index;
  }

  static void prependChannel(Region &program, aiex::MemcpyOp copy, const End &end,
                             DmaChannel channel) {
    Location loc = copy.getLoc();
    OpBuilder builder(loc.getContext());
    Block *rest = &program.front();
    Block *entry = builder.createBlock(rest);
    Block *descriptor = builder.createBlock(rest);
    aiex::UseTokenOp::create(builder, loc, copy.getTokenName(), copy.getAcqValue(),
                             LockAction::Acquire);
    aie::DmaBdOp::create(builder, loc, end.buffer, int64_t{end.offset}, int64_t{end.length});
    aiex::UseTokenOp::create(builder, loc, copy.getTokenName(), copy.getRelValue(),
                             LockAction::Release);
    Block *done = builder.createBlock(rest);
    aie::EndOp::create(builder, loc);
    builder.setInsertionPointToEnd(descriptor);
    aie::NextBdOp::create(builder, loc, done);
    builder.setInsertionPointToEnd(entry);
    aie::DmaStartOp::create(builder, loc, channel.direction, channel.index, 0, 0, false, nullptr,
                            descriptor, rest);
  }

  Programs<aie::MemOp> programs;
  std::set<std::pair<TileCoord, DmaChannel>> taken;
};

struct LowerMemcpy : impl::LowerMemcpyBase<LowerMemcpy> {
  void runOnOperation() override {
    SmallVector<aiex::MemcpyOp> copies(getOperation().getOps<aiex::MemcpyOp>());
    if (copies.empty())
      return;
    CopyLowering lowering(getOperation());
    for (aiex::MemcpyOp copy : copies)
      if (failed(lowering.lower(copy)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
