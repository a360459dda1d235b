#include "BinaryFile.h"

#include "tessera/Device/DeviceNames.h"
#include "tessera/Support/Files.h"

using namespace llvm;

namespace tessera {

/// For a file with neither a stream nor machine code. The widest NPU has every other NPU's tiles.
constexpr StringRef kDefaultDevice = "npu2";

Expected<Binary> readBinaryFile(StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  Expected<Binary> binary = readBinary((*file)->getBuffer());
  if (!binary)
    return createFileError(path, binary.takeError());
  return binary;
}

Expected<const Device &> RegisterNamesFlag::deviceFor(const Binary &binary) const {
  if (name.empty() && binary.device())
    return *binary.device();
  return requireDevice(name.empty() ? kDefaultDevice : StringRef(name));
}

} // namespace tessera
