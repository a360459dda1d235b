#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Sequence/Passes.h"

#include <map>

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_VERIFYRUNTIMEREARM
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

struct VerifyRuntimeRearmPass : impl::VerifyRuntimeRearmBase<VerifyRuntimeRearmPass> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    SequenceBuilder builder(getOperation());
    DenseSet<Value> setAgain;
    for (aiex::SetLockOp op : builder.opsInSequences<aiex::SetLockOp>())
      setAgain.insert(op.getLock());
    std::map<Endpoint, SmallVector<Value>> locks = locksByChannel();
    for (aiex::DmaChannelResetOp op : builder.opsInSequences<aiex::DmaChannelResetOp>()) {
      std::optional<TileCoord> tile = coordOf(op.getTile());
      ArrayRef<Value> used =
          tile ? ArrayRef(locks[{*tile, op.getDmaChannel()}]) : ArrayRef<Value>();
      if (used.empty() || llvm::any_of(used, [&](Value lock) { return setAgain.contains(lock); }))
        continue;
      InFlightDiagnostic diagnostic =
          op.emitOpError()
          << "resets " << op.getDmaChannel() << " of tile " << *tile
          << ", but none of that channel's locks is ever set again, so it may never "
             "restart; add aiex.set_lock, or use aiex.dma_channel_reset_for";
      diagnostic.attachNote(used.front().getLoc()) << "the channel uses this lock";
      signalPassFailure();
    }
  }

  std::map<Endpoint, SmallVector<Value>> locksByChannel() {
    std::map<Endpoint, SmallVector<Value>> locks;
    for (Operation &program : getOperation().getOps()) {
      std::optional<TileCoord> tile =
          isDmaProgram(&program) ? coordOf(program.getOperand(0)) : std::nullopt;
      if (!tile)
        continue;
      for (const ChannelView &channel : channelsOf(&program))
        for (const BdView &descriptor : channel.bds)
          for (aie::UseLockOp use : {descriptor.acquire, descriptor.release})
            if (use)
              locks[{*tile, channel.channel}].push_back(use.getLock());
    }
    return locks;
  }
};

} // namespace
} // namespace tessera
