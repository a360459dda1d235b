#include "tessera/Trace/Recorder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::trace {
namespace {
using sim::Activity;

std::string eventName(const sim::Unit &unit, Activity activity) {
  const std::optional<DmaChannel> channel = unit.channel;
  const auto ofChannel = [&](llvm::StringRef what) -> std::string {
    return llvm::formatv("DMA_{0}_{1}_{2}", nameOf(channel->direction), channel->index, what);
  };
  switch (activity) {
  case Activity::Idle:
    return "DISABLED";
  case Activity::Running:
    return channel ? "PORT_RUNNING" : "ACTIVE";
  case Activity::LockStall:
    return channel ? ofChannel("STALLED_LOCK") : "LOCK_STALL";
  case Activity::StreamStall:
    if (!channel)
      return "STREAM_STALL";
    return ofChannel(channel->direction == DmaDirection::S2MM ? "STREAM_STARVATION"
                                                              : "STREAM_BACKPRESSURE");
  case Activity::CascadeStall:
    return "CASCADE_STALL";
  case Activity::MemoryStall:
    if (!channel)
      return "MEMORY_STALL";
    return ofChannel(channel->direction == DmaDirection::S2MM ? "MEMORY_BACKPRESSURE"
                                                              : "MEMORY_STARVATION");
  case Activity::Vector:
    return "INSTR_VECTOR";
  case Activity::Event0:
    return "INSTR_EVENT_0";
  case Activity::Event1:
    return "INSTR_EVENT_1";
  case Activity::StartTask:
    return ofChannel("START_TASK");
  case Activity::FinishedBd:
    return ofChannel("FINISHED_BD");
  case Activity::FinishedTask:
    return ofChannel("FINISHED_TASK");
  }
  llvm_unreachable("every activity is named");
}

std::string fifosOf(const sim::Unit &unit, llvm::ArrayRef<sim::DesignNames> designs) {
  using Kind = sim::NamedPart::Kind;
  const Kind kind = unit.channel->direction == DmaDirection::S2MM ? Kind::S2MM : Kind::MM2S;
  llvm::SmallVector<llvm::StringRef> fifos;
  for (const sim::DesignNames &names : designs)
    if (const sim::NamedPart *part = names.find(kind, unit.tile, unit.channel->index);
        part && !part->name.empty() && !llvm::is_contained(fifos, part->name))
      fifos.push_back(part->name);
  return llvm::join(fifos, " or @");
}

} // namespace

void Recorder::record(const sim::Interval &interval) {
  Spans &spans = units[interval.unit][interval.activity];
  const bool isLevel =
      interval.activity <= Activity::Vector || interval.activity == Activity::MemoryStall;
  if (isLevel && !spans.empty() && spans.back().second == interval.begin)
    spans.back().second = interval.end;
  else
    spans.emplace_back(interval.begin, interval.end);
}

void Recorder::replay(llvm::ArrayRef<sim::DesignNames> designs, TimelineSink &sink) const {
  int unitNumber = 0;
  int track = 0;
  for (const auto &[unit, activities] : units) {
    const std::string channel = unit.channel ? llvm::formatv("{0}", *unit.channel).str() : "";
    sink.addUnit({unitName(unit.tile, unit.channel ? channel : "core (estimated time)")});
    for (const auto &[activity, spans] : activities) {
      sink.addTrack({unitNumber, static_cast<int>(activity), eventName(unit, activity), channel,
                     unit.channel ? fifosOf(unit, designs) : ""});
      for (const auto &[begin, end] : spans) {
        sink.begin(track, begin, std::nullopt);
        sink.end(track, end);
      }
      ++track;
    }
    ++unitNumber;
  }
}

} // namespace tessera::trace
