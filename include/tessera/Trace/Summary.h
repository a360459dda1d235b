// Where the time of a timeline goes.
#pragma once

#include "tessera/Trace/Timeline.h"

#include <vector>

namespace tessera::trace {

/// Adds up a timeline. It knows events by their hardware names.
class Summary final : public TimelineSink {
public:
  void addUnit(const UnitInfo &unit) override;
  void addTrack(const TrackInfo &track) override;
  void begin(int track, Cycle time, std::optional<uint32_t> programCounter) override;
  void end(int track, Cycle time) override;

  /// Per unit: the shares of time busy and stalled, and cycles per kernel call. Then the core or
  /// stream that is busy for the largest share, which limits throughput.
  void print(llvm::raw_ostream &os) const;

private:
  enum class Role : uint8_t { Count, Level, Stall, Active, Moving, CallStart, CallEnd };

  struct Track {
    TrackInfo info;
    Role role = Role::Count;
    uint64_t count = 0;
    Cycle cycles = 0;
    std::optional<Cycle> openSince;
  };
  struct Unit {
    UnitInfo info;
    int span = 0;
    std::vector<int> tracks;
    std::vector<Cycle> callStarts;
    std::vector<Cycle> callEnds;
  };
  /// The units of one call, which share their time.
  struct Span {
    std::string call;
    Cycle length = 0;
    std::vector<int> units;
  };
  struct Load {
    std::string what;
    Cycle cycles = 0;
  };

  static Role roleOf(llvm::StringRef event);
  Cycle cyclesOf(const Track &track) const;
  Cycle lengthOf(const Unit &unit) const { return spans[unit.span].length; }
  void reach(const Unit &unit, Cycle time);
  std::optional<Cycle> busyCycles(const Unit &unit) const;
  std::vector<Load> printUnit(const Unit &unit, llvm::raw_ostream &os) const;
  void printSpan(const Span &span, llvm::raw_ostream &os) const;

  std::vector<Unit> units;
  std::vector<Track> tracks;
  std::vector<Span> spans;
};

} // namespace tessera::trace
