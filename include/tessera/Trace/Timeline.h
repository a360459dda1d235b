// A timeline as a stream of edges, so that none has to be held in memory.
#pragma once

#include "tessera/Device/Basics.h"

#include <string>

namespace tessera::trace {

using Cycle = uint64_t;

/// A trace unit, core or channel: a group of tracks.
struct UnitInfo {
  std::string name;
  bool timed = true; ///< False in event-PC mode, where "time" only counts the records.
  /// The call that made the trace, if a timeline holds several. Each has a time of its own.
  std::string call;
};

struct TrackInfo {
  int unit = 0;
  int slot = 0;        ///< Unique within the unit.
  std::string event;   ///< The hardware's name.
  std::string subject; ///< The port or channel that the event watches; may be empty.
  std::string fifo;    ///< What that carries; may be empty.

  /// All of the above, as in "PORT_RUNNING_0: S2MM 1, @in".
  std::string title() const;
};

/// Units and tracks are each numbered from 0 as they are added. The edges of a track alternate and
/// come in order of time; its last begin may have no end.
class TimelineSink {
public:
  virtual ~TimelineSink() = default;
  virtual void addUnit(const UnitInfo &unit) = 0;
  virtual void addTrack(const TrackInfo &track) = 0;
  virtual void begin(int track, Cycle time, std::optional<uint32_t> programCounter) = 0;
  virtual void end(int track, Cycle time) = 0;
};

/// "tile (0, 2) core"
std::string unitName(TileCoord tile, llvm::StringRef part);

} // namespace tessera::trace
