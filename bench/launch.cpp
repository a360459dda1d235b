// Launches a design of two buffers as a C++ host program would, for python.py to compare with.
// usage: launch XCLBIN INSTRUCTIONS BYTES LAUNCHES
// Prints the CPU seconds that one launch takes.
#include "xrt/xrt_bo.h"
#include "xrt/xrt_device.h"
#include "xrt/xrt_kernel.h"

#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>

constexpr unsigned kOpcode = 3;

int main(int argc, char **argv) try {
  if (argc != 5)
    throw std::invalid_argument("usage: launch XCLBIN INSTRUCTIONS BYTES LAUNCHES");
  xrt::device device(0);
  const xrt::xclbin xclbin{std::string(argv[1])};
  device.register_xclbin(xclbin);
  const xrt::hw_context context(device, xclbin.get_uuid());
  xrt::kernel kernel(context, "MLIR_AIE");

  xrt::bo instructions(device, std::filesystem::file_size(argv[2]), XCL_BO_FLAGS_CACHEABLE,
                       kernel.group_id(1));
  std::ifstream(argv[2], std::ios::binary).read(instructions.map<char *>(), instructions.size());
  instructions.sync(XCL_BO_SYNC_BO_TO_DEVICE);
  xrt::bo input(device, std::stoul(argv[3]), XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(3));
  xrt::bo output(device, input.size(), XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(4));

  const auto launch = [&] {
    input.sync(XCL_BO_SYNC_BO_TO_DEVICE);
    kernel(kOpcode, instructions, instructions.size() / sizeof(uint32_t), input, output).wait2();
    output.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
  };
  launch();
  const int launches = std::stoi(argv[4]);
  const std::clock_t start = std::clock();
  for (int count = 0; count < launches; ++count)
    launch();
  std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / launches << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
