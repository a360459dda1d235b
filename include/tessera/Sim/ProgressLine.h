// One line of a terminal that shows how far a long launch has come.
#pragma once

#include "tessera/Sim/Simulator.h"

#include "llvm/Support/raw_ostream.h"

#include <chrono>

namespace tessera::sim {

/// Stays silent for the first second, so that short runs print nothing.
class ProgressLine {
public:
  using Clock = std::chrono::steady_clock;

  ProgressLine(llvm::raw_ostream &terminal, size_t instructions,
               Clock::time_point start = Clock::now());

  void update(size_t instruction, const Statistics &statistics,
              Clock::time_point now = Clock::now());
  /// Leaves the line empty for what is printed next.
  void erase();

private:
  llvm::raw_ostream &terminal;
  size_t instructions;
  Clock::time_point due;
  bool shown = false;
};

} // namespace tessera::sim
