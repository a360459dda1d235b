// What lies under Python's Session.
#pragma once

#include "Programs.h"
#include "Unlocked.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Trace/Recorder.h"

namespace tessera::python {

/// One array. It does not move, since its session points into it.
class Simulation {
public:
  static llvm::Expected<std::unique_ptr<Simulation>> create(const Built &built);

  /// Takes a list of arrays: `number`, `address`, `dtype`, `shape` and `bytes`. The caller keeps
  /// them alive until the launch ends. Replies with the warnings about them.
  llvm::Expected<json::Value> start(const json::Value &arrays);
  /// Replies with the report if the launch ends, and else with null. A negative `until` is the end;
  /// any other is the first cycle of the launch, from that one on, in which something happens.
  llvm::Expected<json::Value> advance(int64_t until);

  /// Each of these takes a `name`, or a `tile` and more.
  llvm::Expected<int> lock(const json::Value &which) const;
  /// Replies with its address and its size.
  llvm::Expected<json::Value> buffer(const json::Value &which);
  llvm::Expected<uint32_t> peek(const json::Value &which) const;
  /// Counted from the start of the latest launch.
  uint64_t cycle() const { return session->array().statistics().cycles - firstCycle; }
  std::string timeline() const;

private:
  explicit Simulation(const Built &built) : program(built.program), warnings(built.warnings) {}

  const std::shared_ptr<const Program> program;
  const WarningPolicy warnings;
  trace::Recorder recorder;
  std::optional<Session> session;
  uint64_t firstCycle = 0;
  /// That of the call under way. A signal handler that runs within it may call again.
  Unlocked *caller = nullptr;
};

} // namespace tessera::python
