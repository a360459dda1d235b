// The variables that stand in for the flags of `tessera run`, where a host program launches.
#pragma once

#include "tessera/Sim/Simulator.h"

namespace tessera {

/// TESSERA_SANITIZE, which builds read too.
llvm::Expected<bool> sanitizesByEnvironment();

/// That, TESSERA_ARBITRATE_BANKS, TESSERA_SCHEDULE_SEED and TESSERA_CYCLE_LIMIT.
llvm::Expected<sim::Options> optionsByEnvironment();

/// TESSERA_TRACE: where the timeline of every core and channel goes. Empty for nowhere.
llvm::Expected<std::string> timelinePathByEnvironment();

} // namespace tessera
