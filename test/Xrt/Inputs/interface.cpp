// The layouts that XRT has, and its calls that pyxrt does not reach.
#include "xrt/experimental/xrt_elf.h"
#include "xrt/experimental/xrt_ext.h"
#include "xrt/experimental/xrt_ini.h"
#include "xrt/experimental/xrt_kernel.h"
#include "xrt/experimental/xrt_message.h"
#include "xrt/experimental/xrt_version.h"

#include <cassert>
#include <future>

template <typename... Classes>
constexpr bool kArePointers = ((sizeof(Classes) == sizeof(std::shared_ptr<int>)) && ...);
static_assert(kArePointers<xrt::bo, xrt::device, xrt::elf, xrt::hw_context, xrt::kernel, xrt::module,
                           xrt::run, xrt::runlist, xrt::xclbin, xrt::xclbin::kernel, xrt::xclbin::arg>);
static_assert(sizeof(xrt::run::command_error) == 40 && sizeof(xrt::runlist::command_error) == 24);
static_assert(!std::is_trivially_copy_constructible_v<xrt::uuid> && sizeof(xrt::uuid) == 16);
static_assert(static_cast<int>(xrt::info::device::name) == 5);

int main() {
  const xrt::device device(0);
  assert(device == xrt::device(0) && device.get_info<xrt::info::device::name>() == "NPU Strix");
  assert(xrt::version::code() >> 16 == 2);
  assert(!xrt::message::detail::enabled(xrt::message::level::info));
  xrt::ini::set("Runtime.verbosity", 6);
  assert(xrt::message::detail::enabled(xrt::message::level::info));

  const xrt::xclbin file(std::string("counter.xclbin"));
  assert(xrt::xclbin(file.get_axlf()).get_uuid() == file.get_uuid());
  const xrt::xclbin::kernel described = file.get_kernel("MLIR_AIE");
  assert(described.get_cus().at(0).get_name() == "MLIR_AIE:MLIRAIE");
  assert(described.get_arg(1).get_offset() == 8);
  assert(described.get_arg(1).get_mems().at(0).get_tag() == "SRAM");
  assert(file.get_aie_partitions().at(0).get_operations_per_cycle() == 2048);

  const xrt::elf elf("full.elf");
  assert(elf.is_full_elf() && elf.get_partition_size() == 1);
  assert(elf.get_cfg_uuid() != xrt::elf("counter.elf").get_cfg_uuid());
  assert(elf.get_kernels().at(0).get_instances().at(0).get_name() == "sequence");

  xrt::bo x = xrt::ext::bo(device, 16), y = xrt::ext::bo(device, 16);
  x.map<int *>()[0] = 7;
  x.async(XCL_BO_SYNC_BO_TO_DEVICE).wait();
  xrt::run run(xrt::ext::kernel(xrt::hw_context(device, elf), "main"));
  run.set_arg("argv0", x);
  run.set_arg(1, xrt::bo(device, y.export_buffer()));
  std::promise<ert_cmd_state> told;
  run.add_callback(
      ERT_CMD_STATE_COMPLETED, [&](const void *, ert_cmd_state state, void *) { told.set_value(state); }, nullptr);
  run.start();
  assert(told.get_future().get() == ERT_CMD_STATE_COMPLETED);
  assert(run.get_ert_packet()->state == ERT_CMD_STATE_COMPLETED);
  y.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
  assert(y.map<int *>()[0] == 7);
}
