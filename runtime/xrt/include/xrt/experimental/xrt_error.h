// Hosts include this with XRT's other headers. The simulator keeps no log of errors, so a use does
// not compile: a run's failure is in its state, and in what wait2() throws.
#pragma once

#include "xrt/xrt_device.h"

namespace xrt {

class error;

} // namespace xrt
