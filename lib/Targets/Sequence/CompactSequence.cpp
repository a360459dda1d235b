#include "CompactSequence.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Registers/Compaction.h"

using namespace mlir;

namespace tessera {

static bool feedsControlPort(aie::SwitchboxOp switchbox) {
  auto feeds = [](auto op) { return op.getDestPort().bundle == Bundle::TileControl; };
  return llvm::any_of(switchbox.getOps<aie::ConnectOp>(), feeds) ||
         llvm::any_of(switchbox.getOps<aie::MasterSetOp>(), feeds);
}

/// A core can write its tile's registers over the processor bus, and any device may be loaded.
static std::set<TileCoord> tilesWithOtherWriters(ModuleOp module) {
  std::set<TileCoord> tiles;
  for (aie::DeviceOp device : module.getOps<aie::DeviceOp>())
    for (Operation &op : device.getOps()) {
      auto switchbox = dyn_cast<aie::SwitchboxOp>(op);
      if (isa<aie::CoreOp>(op) || (switchbox && feedsControlPort(switchbox)))
        if (std::optional<TileCoord> tile = coordOf(op.getOperand(0)))
          tiles.insert(*tile);
    }
  return tiles;
}

void compactSequence(aie::RuntimeSequenceOp sequence, const InstructionOptions &options,
                     SequenceInstructions &built) {
  Compaction shorter =
      compact(deviceOf(sequence), built.stream.instructions,
              {tilesWithOtherWriters(sequence->getParentOfType<ModuleOp>()), options.isRelocated});
  std::vector<Location> locations;
  for (size_t origin : shorter.origins)
    locations.push_back(built.locations[origin]);
  built.stream.instructions = std::move(shorter.instructions);
  built.locations = std::move(locations);
}

} // namespace tessera
