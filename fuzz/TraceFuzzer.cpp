// Any bytes are either refused or decoded to a timeline.
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Decoder.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  using namespace tessera;
  if (const auto capture = llvm::expectedToOptional(trace::parseCapture({data, size}))) {
    trace::ChromeTraceWriter writer(llvm::nulls());
    trace::decode(*capture, trace::Setup(*Device::named("npu2")), writer);
    writer.finish();
  }
  return 0;
}
