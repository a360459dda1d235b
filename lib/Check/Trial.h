// A newly configured array, whose cores interpret a program's skeletons.
#pragma once

#include "tessera/Check/Checker.h"
#include "tessera/Cores/Skeleton/Interpreter.h"
#include "tessera/Runtime/Session.h"

namespace tessera::check {

/// Longer than a sequence takes to fill a task queue.
constexpr sim::Cycle kSlowKernelCycles = 20'000;

bool callsKernels(const Program &program);

/// What lets trials skip their repeats.
struct Shortcuts {
  /// Set by a trial whose course may depend on what withoutHostAddresses leaves out.
  bool wereTooShort = false;
};

class Trial {
public:
  Trial(const Program &program, const Sequence &sequence, sim::Cycle kernelCycles,
        uint64_t workLimit, Shortcuts *shortcuts = nullptr);

  void slowDown(TileCoord core, sim::Cycle restCycles) {
    conditions.slowCore = core;
    conditions.restCycles = restCycles;
  }
  llvm::Error start(sim::Options options = {});
  sim::Outcome launch();
  /// Begins a launch, and pauses it once all launches have taken that much work.
  std::optional<sim::Outcome> launchWithin(uint64_t work);
  sim::Outcome finish() { return conclude(session->finish()); }
  /// See Simulator::skipLaunches.
  std::optional<uint64_t> skipLaunches() { return session->array().skipLaunches(); }
  /// For all launches together.
  void limitWork(uint64_t steps);
  /// Why the failure of a launch may not be real.
  std::optional<sim::Finding> doubtAbout(const sim::Outcome &outcome) const;
  /// After a launch that was given no time to drain.
  llvm::Error checkAtRest();

  bool isUntimed() const { return untimed; }
  /// Whether every launch has ended, with no finding but of leftovers.
  bool wasSmooth() const { return smooth; }

  std::vector<sim::Laggard> racers() const { return session->array().racers(); }
  uint64_t workDone() const { return session->array().statistics().work; }

private:
  sim::Outcome conclude(sim::Outcome outcome);
  std::optional<TileCoord> coreWithProcessorBus() const;

  const Program &program;
  const Sequence &sequence;
  uint64_t workLimit;
  Shortcuts *shortcuts;
  Conditions conditions;
  std::optional<Session> session;
  bool untimed = false;
  bool smooth = true;
};

/// One line for a failure that is only a warning: its first cause.
sim::Finding summarise(const sim::Outcome &outcome, sim::Finding::Kind kind, llvm::StringRef lead);

} // namespace tessera::check
