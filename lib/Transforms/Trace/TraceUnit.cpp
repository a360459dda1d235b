#include "TraceUnit.h"

#include "tessera/Device/Events.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/TileUses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

constexpr size_t kSuggestions = 3;

FailureOr<TraceUnit> TraceUnit::of(Operation *op, Value tile, std::optional<TileModule> type) {
  const Device &device = deviceOf(op);
  if (device.isAie1() || eventNames(device.arch, TileModule::Core).empty())
    return op->emitOpError() << "is not supported on " << device.name << " (" << nameOf(device.arch)
                             << "); trace needs an AIE2 or AIE2P device";
  FailureOr<TileCoord> coord = placedCoordOf(op, tile);
  if (failed(coord))
    return failure();
  ArrayRef<TileModule> modules = modulesOf(device.kindOf(*coord));
  if (type && llvm::is_contained(modules, *type))
    return TraceUnit{&device, *coord, *type};
  return TraceUnit{&device, *coord, modules.size() == 1 ? modules.front() : TileModule::Core};
}

FailureOr<TraceUnit> TraceUnit::of(aie::TraceOp trace) {
  auto packet = settingOf<aie::TracePacketOp>(trace);
  return of(trace, trace.getTile(), packet ? packet.getType() : std::nullopt);
}

/// Names that contain the misspelt one come first, and then those with the fewest edits.
static SmallVector<StringRef> nearestNames(ArrayRef<StringRef> names, StringRef wanted) {
  SmallVector<std::tuple<bool, unsigned, StringRef>> ranked;
  for (StringRef name : names)
    if (!name.empty())
      ranked.emplace_back(!name.contains_insensitive(wanted),
                          name.edit_distance_insensitive(wanted), name);
  llvm::sort(ranked);
  return llvm::map_to_vector(ArrayRef(ranked).take_front(kSuggestions),
                             [](const auto &entry) { return std::get<StringRef>(entry); });
}

FailureOr<int> TraceUnit::event(Operation *op, StringRef name) const {
  if (std::optional<int> number = eventNumber(device->arch, module, name))
    return *number;
  InFlightDiagnostic error =
      op->emitOpError() << "names '" << name << "', which is not an event of " << describe()
                        << "; the nearest are "
                        << llvm::join(nearestNames(eventNames(device->arch, module), name), ", ");
  for (TileModule sibling : modulesOf(device->kindOf(tile)))
    if (eventNumber(device->arch, sibling, name))
      error.attachNote(op->getLoc()) << "the tile's " << nameOf(sibling)
                                     << " unit has it; trace that with 'aie.trace.packet type = "
                                     << stringifyTileModule(sibling) << "'";
  return error;
}

FailureOr<std::string> TraceUnit::broadcastEvent(Operation *op, int line) const {
  std::string name =
      (module == TileModule::Shim ? "BROADCAST_A_" : "BROADCAST_") + std::to_string(line);
  if (!eventNumber(device->arch, module, name))
    return op->emitOpError() << "names broadcast " << line << ", but " << describe()
                             << " has lines 0 to 15";
  return name;
}

FailureOr<int> TraceUnit::portNumber(Operation *op, PortSide side, Port port) const {
  if (std::optional<int> index = device->spec(tile).streamSwitch.indexOf(side, port))
    return *index;
  return op->emitOpError() << "watches " << port << ", but the switch of tile " << tile
                           << " has no such " << (side == PortSide::Slave ? "input" : "output");
}

std::string TraceUnit::describe() const {
  return llvm::formatv("the {0} trace unit of tile {1}", nameOf(module), tile);
}

} // namespace tessera
