#pragma once

#include "tessera/Device/Fields.h"
#include "tessera/Trace/Decoder.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::trace {

/// Cuts a payload into packets, as a trace unit does.
inline std::vector<uint32_t> packetsOf(llvm::ArrayRef<uint32_t> payload, UnitId sender = {{0, 2}},
                                       uint32_t id = 1) {
  namespace header = fields::packet_header;
  std::vector<uint32_t> words;
  for (size_t i = 0; i < llvm::alignTo(payload.size(), 7); ++i) {
    if (i % 7 == 0)
      words.push_back(withOddParity(
          header::kId.put(id) | header::kType.put(static_cast<uint32_t>(sender.module)) |
          header::kSourceRow.put(sender.tile.row) | header::kSourceCol.put(sender.tile.col)));
    words.push_back(i < payload.size() ? payload[i] : 0xFEFEFEFE);
  }
  return words;
}

struct Edge {
  int track = 0;
  bool begins = false;
  Cycle time = 0;
  auto operator<=>(const Edge &) const = default;
  friend std::ostream &operator<<(std::ostream &os, const Edge &edge) {
    return os << edge.track << (edge.begins ? " begins at " : " ends at ") << edge.time;
  }
};

struct Collector final : TimelineSink {
  void addUnit(const UnitInfo &unit) override { units.push_back(unit.name); }
  void addTrack(const TrackInfo &track) override { titles.push_back(track.title()); }
  void begin(int track, Cycle time, std::optional<uint32_t> programCounter) override {
    edges.push_back({track, true, time});
    if (programCounter)
      programCounters.push_back(*programCounter);
  }
  void end(int track, Cycle time) override { edges.push_back({track, false, time}); }

  std::vector<std::string> units;
  std::vector<std::string> titles;
  std::vector<Edge> edges;
  std::vector<uint32_t> programCounters;
};

} // namespace tessera::trace
