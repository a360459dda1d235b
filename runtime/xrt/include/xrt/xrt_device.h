#pragma once

#include "xrt/experimental/xrt_exception.h"
#include "xrt/experimental/xrt_xclbin.h"

#include <any>
#include <type_traits>

using xclDeviceHandle = void *;

namespace xrt {

namespace info {
enum class device : unsigned {
  bdf,
  interface_uuid,
  kdma,
  max_clock_frequency_mhz,
  m2m,
  name,
  nodma,
  offline,
  electrical,
  thermal,
  mechanical,
  memory,
  platform,
  pcie_info,
  host,
  aie,
  aie_shim,
  dynamic_regions,
  vmr,
  aie_mem,
};
} // namespace info

namespace detail {
/// The release that a host was compiled for. No answer of this library depends on it.
struct abi {
  unsigned numbers[3] = {};
};

/// A value of the type that get_info gives for `item`.
template <info::device item>
auto info_sample() {
  using info::device;
  if constexpr (item == device::interface_uuid)
    return uuid();
  else if constexpr (item == device::kdma)
    return uint32_t();
  else if constexpr (item == device::max_clock_frequency_mhz)
    return 0UL;
  else if constexpr (item == device::m2m || item == device::nodma || item == device::offline)
    return false;
  else
    return std::string();
}
} // namespace detail

/// The simulated NPU. There is one, with index 0.
class device : public detail::handle<tessera::runtime::Npu> {
public:
  device() = default;
  explicit device(unsigned index);
  explicit device(int index) : device(static_cast<unsigned>(index)) {}
  explicit device(const std::string &bdf);
  explicit device(const char *bdf) : device(std::string(bdf)) {}
  explicit device(xclDeviceHandle opened);
  device(const device &) = default;
  device(device &&) = default;
  device &operator=(const device &) = default;
  device &operator=(device &&) = default;
  ~device();

  template <info::device item>
  auto get_info() const {
    return std::any_cast<decltype(detail::info_sample<item>())>(get_info_std(item, {}));
  }
  std::any get_info_std(info::device item, const detail::abi &) const;

  uuid register_xclbin(const xclbin &file);
  uuid load_xclbin(const xclbin &file);
  uuid load_xclbin(const std::string &filename);
  uuid load_xclbin(const axlf *bytes);
  /// Of the xclbin that was last registered.
  uuid get_xclbin_uuid() const;

  /// Only identifies the device. Programs print it.
  operator xclDeviceHandle() const;
};

bool operator==(const device &a, const device &b);
inline bool operator!=(const device &a, const device &b) { return !(a == b); }

} // namespace xrt
