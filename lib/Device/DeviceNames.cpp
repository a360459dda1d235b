#include "tessera/Device/DeviceNames.h"

#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {

Expected<const Device &> requireDevice(StringRef name) {
  if (const Device *device = Device::named(name))
    return *device;
  return makeError(
      "unknown device '{0}'; the devices are {1}", name,
      join(map_range(Device::all(), [](const Device &device) { return device.name; }), ", "));
}

} // namespace tessera
