#include "PlacementModel.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Transforms/Layout/Passes.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_PLACETILES
#include "tessera/Transforms/Layout/Passes.h.inc"

namespace {

constexpr int kMaxEffort = 1000;

LogicalResult replaceTile(aie::LogicalTileOp logical, TileCoord coord, TileIndex &tiles) {
  aie::TileOp tile = tiles.getOrCreate(coord, logical.getLoc());
  if (StringAttr scheme = logical.getAllocationSchemeAttr()) {
    if (!tile.getAllocationScheme())
      tile.setAllocationSchemeAttr(scheme);
    else if (tile.getAllocationSchemeAttr() != scheme)
      return logical.emitOpError()
             << "is placed on " << describeTile(tile) << ", whose allocation_scheme is "
             << tile.getAllocationSchemeAttr() << "; give the two one scheme, or different columns";
  }
  for (NamedAttribute attribute : logical->getDiscardableAttrs())
    if (!tile->getAttr(attribute.getName()))
      tile->setAttr(attribute.getName(), attribute.getValue());
  logical.replaceAllUsesWith(tile.getResult());
  logical.erase();
  return success();
}

/// Logical tiles with both coordinates need no search, and two with the same ones are one tile.
/// Returns the coordinates, and fails if they cannot be shared.
FailureOr<DenseSet<TileCoord>> placePinnedTiles(ArrayRef<aie::LogicalTileOp> logicals,
                                                TileIndex &tiles, bool mayMerge) {
  auto hasCore = [](Operation *tile) {
    return tile && llvm::any_of(tile->getUsers(), llvm::IsaPred<aie::CoreOp>);
  };
  DenseSet<TileCoord> pinned;
  for (aie::LogicalTileOp logical : logicals) {
    if (!logical.getCol() || !logical.getRow()) {
      if (logical.getTileType() == TileKind::ShimPl)
        return logical.emitOpError("is a ShimPLTile, whose place is fixed by the logic that it "
                                   "serves; give both coordinates");
      continue;
    }
    TileCoord coord{*logical.getCol(), *logical.getRow()};
    bool isCore = logical.getTileType() == TileKind::Core;
    bool isShared = !pinned.insert(coord).second;
    if (isCore ? hasCore(logical) && hasCore(tiles.find(coord)) : isShared && !mayMerge) {
      InFlightDiagnostic error = logical.emitOpError()
                                 << "is pinned to " << coord << ", like another tile, but "
                                 << (isCore ? "each has a core" : "merge-logical-tiles is off")
                                 << "; move one of them";
      error.attachNote(tiles.find(coord).getLoc()) << "the other tile";
      return error;
    }
    if (failed(replaceTile(logical, coord, tiles)))
      return failure();
  }
  return pinned;
}

/// Adds, after the design's own nodes, one on each shim that takes an MM2S channel.
PlacementProblem withControlChannels(PlacementProblem problem) {
  for (TileCoord shim : problem.device->tilesOfKind(TileKind::ShimNoc)) {
    problem.claims.push_back(
        {static_cast<int>(problem.nodes.size()), Demand::of(Resource::MM2S, 1)});
    problem.nodes.push_back({TileKind::ShimNoc, shim.col, shim.row});
  }
  return problem;
}

std::string describeHolder(Operation *op) {
  if (isa<aie::CoreOp>(op))
    return "the core, for its stack and static data,";
  std::string name = op->getName().getStringRef().str();
  if (auto symbol = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    name += " @" + symbol.str();
  return name;
}

void report(const PlacementModel &model, const PlacementFailure &failure) {
  InFlightDiagnostic error = emitError(model.tiles[failure.node]->getLoc())
                             << "cannot place this tile: " << failure.message;
  for (const PlacementFailure::Note &note : failure.notes) {
    Operation *holder = model.holders[note.holder];
    error.attachNote(holder->getLoc()) << describeHolder(holder) << " " << note.text;
  }
  for (int rival : failure.rivals)
    error.attachNote(model.tiles[rival]->getLoc()) << "this tile is there too";
}

struct PlaceTilesPass : impl::PlaceTilesBase<PlaceTilesPass> {
  using Base::Base;

  LogicalResult checkOptions() {
    aie::DeviceOp device = getOperation();
    if (placer != "sequential_placer" && placer != "sa_placer")
      return emitError(device.getLoc())
             << "unknown placer '" << placer.getValue() << "'; use sequential_placer or sa_placer";
    if (!(saEffort > 0 && saEffort <= kMaxEffort))
      return emitError(device.getLoc()) << "sa-effort must be above 0 and at most " << kMaxEffort;
    const Device &target = device.getTarget();
    int coreRows = target.rows - target.firstCoreRow();
    if (coresPerCol != -1 && (coresPerCol < 1 || coresPerCol > coreRows))
      return emitError(device.getLoc())
             << "cores-per-col is " << coresPerCol.getValue() << ", but " << target.name << " has "
             << coreRows << " cores in a column; give 1 to " << coreRows << ", or -1 for no limit";
    return success();
  }

  LogicalResult placeTiles(aie::DeviceOp device) {
    SmallVector<aie::LogicalTileOp> logicals;
    device.walk([&](aie::LogicalTileOp logical) { logicals.push_back(logical); });
    if (logicals.empty())
      return success();
    TileIndex tiles(device);
    FailureOr<DenseSet<TileCoord>> pinned = placePinnedTiles(logicals, tiles, mergeLogicalTiles);
    if (failed(pinned))
      return failure();
    FailureOr<PlacementModel> model = modelPlacement(device, *pinned, mergeLogicalTiles);
    if (failed(model))
      return failure();
    if (coresPerCol != -1)
      model->problem.coresPerColumn = model->preferred.coresPerColumn = coresPerCol;

    PlacerOptions options{placer == "sa_placer", static_cast<uint32_t>(saSeed), saEffort};
    const auto solve = [&](const PlacementProblem &problem) {
      if (spareControlChannel)
        if (auto roomy = place(withControlChannels(problem), options);
            std::holds_alternative<Placement>(roomy))
          return roomy;
      return place(problem, options);
    };
    std::variant<Placement, PlacementFailure> result = solve(model->preferred);
    if (std::holds_alternative<PlacementFailure>(result) &&
        !llvm::equal(model->problem.nodes, model->preferred.nodes,
                     [](auto &a, auto &b) { return a.exclusive == b.exclusive; }))
      result = solve(model->problem);
    if (auto *failure = std::get_if<PlacementFailure>(&result)) {
      report(*model, *failure);
      return mlir::failure();
    }
    for (auto [op, coord] : llvm::zip(model->tiles, std::get<Placement>(result)))
      if (auto logical = dyn_cast<aie::LogicalTileOp>(op);
          logical && failed(replaceTile(logical, coord, tiles)))
        return failure();
    return success();
  }

  void runOnOperation() override {
    if (failed(checkOptions()) || failed(placeTiles(getOperation())))
      signalPassFailure();
  }
};

} // namespace
} // namespace tessera
