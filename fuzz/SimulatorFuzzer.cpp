// Any binary that can be read runs to an end, a hang or a fault, and its report can be printed.
#include "tessera/Formats/Binary.h"
#include "tessera/Sim/Simulator.h"

using namespace tessera;

constexpr uint64_t kWorkLimit = 3000;
constexpr size_t kHostBuffers = 3;
constexpr size_t kHostBufferBytes = 1 << 16;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const std::optional<Binary> binary = llvm::expectedToOptional(readBinary({data, size}));
  if (!binary)
    return -1;
  std::optional<sim::Simulator> simulator = llvm::expectedToOptional(
      sim::Simulator::create(binary->device() ? *binary->device() : *Device::named("npu2"),
                             {.sanitize = size % 8 != 0, .workLimit = kWorkLimit}));
  if (!simulator)
    return -1;
  std::vector<uint8_t> memory(kHostBufferBytes);
  const sim::Launch launch{std::vector(kHostBuffers, sim::HostBuffer{memory})};
  for (const BinaryPart &part : binary->parts) {
    if (const auto *configuration = std::get_if<Configuration>(&part.content))
      simulator->configure(*configuration).print(llvm::nulls());
    else if (const auto *stream = std::get_if<InstructionStream>(&part.content))
      simulator->launch(*stream, launch).print(llvm::nulls());
  }
  return 0;
}
