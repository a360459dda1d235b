#include "LoweredDesign.h"

#include "tessera/Compiler/DesignCheck.h"

namespace tessera {

LoweredDesign::LoweredDesign(mlir::ModuleOp design) {
  for (auto device : design.getOps<aie::DeviceOp>()) {
    devices.push_back(device);
    ids[device] = devices.size();
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
      sequences[fullNameOf(sequence)] = sequence;
  }
}

std::set<uint32_t> imagesLoadedBy(const InstructionStream &stream) {
  std::set<uint32_t> ids;
  for (const Instruction &instruction : stream.instructions)
    if (const auto *load = std::get_if<LoadPdi>(&instruction))
      ids.insert(load->id);
  return ids;
}

} // namespace tessera
