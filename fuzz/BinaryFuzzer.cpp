// Any bytes are either refused or disassembled.
#include "tessera/Formats/Binary.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  using namespace tessera;
  if (const std::optional<Binary> binary = llvm::expectedToOptional(readBinary({data, size})))
    disassemble(*binary, binary->device() ? *binary->device() : *Device::named("npu2"),
                llvm::nulls());
  return 0;
}
