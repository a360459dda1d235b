// Which files give a core its kernels in the simulator.
#pragma once

#include "tessera/Compiler/KernelOptions.h"
#include "tessera/Targets/Core/CoreModule.h"

namespace tessera {

struct KernelSources {
  std::vector<std::string> files; ///< In the order in which they are searched for a function.
  /// Groups of those that one `link_with` fits equally well.
  std::vector<std::vector<std::string>> rivals;
};

KernelSources kernelSourcesOf(SimulatedCore &core, const KernelOptions &options);

/// The file to put beside the design. Empty if the core links none.
std::string usualSourceOf(SimulatedCore &core);

} // namespace tessera
