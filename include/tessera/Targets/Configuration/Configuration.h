// From physical IR to register writes: the one list behind the CDO, the transaction and the control
// packets of a device.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/Instructions.h"

namespace tessera {

/// On a core: the words of its program memory, as a DenseI32ArrayAttr.
constexpr llvm::StringLiteral kProgramAttr = "tessera.program";
/// On a core, instead: its linked program, as an array of pairs of an array address and a string of
/// the bytes that start there.
constexpr llvm::StringLiteral kImagesAttr = "tessera.images";

/// The parts are applied in this order.
struct DeviceConfiguration {
  Configuration program; ///< Loads the cores that have a kProgramAttr or a kImagesAttr.
  Configuration init;    ///< Locks, initial data, DMA programs, switches and cascades.
  Configuration enable;  ///< Starts the cores.

  Configuration joined() const;
};

struct ConfigurationOptions {
  /// Leaves out the switch ops marked `is_ctrl_pkt_overlay`, which are in place already.
  bool skipOverlay = false;
};

mlir::FailureOr<DeviceConfiguration> buildConfiguration(aie::DeviceOp device,
                                                        const ConfigurationOptions &options = {});

} // namespace tessera
