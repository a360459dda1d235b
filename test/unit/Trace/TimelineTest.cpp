#include "Captures.h"
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Recorder.h"
#include "tessera/Trace/Summary.h"

#include <gmock/gmock.h>

namespace tessera::trace {
namespace {
using sim::Activity;
using testing::ContainsRegex;
using testing::HasSubstr;

/// 100 cycles of a core that makes two calls, and of a channel that moves `words`.
void replayRun(Cycle words, llvm::StringRef fifo, TimelineSink &sink) {
  const sim::Unit core{{0, 2}};
  const sim::Unit channel{{0, 2}, DmaChannel{DmaDirection::S2MM, 1}};
  Recorder recorder;
  for (const sim::Interval &interval :
       std::initializer_list<sim::Interval>{{core, Activity::LockStall, 0, 40},
                                            {core, Activity::Running, 40, 100},
                                            {core, Activity::Event0, 40, 41},
                                            {core, Activity::Event1, 60, 61},
                                            {core, Activity::Event0, 65, 66},
                                            {core, Activity::Event1, 95, 96},
                                            {channel, Activity::Running, 0, words}})
    recorder.record(interval);
  recorder.replay(sim::DesignNames{{{sim::NamedPart::Kind::S2MM, {0, 2}, 1, fifo.str()}}}, sink);
}

std::string summaryOf(Cycle words) {
  Summary summary;
  replayRun(words, "in", summary);
  std::string text;
  llvm::raw_string_ostream os(text);
  summary.print(os);
  return text;
}

TEST(Summary, SplitsACoresTimeAndMeasuresItsCalls) {
  const std::string text = summaryOf(10);
  EXPECT_THAT(text, ContainsRegex("busy +60.0%"));
  EXPECT_THAT(text, ContainsRegex("LOCK_STALL +40.0%"));
  EXPECT_THAT(text, HasSubstr("2 calls of 25 cycles (least 20, most 30)"));
}

TEST(Summary, BlamesTheBusiest) {
  EXPECT_THAT(summaryOf(10), HasSubstr("limited by tile (0, 2) core"));
  EXPECT_THAT(summaryOf(90), HasSubstr("limited by fifo @in"));
}

TEST(ChromeTrace, ReadsBackAsWrittenWhateverTheNames) {
  const llvm::StringRef fifo = "\"}],\\\n入力";
  std::string json;
  llvm::raw_string_ostream os(json);
  ChromeTraceWriter writer(os);
  replayRun(10, fifo, writer);
  writer.finish();

  Collector direct;
  Collector reread;
  replayRun(10, fifo, direct);
  llvm::cantFail(readChromeTrace(json, reread));
  EXPECT_EQ(reread.units, direct.units);
  EXPECT_EQ(reread.titles, direct.titles);
  EXPECT_EQ(reread.edges, direct.edges);
}

TEST(ChromeTrace, FindsTheRecordsAmongOtherValues) {
  Collector timeline;
  llvm::cantFail(readChromeTrace(R"({"other": [1, {"traceEvents": [2]}], "traceEvents" : [
      {"name": "a\\\"],{", "ph": "B", "ts": 3, "args": {"list": [1, 2]}},
      {"name": "a", "ph": "E", "ts": 9}], "last": []})",
                                 timeline));
  EXPECT_THAT(timeline.edges, testing::ElementsAre(Edge{0, true, 3}, Edge{0, false, 9}));
}

TEST(ChromeTrace, RefusesOtherJson) {
  Collector ignored;
  EXPECT_THAT(llvm::toString(readChromeTrace(R"([{"ph": "M"}, {"ph")", ignored)),
              HasSubstr("cut off in record 1"));
  EXPECT_THAT(llvm::toString(readChromeTrace("{}", ignored)), HasSubstr("not a timeline"));
  EXPECT_THAT(llvm::toString(readChromeTrace(std::string(100000, '['), ignored)),
              HasSubstr("nested too deeply"));
}

} // namespace
} // namespace tessera::trace
