#include "FlowOps.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Route/Passes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_GENERATECOLUMNCONTROLOVERLAY
#include "tessera/Transforms/Route/Passes.h.inc"

namespace {

using routing::Endpoint;

constexpr Port kControlPort{Bundle::TileControl, 0};
/// Where the NPU's controller listens for tokens.
constexpr Port kTokenExit{Bundle::South, 0};

enum class TokenRoutes : uint8_t { None, Shims, AllTiles };

/// Adds the overlay's flows to one device.
class OverlayBuilder {
public:
  explicit OverlayBuilder(aie::DeviceOp device)
      : device(device), target(device.getTarget()), writer(device) {}

  void addTokenRoutes(TokenRoutes which) {
    if (which == TokenRoutes::None)
      return;
    for (auto [col, top] : declaredHeights()) {
      if (target.portCount({col, 0}, PortSide::Slave, Bundle::TileControl) > 0)
        tileAt({col, 0});
      for (int row = 0; row <= (which == TokenRoutes::AllTiles ? top : 0); ++row)
        if (writer.tiles.find({col, row}) &&
            target.portCount({col, row}, PortSide::Slave, Bundle::TileControl) > 0)
          addFlow({col, row}, {{col, row}, kControlPort}, {{col, 0}, kTokenExit});
    }
  }

  /// With `columnChannels`, each column has that one channel, marked. Otherwise rows have theirs.
  LogicalResult addConfigurationRoutes(ArrayRef<int> columnChannels = {}) {
    for (auto [col, top] : coveredHeights()) {
      if (target.kindOf({col, 0}) != TileKind::ShimNoc)
        return emitError(device.getLoc())
               << "column " << col << " of " << target.name
               << " has no shim DMA to send control packets; keep the design to columns that do";
      bool marked = !columnChannels.empty();
      for (int row = 0; row <= top; ++row) {
        int channel = marked ? columnChannels[col] : overlay::channelOfRow(target, row);
        Endpoint source{{col, 0}, {Bundle::DMA, channel}};
        if (failed(requireNoCircuit(source)))
          return failure();
        Operation *flow = addFlow({col, row}, source, {{col, row}, kControlPort});
        for (Operation *op : {flow, addAllocation(col, channel)})
          if (op && marked)
            op->setAttr(overlay::kChannelMark, writer.builder.getUnitAttr());
      }
    }
    return success();
  }

private:
  aie::TileOp tileAt(TileCoord coord) {
    aie::TileOp tile = writer.tiles.find(coord);
    return tile ? tile : writer.tiles.getOrCreate(coord, device.getLoc());
  }

  /// The highest declared row of each column that has a tile.
  std::map<int, int> declaredHeights() {
    std::map<int, int> heights;
    for (auto tile : device.getOps<aie::TileOp>())
      heights[tile.getCol()] = std::max(heights[tile.getCol()], tile.getRow());
    return heights;
  }

  /// The same with the gaps filled, since flows cross the columns between.
  std::map<int, int> coveredHeights() {
    std::map<int, int> heights = declaredHeights();
    int highest = *llvm::max_element(llvm::make_second_range(heights));
    for (int col = heights.begin()->first; col < heights.rbegin()->first; ++col)
      heights.try_emplace(col, highest);
    return heights;
  }

  Operation *addFlow(TileCoord owner, const Endpoint &source, const Endpoint &destination) {
    aie::TileOp tile = tileAt(owner);
    int id = overlay::ensureControllerId(tile).id;
    return writer.add({{source}, {destination}, id, /*keepHeader=*/true, /*priority=*/true},
                      tile.getLoc());
  }

  Operation *addAllocation(int col, int channel) {
    if (!symbols)
      symbols.emplace(device);
    std::string name = overlay::allocationName(col, channel);
    if (symbols->lookup(name))
      return nullptr;
    aie::TileOp shim = tileAt({col, 0});
    auto allocation = aie::ShimDmaAllocationOp::create(writer.builder, shim.getLoc(), name, shim,
                                                       DmaChannel{DmaDirection::MM2S, channel});
    symbols->insert(allocation);
    return allocation;
  }

  LogicalResult requireNoCircuit(const Endpoint &source) {
    for (Operation *user : tileAt(source.tile)->getUsers()) {
      auto flow = dyn_cast<aie::FlowOp>(user);
      if (flow && coordOf(flow.getSource()) == source.tile && flow.getSourcePort() == source.port)
        return emitError(
            flow.getLoc(),
            llvm::formatv("the control overlay needs {0}, which this circuit uses; make "
                          "it a packet flow, or use --load-pdi-to-ctrl-pkt, whose "
                          "overlay leaves the channels to the design",
                          source));
    }
    return success();
  }

