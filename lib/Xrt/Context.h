#pragma once

#include "Failure.h"
#include "tessera/Program/SimulatorPayload.h"
#include "tessera/Runtime/SimulatedNpu.h"
#include "tessera/Sim/Simulator.h"
#include "xrt/xrt_hw_context.h"

#include <mutex>
#include <set>

namespace tessera::runtime {

struct Npu {
  host::SimulatedNpu model;
  std::mutex mutex;
  std::map<xrt::uuid, xrt::xclbin> xclbins;
  xrt::uuid lastXclbin;
};

/// An array, and the one container whose images and programs it knows.
class Context {
public:
  Context(xrt::device device, xrt::xclbin xclbin);
  Context(xrt::device device, xrt::elf elf);

  /// The id of the image that an xclbin's PDI gives. No `load_pdi` has it.
  static uint32_t imageOfXclbinPdi(size_t index) { return UINT32_MAX - index; }

  /// First loads `image`, if that is not the one in place. After a hang or a fault, the next launch
  /// finds the array reset, as the driver leaves it. Warnings that were given before are left out.
  sim::Outcome launch(std::optional<uint32_t> image, const InstructionStream &stream,
                      sim::Launch launch);
  /// Prints a warning, unless one about the same subject was printed before. Throws a fatal one.
  void warnOnce(Warning warning, const std::string &subject, const llvm::Twine &message);

  const xrt::device device;
  const xrt::xclbin xclbin; ///< One of these two is empty.
  const xrt::elf elf;

private:
  void adopt(const std::string &name, const std::optional<Payload> &section, size_t pdiCount);
  sim::Simulator makeSimulator() const;

  const WarningPolicy warnings = valueOf(WarningPolicy::fromEnvironment());
  host::SimulatorPayload payload;
  std::map<uint32_t, sim::Image> images;

  std::mutex mutex;
  std::optional<sim::Simulator> simulator;
  std::set<std::string> warned;
};

} // namespace tessera::runtime
