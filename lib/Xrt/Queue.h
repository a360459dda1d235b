// Launches go on in the background, in the order of their starts.
#pragma once

#include "xrt/detail/ert.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace tessera::runtime {

class Queue;

using Deadline = std::optional<std::chrono::steady_clock::time_point>;
/// None for a timeout of 0, as in XRT.
Deadline deadlineAfter(std::chrono::milliseconds timeout);

/// One start of a run.
struct Command {
  /// Gives the last state, and fills in `report`. It and `onEnd` may be called on any thread.
  std::function<ert_cmd_state(Command &)> work;
  std::function<void(ert_cmd_state)> onEnd;
  /// In a run list: unless that has completed, this is aborted.
  std::shared_ptr<const Command> predecessor;
  std::shared_ptr<Queue> queue;
  /// What it prints is kept for a thread that waits, since a listener serves only its own thread.
  bool isListenedTo = false;

  std::atomic<ert_cmd_state> state = ERT_CMD_STATE_QUEUED;
  std::atomic<bool> isCancelled = false;
  /// A wait for it has expired, so the host may never want its result.
  std::atomic<bool> isOverdue = false;
  /// These two may be read once it has ended.
  std::string report;
  std::exception_ptr problem;

  bool hasEnded() const {
    const ert_cmd_state now = state;
    return now != ERT_CMD_STATE_QUEUED && now != ERT_CMD_STATE_RUNNING;
  }
};

/// A thread that waits with no deadline does the work itself, which saves two switches of thread on
/// each launch. A worker takes whatever it finds when it looks, once a millisecond.
class Queue : public std::enable_shared_from_this<Queue> {
public:
  /// With `isAwaited`, the caller promises to call wait() next, so no worker is needed.
  void submit(const std::shared_ptr<Command> &command, bool isAwaited = false);
  /// False if the deadline came first. The thread's listener may cancel the command.
  bool wait(Command &command, Deadline deadline = {});
  void cancel(Command &command);
  /// Prints what commands have left for a listener.
  void deliver();

private:
  using Lock = std::unique_lock<std::mutex>;

  bool hasWork() const { return !running && !waiting.empty(); }
  bool isOrphaned() const;
  void provideWorker();
  void serve();
  void runNext(Lock &lock, Command *awaited);
  ert_cmd_state perform(Command &command, Command *awaited);
  void end(Lock &lock, Command &command, ert_cmd_state state);

  std::condition_variable ended;
  std::deque<std::shared_ptr<Command>> waiting;
  /// How often the process had forked when the running command began, and when the worker did.
  /// A child has neither of their threads.
  std::optional<unsigned> running, worker;
  std::string output, errors;
};

} // namespace tessera::runtime
