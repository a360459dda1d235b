#include "PinnedDescriptors.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"

#include "llvm/ADT/TypeSwitch.h"

#include <set>

using namespace mlir;

namespace tessera {
namespace {

class PinSearch {
public:
  explicit PinSearch(aie::DeviceOp device) : symbols(device) {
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
          // A push onto a static program's channel means to start that program again.
          const TileCoord tile(push.getColumn(), push.getRow());
          if (!staticChannels.contains({tile, DmaChannel(push.getDirection(), push.getChannel())}))
            add(tile, constantOf(push.getBdId()), op);
        });
  }

  PinnedDescriptors pinned;

private:
  std::optional<TileCoord> tileNamed(StringRef name) {
    auto allocation = symbols.lookup<aie::ShimDmaAllocationOp>(name);
    if (!allocation)
      allocation = symbols.lookup<aie::ShimDmaAllocationOp>((name + "_shim_alloc").str());
    return allocation ? coordOf(allocation.getTile()) : std::nullopt;
  }

  void addChain(std::optional<TileCoord> tile, Operation *chain) {
    if (chain)
      chain->walk([&](aie::DmaBdOp bd) { add(tile, bd.getBdId(), bd); });
  }

  void add(std::optional<TileCoord> tile, std::optional<int64_t> id, Operation *op) {
    if (tile && id && llvm::isInt<32>(*id))
      pinned[*tile].try_emplace(static_cast<int>(*id), op);
  }

  SymbolTable symbols;
  std::set<std::pair<TileCoord, DmaChannel>> staticChannels;
};

} // namespace

PinnedDescriptors pinnedDescriptorsOf(aie::DeviceOp device) {
  PinSearch search(device);
  const auto visit = [&](Operation *op) { search.visit(op); };
  for (auto other : device->getBlock()->getOps<aie::DeviceOp>())
    for (auto sequence : other.getOps<aie::RuntimeSequenceOp>())
      for (Operation &op : sequence.getBody().getOps()) {
        auto configure = dyn_cast<aiex::ConfigureOp>(op);
        if (configure ? configure.getSymbol() == device.getSymName() : other == device)
          op.walk(visit);
      }
  return std::move(search.pinned);
}

} // namespace tessera
