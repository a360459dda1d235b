#include "LoweredDesign.h"

#include "tessera/Compiler/RunArguments.h"

namespace tessera {

LoweredDesign::LoweredDesign(mlir::ModuleOp design) {
  for (auto device : design.getOps<aie::DeviceOp>()) {
    devices.push_back(device);
    ids[device] = devices.size();
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
      sequences[nameOfSequence(sequence).str()] = sequence;
  }
}

} // namespace tessera
