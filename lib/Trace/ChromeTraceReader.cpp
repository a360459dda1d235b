#include "tessera/Support/Error.h"
#include "tessera/Support/Text.h"
#include "tessera/Trace/ChromeTrace.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <map>

namespace tessera::trace {
namespace {
namespace json = llvm::json;

class RecordReader {
public:
  explicit RecordReader(TimelineSink &sink) : sink(sink) {}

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

/// LLVM's parser holds a whole document, in a hundred times its size. So it gets each record by
/// itself, and at the end the outline: the document with its array of records emptied.
class RecordSplitter {
public:
  explicit RecordSplitter(TimelineSink &sink) : reader(sink) {}

  llvm::Error add(llvm::StringRef piece) {
    for (const char c : piece) {
      if (!inString && recordDepth >= 0 && depth == recordDepth && (c == ',' || c == ']')) {
        if (llvm::Error error = endRecord(/*isLast=*/c == ']'))
          return error;
        if (c == ',')
          continue;
      }
      std::string &text = recordDepth < 0 ? outline : record;
      if (inString) {
        inString = isEscaped || c != '"';
        isEscaped = !isEscaped && c == '\\';
      } else if (c == '"') {
        inString = true;
      } else if (c == '[' || c == '{') {
        if (c == '[' && recordDepth < 0 && opensRecords())
          recordDepth = depth + 1;
        if (++depth > kMaxDepth)
          return makeError("this is not a timeline: its JSON is nested too deeply");
      } else if (c == ']' || c == '}') {
        --depth;
      }
      text += c;
      if (text.size() > kMaxPartBytes)
        return makeError("this is not a timeline: a record, or what surrounds the records, has "
                         "more than {0} bytes",
                         kMaxPartBytes);
    }
    return llvm::Error::success();
  }

  llvm::Error finish() const {
    if (recordDepth >= 0)
      return makeError("this is not valid JSON: it is cut off in record {0}", recordCount);
    if (llvm::Error error = json::parse(outline).takeError())
      return makeError("this is not valid JSON: {0}", llvm::toString(std::move(error)));
    return hasRecords ? llvm::Error::success()
                      : makeError("this is not a timeline: it has no array of records");
  }

private:
  /// The parser recurses.
  static constexpr int kMaxDepth = 64;
  static constexpr size_t kMaxPartBytes = size_t{1} << 22;

  bool opensRecords() const {
    const llvm::StringRef before = llvm::StringRef(outline).rtrim();
    return before.empty() || (depth == 1 && before.ends_with(":") &&
                              before.drop_back().rtrim().ends_with("\"traceEvents\""));
  }

  llvm::Error endRecord(bool isLast) {
    if (isLast) {
      recordDepth = -1;
      hasRecords = true;
      if (recordCount == 0 && llvm::StringRef(record).trim().empty())
        return llvm::Error::success();
    }
    llvm::Expected<json::Value> value = json::parse(record);
    if (!value)
      return makeError("this is not valid JSON: in record {0}, {1}", recordCount,
                       llvm::toString(value.takeError()));
    if (!value->getAsObject() || !reader.read(*value->getAsObject()))
      return makeError("record {0} lacks its phase or a time in whole cycles", recordCount);
    record.clear();
    ++recordCount;
    return llvm::Error::success();
  }

  RecordReader reader;
  std::string outline;
  std::string record;
  uint64_t recordCount = 0;
  int depth = 0;
  int recordDepth = -1; ///< Between two records. Negative outside their array.
  bool hasRecords = false;
  bool inString = false;
  bool isEscaped = false;
};

} // namespace

llvm::Error readChromeTrace(llvm::StringRef source, TimelineSink &sink) {
  RecordSplitter splitter(sink);
  llvm::Error error = splitter.add(source);
  return error ? std::move(error) : splitter.finish();
}

llvm::Error readChromeTraceFile(llvm::StringRef path, TimelineSink &sink) {
  const auto located = [&](llvm::Error error) {
    return error ? makeError("'{0}': {1}; a raw capture needs --design", path,
                             llvm::toString(std::move(error)))
                 : llvm::Error::success();
  };
  RecordSplitter splitter(sink);
  llvm::Error error =
      readTextInPieces(path, [&](llvm::StringRef piece) { return located(splitter.add(piece)); });
  return error ? std::move(error) : located(splitter.finish());
}

} // namespace tessera::trace
