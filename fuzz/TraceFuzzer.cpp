// Any bytes are either refused or decoded to a timeline and a summary.
#include "tessera/Device/Registers.h"
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Decoder.h"
#include "tessera/Trace/Summary.h"

using namespace tessera;

/// The units of column 0 watch events that the capture's last words choose. The rest are unknown.
static trace::Setup setupFor(llvm::ArrayRef<uint32_t> capture) {
  const Device &device = *Device::named("npu2");
  trace::Setup setup(device);
  for (int row = 0; row < device.rows; ++row)
    for (const TileModule module : modulesOf(device.kindOf({0, row})))
      for (const auto &[name, events] :
           llvm::zip(std::array{"Trace_Event0", "Trace_Event1"}, llvm::reverse(capture)))
        setup.write(device.address({0, row}, registerNamed(device.arch, module, name)->offset),
                    events);
  return setup;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const auto capture = llvm::expectedToOptional(trace::parseCapture({data, size}));
  if (!capture)
    return 0;
  const trace::Setup setup = setupFor(*capture);
  trace::ChromeTraceWriter writer(llvm::nulls());
  trace::decode(*capture, setup, writer);
  writer.finish();
  trace::Summary summary;
  trace::decode(*capture, setup, summary);
  summary.print(llvm::nulls());
  return 0;
}
