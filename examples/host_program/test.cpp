// usage: test XCLBIN INSTRUCTIONS
#include "xrt/xrt_bo.h"
#include "xrt/xrt_device.h"
#include "xrt/xrt_kernel.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

constexpr int kCount = 4096;
constexpr size_t kBytes = kCount * sizeof(int32_t);
constexpr unsigned kOpcode = 3;

int main(int argc, char **argv) try {
  if (argc != 3)
    throw std::invalid_argument("usage: test XCLBIN INSTRUCTIONS");
  xrt::device device(0);
  const xrt::xclbin xclbin{std::string(argv[1])};
  device.register_xclbin(xclbin);
  const xrt::hw_context context(device, xclbin.get_uuid());
  xrt::kernel kernel(context, "MLIR_AIE");

  xrt::bo instructions(device, std::filesystem::file_size(argv[2]), XCL_BO_FLAGS_CACHEABLE,
                       kernel.group_id(1));
  std::ifstream(argv[2], std::ios::binary).read(instructions.map<char *>(), instructions.size());
  instructions.sync(XCL_BO_SYNC_BO_TO_DEVICE);

  xrt::bo a(device, kBytes, XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(3));
  xrt::bo b(device, kBytes, XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(4));
  xrt::bo c(device, kBytes, XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(5));
  for (int i = 0; i < kCount; ++i) {
    a.map<int32_t *>()[i] = 3 * i;
    b.map<int32_t *>()[i] = -5000 - i;
  }
  a.sync(XCL_BO_SYNC_BO_TO_DEVICE);
  b.sync(XCL_BO_SYNC_BO_TO_DEVICE);

  xrt::run run = kernel(kOpcode, instructions, instructions.size() / sizeof(uint32_t), a, b, c);
  if (run.wait() != ERT_CMD_STATE_COMPLETED)
    throw std::runtime_error("the kernel did not complete");
  c.sync(XCL_BO_SYNC_BO_FROM_DEVICE);

  for (int i = 0; i < kCount; ++i)
    if (c.map<int32_t *>()[i] != std::max(2 * i - 5000, 0))
      throw std::runtime_error("element " + std::to_string(i) + " is wrong");
  std::cout << "PASS: C++ on " << device.get_info<xrt::info::device::name>() << '\n';
} catch (const std::exception &error) {
  std::cerr << "FAIL: " << error.what() << '\n';
  return 1;
}
