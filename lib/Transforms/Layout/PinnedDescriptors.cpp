#include "PinnedDescriptors.h"

#include "tessera/Analysis/DeviceSequences.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "llvm/ADT/TypeSwitch.h"

#include <set>

using namespace mlir;

namespace tessera {
namespace {

class PinSearch {
public:
  explicit PinSearch(aie::DeviceOp device) : target(device.getTarget()), symbols(device) {
    for (Operation &op : device.getOps())
      if (std::optional<TileCoord> tile =
              isDmaProgram(&op) ? coordOf(op.getOperand(0)) : std::nullopt)
        for (const ChannelView &view : channelsOf(&op))
          staticChannels.emplace(*tile, view.channel);
  }

  void visit(Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case([&](aiex::DmaConfigureTaskOp task) { addChain(coordOf(task.getTile()), task); })
        .Case([&](aiex::DmaConfigureTaskForOp task) { addChain(tileNamed(task.getAlloc()), task); })
        .Case([&](aiex::DmaStartBdChainOp start) {
          addChain(coordOf(start.getTile()), symbols.lookup(start.getSymbol()));
        })
        .Case([&](aiex::DmaStartBdChainForOp start) {
          addChain(tileNamed(start.getAlloc()), symbols.lookup(start.getSymbol()));
        })
        .Case(
            [&](aiex::DmaMemcpyNdOp copy) { add(tileNamed(copy.getMetadata()), copy.getId(), op); })
        .Case([&](aiex::PushQueueOp push) {
          addPushed(TileCoord(push.getColumn(), push.getRow()),
                    DmaChannel(push.getDirection(), push.getChannel()), firstPushedBy(op), op);
        })
        .Case([&](aiex::WriteBdOp write) {
          written[{TileCoord(write.getColumn(), write.getRow()), write.getBdId()}] =
              write.getUseNextBd() ? std::optional<int64_t>(write.getNextBd()) : std::nullopt;
        })
        .Case<aiex::Write32Op, aiex::BlockWriteOp, aiex::BlockWriteValuesOp>(
            [&](Operation *write) { visitWrite(write); });
  }

  PinnedDescriptors pinned;

private:
  void visitWrite(Operation *write) {
    std::optional<AddressRole> role = target.isAie1() ? std::nullopt : registerOf(target, write);
    if (role && role->kind == AddressRole::Descriptor)
      written.try_emplace({role->tile, role->descriptor});
    if (role && role->kind == AddressRole::Queue)
      addPushed(role->tile, role->channel, firstPushedBy(write), write);
  }

  /// A push onto a static program's channel, or of a descriptor that the sequence has not written,
  /// means to start a static descriptor.
  void addPushed(TileCoord tile, DmaChannel channel, std::optional<int64_t> id, Operation *push) {
    if (staticChannels.contains({tile, channel}))
      return;
    for (std::set<int64_t> seen; id && written.contains({tile, *id}) && seen.insert(*id).second;
         id = written[{tile, *id}])
      add(tile, id, push);
  }

  std::optional<TileCoord> tileNamed(StringRef name) {
    auto allocation = symbols.lookup<aie::ShimDmaAllocationOp>(name);
    if (!allocation)
      allocation = symbols.lookup<aie::ShimDmaAllocationOp>((name + "_shim_alloc").str());
    return allocation ? coordOf(allocation.getTile()) : std::nullopt;
  }

  static std::optional<int64_t> idOf(aie::DmaBdOp bd) {
    if (Value id = bd.getBdIdVal())
      return constantOf(id);
    return bd.getBdId();
  }

  void addChain(std::optional<TileCoord> tile, Operation *chain) {
    if (chain)
      chain->walk([&](aie::DmaBdOp bd) { add(tile, idOf(bd), bd); });
  }

  void add(std::optional<TileCoord> tile, std::optional<int64_t> id, Operation *op) {
    if (tile && id && llvm::isInt<32>(*id))
      pinned[*tile].try_emplace(static_cast<int>(*id), op);
  }

  const Device &target;
  SymbolTable symbols;
  /// The descriptors that have been written by number, and the next of each where that is known.
  std::map<std::pair<TileCoord, int64_t>, std::optional<int64_t>> written;
  std::set<std::pair<TileCoord, DmaChannel>> staticChannels;
};

} // namespace

PinnedDescriptors pinnedDescriptorsOf(aie::DeviceOp device) {
  PinSearch search(device);
  for (const SequenceSteps &steps : sequencesOn(device))
    for (Operation *step : steps)
      step->walk([&](Operation *op) { search.visit(op); });
  return std::move(search.pinned);
}

} // namespace tessera
