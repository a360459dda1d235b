#pragma once

#include "xrt/experimental/xrt_xclbin.h"

using xclDeviceHandle = void *;

namespace xrt {

namespace info {
enum class device : unsigned { bdf, name };
} // namespace info

/// The simulated NPU. There is one, with index 0.
class device : public detail::handle<tessera::runtime::Npu> {
public:
  device() = default;
  explicit device(unsigned index);
  explicit device(int index) : device(static_cast<unsigned>(index)) {}
  explicit device(const std::string &bdf);

  template <info::device item>
  std::string get_info() const {
    return get_info(item);
  }
  std::string get_info(info::device item) const;

  uuid register_xclbin(const xclbin &file);
  uuid load_xclbin(const xclbin &file) { return register_xclbin(file); }
  uuid load_xclbin(const std::string &filename) { return register_xclbin(xclbin(filename)); }
  /// Of the xclbin that was last registered.
  uuid get_xclbin_uuid() const;

  /// Only identifies the device. Programs print it.
  operator xclDeviceHandle() const { return get_handle().get(); }
};

} // namespace xrt
