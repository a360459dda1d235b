#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Dialect/Marks.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera::overlay {

bool isRouted(aie::DeviceOp device) {
  return llvm::any_of(device.getOps<aie::SwitchboxOp>(), [](aie::SwitchboxOp switchbox) {
    return llvm::any_of(*switchbox.getBody(),
                        [](Operation &op) { return op.hasAttr(kPriorityRouteMark); });
  });
}

int channelOfRow(const Device &device, int row) {
  return row * device.spec(TileKind::ShimNoc).channels / device.rows;
}

std::string allocationName(int col, int channel) {
  return llvm::formatv("ctrlpkt_col{0}_mm2s_chan{1}", col, channel);
}

PacketHeader ensureControllerId(aie::TileOp tile) {
  aie::PacketInfoAttr given = tile.getControllerIdAttr();
  if (given && given.getPktId())
    return {given.getPktType(), *given.getPktId()};
  PacketHeader header{given ? given.getPktType() : 0,
                      *deviceOf(tile).controllerId(tile.getCoord())};
  tile.setControllerIdAttr(aie::PacketInfoAttr::get(tile.getContext(), header.type, header.id));
  return header;
}

LogicalResult shareTiles(aie::DeviceOp from, aie::DeviceOp to) {
  TileIndex tiles(to);
  for (auto tile : from.getOps<aie::TileOp>()) {
    aie::TileOp twin = tiles.find(tile.getCoord());
    if (!twin)
      twin = tiles.getOrCreate(tile.getCoord(), tile.getLoc());
    if (!twin.getControllerIdAttr())
      twin.setControllerIdAttr(tile.getControllerIdAttr());
    if (tile.getControllerIdAttr() && tile.getControllerIdAttr() != twin.getControllerIdAttr()) {
      InFlightDiagnostic error = emitError(tile.getLoc())
                                 << "devices that share a control overlay must give "
                                 << describeTile(tile) << " the same controller_id";
      error.attachNote(twin.getLoc()) << "it has another here";
      return error;
    }
  }
  return success();
}

void shareChannels(aie::DeviceOp from, aie::DeviceOp to) {
  TileIndex tiles(to);
  SymbolTable symbols(to);
  OpBuilder builder(to.getBody()->getTerminator());
  for (auto allocation : from.getOps<aie::ShimDmaAllocationOp>()) {
    std::optional<TileCoord> shim = coordOf(allocation.getTile());
    if (shim && !symbols.lookup(allocation.getSymName()))
      builder.clone(*allocation)->setOperand(0, tiles.getOrCreate(*shim, allocation.getLoc()));
  }
}

std::set<std::pair<int, int>> dataChannels(aie::DeviceOp device) {
  std::set<std::pair<int, int>> channels;
  auto add = [&](Value tile, Port port) {
    std::optional<TileCoord> coord = coordOf(tile);
    if (coord && coord->row == 0 && port.bundle == Bundle::DMA)
      channels.insert({coord->col, port.channel});
  };
  for (Operation &op : *device.getBody()) {
    if (auto flow = dyn_cast<aie::FlowOp>(op)) {
      add(flow.getSource(), flow.getSourcePort());
    } else if (auto packets = dyn_cast<aie::PacketFlowOp>(op);
               packets && !op.hasAttr(kChannelMark)) {
      for (auto source : packets.getOps<aie::PacketSourceOp>())
        add(source.getTile(), source.getPort());
    } else if (auto mux = dyn_cast<aie::ShimMuxOp>(op)) {
      for (auto connect : mux.getOps<aie::ConnectOp>())
        add(mux.getTile(), connect.getSourcePort());
    } else if (auto allocation = dyn_cast<aie::ShimDmaAllocationOp>(op)) {
      if (allocation.getChannelDir() == DmaDirection::MM2S && !op.hasAttr(kChannelMark))
        add(allocation.getTile(), {Bundle::DMA, static_cast<int>(allocation.getChannelIndex())});
    }
  }
  return channels;
}

} // namespace tessera::overlay
