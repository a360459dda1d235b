// Looks at a run without data every so often, and skips the repeats of its steady state.
#pragma once

#include "Probes.h"
#include "Recurrence.h"
#include "Scheduler.h"

namespace tessera::sim {

class Array;

/// Only counters advance in a skip. The clock stays, since nothing reads it but against other
/// times.
class Skipper final : public LaunchProbe, public WriteProbe, private Scheduler::Watcher {
public:
  explicit Skipper(Array &array);

  /// A period within a launch cannot begin in an earlier one.
  void launchBegins() override { inLaunch.forgetStates(); }
  void arrayResets() override { std::ranges::fill(registerDigests, 0); }
  void registerWritten(const Tile &tile, uint32_t offset, uint32_t old, uint32_t value) override;
  /// See Simulator::skipLaunches.
  std::optional<uint64_t> skipLaunches();
  /// For a run whose parts the scheduler does not step. `addParts` completes each state.
  void lookOnRequest(std::function<void(State &)> addParts);
  /// In a wait: takes all leaps that the state allows, and returns whether there was one.
  bool skipInLaunch();

private:
  void stepped(uint16_t agent) override;
  void readState(bool isInLaunch);

  Array &array;
  std::function<void(State &)> addOtherParts;
  State state;
  std::vector<uint64_t> registerDigests; ///< By tile: a hash of what its registers were given.
  Recurrence inLaunch;
  Recurrence overLaunches;
  Cycle skippedCycles = 0;
  uint64_t launches = 0;

  /// States are read right after a step of one agent, so that they fall on the same points of
  /// every repeat. If it falls silent, the first in the scheduler's order takes over.
  std::optional<uint16_t> pacer;
  uint16_t nextPacer = UINT16_MAX;
  uint64_t stepsWithoutPacer = 0;
  uint64_t interval; ///< In steps.
  uint64_t fruitlessLooks = 0;
};

} // namespace tessera::sim
