#include "IdPool.h"
#include "PinnedDescriptors.h"
#include "RouteChannels.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Layout/Passes.h"

#include <map>

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNBDIDS
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

/// The static descriptors and channels of one tile.
struct TileProgram {
  Value tile;
  SmallVector<aie::DmaBdOp> bds; ///< In block order.
  SmallVector<ChannelView> channels;
};

using IdRange = std::pair<int, int>;

/// The ids that the channels which run each descriptor can use.
FailureOr<DenseMap<Operation *, IdRange>> usableIds(const TileProgram &program,
                                                    const TileSpec &spec) {
  DenseMap<Operation *, IdRange> ranges;
  for (const ChannelView &channel : program.channels) {
    IdRange range = spec.bdsOfChannel(channel.channel.index);
    for (const BdView &view : channel.bds) {
      aie::DmaBdOp bd = view.bd;
      if (ranges.try_emplace(bd, range).first->second != range)
        return bd.emitOpError("is run by an even and an odd channel, which have no descriptor in "
                              "common; give each channel its own");
      std::optional<int> id = bd.getBdId();
      if (id && (*id < range.first || *id >= range.second))
        return bd.emitOpError() << "has bd_id " << *id << ", but channel " << channel.channel
                                << " of " << describeTile(program.tile) << " can use only "
                                << range.first << " to " << range.second - 1;
    }
  }
  return ranges;
}

LogicalResult numberDescriptors(const TileProgram &program, const TileSpec &spec,
                                const std::map<int, Operation *> &pinned) {
  FailureOr<DenseMap<Operation *, IdRange>> ranges = usableIds(program, spec);
  if (failed(ranges))
    return failure();
  IdPool pool("descriptor", program.tile, spec.bds);
  for (aie::DmaBdOp bd : program.bds)
    if (bd.getBdId() && failed(pool.claim(bd, *bd.getBdId())))
      return failure();
  // An id that the author gives to both is meant to be shared.
  for (auto [id, op] : pinned)
    if (id >= 0 && id < spec.bds &&
        llvm::none_of(
            program.bds, [&](aie::DmaBdOp bd) { return bd.getBdId() == id; }) &&
        failed(pool.claim(op, id)))
      return failure();
  for (aie::DmaBdOp bd : program.bds) {
    if (bd.getBdId())
      continue;
    FailureOr<int> id = pool.takeLowest(bd, ranges->lookup_or(bd, IdRange{0, spec.bds}));
    if (failed(id))
      return failure();
    bd.setBdId(id);
  }
  for (aie::DmaBdOp bd : program.bds)
    if (Block *next = BdView::of(*bd->getBlock()).next; next && !bd.getNextBdId())
      if (aie::DmaBdOp follower = BdView::of(*next).bd)
        bd.setNextBdId(follower.getBdId());
  return success();
}

LogicalResult completeBinding(aie::ObjectFifoRearmBindingOp binding,
                              std::map<TileCoord, TileProgram> &programs) {
  SmallVector<int32_t> heads;
  SmallVector<int32_t> repeats;
  for (auto [tile, direction, index] : llvm::zip(
           binding.getChannelTiles(), binding.getChannelDirs(), binding.getChannelIndices())) {
    FailureOr<TileCoord> coord = placedCoordOf(binding, tile);
    if (failed(coord))
      return failure();
    DmaChannel wanted{static_cast<DmaDirection>(direction), index};
    MutableArrayRef<ChannelView> channels = programs[*coord].channels;
    ChannelView *channel =
        llvm::find_if(channels, [&](const ChannelView &view) { return view.channel == wanted; });
    if (channel == channels.end() || channel->bds.empty())
      return binding.emitOpError() << "restarts channel " << wanted << " of " << describeTile(tile)
                                   << ", but no DMA program gives that channel a descriptor";
    heads.push_back(*channel->bds.front().bd.getBdId());
    repeats.push_back(channel->repeatCount);
  }
  binding.setHeadBdIds(heads);
  binding.setRepeatCounts(repeats);
  return success();
}

LogicalResult assignBdIds(aie::DeviceOp device) {
  std::map<TileCoord, TileProgram> programs;
  for (Operation &op : device.getOps()) {
    if (!isDmaProgram(&op))
      continue;
    FailureOr<TileCoord> coord = placedCoordOf(&op, op.getOperand(0));
    if (failed(coord))
      return failure();
    TileProgram &program = programs[*coord];
    program.tile = op.getOperand(0);
    op.walk([&](aie::DmaBdOp bd) { program.bds.push_back(bd); });
    program.channels.append(channelsOf(&op));
  }
  PinnedDescriptors pinned = programs.empty() ? PinnedDescriptors() : pinnedDescriptorsOf(device);
  for (auto &[coord, program] : programs)
    if (failed(numberDescriptors(program, device.getTarget().spec(coord), pinned[coord])))
      return failure();
  for (auto binding : device.getOps<aie::ObjectFifoRearmBindingOp>())
    if (!binding.getHeadBdIds() && failed(completeBinding(binding, programs)))
      return failure();
  return success();
}

struct AssignBdIdsPass : impl::AssignBdIdsBase<AssignBdIdsPass> {
  void runOnOperation() override {
    if (failed(assignRouteChannels(getOperation())) || failed(assignBdIds(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
