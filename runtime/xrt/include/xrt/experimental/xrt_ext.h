#pragma once

#include "xrt/experimental/xrt_module.h"
#include "xrt/xrt_kernel.h"

namespace xrt {
namespace ext {

/// A buffer that needs no memory group.
class bo : public xrt::bo {
public:
  bo(detail::owner owner, size_t size) : xrt::bo(owner, size, flags::host_only, 0) {}
  bo(detail::owner owner, void *memory, size_t size)
      : xrt::bo(owner, memory, size, flags::host_only, 0) {}
};

/// A kernel whose instructions come from an ELF file.
class kernel : public xrt::kernel {
public:
  /// An xclbin's kernel. Its arguments are the opcode, two that are not used, and the buffers.
  kernel(const hw_context &context, const xrt::module &instructions, const std::string &name);
  /// A full ELF's "device:sequence". Its arguments are the buffers.
  kernel(const hw_context &context, const std::string &name) : xrt::kernel(context, name) {}
};

} // namespace ext
} // namespace xrt
