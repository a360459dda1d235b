#include "experimental/xrt_ext.h"
#include "experimental/xrt_kernel.h"

#include <csignal>
#include <cstdio>
#include <unistd.h>

static void onCrash(int) {
  constexpr char kText[] = "the host's crash\n";
  _exit(write(STDOUT_FILENO, kText, sizeof kText - 1) > 0);
}

int main() {
  std::signal(SIGSEGV, onCrash);
  const xrt::device device(0);
  const xrt::hw_context context(device, xrt::elf("full.elf"));
  xrt::kernel kernel = xrt::ext::kernel(context, "main:sequence");

  alignas(4096) static int memory[8] = {1, 2, 3, 4};
  xrt::bo whole = xrt::ext::bo(device, memory, sizeof memory);
  whole.sync(XCL_BO_SYNC_BO_TO_DEVICE);
  xrt::run run = kernel(whole, xrt::bo(whole, 16, 16));
  run.wait2();
  whole.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
  std::printf("own memory: %d %d %d %d\n", memory[4], memory[5], memory[6], memory[7]);

  memory[0] = -1;
  whole.sync(XCL_BO_SYNC_BO_TO_DEVICE);
  xrt::runlist list(context);
  list.add(run);
  list.execute();
  try {
    list.wait();
  } catch (const xrt::runlist::command_error &error) {
    std::printf("the kernel's crash: state %d\n", error.get_command_state());
  }
  std::fflush(stdout);
  std::raise(SIGSEGV);
}
