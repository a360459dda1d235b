#include "tessera/Trace/ChromeTrace.h"

#include "tessera/Support/Error.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace tessera::trace {
namespace {
namespace json = llvm::json;

json::Value text(const std::string &string) {
  return json::isUTF8(string) ? string : json::fixUTF8(string);
}

/// Whether arrays and objects nest no deeper than a timeline's do. The parser recurses.
bool isShallow(llvm::StringRef source) {
  constexpr int kMaxDepth = 64;
  int depth = 0;
  bool inString = false;
  for (size_t i = 0; i < source.size() && depth <= kMaxDepth; ++i) {
    const char c = source[i];
    if (inString && c == '\\')
      ++i;
    else if (c == '"')
      inString = !inString;
    else if (!inString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth <= kMaxDepth;
}

class Reader {
public:
  explicit Reader(TimelineSink &sink) : sink(sink) {}

  /// Returns false if the record is not one of a timeline.
  bool read(const json::Object &record) {
    const llvm::StringRef phase = record.getString("ph").value_or("");
    const llvm::StringRef name = record.getString("name").value_or("");
    const int64_t pid = record.getInteger("pid").value_or(0);
    const int64_t tid = record.getInteger("tid").value_or(0);
    if (phase == "B" || phase == "E") {
      const int64_t time = record.getInteger("ts").value_or(-1);
      const int track = trackOf(pid, tid, {.event = name.str()});
      if (time < 0)
        return false;
      phase == "B" ? sink.begin(track, time, std::nullopt) : sink.end(track, time);
    } else if (const json::Object *args = record.getObject("args"); args && phase == "M") {
      const auto field = [&](llvm::StringRef key) {
        return args->getString(key).value_or("").str();
      };
      if (name == "process_name")
        unitOf(pid, {field("name"), args->getBoolean("timed").value_or(true), field("call")});
      else if (name == "thread_name")
        trackOf(
            pid, tid,
            {0, 0, field(args->get("event") ? "event" : "name"), field("subject"), field("fifo")});
    }
    return !phase.empty();
  }

private:
  int unitOf(int64_t pid, const UnitInfo &info) {
    const auto [entry, isNew] = units.try_emplace(pid, units.size());
    if (isNew)
      sink.addUnit(info);
    return entry->second;
  }

  int trackOf(int64_t pid, int64_t tid, TrackInfo info) {
    const auto [entry, isNew] = tracks.try_emplace({pid, tid}, tracks.size());
    if (isNew) {
      info.unit = unitOf(pid, {"process " + std::to_string(pid)});
      info.slot = tid;
      sink.addTrack(info);
    }
    return entry->second;
  }

  TimelineSink &sink;
  std::map<int64_t, int> units;
  std::map<std::pair<int64_t, int64_t>, int> tracks;
};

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

llvm::Error readChromeTrace(llvm::StringRef source, TimelineSink &sink) {
  if (!isShallow(source))
    return makeError("this is not a timeline: its JSON is nested too deeply");
  auto root = json::parse(source);
  if (!root)
    return makeError("this is not valid JSON: {0}", llvm::toString(root.takeError()));
  const json::Object *wrapper = root->getAsObject();
  const json::Array *records = wrapper ? wrapper->getArray("traceEvents") : root->getAsArray();
  if (!records)
    return makeError("this is not a timeline: it has no array of records");
  Reader reader(sink);
  for (const auto &[number, record] : llvm::enumerate(*records))
    if (!record.getAsObject() || !reader.read(*record.getAsObject()))
      return makeError("record {0} lacks its phase or a time in whole cycles", number);
  return llvm::Error::success();
}

} // namespace tessera::trace
