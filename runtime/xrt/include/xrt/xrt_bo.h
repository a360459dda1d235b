#pragma once

#include "xrt/xrt_hw_context.h"

enum xclBOSyncDirection { XCL_BO_SYNC_BO_TO_DEVICE = 0, XCL_BO_SYNC_BO_FROM_DEVICE = 1 };

#define XCL_BO_FLAGS_NONE 0U
#define XCL_BO_FLAGS_CACHEABLE (1U << 24)
#define XCL_BO_FLAGS_SVM (1U << 27)
#define XCL_BO_FLAGS_DEV_ONLY (1U << 28)
#define XCL_BO_FLAGS_HOST_ONLY (1U << 29)
#define XCL_BO_FLAGS_P2P (1U << 30)
#define XRT_BO_FLAGS_NONE XCL_BO_FLAGS_NONE
#define XRT_BO_FLAGS_CACHEABLE XCL_BO_FLAGS_CACHEABLE
#define XRT_BO_FLAGS_SVM XCL_BO_FLAGS_SVM
#define XRT_BO_FLAGS_DEV_ONLY XCL_BO_FLAGS_DEV_ONLY
#define XRT_BO_FLAGS_HOST_ONLY XCL_BO_FLAGS_HOST_ONLY
#define XRT_BO_FLAGS_P2P XCL_BO_FLAGS_P2P

using xrtBufferFlags = uint64_t;
using xrtMemoryGroup = uint32_t;

namespace xrt {

using memory_group = xrtMemoryGroup;

namespace detail {
/// Where a constructor takes a device or a context. Every buffer is the host's memory, so any
/// context can use it.
struct owner {
  owner(const device &) {}
  owner(const hw_context &) {}
};
} // namespace detail

/// Host memory that shim DMAs can read and write. A new buffer holds zeros.
class bo : public detail::handle<tessera::runtime::Buffer> {
public:
  enum class flags : uint32_t {
    normal = XRT_BO_FLAGS_NONE,
    cacheable = XRT_BO_FLAGS_CACHEABLE,
    device_only = XRT_BO_FLAGS_DEV_ONLY,
    host_only = XRT_BO_FLAGS_HOST_ONLY,
    p2p = XRT_BO_FLAGS_P2P,
    svm = XRT_BO_FLAGS_SVM,
  };

  bo() = default;
  bo(detail::owner, size_t size, flags kind, memory_group group) : bo(size, kind, group, nullptr) {}
  bo(detail::owner, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(size, static_cast<flags>(kind), group, nullptr) {}
  bo(detail::owner, size_t size, memory_group group) : bo(size, flags::normal, group, nullptr) {}

  /// Over the caller's memory, which must start on a page and outlive the buffer.
  bo(detail::owner, void *memory, size_t size, flags kind, memory_group group)
      : bo(size, kind, group, memory) {}
  bo(detail::owner, void *memory, size_t size, xrtBufferFlags kind, memory_group group)
      : bo(size, static_cast<flags>(kind), group, memory) {}
  bo(detail::owner, void *memory, size_t size, memory_group group)
      : bo(size, flags::normal, group, memory) {}

  /// A part of `parent`.
  bo(const bo &parent, size_t size, size_t offset);

  size_t size() const;
  uint64_t address() const;
  memory_group get_memory_group() const;
  flags get_flags() const;

  void *map();
  template <typename Pointer>
  Pointer map() {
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

private:
  friend class run;
  bo(size_t size, flags kind, memory_group group, void *memory);
};

} // namespace xrt
