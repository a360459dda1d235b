#include "Egress.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"

#include "llvm/ADT/TypeSwitch.h"

#include <map>
#include <set>

using namespace mlir;

namespace tessera {
namespace {

/// What the design takes of one column's shim.
struct Column {
  std::map<int, Operation *> namedChannels; ///< S2MM only, as is the next.
  /// Ends that get a channel later. They take the lowest that is free.
  SmallVector<Operation *> openEnds;
  std::set<int> namedBds;
  /// Static descriptors that get an id later. They too take the lowest.
  int openBds = 0;
  bool hasCore = false;

  void takeChannel(Operation *op, std::optional<int> channel) {
    if (channel)
      namedChannels.try_emplace(*channel, op);
    else
      openEnds.push_back(op);
  }
};

class EgressChooser {
public:
  EgressChooser(aie::TraceHostConfigOp host, const InsertTraceFlowsOptions &options)
      : host(host), device(host->getParentOfType<aie::DeviceOp>()), target(device.getTarget()),
        options(options), columns(target.cols) {
    surveyChannels();
    surveyDescriptors();
  }
  FailureOr<Egress> choose(size_t traceCount);

private:
  Column *shimColumn(Value tile) {
    std::optional<TileCoord> coord = tile ? coordOf(tile) : std::nullopt;
    return coord && coord->row == 0 ? &columns[coord->col] : nullptr;
  }
  void surveyChannels();
  void surveyFifo(aie::ObjectFifoOp fifo);
  void surveyDescriptors();
  Value shimOf(Operation *symbol);
  SmallVector<Egress::Lane, 2> freeLanes(int col) const;
  bool hasDma(int col) const {
    return target.contains({col, 0}) && target.kindOf({col, 0}) == TileKind::ShimNoc;
  }
  std::optional<int> nearestFree(int home, bool withoutCores) const;
  FailureOr<int> chooseColumn();
  LogicalResult refuseFull(int col, bool isNamed);

