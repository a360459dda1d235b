#pragma once

#include "Failure.h"
#include "TimelineFile.h"
#include "tessera/Runtime/Environment.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Runtime/SimulatedNpu.h"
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

/// The program of one container, and a session of it.
class Context {
public:
  Context(xrt::device device, xrt::xclbin xclbin);
  Context(xrt::device device, xrt::elf elf);

  /// After a hang or a fault, the next launch finds the array reset, as the driver leaves it.
  /// Warnings that were given before are left out.
  sim::Outcome launch(const Sequence &sequence, const HostBuffers &buffers,
                      llvm::ArrayRef<uint32_t> scratchpad);
  /// Prints a warning, unless one about the same subject was printed before. Throws a fatal one.
  void warnOnce(Warning warning, const std::string &subject, const llvm::Twine &message);

  const xrt::device device;
  const xrt::xclbin xclbin; ///< One of these two is empty.
  const xrt::elf elf;
  Program program; ///< Only the first launch changes it, if it does not tell its device.

private:
  void admit(const std::string &name);
  void openSession();

  const WarningPolicy warnings = valueOf(WarningPolicy::fromEnvironment());
  const sim::Options options = valueOf(optionsByEnvironment());
  const std::string timelinePath = valueOf(timelinePathByEnvironment());

  std::mutex mutex;
  std::optional<TimelineFile> timeline;
  std::optional<Session> session;
  std::set<std::string> warned;
};

} // namespace tessera::runtime
