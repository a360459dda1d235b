// Going from one configuration to another without resetting the array.
//
// The result leaves every register as a reset followed by the next configuration would. Words that
// wait inside a stream switch are beyond any register, so the previous run must have delivered all
// that it sent.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

#include "llvm/Support/Error.h"

namespace tessera {

/// What an expanded `load_pdi` writes when the configuration before it is known.
enum class Reconfiguration : uint8_t { Full, Delta };

/// What happened since a configuration was written. The solver itself accounts for what the
/// configuration sets in motion: cores, task queues, iteration counters and data memory.
struct RunEffects {
  std::vector<uint32_t> locks;           ///< The value registers of the locks that the design uses.
  std::vector<Instruction> instructions; ///< What the runtime sequence did.
};

/// The writes that turn `previous`, after a run, into `next`. Fails, with the reason, when that
/// cannot be shown to equal a full reconfiguration. `overlay` holds the routes that only
/// the compiler's own control packets take, if configurations are loaded that way.
llvm::Expected<Configuration> reconfigure(const Device &device, const Configuration &previous,
                                          const RunEffects &effects, const Configuration &next,
                                          const Configuration &overlay = {});

/// Stops what `configuration` started, and returns the registers that it or the run wrote to their
/// reset values. Memories keep their contents.
Configuration tearDown(const Device &device, const Configuration &configuration,
                       const RunEffects &effects);

} // namespace tessera
