#pragma once

#include "xrt/experimental/xrt_module.h"
#include "xrt/xrt_bo.h"
#include "xrt/xrt_kernel.h"

namespace xrt {
namespace ext {

/// A buffer that needs no memory group.
class bo : public xrt::bo {
public:
  /// What the device may do, and who may share the buffer.
  enum class access_mode : uint64_t {
    none = 0,
    read = 1,
    write = 2,
    read_write = 3,
    local = 0,
    shared = 4,
    process = 8,
    hybrid = 16,
  };
  friend constexpr access_mode operator|(access_mode a, access_mode b) {
    return static_cast<access_mode>(static_cast<uint64_t>(a) | static_cast<uint64_t>(b));
  }
  friend constexpr access_mode operator&(access_mode a, access_mode b) {
    return static_cast<access_mode>(static_cast<uint64_t>(a) & static_cast<uint64_t>(b));
  }

  bo(const device &npu, size_t size);
  bo(const device &npu, size_t size, access_mode access);
  bo(const device &npu, void *memory, size_t size);
  bo(const device &npu, void *memory, size_t size, access_mode access);
  bo(const device &npu, pid_type process, export_handle exported);
  bo(const hw_context &context, size_t size);
  bo(const hw_context &context, size_t size, access_mode access);
  bo(const hw_context &context, void *memory, size_t size)
      : bo(context.get_device(), memory, size) {}
  bo(const hw_context &context, pid_type process, export_handle exported);
};

/// A kernel whose instructions come from an ELF file.
class kernel : public xrt::kernel {
public:
  /// An xclbin's kernel. Its arguments are the opcode, two that are not used, and the buffers.
  kernel(const hw_context &context, const xrt::module &instructions, const std::string &name);
  /// A full ELF's "device:sequence". Its arguments are the buffers.
  kernel(const hw_context &context, const std::string &name);
};

} // namespace ext
} // namespace xrt
