// Finds the devices and sequences of a design after lowering, which may add or replace some.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "llvm/ADT/StringMap.h"

namespace tessera {

class LoweredDesign {
public:
  explicit LoweredDesign(mlir::ModuleOp design);

  /// By DEVICE:NAME. This and the next are null if there is none.
  aie::RuntimeSequenceOp sequenceNamed(llvm::StringRef name) const {
    return sequences.lookup(name);
  }
  /// By the id that `load_pdi` gives.
  aie::DeviceOp deviceWithId(uint32_t id) const {
    return id - 1 < devices.size() ? devices[id - 1] : nullptr;
  }
  uint32_t idOf(aie::DeviceOp device) const { return ids.lookup(device); }
  size_t deviceCount() const { return devices.size(); }

private:
  std::vector<aie::DeviceOp> devices;
  llvm::DenseMap<mlir::Operation *, uint32_t> ids;
  llvm::StringMap<aie::RuntimeSequenceOp> sequences;
};

} // namespace tessera
