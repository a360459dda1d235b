#pragma once

namespace xrt {
namespace system {

inline unsigned enumerate_devices() { return 1; }

} // namespace system
} // namespace xrt
