// From physical IR to register writes: the one list behind the CDO, the transaction and the control
// packets of a device.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/Instructions.h"
#include "tessera/Targets/Configuration/CoreImages.h"

namespace tessera {

/// The parts are applied in this order.
struct DeviceConfiguration {
  Configuration program; ///< Loads the cores that ConfigurationOptions::programs has.
  Configuration init;    ///< Locks, initial data, DMA programs, switches and cascades.
  Configuration enable;  ///< Starts the cores.

  Configuration joined() const;
};

struct ConfigurationOptions {
  /// Leaves out the switch ops marked `is_ctrl_pkt_overlay`, which are in place already.
  bool skipOverlay = false;
  const CoreImages *programs = nullptr;
};

mlir::FailureOr<DeviceConfiguration> buildConfiguration(aie::DeviceOp device,
                                                        const ConfigurationOptions &options = {});

} // namespace tessera
