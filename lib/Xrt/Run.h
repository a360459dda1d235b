#pragma once

#include "Kernel.h"
#include "xrt/xrt_kernel.h"

namespace tessera::runtime {

struct Run {
  /// A buffer or a number. Hosts pass 0 for a buffer that the sequence does not use.
  struct Argument {
    xrt::bo buffer;
    uint64_t number = 0;
  };

  /// What an instruction buffer and a count were last read as.
  struct Instructions {
    std::vector<uint8_t> bytes;
    uint64_t count = 0;
    Sequence sequence;
  };

  explicit Run(std::shared_ptr<const Kernel> kernel);
  /// The command borrows from this object, and so must end first.
  ~Run();

  ert_cmd_state state() const { return command ? command->state.load() : ERT_CMD_STATE_NEW; }
  /// False if the deadline came first. Throws what kept the simulator from launching.
  bool await(Deadline deadline) const;
  /// For a run that has ended without completing.
  std::string failure() const;

  std::shared_ptr<const Kernel> kernel;
  std::vector<Argument> arguments;
  xrt::bo scratchpad; ///< Empty until the host asks for it.
  std::optional<Instructions> instructions;
  std::vector<std::function<void(ert_cmd_state)>> callbacks;
  std::shared_ptr<Command> command; ///< Of the last start.
  ert_packet packet{};
};

/// What the exceptions of runs and run lists hold.
struct FailedRun {
  ert_cmd_state state = ERT_CMD_STATE_ERROR;
  std::string message;
  xrt::run run;
};

/// A run's arguments as they were at its start.
class Launch {
public:
  /// Who calls: a host program, or xrt::embedding::execute.
  enum class Caller { Host, Embedder };

  /// Throws if the arguments make no command, or the run is overdue. Waits for any earlier start.
  Launch(Run &run, Caller caller);
  /// Returns the run's new command.
  std::shared_ptr<Command> submit(std::shared_ptr<const Command> predecessor = nullptr) &&;

private:
  ert_cmd_state simulate(Command &command) const;

  Run *run;
  Caller caller;
  const Sequence *sequence = nullptr;
  std::vector<std::pair<size_t, xrt::bo>> used; ///< By the index of their argument.
  std::vector<uint32_t> scratchpad;
};

} // namespace tessera::runtime
