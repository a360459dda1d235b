#pragma once

#include "llvm/IR/Module.h"

namespace tessera::host {

/// `[N x i8]`, by Origin::buffer: 0 for a fifo's object that the core does not hold.
constexpr llvm::StringLiteral kUsableSymbol = "__tessera_usable";

/// What a guard stops. The program passes the fields, after the site, to kStraySymbol.
struct StrayAccess {
  int32_t buffer = 0;         ///< As in Origin.
  const char *name = nullptr; ///< Likewise.
  int64_t size = 0;
  int64_t offset = 0;
  int64_t bytes = 0;
  bool writes = false;
  const char *kernel = nullptr; ///< If the pointer is only handed to one.
};

/// `void(i32 site, i32 buffer, ptr name, i64 size, i64 offset, i64 bytes, i32 writes, ptr kernel)`
constexpr llvm::StringLiteral kStraySymbol = "__tessera_stray";

/// Checks each access of a core's body, and each pointer that it gives to a kernel: it must lie in
/// its array, and that must not be an object which the core does not hold. Comes after
/// instrument(), so that it costs no cycles.
void guardAccesses(llvm::Module &module);

} // namespace tessera::host
