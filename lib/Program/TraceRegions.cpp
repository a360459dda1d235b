#include "tessera/Program/TraceRegions.h"

#include "tessera/Formats/Stores.h"
#include "tessera/Trace/Buffers.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera {

std::vector<TraceRegion> traceRegionsIn(const Device &device, const Configuration &configuration,
                                        const InstructionStream &stream,
                                        llvm::function_ref<void(trace::Setup &)> annotate) {
  const std::vector<trace::HostRange> ranges =
      trace::findBuffers(device, configuration, stream.instructions);
  if (ranges.empty())
    return {};
  auto setup = std::make_shared<trace::Setup>(device);
  for (const Instruction &instruction : stream.instructions)
    forEachStore(instruction, [&](const MaskWrite &write) {
      setup->write(write.address, write.value, write.mask);
    });
  if (annotate)
    annotate(*setup);
  std::vector<TraceRegion> regions;
  for (const auto [argument, offset, bytes] : ranges)
    regions.push_back(
        {argument, argument, offset, bytes, setup, llvm::formatv("argument {0}", argument)});
  return regions;
}

} // namespace tessera
