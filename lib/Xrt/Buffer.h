#pragma once

#include "xrt/xrt_bo.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace tessera::runtime {

class Allocation;

/// The simulator works on the host's bytes in place, as an NPU does. An NPU does not see the
/// processor's caches, so a second copy keeps what it is sure to see.
struct Buffer {
  std::shared_ptr<Allocation> allocation; ///< Shared with sub-buffers.
  llvm::MutableArrayRef<uint8_t> bytes;
  llvm::MutableArrayRef<uint8_t> synced;
  xrt::bo::flags flags = xrt::bo::flags::normal;
  xrt::memory_group group = 0;

  /// Throws if the range does not lie inside. `action` names the call.
  Buffer part(size_t size, size_t offset, const char *action) const;
  void markSynced() const;
  std::optional<size_t> firstUnsyncedByte() const;
};

} // namespace tessera::runtime
