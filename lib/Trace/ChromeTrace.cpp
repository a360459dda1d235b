#include "tessera/Trace/ChromeTrace.h"

#include "llvm/Support/JSON.h"

namespace tessera::trace {
namespace {
namespace json = llvm::json;

json::Value text(const std::string &string) {
  return json::isUTF8(string) ? string : json::fixUTF8(string);
}

} // namespace

void ChromeTraceWriter::addUnit(const UnitInfo &unit) {
  json::Object args{{"name", text(unit.name)}};
  if (!unit.timed)
    args["timed"] = false;
  if (!unit.call.empty())
    args["call"] = text(unit.call);
  os << (unitCount == 0 ? "\n" : ",\n")
     << json::Value(json::Object{
            {"name", "process_name"}, {"ph", "M"}, {"pid", unitCount}, {"args", std::move(args)}});
  ++unitCount;
}

void ChromeTraceWriter::addTrack(const TrackInfo &track) {
  json::Object args{{"name", text(track.title())}, {"event", text(track.event)}};
  if (!track.subject.empty())
    args["subject"] = text(track.subject);
  if (!track.fifo.empty())
    args["fifo"] = text(track.fifo);
  os << ",\n"
     << json::Value(json::Object{{"name", "thread_name"},
                                 {"ph", "M"},
                                 {"pid", track.unit},
                                 {"tid", track.slot},
                                 {"args", std::move(args)}});
  llvm::raw_string_ostream(recordStarts.emplace_back())
      << ",\n{\"name\":" << text(track.event) << ",\"pid\":" << track.unit
      << ",\"tid\":" << track.slot << ",\"ph\":";
}

void ChromeTraceWriter::begin(int track, Cycle time, std::optional<uint32_t> programCounter) {
  os << recordStarts[track] << R"("B","ts":)" << time;
  if (programCounter)
    os << R"(,"args":{"pc":)" << *programCounter << '}';
  os << '}';
}

void ChromeTraceWriter::end(int track, Cycle time) {
  os << recordStarts[track] << R"("E","ts":)" << time << '}';
}

} // namespace tessera::trace
