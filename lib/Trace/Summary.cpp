#include "tessera/Trace/Summary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

namespace tessera::trace {
namespace {

/// A call lasts from an INSTR_EVENT_0 to the first INSTR_EVENT_1 after it.
std::vector<Cycle> callLengths(llvm::ArrayRef<Cycle> starts, llvm::ArrayRef<Cycle> ends) {
  std::vector<Cycle> lengths;
  for (const Cycle end : ends) {
    const llvm::ArrayRef<Cycle> before =
        starts.take_while([&](Cycle start) { return start < end; });
    if (!before.empty())
      lengths.push_back(end - before.back());
    starts = starts.drop_front(before.size());
  }
  return lengths;
}

std::string shareOf(Cycle cycles, Cycle length) {
  return llvm::formatv("{0,5:F1}%", 100.0 * cycles / std::max<Cycle>(length, 1));
}

void printRow(llvm::raw_ostream &os, llvm::StringRef label, const llvm::Twine &value) {
  os << llvm::formatv("  {0,-52} {1}\n", label, value.str());
}

} // namespace

Summary::Role Summary::roleOf(llvm::StringRef event) {
  if (event == "INSTR_EVENT_0")
    return Role::CallStart;
  if (event == "INSTR_EVENT_1")
    return Role::CallEnd;
  if (event == "ACTIVE")
    return Role::Active;
  if (event.starts_with("PORT_RUNNING"))
    return Role::Moving;
  if (llvm::is_contained({"MEMORY_STALL", "STREAM_STALL", "CASCADE_STALL", "LOCK_STALL"}, event))
    return Role::Stall;
  for (const llvm::StringRef level :
       {"STALL", "STARVATION", "BACKPRESSURE", "IDLE", "INSTR_VECTOR"})
    if (event.contains(level))
      return Role::Level;
  return Role::Count;
}

void Summary::addUnit(const UnitInfo &unit) {
  if (spans.empty() || spans.back().call != unit.call)
    spans.push_back({unit.call});
  spans.back().units.push_back(static_cast<int>(units.size()));
  units.push_back({unit, static_cast<int>(spans.size()) - 1});
}

void Summary::reach(const Unit &unit, Cycle time) {
  if (unit.info.timed)
    spans[unit.span].length = std::max(lengthOf(unit), time);
}

void Summary::addTrack(const TrackInfo &track) {
  units[track.unit].tracks.push_back(tracks.size());
  tracks.push_back({track, units[track.unit].info.timed ? roleOf(track.event) : Role::Count});
}

void Summary::begin(int number, Cycle time, std::optional<uint32_t>) {
  Track &track = tracks[number];
  Unit &unit = units[track.info.unit];
  ++track.count;
  track.openSince = time;
  reach(unit, time + 1);
  if (track.role == Role::CallStart)
    unit.callStarts.push_back(time);
  else if (track.role == Role::CallEnd)
    unit.callEnds.push_back(time);
}

void Summary::end(int number, Cycle time) {
  Track &track = tracks[number];
  if (track.openSince && time >= *track.openSince)
    track.cycles += time - *track.openSince;
  track.openSince.reset();
  reach(units[track.info.unit], time);
}

/// A capture does not say how long its last event lasted. A wait is taken to go on to the end.
Cycle Summary::cyclesOf(const Track &track) const {
  if (!track.openSince)
    return track.cycles;
  return track.cycles +
         (track.role == Role::Moving ? 1 : lengthOf(units[track.info.unit]) - *track.openSince);
}

/// None unless the unit is a core whose events tell.
std::optional<Cycle> Summary::busyCycles(const Unit &unit) const {
  std::optional<Cycle> busy;
  Cycle notStalled = lengthOf(unit);
  for (const int number : unit.tracks) {
    const Track &track = tracks[number];
    if (track.role == Role::Stall)
      notStalled -= std::min(notStalled, cyclesOf(track));
    // Locks are what a core nearly always waits for, so without them the rest is not "busy".
    if (track.role == Role::Active)
      busy = cyclesOf(track);
    else if (track.info.event == "LOCK_STALL" && !busy)
      busy = lengthOf(unit);
  }
  return busy ? std::optional(std::min(*busy, notStalled)) : std::nullopt;
}

std::vector<Summary::Load> Summary::printUnit(const Unit &unit, llvm::raw_ostream &os) const {
  std::vector<Load> loads;
  const auto share = [&](Cycle cycles) { return shareOf(cycles, lengthOf(unit)); };
  os << "\n" << unit.info.name << "\n";
  const std::optional<Cycle> busy = unit.info.timed ? busyCycles(unit) : std::nullopt;
  if (busy) {
    printRow(os, "busy", share(*busy));
    loads.push_back({unit.info.name, *busy});
  }
  if (const std::vector<Cycle> calls = callLengths(unit.callStarts, unit.callEnds);
      !calls.empty()) {
    const Cycle total = std::accumulate(calls.begin(), calls.end(), Cycle{0});
    printRow(os, "in kernel calls",
             llvm::formatv("{0}  {1} calls of {2} cycles (least {3}, most {4})", share(total),
                           calls.size(), total / calls.size(), *llvm::min_element(calls),
                           *llvm::max_element(calls)));
    if (!busy)
      loads.push_back({unit.info.name, total});
  }
  for (const int number : unit.tracks) {
    const Track &track = tracks[number];
    const TrackInfo &info = track.info;
    if (info.event == "NONE" || track.role == Role::Active)
      continue;
    const Cycle cycles = cyclesOf(track);
    if (track.role == Role::Moving) {
      printRow(os, info.title(), llvm::formatv("{0}  {1} words", share(cycles), cycles));
      loads.push_back({(info.fifo.empty() ? "the stream" : "fifo @" + info.fifo) + " at " +
                           unit.info.name + ", " + info.event,
                       cycles});
    } else if (track.role == Role::Stall || track.role == Role::Level) {
      printRow(os, info.title(), share(cycles));
    } else {
      printRow(os, info.title(), llvm::formatv("{0} times", track.count));
    }
  }
  return loads;
}

void Summary::print(llvm::raw_ostream &os) const {
  if (spans.empty())
    return printSpan({}, os);
  llvm::interleave(spans, os, [&](const Span &span) { printSpan(span, os); }, "\n");
}

void Summary::printSpan(const Span &span, llvm::raw_ostream &os) const {
  os << "The timeline " << (span.call.empty() ? "" : "of " + span.call + " ") << "spans "
     << span.length << " cycles.\n";
  Load limit;
  for (const int unit : span.units)
    for (const Load &load : printUnit(units[unit], os))
      if (load.cycles > limit.cycles)
        limit = load;
  if (limit.cycles == 0)
    os << "\nNothing here shows what limits throughput. Trace LOCK_STALL or PORT_RUNNING events.\n";
  else
    os << "\nThroughput is limited by " << limit.what << ": it is busy "
       << llvm::StringRef(shareOf(limit.cycles, span.length)).ltrim()
       << " of the time, more than anything else that was traced.\n";
}

} // namespace tessera::trace
