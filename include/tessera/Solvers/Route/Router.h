// The router. docs/internals/routing.md explains the method.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Solvers/Route/Workload.h"

namespace tessera::routing {

/// Returns `existing`, extended so that it carries `flows` too. Each of its lists, down to the
/// selects of a master and the rules of a slave, grows only at the end. Fails with a RoutingError.
llvm::Expected<ArraySettings> route(const Device &device, llvm::ArrayRef<Flow> flows,
                                    const ArraySettings &existing = {});

struct GuardedRouting {
  ArraySettings settings;
  /// How the settings can hang the workload, if no routing was found that cannot.
  std::optional<RoutingError> deadlock;
};

/// The same, but routes again for as long as packets could block each other for good.
llvm::Expected<GuardedRouting> routeAgainstDeadlock(const Device &device,
                                                    llvm::ArrayRef<Flow> flows,
                                                    const Workload &workload,
                                                    const ArraySettings &existing = {});

} // namespace tessera::routing
