// Launches a program on a simulated array. Every command and library launches through this class.
#pragma once

#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Program/Program.h"
#include "tessera/Runtime/HostBuffers.h"
#include "tessera/Sim/Simulator.h"

namespace tessera {
namespace check {
struct Conditions;
} // namespace check

/// Keeps its array between launches, as a hardware context does. One thread may use it at a time,
/// and any number of sessions may share a program.
class Session {
public:
  /// `program` outlives the session. Only one whose cores are skeletons needs `conditions`, which
  /// do too. Refuses host code that this processor cannot run.
  static llvm::Expected<Session> create(const Program &program, const sim::Options &options = {},
                                        check::Conditions *conditions = nullptr);

  /// Without a handler, what cores print is dropped.
  void onOutput(host::OutputHandler handler) { *output = std::move(handler); }

  /// Runs a whole launch. One that has lost a task counts as a fault, even if it ends.
  sim::Outcome launch(const Sequence &sequence, const HostBuffers &buffers,
                      llvm::ArrayRef<uint32_t> scratchpad = {});

  /// Loads the sequence's image unless the last launch used it, and pauses before the first
  /// instruction. A launch that is still paused is abandoned.
  ///
  /// The sequence and the buffers' bytes are borrowed until the launch ends. The session supplies
  /// control packets, and room for a trace. If it has to lengthen a buffer for that, it works on a
  /// copy, which it writes back at the end. `scratchpad`, if given, replaces the sequence's.
  void start(const Sequence &sequence, const HostBuffers &buffers,
             llvm::ArrayRef<uint32_t> scratchpad = {});
  /// Goes on until `condition` holds, and then returns nothing; or else to the end of the launch.
  /// Pauses change neither results nor times. The condition may read the array as below.
  std::optional<sim::Outcome> runUntil(llvm::function_ref<bool()> condition);
  sim::Outcome finish() { return *runUntil(nullptr); }
  bool isRunning() const { return running != nullptr; }

  // These have no side effects, and work at any time. Names are those of the latest sequence's own
  // device or, if it has none such, of the one other device that has. Those of a fifo's parts are
  // as in physical.mlir, such as `in_cons_buff_0`.

  llvm::Expected<int> lock(TileCoord tile, int id) const;
  llvm::Expected<int> lock(llvm::StringRef name) const;
  /// These are views of the array's own memory, which last as long as the session.
  llvm::Expected<llvm::MutableArrayRef<uint8_t>> buffer(TileCoord tile, uint32_t address,
                                                        uint32_t bytes);
  llvm::Expected<llvm::MutableArrayRef<uint8_t>> buffer(llvm::StringRef name);
  /// What the latest launch, of this region's sequence, left there. Call it while its buffers live.
  std::vector<uint32_t> capture(const TraceRegion &region) const;

  /// For registers and statistics.
  sim::Simulator &array() { return simulator; }
  const sim::Simulator &array() const { return simulator; }

private:
  Session(const Program &program, sim::Simulator simulator, bool hasData);

  sim::CoreLoader loaderOf(const CoreCode &code, check::Conditions *conditions) const;
  sim::Outcome loadFor(const Sequence &sequence);
  void bind(const Sequence &sequence, const HostBuffers &buffers);
  void makeRoomForTrace(const Sequence &sequence);
  sim::Outcome conclude(sim::Outcome outcome);
  llvm::Expected<const sim::NamedPart &> find(sim::NamedPart::Kind kind,
                                              llvm::StringRef name) const;

  /// A buffer of the session's, which stands in for the caller's if there is one.
  struct OwnBuffer {
    std::vector<uint8_t> bytes;
    llvm::MutableArrayRef<uint8_t> original;
  };

  const Program *program;
  bool hasData;
  /// Code that arrives from another build may set it, and the simulator keeps its address.
  std::unique_ptr<bool> hasUnwatchedCode = std::make_unique<bool>();
  /// The simulator borrows it, and so it may not move with the session.
  std::unique_ptr<sim::Launch> request = std::make_unique<sim::Launch>();
  /// Likewise for the cores.
  std::unique_ptr<host::OutputHandler> output = std::make_unique<host::OutputHandler>();
  std::map<unsigned, OwnBuffer> ownBuffers;
  sim::Simulator simulator;

  const Sequence *running = nullptr;
  sim::Outcome loading;                ///< Of the running launch.
  std::optional<uint32_t> loadedImage; ///< By the session itself, for the latest launch.
  std::optional<uint32_t> namingImage;
};

} // namespace tessera
