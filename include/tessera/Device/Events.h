// The numbered events of each module. Tables load on first use.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"

namespace tessera {

/// Indexed by event number; an unused number has an empty name. Empty for AIE2PS.
llvm::ArrayRef<llvm::StringRef> eventNames(Arch arch, TileModule module);
std::optional<int> eventNumber(Arch arch, TileModule module, llvm::StringRef name);

} // namespace tessera
