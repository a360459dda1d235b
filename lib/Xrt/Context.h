#pragma once

#include "Design.h"
#include "Queue.h"
#include "xrt/xrt_hw_context.h"

#include <list>

namespace tessera::runtime {

struct Npu {
  host::SimulatedNpu model;
  std::mutex mutex;
  std::map<xrt::uuid, xrt::xclbin> xclbins;
  xrt::uuid lastXclbin;
  unsigned openContexts = 0;
};

/// An xclbin's design, or those of any number of full ELFs.
class Context {
public:
  Context(xrt::device device, xrt::hw_context::access_mode mode, xrt::xclbin xclbin = {});
  ~Context();

  void add(const xrt::elf &elf);

  const xrt::device device;
  const xrt::hw_context::access_mode mode;
  const xrt::xclbin xclbin;
  const std::shared_ptr<Warner> warner = std::make_shared<Warner>();
  const std::shared_ptr<Queue> queue = std::make_shared<Queue>();
  std::list<Design> designs;

private:
  /// The driver is asked for a context once there is a design for it.
  void adopt(std::list<Design> design);
};

} // namespace tessera::runtime