  aie::TraceHostConfigOp host;
  aie::DeviceOp device;
  const Device &target;
  const InsertTraceFlowsOptions &options;
  std::vector<Column> columns;
};

} // namespace

void EgressChooser::surveyFifo(aie::ObjectFifoOp fifo) {
  ArrayRef<int32_t> pins = fifo.getConsDmaChannels().value_or(ArrayRef<int32_t>());
  for (auto [index, tile] : llvm::enumerate(fifo.getConsumerTiles()))
    if (Column *column = shimColumn(tile); column && !fifo.getPlio())
      column->takeChannel(fifo, index < pins.size() && pins[index] >= 0 ? std::optional(pins[index])
                                                                        : std::nullopt);
}

void EgressChooser::surveyChannels() {
  for (const PortUse &use : portUsesOf(device))
    if (Column *column = shimColumn(use.tile))
      if (use.bundle == Bundle::DMA && use.side == PortSide::Master)
        column->takeChannel(use.op, use.channel);
  for (auto fifo : device.getOps<aie::ObjectFifoOp>())
    surveyFifo(fifo);
  for (auto core : device.getOps<aie::CoreOp>())
    if (std::optional<TileCoord> coord = coordOf(core.getTile()))
      columns[coord->col].hasCore = true;
}

/// The shim on which the transfers of a fifo, an allocation or an endpoint run. May be null.
Value EgressChooser::shimOf(Operation *symbol) {
  if (!symbol)
    return {};
  auto found = llvm::find_if(symbol->getOperands(), [&](Value tile) { return shimColumn(tile); });
  return found == symbol->getOperands().end() ? Value() : *found;
}

void EgressChooser::surveyDescriptors() {
  SymbolTable symbols(device);
  auto take = [&](Value tile, std::optional<int> id) {
    if (Column *column = shimColumn(tile); column && id)
      column->namedBds.insert(*id);
  };
  auto takeAll = [&](Operation *holder, Value tile) {
    if (holder)
      holder->walk([&](aie::DmaBdOp bd) { take(tile, bd.getBdId()); });
  };
  auto takeOpen = [&](Value tile, int count) {
    if (Column *column = shimColumn(tile))
      column->openBds += count;
  };
  auto shimNamed = [&](StringRef name) { return shimOf(symbols.lookup(name)); };
  device.walk([&](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case([&](aiex::DmaMemcpyNdOp copy) { take(shimNamed(copy.getMetadata()), copy.getId()); })
        .Case([&](aiex::DmaConfigureTaskOp task) { takeAll(task, task.getTile()); })
        .Case([&](aiex::DmaConfigureTaskForOp task) { takeAll(task, shimNamed(task.getAlloc())); })
        .Case([&](aiex::DmaStartBdChainOp start) {
          takeAll(symbols.lookup(start.getSymbol()), start.getTile());
        })
        .Case([&](aiex::DmaStartBdChainForOp start) {
          takeAll(symbols.lookup(start.getSymbol()), shimNamed(start.getAlloc()));
        })
        .Case([&](aiex::WriteBdOp write) {
          if (write.getRow() == 0 && hasDma(write.getColumn()))
            columns[write.getColumn()].namedBds.insert(write.getBdId());
        })
        .Case([&](aie::ShimDmaOp program) {
          takeAll(program, program.getTile());
          program.walk([&](aie::DmaBdOp bd) { takeOpen(program.getTile(), !bd.getBdId()); });
        })
        .Case([&](aie::ObjectFifoRegisterExternalBuffersOp buffers) {
          takeOpen(buffers.getTile(), buffers.getExternalBuffers().size());
        });
  });
}

/// The preferred channel and descriptor come first, then the lower ones, and then the higher.
SmallVector<Egress::Lane, 2> EgressChooser::freeLanes(int col) const {
  const Column &column = columns[col];
  const TileSpec &spec = target.spec(TileKind::ShimNoc);
  auto downFrom = [](int first, int count, auto isFree) {
    SmallVector<int> order;
    for (int step = 0; step < count; ++step)
      if (int id = (first - step + count) % count; isFree(id))
        order.push_back(id);
    return order;
  };
  SmallVector<int> channels = downFrom(options.shimChannel, spec.channels,
                                       [&](int id) { return !column.namedChannels.contains(id); });
  channels.pop_back_n(std::min(channels.size(), column.openEnds.size()));
  SmallVector<int> bds = downFrom(options.defaultBdId, spec.bds, [&](int id) {
    auto namedBelow = std::distance(column.namedBds.begin(), column.namedBds.lower_bound(id));
    return !column.namedBds.contains(id) && id - namedBelow >= column.openBds;
  });
  SmallVector<Egress::Lane, 2> lanes;
  for (auto [channel, bd] : llvm::zip(channels, bds))
    lanes.push_back({{DmaDirection::S2MM, channel}, bd});
  return lanes;
}

std::optional<int> EgressChooser::nearestFree(int home, bool withoutCores) const {
  for (int distance = 0; distance < target.cols; ++distance)
    for (int col : {home - distance, home + distance})
      if (hasDma(col) && !(withoutCores && columns[col].hasCore) && !freeLanes(col).empty())
        return col;
  return std::nullopt;
}

LogicalResult EgressChooser::refuseFull(int col, bool isNamed) {
  const Column &column = columns[col];
  int usedChannels = column.namedChannels.size() + column.openEnds.size();
  bool lacksChannel = usedChannels >= target.spec(TileKind::ShimNoc).channels;
  InFlightDiagnostic error =
      host.emitOpError()
      << "needs an S2MM channel and a descriptor on a shim, but the design takes "
      << (lacksChannel ? "both S2MM channels" : "every descriptor") << " of the shim in column "
      << col
      << (isNamed ? "; name another column, or none"
                  : ", and no other shim has room; free one, or use a wider device");
  if (!lacksChannel)
    return error;
  for (auto [channel, holder] : column.namedChannels)
    error.attachNote(holder->getLoc()) << "takes S2MM " << channel;
  for (Operation *holder : column.openEnds)
    error.attachNote(holder->getLoc()) << "takes an S2MM channel";
  return error;
}

FailureOr<int> EgressChooser::chooseColumn() {
  bool isForced = options.lateralRouting && options.lateralTargetCol >= 0;
  std::optional<int> named = isForced ? options.lateralTargetCol : host.getEgressShimCol();
  if (named && !hasDma(*named))
    return host.emitOpError() << "sends trace to column " << *named << ", where " << target.name
                              << " has no shim NoC tile; choose another "
                              << (isForced ? "lateral-target-col" : "egress_shim_col");
  int home = named.value_or(target.tilesOfKind(TileKind::ShimNoc).front().col);
  std::optional<int> col;
  if (options.lateralRouting && !isForced)
    col = nearestFree(home, /*withoutCores=*/true);
  if (!col && !named)
    col = nearestFree(home, /*withoutCores=*/false);
  if (!col && freeLanes(home).empty())
    return refuseFull(home, named.has_value());
  return col.value_or(home);
}

FailureOr<Egress> EgressChooser::choose(size_t traceCount) {
  FailureOr<int> col = chooseColumn();
  if (failed(col))
    return failure();
  Egress egress{{*col, 0}, freeLanes(*col)};
  if (!options.distributeChannels || traceCount < 2 || options.defaultBdId == 0)
    egress.lanes.resize(1);
  return egress;
}

FailureOr<Egress> chooseEgress(aie::TraceHostConfigOp host, size_t traceCount,
                               const InsertTraceFlowsOptions &options) {
  return EgressChooser(host, options).choose(traceCount);
}

} // namespace tessera
