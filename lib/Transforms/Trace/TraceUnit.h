// One trace unit of the array, with its events and registers.
#pragma once

#include "tessera/Device/Registers.h"
#include "tessera/Dialect/Dialect.h"

namespace tessera {

struct TraceUnit {
  const Device *device = nullptr;
  TileCoord tile;
  TileModule module = TileModule::Core;

  /// Refuses a tile that is not placed, and a device without trace. `type` selects the unit of a
  /// core tile.
  static mlir::FailureOr<TraceUnit> of(mlir::Operation *op, mlir::Value tile,
                                       std::optional<TileModule> type);
  static mlir::FailureOr<TraceUnit> of(aie::TraceOp trace);

  /// Reports an unknown name at `op`, with the nearest that the unit has.
  mlir::FailureOr<int> event(mlir::Operation *op, llvm::StringRef name) const;
  /// The name of the event on a broadcast line. Reports at `op` a line that does not exist.
  mlir::FailureOr<std::string> broadcastEvent(mlir::Operation *op, int line) const;
  /// The number by which the unit's switch selects a port. Reports at `op` one that it lacks.
  mlir::FailureOr<int> portNumber(mlir::Operation *op, PortSide side, Port port) const;
  /// Null if unknown.
  const Register *findRegister(llvm::StringRef name) const {
    return registerNamed(device->arch, module, name);
  }
  /// Where its packets enter the tile's switch.
  Port streamPort() const { return {Bundle::Trace, module == TileModule::Memory ? 1 : 0}; }
  /// For prose: "the memory trace unit of tile (0, 2)".
  std::string describe() const;
};

/// The first setting of that kind in a trace, or null.
template <typename Setting>
Setting settingOf(aie::TraceOp trace) {
  auto settings = trace.getOps<Setting>();
  return settings.empty() ? Setting() : *settings.begin();
}

} // namespace tessera
