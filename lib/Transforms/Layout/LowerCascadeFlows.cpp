#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"
#include "tessera/Transforms/Layout/Passes.h"

#include <map>

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_LOWERCASCADEFLOWS
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

/// The input or the output of a core's cascade.
struct CascadeEnd {
  Bundle direction;
  Operation *setter = nullptr;

  LogicalResult set(Operation *op, Value tile, Bundle wanted) {
    if (setter && direction != wanted) {
      InFlightDiagnostic error = op->emitOpError()
                                 << "needs the " << nameOf(wanted) << " cascade of "
                                 << describeTile(tile) << ", which uses its " << nameOf(direction)
                                 << " one; a core has one cascade input and one output";
      error.attachNote(setter->getLoc()) << "set here";
      return error;
    }
    *this = {wanted, op};
    return success();
  }
};

struct CoreCascade {
  Value tile;
  CascadeEnd input{Bundle::North};
  CascadeEnd output{Bundle::South};
  bool isConfigured = false;
};

using Cascades = std::map<TileCoord, CoreCascade>;

LogicalResult addFlow(aie::CascadeFlowOp flow, Cascades &cascades) {
  if (deviceOf(flow).isAie1())
    return flow.emitOpError("cannot be configured on AIE1, whose cascade is fixed; remove it");
  FailureOr<TileCoord> source = placedCoordOf(flow, flow.getSourceTile());
  FailureOr<TileCoord> dest = failed(source) ? source : placedCoordOf(flow, flow.getDestTile());
  if (failed(dest))
    return failure();
  Bundle direction = *dest == neighbour(*source, Bundle::East) ? Bundle::East : Bundle::South;
  if (*dest != neighbour(*source, direction))
    return flow.emitOpError() << "runs from " << *source << " to " << *dest
                              << ", but a cascade's destination must be directly south or east "
                                 "of its source";
  CoreCascade &from = cascades[*source];
  CoreCascade &to = cascades[*dest];
  from.tile = flow.getSourceTile();
  to.tile = flow.getDestTile();
  return success(succeeded(from.output.set(flow, from.tile, direction)) &&
                 succeeded(to.input.set(flow, to.tile, opposite(direction))));
}

struct LowerCascadeFlowsPass : impl::LowerCascadeFlowsBase<LowerCascadeFlowsPass> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    Cascades cascades;
    for (auto given : device.getOps<aie::ConfigureCascadeOp>())
      if (std::optional<TileCoord> coord = coordOf(given.getTile()))
        cascades[*coord] = {
            given.getTile(), {given.getInputDir(), given}, {given.getOutputDir(), given}, true};
    auto flows = llvm::to_vector(device.getOps<aie::CascadeFlowOp>());
    for (aie::CascadeFlowOp flow : flows)
      if (failed(addFlow(flow, cascades)))
        return signalPassFailure();

    auto builder = OpBuilder::atBlockTerminator(device.getBody());
    for (auto &[coord, cascade] : cascades) {
      Operation *flow = cascade.input.setter ? cascade.input.setter : cascade.output.setter;
      if (!cascade.isConfigured)
        aie::ConfigureCascadeOp::create(builder, flow->getLoc(), cascade.tile,
                                        cascade.input.direction, cascade.output.direction);
    }
    for (aie::CascadeFlowOp flow : flows)
      flow.erase();
  }
};

} // namespace
} // namespace tessera
