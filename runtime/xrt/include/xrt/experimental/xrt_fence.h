// Hosts include this with XRT's other headers. The simulator has no fences, so a use does not
// compile.
#pragma once

#include "xrt/xrt_device.h"

namespace xrt {

class fence;

} // namespace xrt
