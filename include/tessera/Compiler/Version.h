#pragma once

#include "llvm/ADT/StringRef.h"

namespace tessera {

llvm::StringRef tesseraVersion();

} // namespace tessera
