// The part of test_utils.h that needs XRT.
#pragma once

#include "xrt/xrt_bo.h"
#include "xrt/xrt_device.h"
#include "xrt/xrt_hw_context.h"
#include "xrt/xrt_kernel.h"

#include <iostream>
#include <stdexcept>
#include <string>

namespace test_utils {

/// The first kernel whose name starts so.
inline std::string get_kernel_name(const xrt::xclbin &xclbin, const std::string &prefix,
                                   int verbosity = 0) {
  std::string others;
  for (const auto &kernel : xclbin.get_kernels()) {
    const std::string name = kernel.get_name();
    if (verbosity >= 1)
      std::cout << "Found kernel " << name << "\n";
    if (name.compare(0, prefix.size(), prefix) == 0)
      return name;
    others += " " + name;
  }
  throw std::runtime_error("the xclbin has no kernel '" + prefix + "', only:" + others);
}

inline void init_xrt_load_kernel(xrt::device &device, xrt::kernel &kernel, int verbosity,
                                 const std::string &xclbinPath, const std::string &kernelName) {
  if (verbosity >= 1)
    std::cout << "Loading " << xclbinPath << "\n";
  device = xrt::device(0);
  const xrt::xclbin xclbin(xclbinPath);
  const std::string name = get_kernel_name(xclbin, kernelName, verbosity);
  device.register_xclbin(xclbin);
  kernel = xrt::kernel(xrt::hw_context(device, xclbin.get_uuid()), name);
}

} // namespace test_utils
