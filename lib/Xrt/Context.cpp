#include "Context.h"

namespace tessera::runtime {

/// As many as the NPU's driver allows.
static unsigned contextLimitOf(const host::SimulatedNpu &npu) {
  return npu.arch == Arch::AIE2 ? 6 : 32;
}

static xrt::xclbin registeredXclbin(Npu &npu, const xrt::uuid &id) {
  const std::scoped_lock lock(npu.mutex);
  const auto found = npu.xclbins.find(id);
  if (found == npu.xclbins.end())
    fail("no xclbin with the UUID {0} is registered; call register_xclbin first", id.to_string());
  return found->second;
}

Context::Context(xrt::device device, xrt::hw_context::access_mode mode, xrt::xclbin xclbin)
    : device(std::move(device)), mode(mode), xclbin(std::move(xclbin)) {
  const host::SimulatedNpu &present = stateOf(this->device).model;
  if (!this->xclbin)
    return;
  std::list<Design> design;
  design.emplace_back(stateOf(this->xclbin), present, *warner);
  adopt(std::move(design));
}

Context::~Context() {
  Npu &npu = *device.get_handle();
  const std::scoped_lock lock(npu.mutex);
  npu.openContexts -= !designs.empty();
}

void Context::add(const xrt::elf &elf) {
  if (xclbin)
    fail("cannot add {0} to the context of an xclbin; make a context from the ELF",
         stateOf(elf).name);
  std::list<Design> design;
  design.emplace_back(sharedStateOf(elf), stateOf(device).model, *warner);
  adopt(std::move(design));
}

void Context::adopt(std::list<Design> design) {
  Npu &npu = stateOf(device);
  const std::scoped_lock lock(npu.mutex);
  const host::SimulatedNpu &needed = design.front().needed;
  if (designs.empty() && npu.openContexts >= contextLimitOf(needed))
    fail("{0} contexts are open, and the driver of {1} allows no more; reuse one, or free one with "
         "all its kernels and runs",
         npu.openContexts, needed.deviceName());
  npu.openContexts += designs.empty();
  designs.splice(designs.end(), design);
}

} // namespace tessera::runtime

using namespace tessera::runtime;

namespace xrt {

hw_context::hw_context(const device &npu, const uuid &xclbin_id, access_mode mode)
    : handle(std::make_shared<Context>(npu, mode, registeredXclbin(stateOf(npu), xclbin_id))) {}

hw_context::hw_context(const device &npu, const uuid &xclbin_id, const cfg_param_type &)
    : hw_context(npu, xclbin_id) {}

hw_context::hw_context(const device &npu, const cfg_param_type &, access_mode mode)
    : handle(std::make_shared<Context>(npu, mode)) {}

hw_context::hw_context(const device &npu, const elf &full_elf, const cfg_param_type &qos,
                       access_mode mode)
    : hw_context(npu, qos, mode) {
  add_config(full_elf);
}

hw_context::hw_context(const device &npu, const elf &full_elf)
    : hw_context(npu, full_elf, cfg_param_type()) {}

hw_context::~hw_context() = default;

void hw_context::add_config(const elf &full_elf) { stateOf(*this).add(full_elf); }
void hw_context::update_qos(const qos_type &) { stateOf(*this); }
device hw_context::get_device() const { return stateOf(*this).device; }
xclbin hw_context::get_xclbin() const { return stateOf(*this).xclbin; }
uuid hw_context::get_xclbin_uuid() const { return get_xclbin() ? get_xclbin().get_uuid() : uuid(); }
hw_context::access_mode hw_context::get_mode() const { return stateOf(*this).mode; }

} // namespace xrt
