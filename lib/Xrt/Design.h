#pragma once

#include "Files.h"
#include "TimelineFile.h"
#include "Warner.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Runtime/SimulatedNpu.h"

namespace tessera::runtime {

/// The program of one container, and a session of it.
class Design {
public:
  Design(const XclbinFile &file, const host::SimulatedNpu &present, Warner &warner);
  Design(std::shared_ptr<const ElfFile> file, const host::SimulatedNpu &present, Warner &warner);

  /// Call it before each launch. An old container tells its device only through its instructions.
  void settle(const Sequence &sequence);
  /// After a hang or a fault, the next launch finds the array reset, as the driver leaves it.
  /// Warnings that were given before are left out.
  sim::Outcome launch(const Sequence &sequence, const HostBuffers &buffers,
                      llvm::ArrayRef<uint32_t> scratchpad);

  const std::shared_ptr<const ElfFile> elf; ///< Null for an xclbin.
  Program program;
  host::SimulatedNpu needed;

private:
  void admit(const std::string &name, const host::SimulatedNpu &present);
  void openSession();

  Warner &warner;
  const sim::Options options = valueOf(optionsByEnvironment());
  const std::string timelinePath = valueOf(timelinePathByEnvironment());

  std::mutex settling;
  std::mutex mutex;
  std::optional<TimelineFile> timeline;
  std::optional<Session> session;
};

} // namespace tessera::runtime
