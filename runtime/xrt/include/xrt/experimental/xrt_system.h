#pragma once

namespace xrt {
namespace system {

unsigned enumerate_devices();

} // namespace system
} // namespace xrt
