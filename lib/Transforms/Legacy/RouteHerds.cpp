#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Transforms/Legacy/Passes.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_ROUTEHERDS
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

struct Position {
  int64_t col = 0;
  int64_t row = 0;
  bool operator==(const Position &) const = default;
};

class HerdLowering {
public:
  explicit HerdLowering(aie::DeviceOp op) : device(op.getTarget()), tiles(op) {}

  LogicalResult lower(Operation *op) {
    if (auto herd = dyn_cast<aiex::HerdOp>(op))
      return origins.contains(herd) ? success() : placeGroup(herd);
    if (auto route = dyn_cast<aiex::HerdRouteOp>(op))
      return lowerRoute(route);
    if (auto connection = dyn_cast<aiex::ConnectionOp>(op))
      createFlow(connection, connection.getSource(), connection.getDest());
    auto get = dyn_cast<aiex::GetTileOp>(op);
    if (!get)
      return success();
    std::optional<int64_t> col = constantOf(get.getCol());
    std::optional<int64_t> row = constantOf(get.getRow());
    if (!col || !row)
      return get.emitOpError() << "needs a constant column and row";
    FailureOr<Value> tile = tileAt(get, {*col, *row});
    if (succeeded(tile))
      get.replaceAllUsesWith(*tile);
    return tile;
  }

private:
  /// Places a herd together with all that `aiex.place` ops relate it to.
  LogicalResult placeGroup(aiex::HerdOp first) {
    SmallVector<Value> group{first};
    origins[first] = {};
    Position lowest;
    for (size_t next = 0; next < group.size(); ++next)
      for (Operation *user : group[next].getUsers()) {
        auto place = dyn_cast<aiex::PlaceOp>(user);
        if (!place)
          continue;
        int64_t sign = place.getSourceHerd() == group[next] ? 1 : -1;
        Value other = sign > 0 ? place.getDestHerd() : place.getSourceHerd();
        Position here = origins[group[next]];
        Position there{here.col + sign * place.getDistX(), here.row + sign * place.getDistY()};
        auto [known, isNew] = origins.try_emplace(other, there);
        if (known->second != there)
          return place.emitOpError() << "contradicts another placement of the same herds";
        if (isNew)
          group.push_back(other);
        lowest = {std::min(lowest.col, there.col), std::min(lowest.row, there.row)};
      }
    for (Value herd : group) {
      origins[herd].col -= lowest.col;
      origins[herd].row += device.firstCoreRow() - lowest.row;
    }
    return success();
  }

  FailureOr<Value> tileAt(Operation *op, Position place) {
    if (place.col < 0 || place.col >= device.cols || place.row < 0 || place.row >= device.rows)
      return op->emitOpError() << "names tile (" << place.col << ", " << place.row << "), which "
                               << device.name << " lacks";
    return Value(tiles.getOrCreate({static_cast<int>(place.col), static_cast<int>(place.row)},
                                   op->getLoc()));
  }

  FailureOr<SmallVector<Value>> selectedTiles(Operation *op, Value selection) {
    auto select = selection.getDefiningOp<aiex::SelectOp>();
    auto herd = select ? select.getStartHerd().getDefiningOp<aiex::HerdOp>() : nullptr;
    auto cols = herd ? select.getIterX().getDefiningOp<aiex::IterOp>() : nullptr;
    auto rows = cols ? select.getIterY().getDefiningOp<aiex::IterOp>() : nullptr;
    if (!rows)
      return op->emitOpError()
             << "needs an aiex.select of a herd and two aiex.iter ranges at each end";
    if (cols.getStart() < 0 || cols.getEnd() > herd.getWidth() || rows.getStart() < 0 ||
        rows.getEnd() > herd.getHeight())
      return select.emitOpError() << "reaches outside its herd of " << herd.getWidth() << " by "
                                  << herd.getHeight() << " tiles";
    Position origin = origins.lookup(herd);
    SmallVector<Value> selected;
    for (int64_t col = cols.getStart(); col < cols.getEnd(); col += cols.getStride())
      for (int64_t row = rows.getStart(); row < rows.getEnd(); row += rows.getStride()) {
        FailureOr<Value> tile = tileAt(select, {origin.col + col, origin.row + row});
        if (failed(tile))
          return failure();
        selected.push_back(*tile);
      }
    return selected;
  }

  LogicalResult lowerRoute(aiex::HerdRouteOp route) {
    FailureOr<SmallVector<Value>> sources = selectedTiles(route, route.getSource());
    if (failed(sources))
      return failure();
    FailureOr<SmallVector<Value>> dests = selectedTiles(route, route.getDest());
    if (failed(dests))
      return failure();
    if (sources->size() != 1 && sources->size() != dests->size())
      return route.emitOpError() << "leads from " << sources->size() << " tiles to "
                                 << dests->size()
                                 << "; select one source, or one for each destination";
    for (auto [index, dest] : llvm::enumerate(*dests))
      createFlow(route, (*sources)[index % sources->size()], dest);
    return success();
  }

  template <typename PortsOp>
  static void createFlow(PortsOp op, Value source, Value dest) {
    OpBuilder builder(op);
    aie::FlowOp::create(builder, op.getLoc(), source, op.getSourceBundle(), op.getSourceChannel(),
                        dest, op.getDestBundle(), op.getDestChannel());
  }

  const Device &device;
  TileIndex tiles;
  llvm::DenseMap<Value, Position> origins;
};

struct RouteHerds : impl::RouteHerdsBase<RouteHerds> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    getOperation().walk([&](Operation *op) {
      if (isa<aiex::HerdOp, aiex::IterOp, aiex::SelectOp, aiex::PlaceOp, aiex::HerdRouteOp,
              aiex::GetTileOp, aiex::ConnectionOp>(op))
        ops.push_back(op);
    });
    if (!ops.empty() && failed(lowerAll(ops)))
      signalPassFailure();
  }

  LogicalResult lowerAll(ArrayRef<Operation *> ops) {
    HerdLowering lowering(getOperation());
    for (Operation *op : ops) {
      if (op->getParentOp() != getOperation())
        return op->emitOpError() << "must be directly inside the device; unroll any loop around it";
      if (failed(lowering.lower(op)))
        return failure();
    }
    for (Operation *op : llvm::reverse(ops)) {
      if (!op->use_empty())
        return op->getUsers().begin()->emitOpError()
               << "cannot take the result of an " << op->getName();
      op->erase();
    }
    return success();
  }
};

} // namespace
} // namespace tessera
