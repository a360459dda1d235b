// What the checks in compiled code share with the core that runs it.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace tessera::host {

/// `void(ptr base, ptr address, i64 bytes, i32 writes)`. Only sanitized code imports it.
constexpr llvm::StringLiteral kAccessSymbol = "__tessera_access";

/// `[N x i8]`, by Origin::buffer: 0 for a fifo's object that the core does not hold.
constexpr llvm::StringLiteral kUsableSymbol = "__tessera_usable";

/// What a guard stops. The program passes the fields, after the site, to kStraySymbol.
struct StrayAccess {
  int32_t buffer = 0;         ///< As in Origin, of Toolchain/Host/Origins.h.
  const char *name = nullptr; ///< Likewise.
  int64_t size = 0;
  int64_t offset = 0;
  int64_t bytes = 0;
  bool writes = false;
  const char *kernel = nullptr; ///< If the pointer is only handed to one.
};

/// `void(i32 site, i32 buffer, ptr name, i64 size, i64 offset, i64 bytes, i32 writes, ptr kernel)`
constexpr llvm::StringLiteral kStraySymbol = "__tessera_stray";

} // namespace tessera::host
