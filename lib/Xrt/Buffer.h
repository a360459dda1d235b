#pragma once

#include "Allocation.h"
#include "xrt/xrt_bo.h"

namespace tessera::runtime {

struct Buffer {
  std::shared_ptr<Allocation> allocation; ///< Shared with sub-buffers.
  Allocation::Range bytes;
  xrt::bo::flags flags = xrt::bo::flags::host_only;
  xrt::memory_group group = 0;
  std::shared_ptr<const int> descriptor; ///< Once it is exported.

  /// Throws if the range does not lie inside. `action` names the call.
  Allocation::Range part(size_t size, size_t offset, const char *action) const;
};

} // namespace tessera::runtime
