#include "tessera/Runtime/Timeline.h"

#include "tessera/Trace/ChromeTrace.h"

namespace tessera {

std::string timelineOf(const trace::Recorder &recorder, const Program &program) {
  std::vector<sim::DesignNames> designs;
  for (const auto &[id, image] : program.images)
    designs.push_back(image.names);
  std::string json;
  llvm::raw_string_ostream os(json);
  trace::ChromeTraceWriter writer(os);
  recorder.replay(designs, writer);
  writer.finish();
  return json;
}

} // namespace tessera
