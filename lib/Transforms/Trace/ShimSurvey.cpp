#include "ShimSurvey.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Formats/Stores.h"
#include "tessera/Targets/Sequence/InstructionOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

class ShimSurvey {
public:
  explicit ShimSurvey(aie::DeviceOp device)
      : columns(device.getTarget().cols), device(device), target(device.getTarget()),
        symbols(device), reader(device, /*foldHostAddressBias=*/false) {
    surveyChannels();
    device.walk([&](Operation *op) { surveyDescriptors(op); });
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
      surveyLiveTasks(sequence);
  }

  std::vector<ShimColumn> columns;

private:
  /// The descriptors that one op programs. Either member may be null.
  struct Chain {
    Operation *holder = nullptr;
    ShimColumn *column = nullptr;
  };

  ShimColumn *shimColumn(std::optional<TileCoord> tile) {
    return tile && tile->row == 0 && target.contains(*tile) ? &columns[tile->col] : nullptr;
  }
  ShimColumn *shimColumn(Value tile) { return tile ? shimColumn(coordOf(tile)) : nullptr; }
  ShimColumn *shimNamed(StringRef name) { return shimColumn(shimOf(symbols.lookup(name))); }
  Value shimOf(Operation *symbol);
  Chain chainOf(Operation *op);
  void surveyChannels();
  void surveyFifo(aie::ObjectFifoOp fifo);
  void surveyDescriptors(Operation *op);
  void surveyLiveTasks(aie::RuntimeSequenceOp sequence);

  aie::DeviceOp device;
  const Device &target;
  SymbolTable symbols;
  InstructionReader reader;
};

int countWithoutId(Operation *holder) {
  int count = 0;
  holder->walk([&](aie::DmaBdOp bd) { count += !bd.getBdId(); });
  return count;
}

/// A task that is never given back piles up over the rounds of the loops around it.
int64_t copiesOf(Operation *task, int64_t limit) {
  if (!llvm::all_of(task->getUsers(), llvm::IsaPred<aiex::DmaStartTaskOp>))
    return 1;
  int64_t copies = 1;
  for (auto loop = task->getParentOfType<scf::ForOp>(); loop;
       loop = loop->getParentOfType<scf::ForOp>())
    if (std::optional<APInt> rounds = loop.getStaticTripCount())
      copies = std::min<int64_t>(copies * rounds->getLimitedValue(limit), limit);
  return copies;
}

} // namespace

void ShimSurvey::surveyFifo(aie::ObjectFifoOp fifo) {
  ArrayRef<int32_t> pins = fifo.getConsDmaChannels().value_or(ArrayRef<int32_t>());
  for (auto [index, tile] : llvm::enumerate(fifo.getConsumerTiles()))
    if (ShimColumn *column = shimColumn(tile); column && !fifo.getPlio())
      column->takeChannel(fifo, index < pins.size() && pins[index] >= 0 ? std::optional(pins[index])
                                                                        : std::nullopt);
}

void ShimSurvey::surveyChannels() {
  for (const PortUse &use : portUsesOf(device))
    if (ShimColumn *column = shimColumn(use.tile))
      if (use.bundle == Bundle::DMA && use.side == PortSide::Master)
        column->takeChannel(use.op, use.channel);
  for (auto fifo : device.getOps<aie::ObjectFifoOp>())
    surveyFifo(fifo);
  for (auto core : device.getOps<aie::CoreOp>())
    if (std::optional<TileCoord> coord = coordOf(core.getTile()))
      columns[coord->col].hasCore = true;
}

/// The shim on which the transfers of a fifo, an allocation or an endpoint run. May be null.
Value ShimSurvey::shimOf(Operation *symbol) {
  if (!symbol)
    return {};
  auto found = llvm::find_if(symbol->getOperands(), [&](Value tile) { return shimColumn(tile); });
  return found == symbol->getOperands().end() ? Value() : *found;
}

ShimSurvey::Chain ShimSurvey::chainOf(Operation *op) {
  return TypeSwitch<Operation *, Chain>(op)
      .Case<aiex::DmaConfigureTaskOp, aie::ShimDmaOp>(
          [&](auto holder) { return Chain{op, shimColumn(Value(holder.getTile()))}; })
      .Case([&](aiex::DmaConfigureTaskForOp task) { return Chain{op, shimNamed(task.getAlloc())}; })
      .Case([&](aiex::DmaStartBdChainOp start) {
        return Chain{symbols.lookup(start.getSymbol()), shimColumn(Value(start.getTile()))};
      })
      .Case([&](aiex::DmaStartBdChainForOp start) {
        return Chain{symbols.lookup(start.getSymbol()), shimNamed(start.getAlloc())};
      })
      .Default(Chain{});
}

void ShimSurvey::surveyDescriptors(Operation *op) {
  auto take = [](ShimColumn *column, std::optional<int> id) {
    if (column && id)
      column->namedBds.insert(*id);
  };
  auto takeAt = [&](uint32_t address) {
    if (AddressRole role = AddressRole::of(target, address); role.kind == AddressRole::Descriptor)
      take(shimColumn(role.tile), role.descriptor);
  };
  if (Chain chain = chainOf(op); chain.holder && chain.column) {
    chain.holder->walk([&](aie::DmaBdOp bd) { take(chain.column, bd.getBdId()); });
    if (isa<aie::ShimDmaOp>(op))
      chain.column->openBds += countWithoutId(op);
  } else if (auto copy = dyn_cast<aiex::DmaMemcpyNdOp>(op)) {
    take(shimNamed(copy.getMetadata()), copy.getId());
  } else if (auto write = dyn_cast<aiex::WriteBdOp>(op)) {
    take(shimColumn(TileCoord(write.getColumn(), write.getRow())), write.getBdId());
  } else if (auto patch = dyn_cast<aiex::AddressPatchOp>(op)) {
    takeAt(patch.getAddr());
  } else if (auto buffers = dyn_cast<aie::ObjectFifoRegisterExternalBuffersOp>(op)) {
    if (ShimColumn *column = shimColumn(Value(buffers.getTile())))
      column->openBds += static_cast<int>(buffers.getExternalBuffers().size());
  } else if (std::optional<Instruction> instruction = reader.readConstant(op)) {
    forEachStore(*instruction, [&](const MaskWrite &store) { takeAt(store.address); });
  }
}

void ShimSurvey::surveyLiveTasks(aie::RuntimeSequenceOp sequence) {
  const int limit = target.spec(TileKind::ShimNoc).bds;
  DenseMap<ShimColumn *, int> live;
  DenseMap<Value, std::pair<ShimColumn *, int>> held;
  sequence.walk([&](Operation *op) {
    if (Chain chain = chainOf(op); chain.holder && chain.column && op->getNumResults() == 1) {
      int count = countWithoutId(chain.holder) * static_cast<int>(copiesOf(op, limit));
      held[op->getResult(0)] = {chain.column, count};
      chain.column->liveTaskBds = std::max(chain.column->liveTaskBds, live[chain.column] += count);
    } else if (isa<aiex::DmaAwaitTaskOp, aiex::DmaFreeTaskOp>(op)) {
      auto [column, count] = std::exchange(held[op->getOperand(0)], {});
      live[column] -= count;
    }
  });
}

std::vector<ShimColumn> surveyShims(aie::DeviceOp device) { return ShimSurvey(device).columns; }

} // namespace tessera
