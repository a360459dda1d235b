// The NPU that host programs find. `tessera env` chooses it.
#pragma once

#include "tessera/Device/Device.h"

#include "llvm/Support/Error.h"

namespace tessera::host {

struct SimulatedNpu {
  static constexpr llvm::StringLiteral kVariable = "TESSERA_DEVICE";

  Arch arch = Arch::AIE2P;
  /// Whether the user chose it. If not, it runs containers for either NPU.
  bool isChosen = false;

  /// Takes the name of any partition of an NPU, such as npu1_2col. "" gives the default.
  static llvm::Expected<SimulatedNpu> named(llvm::StringRef name);
  static llvm::Expected<SimulatedNpu> fromEnvironment();

  llvm::StringRef deviceName() const { return arch == Arch::AIE2 ? "npu1" : "npu2"; }
  /// As the driver reports it.
  llvm::StringRef productName() const { return arch == Arch::AIE2 ? "NPU Phoenix" : "NPU Strix"; }
};

/// The PCI address that reports give. No card has it.
constexpr llvm::StringLiteral kSimulatedBdf = "0000:00:00.0";

} // namespace tessera::host
