#include "tessera/Runtime/SimulatedNpu.h"

#include "tessera/Support/Error.h"

namespace tessera::host {

llvm::Expected<SimulatedNpu> SimulatedNpu::named(llvm::StringRef name) {
  if (name.empty())
    return SimulatedNpu();
  // MLIR-AIE's Makefiles call the first one "npu".
  const Device *device = Device::named(name == "npu" ? "npu1" : name);
  if (!device || !device->capabilities.isSimulated)
    return makeError("'{0}' is not an NPU that can be simulated; choose npu1 or npu2", name);
  return SimulatedNpu{device->arch, /*isChosen=*/true};
}

llvm::Expected<SimulatedNpu> SimulatedNpu::fromEnvironment() {
  llvm::Expected<SimulatedNpu> npu = named(std::getenv(kVariable.str().c_str()));
  if (!npu)
    return makeError("{0}: {1}", kVariable, llvm::toString(npu.takeError()));
  return npu;
}

} // namespace tessera::host
