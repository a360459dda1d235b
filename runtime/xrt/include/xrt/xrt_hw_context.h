#pragma once

#include "xrt/experimental/xrt_elf.h"
#include "xrt/xrt_device.h"

namespace xrt {

/// An array of its own, whose cores, locks and memories keep their state from run to run.
class hw_context : public detail::handle<tessera::runtime::Context> {
public:
  /// Contexts never compete for the simulator, so neither modes nor priorities change a run.
  enum class access_mode : uint8_t { exclusive, shared };
  using cfg_param_type = std::map<std::string, uint32_t>;
  using qos_type = cfg_param_type;

  hw_context() = default;
  hw_context(const device &npu, const uuid &xclbin_id, access_mode mode = access_mode::shared);
  hw_context(const device &npu, const uuid &xclbin_id, const cfg_param_type &);
  hw_context(const device &npu, const elf &full_elf);
  hw_context(const device &npu, const elf &full_elf, const cfg_param_type &,
             access_mode mode = access_mode::shared);
  /// Has no kernels until add_config().
  hw_context(const device &npu, const cfg_param_type &, access_mode mode = access_mode::shared);
  hw_context(const hw_context &) = default;
  hw_context(hw_context &&) = default;
  hw_context &operator=(const hw_context &) = default;
  hw_context &operator=(hw_context &&) = default;
  ~hw_context();

  void add_config(const elf &full_elf);
  void update_qos(const qos_type &);

  device get_device() const;
  xclbin get_xclbin() const;
  uuid get_xclbin_uuid() const;
  access_mode get_mode() const;
};

} // namespace xrt
