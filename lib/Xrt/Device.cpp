#include "Context.h"
#include "Failure.h"
#include "xrt/experimental/xrt_system.h"

using namespace tessera;
using namespace tessera::runtime;

namespace {

/// An xclbin that is registered through one xrt::device is known to all that are open.
std::shared_ptr<Npu> openNpu() {
  static std::mutex mutex;
  static std::weak_ptr<Npu> opened;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<Npu> npu = opened.lock();
  if (!npu)
    opened = npu = std::make_shared<Npu>(valueOf(host::SimulatedNpu::fromEnvironment()));
  return npu;
}

/// The reports that XRT gives as JSON. The simulator has no sensors, so most are empty.
std::string reportOn(const Npu &npu, xrt::info::device item) {
  if (item != xrt::info::device::platform)
    return "{}";
  return llvm::formatv(R"({{"platforms": [{{"static_region": {{"name": "{0}"}}]})",
                       npu.model.productName());
}

} // namespace

namespace xrt {

device::device(unsigned index) : handle(openNpu()) {
  if (index != 0)
    fail("there is no device {0}; the simulator has only device 0", index);
}

device::device(const std::string &bdf) : handle(openNpu()) {
  if (bdf != "0" && bdf != host::kSimulatedBdf)
    fail("there is no device '{0}'; the simulated one is {1}", bdf, host::kSimulatedBdf);
}

device::device(xclDeviceHandle opened) : handle(openNpu()) {
  if (opened != get_handle().get())
    fail<std::invalid_argument>("the handle is not that of an open xrt::device");
}

device::~device() = default;

device::operator xclDeviceHandle() const { return get_handle().get(); }
bool operator==(const device &a, const device &b) { return a.get_handle() == b.get_handle(); }
unsigned system::enumerate_devices() { return 1; }

std::any device::get_info_std(info::device item, const detail::abi &) const {
  const Npu &npu = stateOf(*this);
  switch (item) {
  case info::device::bdf:
    return host::kSimulatedBdf.str();
  case info::device::name:
    return npu.model.productName().str();
  case info::device::interface_uuid:
    return uuid();
  case info::device::kdma:
    return uint32_t(0);
  case info::device::max_clock_frequency_mhz:
    return 0UL; // The simulator counts cycles, and has no clock.
  case info::device::m2m:
  case info::device::nodma:
  case info::device::offline:
    return false;
  default:
    return reportOn(npu, item);
  }
}

uuid device::load_xclbin(const xclbin &file) { return register_xclbin(file); }
uuid device::load_xclbin(const std::string &filename) { return register_xclbin(xclbin(filename)); }
uuid device::load_xclbin(const axlf *bytes) { return register_xclbin(xclbin(bytes)); }

uuid device::register_xclbin(const xclbin &file) {
  Npu &npu = stateOf(*this);
  const std::scoped_lock lock(npu.mutex);
  npu.lastXclbin = file.get_uuid();
  npu.xclbins[npu.lastXclbin] = file;
  return npu.lastXclbin;
}

uuid device::get_xclbin_uuid() const {
  Npu &npu = stateOf(*this);
  const std::scoped_lock lock(npu.mutex);
  return npu.lastXclbin;
}

} // namespace xrt
