#include "Context.h"
#include "Failure.h"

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

xrt::xclbin registeredXclbin(Npu &npu, const xrt::uuid &id) {
  const std::scoped_lock lock(npu.mutex);
  const auto found = npu.xclbins.find(id);
  if (found == npu.xclbins.end())
    fail("no xclbin with the UUID {0} is registered; call register_xclbin first", id.to_string());
  return found->second;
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

std::string device::get_info(info::device item) const {
  const Npu &npu = stateOf(*this);
  return (item == info::device::name ? npu.model.productName()
                                     : llvm::StringRef(host::kSimulatedBdf))
      .str();
}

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

hw_context::hw_context(const device &npu, const uuid &xclbin_id, access_mode)
    : handle(std::make_shared<Context>(npu, registeredXclbin(stateOf(npu), xclbin_id))) {}

hw_context::hw_context(const device &npu, const elf &full_elf)
    : handle(std::make_shared<Context>(npu, full_elf)) {}

device hw_context::get_device() const { return stateOf(*this).device; }
xclbin hw_context::get_xclbin() const { return stateOf(*this).xclbin; }

} // namespace xrt
