// Launches with unkind timings, of a design that ends with the kindest.
#pragma once

#include "Trial.h"

namespace tessera::check {

/// What the launches with the kindest timing have shown.
struct Baseline {
  int launches = 1;              ///< How many of them ended.
  bool editsDescriptors = false; ///< Those of tasks in flight, so that is no matter of timing.
  bool leavesTransfers = false;  ///< The same for ending before a transfer does.
  std::vector<sim::Laggard> racers;
  Shortcuts *shortcuts = nullptr;
};

/// Makes everything slow at once.
llvm::Expected<std::optional<sim::Finding>> trySlowness(const Program &program,
                                                        const Sequence &sequence,
                                                        const Baseline &baseline,
                                                        uint64_t workLimit);

/// Lets each racer in turn lose all its races, up to the first that breaks a launch. Clears
/// `isComplete` if their share of the limit runs out. One launch takes about `launchWork`.
llvm::Expected<std::optional<sim::Finding>> tryRaces(const Program &program,
                                                     const Sequence &sequence,
                                                     const Baseline &baseline, uint64_t launchWork,
                                                     uint64_t workLimit, bool &isComplete);

} // namespace tessera::check
