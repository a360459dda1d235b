// The timeline of every core and channel, taken from the simulator with no trace unit.
#pragma once

#include "tessera/Sim/Names.h"
#include "tessera/Sim/Observer.h"
#include "tessera/Trace/Timeline.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>

namespace tessera::trace {

class Recorder final : public sim::TimelineObserver {
public:
  void record(const sim::Interval &interval) override;
  /// Units come by tile, and events have the hardware's names where it has such an event.
  /// A channel is named by its fifo in each of the designs that the run loaded.
  void replay(llvm::ArrayRef<sim::DesignNames> designs, TimelineSink &sink) const;

private:
  using Spans = std::vector<std::pair<Cycle, Cycle>>;
  std::map<sim::Unit, std::map<sim::Activity, Spans>> units;
};

} // namespace tessera::trace
