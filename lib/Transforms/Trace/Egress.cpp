#include "Egress.h"

#include "ShimSurvey.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera {
namespace {

class EgressChooser {
public:
  EgressChooser(aie::TraceHostConfigOp host, const InsertTraceFlowsOptions &options)
      : host(host), device(host->getParentOfType<aie::DeviceOp>()), target(device.getTarget()),
        options(options), columns(surveyShims(device)) {}
  FailureOr<Egress> choose(size_t traceCount);

private:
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
  std::vector<ShimColumn> columns;
  bool sparesTasks = true;
};

} // namespace

/// The preferred channel and descriptor come first, then the lower ones, and then the higher.
SmallVector<Egress::Lane, 2> EgressChooser::freeLanes(int col) const {
  const ShimColumn &column = columns[col];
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
    return !column.namedBds.contains(id) &&
           id - namedBelow >= column.openBds + (sparesTasks ? column.liveTaskBds : 0);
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
  const ShimColumn &column = columns[col];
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
  // The count of live tasks is an estimate, so it refuses nothing. The pass that numbers tasks
  // reports a clash if there is one.
  for (bool spares : {true, false}) {
    sparesTasks = spares;
    std::optional<int> col;
    if (options.lateralRouting && !isForced)
      col = nearestFree(home, /*withoutCores=*/true);
    if (!col && !named)
      col = nearestFree(home, /*withoutCores=*/false);
    if (col || !freeLanes(home).empty())
      return col.value_or(home);
  }
  return refuseFull(home, named.has_value());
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
