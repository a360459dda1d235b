#pragma once

#include "tessera/abi.h"

#include "llvm/ADT/StringRef.h"

#define TESSERA_QUOTE(name) #name
#define TESSERA_NAME_OF(macro) TESSERA_QUOTE(macro)

namespace tessera::host {

/// Every symbol of the interface starts with this.
constexpr llvm::StringLiteral kAbiPrefix = "__tessera_";
constexpr llvm::StringLiteral kCostSymbol = "__tessera_cost";
constexpr llvm::StringLiteral kWidestAccessSymbol = "tessera.widest_access";
constexpr llvm::StringLiteral kCoreStateSymbol = TESSERA_NAME_OF(TESSERA_CORE);

} // namespace tessera::host
