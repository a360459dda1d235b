// Any bytes are either refused or read: as a binary, as a core's program, as assembly text and as
// a simulator section.
#include "tessera/Formats/Binary.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Isa/Assembler.h"
#include "tessera/Program/Container.h"
#include "tessera/Program/SimulatorSection.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  using namespace tessera;
  const llvm::StringRef bytes(data, size);
  const Device &npu = *Device::named("npu2");
  if (const std::optional<Binary> binary = llvm::expectedToOptional(readBinary(bytes))) {
    const Device &device = binary->device() ? *binary->device() : npu;
    disassemble(*binary, device, llvm::nulls());
    if (printDifferences(*binary, *binary, device, llvm::nulls()) != 0)
      llvm::reportFatalInternalError("a binary differs from itself");
  }
  llvm::consumeError(readXclbinOutline(bytes).takeError());
  if (const std::optional<CoreElf> program = llvm::expectedToOptional(readCoreElf(bytes)))
    llvm::consumeError(loadCoreElf(*program, npu, {1, 3}).takeError());
  llvm::consumeError(readContainer(bytes, "", {.code = ControlCode()}).takeError());
  llvm::consumeError(code::assemble(code::InstructionSet::of(npu.arch), bytes).takeError());
  llvm::consumeError(readSimulatorSection({kSimulatorSectionVersion, bytes.str()}).takeError());
  return 0;
}
