#pragma once

#include "Kernel.h"
#include "xrt/xrt_kernel.h"

namespace tessera::runtime {

struct Run {
  /// A buffer or a number. Hosts pass 0 for a buffer that the sequence does not use.
  struct Argument {
    xrt::bo buffer;
    uint64_t number = 0;
  };

  /// What an instruction buffer and a count were last read as.
  struct Instructions {
    std::vector<uint8_t> bytes;
    uint64_t count = 0;
    Sequence sequence;
  };

  std::shared_ptr<const Kernel> kernel;
  std::vector<Argument> arguments;
  xrt::bo scratchpad; ///< Empty until the host asks for it.
  ert_cmd_state state = ERT_CMD_STATE_NEW;
  std::string report; ///< Of the last launch.
  std::optional<Instructions> instructions;
};

/// Simulates a launch, and prints its report. Throws if the arguments make no command.
void execute(Run &run);

} // namespace tessera::runtime