  aie::DeviceOp device;
  const Device &target;
  FlowWriter writer;
  std::optional<SymbolTable> symbols;
};

bool optsOut(aie::DeviceOp device) {
  auto needed = device->getAttrOfType<BoolAttr>(overlay::kNeeded);
  return needed && !needed.getValue();
}

bool hasTiles(aie::DeviceOp device) { return !device.getOps<aie::TileOp>().empty(); }

/// Loading such a device is how a sequence gets an empty array, so it takes no overlay.
bool isBlank(aie::DeviceOp device) {
  return llvm::all_of(device.getBody()->without_terminator(), [](Operation &op) {
    return isa<aie::RuntimeSequenceOp>(op) && op.getRegion(0).getOps().empty();
  });
}

/// For each column, the lowest channel that no device uses for data; failing that, the first.
SmallVector<int> chooseChannels(ArrayRef<aie::DeviceOp> devices) {
  std::set<std::pair<int, int>> taken;
  for (aie::DeviceOp device : devices)
    taken.merge(overlay::dataChannels(device));
  const Device &target = aie::DeviceOp(devices.front()).getTarget();
  SmallVector<int> channels(target.cols);
  for (int col = 0; col < target.cols; ++col)
    for (int channel = target.spec(TileKind::ShimNoc).channels - 1; channel >= 0; --channel)
      if (!taken.contains({col, channel}))
        channels[col] = channel;
  return channels;
}

struct GenerateColumnControlOverlay
    : impl::GenerateColumnControlOverlayBase<GenerateColumnControlOverlay> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(generate()))
      signalPassFailure();
  }

  LogicalResult generate() {
    auto choice = llvm::StringSwitch<std::optional<TokenRoutes>>(routeShimToTct)
                      .Case("disable", TokenRoutes::None)
                      .Case("shim-only", TokenRoutes::Shims)
                      .Case("all-tiles", TokenRoutes::AllTiles)
                      .Default(std::nullopt);
    if (!choice)
      return emitError(getOperation().getLoc())
             << "route-shim-to-tct is shim-only, all-tiles or disable, not '" << routeShimToTct
             << "'";
    tokenRoutes = *choice;

    SmallVector<aie::DeviceOp> devices;
    for (auto device : getOperation().getOps<aie::DeviceOp>()) {
      const Device &target = device.getTarget();
      if (!target.isAie1() && (target.capabilities.hasCommandProcessor || !npuOnly) &&
          !optsOut(device) && !isBlank(device))
        devices.push_back(device);
    }
    if (llvm::none_of(devices, hasTiles))
      return success();
    if (configuration)
      return addReferencedOverlay(devices);
    llvm::erase_if(devices, [](aie::DeviceOp device) { return overlay::isRouted(device); });
    if (emitStandaloneOverlay && !devices.empty() && failed(addStandaloneOverlay(devices)))
      return failure();
    for (aie::DeviceOp device : llvm::make_filter_range(devices, hasTiles)) {
      OverlayBuilder builder(device);
      if (routeShimToTileCtrl && failed(builder.addConfigurationRoutes()))
        return failure();
      builder.addTokenRoutes(tokenRoutes);
    }
    return success();
  }

  /// A new last device with the tiles of all `devices`.
  FailureOr<aie::DeviceOp> createOverlayDevice(MutableArrayRef<aie::DeviceOp> devices) {
    ModuleOp module = getOperation();
    if (Operation *rival = module.lookupSymbol(overlay::kDeviceName))
      return emitError(rival->getLoc()) << "the control overlay needs the name @"
                                        << overlay::kDeviceName << "; rename this op";
    const Device &target = devices.front().getTarget();
    for (aie::DeviceOp device : devices)
      if (&device.getTarget() != &target)
        return emitError(device.getLoc())
               << "one control overlay cannot serve both " << target.name << " and "
               << device.getTarget().name << "; use one kind of device, or set " << overlay::kNeeded
               << " = false here";
    auto builder = OpBuilder::atBlockEnd(module.getBody());
    auto shared =
        aie::DeviceOp::create(builder, devices.front().getLoc(), target, overlay::kDeviceName);
    for (aie::DeviceOp device : devices)
      if (failed(overlay::shareTiles(device, shared)))
        return failure();
    return shared;
  }

  /// Leaves every one of `devices`, which the new device joins, with the same tiles.
  LogicalResult addStandaloneOverlay(SmallVector<aie::DeviceOp> &devices) {
    FailureOr<aie::DeviceOp> shared = createOverlayDevice(devices);
    if (failed(shared))
      return failure();
    for (auto device : getOperation().getOps<aie::DeviceOp>())
      if (optsOut(device))
        device->setAttr(overlay::kPresent, BoolAttr::get(&getContext(), false));
    for (aie::DeviceOp device : devices) {
      device->setAttr(overlay::kPresent, BoolAttr::get(&getContext(), true));
      if (failed(overlay::shareTiles(*shared, device)))
        return failure();
    }
    devices.push_back(*shared);
    return success();
  }

  LogicalResult addReferencedOverlay(MutableArrayRef<aie::DeviceOp> devices) {
    auto present = getOperation().lookupSymbol<aie::DeviceOp>(overlay::kDeviceName);
    if (present && llvm::any_of(devices, [](aie::DeviceOp device) {
          return device->hasAttr(overlay::kReference) || device->hasAttr(overlay::kPresent);
        }))
      return success();
    FailureOr<aie::DeviceOp> shared = createOverlayDevice(devices);
    if (failed(shared))
      return failure();
    OverlayBuilder builder(*shared);
    if (failed(builder.addConfigurationRoutes(chooseChannels(devices))))
      return failure();
    builder.addTokenRoutes(tokenRoutes);
    for (aie::DeviceOp device : devices)
      device->setAttr(overlay::kReference, FlatSymbolRefAttr::get(shared->getSymNameAttr()));
    return success();
  }

  TokenRoutes tokenRoutes = TokenRoutes::Shims;
};

} // namespace
} // namespace tessera
