#pragma once

#include "xrt/xrt_hw_context.h"

#include <sys/types.h>

enum xclBOSyncDirection {
  XCL_BO_SYNC_BO_TO_DEVICE,
  XCL_BO_SYNC_BO_FROM_DEVICE,
  XCL_BO_SYNC_BO_GMIO_TO_AIE,
  XCL_BO_SYNC_BO_AIE_TO_GMIO,
};

#define XCL_BO_FLAGS_NONE 0U
#define XCL_BO_FLAGS_CACHEABLE (1U << 24)
#define XCL_BO_FLAGS_SVM (1U << 27)
#define XCL_BO_FLAGS_DEV_ONLY (1U << 28)
#define XCL_BO_FLAGS_HOST_ONLY (1U << 29)
#define XCL_BO_FLAGS_P2P (1U << 30)
#define XRT_BO_FLAGS_NONE XCL_BO_FLAGS_NONE
#define XRT_BO_FLAGS_CACHEABLE XCL_BO_FLAGS_CACHEABLE
#define XRT_BO_FLAGS_CARVEOUT (1U << 25)
#define XRT_BO_FLAGS_SVM XCL_BO_FLAGS_SVM
#define XRT_BO_FLAGS_DEV_ONLY XCL_BO_FLAGS_DEV_ONLY
#define XRT_BO_FLAGS_HOST_ONLY XCL_BO_FLAGS_HOST_ONLY
#define XRT_BO_FLAGS_P2P XCL_BO_FLAGS_P2P

using xrtBufferFlags = uint64_t;
using xrtMemoryGroup = uint32_t;

namespace xrt {

using memory_group = xrtMemoryGroup;

struct pid_type {
  pid_t pid;
};

/// Host memory that shim DMAs can read and write. A new buffer holds zeros, and any context can
/// use it. As with the NPU's driver, its flag must be host_only or cacheable.
class bo : public detail::handle<tessera::runtime::Buffer> {
public:
  enum class flags : uint32_t {
    normal = XRT_BO_FLAGS_NONE,
    cacheable = XRT_BO_FLAGS_CACHEABLE,
    device_only = XRT_BO_FLAGS_DEV_ONLY,
    host_only = XRT_BO_FLAGS_HOST_ONLY,
    p2p = XRT_BO_FLAGS_P2P,
    svm = XRT_BO_FLAGS_SVM,
    carveout = XRT_BO_FLAGS_CARVEOUT,
  };
  using export_handle = int32_t;

  class async_handle : public detail::handle<tessera::runtime::Buffer> {
  public:
    using handle::handle;
    void wait();
  };

  bo() = default;
  bo(const device &npu, size_t size, flags kind, memory_group group);
  bo(const device &npu, size_t size, memory_group group);
  bo(const hw_context &context, size_t size, flags kind, memory_group group);
  bo(const hw_context &context, size_t size, memory_group group);
  bo(xclDeviceHandle npu, size_t size, flags kind, memory_group group);
  bo(xclDeviceHandle npu, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(npu, size, static_cast<flags>(kind), group) {}
  bo(const hw_context &context, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(context, size, static_cast<flags>(kind), group) {}

  /// Over the caller's memory, which must start on a page and outlive the buffer.
  bo(const device &npu, void *memory, size_t size, flags kind, memory_group group);
  bo(const device &npu, void *memory, size_t size, memory_group group);
  bo(const hw_context &context, void *memory, size_t size, flags kind, memory_group group);
  bo(const hw_context &context, void *memory, size_t size, memory_group group);
  bo(xclDeviceHandle npu, void *memory, size_t size, flags kind, memory_group group);
  bo(xclDeviceHandle npu, void *memory, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(npu, memory, size, static_cast<flags>(kind), group) {}
  bo(const hw_context &context, void *memory, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(context, memory, size, static_cast<flags>(kind), group) {}

  /// The buffer that export_buffer() was called for, in this process.
  bo(const device &npu, export_handle exported);
  bo(const device &npu, pid_type process, export_handle exported);

  /// A part of `parent`.
  bo(const bo &parent, size_t size, size_t offset);

  bo(const bo &) = default;
  bo(bo &&) = default;
  bo &operator=(const bo &) = default;
  bo &operator=(bo &&) = default;
  ~bo();

  export_handle export_buffer();
  size_t size() const;
  uint64_t address() const;
  memory_group get_memory_group() const;
  flags get_flags() const;

  void *map();
  template <typename Pointer>
  Pointer map() {
    return reinterpret_cast<Pointer>(map());
  }
  const void *map() const;
  template <typename Pointer>
  Pointer map() const {
    return reinterpret_cast<Pointer>(map());
  }

  void write(const void *source, size_t size, size_t offset);
  void write(const void *source) { write(source, size(), 0); }
  void read(void *target, size_t size, size_t offset);
  void read(void *target) { read(target, size(), 0); }
  /// Needs no sync afterwards.
  void copy(const bo &source, size_t size, size_t source_offset = 0, size_t offset = 0);
  void copy(const bo &source) { copy(source, source.size()); }

  void sync(xclBOSyncDirection direction, size_t size, size_t offset);
  void sync(xclBOSyncDirection direction) { sync(direction, size(), 0); }
  async_handle async(xclBOSyncDirection direction, size_t size, size_t offset);
  async_handle async(xclBOSyncDirection direction) { return async(direction, size(), 0); }
};

} // namespace xrt
