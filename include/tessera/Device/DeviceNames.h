#pragma once

#include "tessera/Device/Device.h"

namespace tessera {

/// Like Device::named, with an error for a name that the user typed.
llvm::Expected<const Device &> requireDevice(llvm::StringRef name);

} // namespace tessera
