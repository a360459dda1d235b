// Where the time of a timeline goes.
#pragma once

#include "tessera/Trace/Timeline.h"

#include <vector>

namespace tessera::trace {

/// Adds up a timeline. It knows events by their hardware names.
class Summary final : public TimelineSink {
public:
  void addUnit(const UnitInfo &unit) override { units.push_back({unit}); }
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
    std::vector<int> tracks;
    std::vector<Cycle> callStarts;
    std::vector<Cycle> callEnds;
  };
  struct Load {
    std::string what;
    Cycle cycles = 0;
  };

  static Role roleOf(llvm::StringRef event);
  Cycle cyclesOf(const Track &track) const;
  std::string share(Cycle cycles) const;
  std::optional<Cycle> busyCycles(const Unit &unit) const;
  std::vector<Load> printUnit(const Unit &unit, llvm::raw_ostream &os) const;

  std::vector<Unit> units;
  std::vector<Track> tracks;
  Cycle length = 0;
};

} // namespace tessera::trace
