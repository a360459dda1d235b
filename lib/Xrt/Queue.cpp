#include "Queue.h"

#include "Printing.h"
#include "tessera/Support/Interruption.h"

#include <pthread.h>
#include <thread>

namespace tessera::runtime {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kNap = 1ms;
constexpr int kNapsBeforeLeaving = 100;
constexpr auto kListenerPeriod = 100ms;

/// One for all queues, so that a fork can hold it.
std::mutex queuesMutex;
std::atomic<unsigned> forks = 0;
std::atomic<unsigned> busyWorkers = 0;
std::atomic<bool> isExiting = false;

/// The simulator must not go on while the process destroys its statics.
void stopWorkers() {
  isExiting = true;
  // A kernel that never returns to the simulator cannot be stopped.
  for (const auto limit = Clock::now() + 2s; busyWorkers > 0 && Clock::now() < limit;)
    std::this_thread::sleep_for(kNap);
}

void watchProcess() {
  [[maybe_unused]] static const bool isWatching = [] {
    std::atexit(stopWorkers);
    pthread_atfork([] { queuesMutex.lock(); }, [] { queuesMutex.unlock(); },
                   [] {
                     queuesMutex.unlock();
                     ++forks;
                     busyWorkers = 0;
                   });
    return true;
  }();
}

} // namespace

Deadline deadlineAfter(std::chrono::milliseconds timeout) {
  // Hosts write "for ever" as the largest value, which the clock cannot hold.
  if (timeout == 0ms || timeout > std::chrono::years(100))
    return std::nullopt;
  return Clock::now() + timeout;
}

void Queue::submit(const std::shared_ptr<Command> &command, bool isAwaited) {
  watchProcess();
  const Lock lock(queuesMutex);
  if (!isAwaited)
    provideWorker();
  waiting.push_back(command);
}

bool Queue::isOrphaned() const { return running && running != forks.load(); }

void Queue::provideWorker() {
  if (worker == forks.load())
    return;
  std::thread([self = shared_from_this()] { self->serve(); }).detach();
  worker = forks;
}

void Queue::serve() {
  Lock lock(queuesMutex);
  for (int naps = 0; naps < kNapsBeforeLeaving || !waiting.empty(); ++naps) {
    lock.unlock();
    std::this_thread::sleep_for(kNap);
    lock.lock();
    ++busyWorkers;
    for (; hasWork() && !isExiting; naps = 0)
      runNext(lock, nullptr);
    --busyWorkers;
  }
  worker.reset();
}

bool Queue::wait(Command &command, Deadline deadline) {
  const xrt::embedding::listener *listener = currentListener();
  Lock lock(queuesMutex);
  while (!command.hasEnded() && !(deadline && Clock::now() >= *deadline)) {
    if (hasWork() && !deadline) {
      runNext(lock, &command);
      continue;
    }
    if (isOrphaned()) {
      std::erase_if(waiting, [&](const auto &other) { return other.get() == &command; });
      command.report = "the process forked during a run of this context; make a new context\n";
      errors += "tessera: error: " + command.report;
      end(lock, command, ERT_CMD_STATE_ERROR);
      continue;
    }
    if (hasWork())
      provideWorker();
    const auto pause =
        std::min(Clock::now() + kListenerPeriod, deadline.value_or(Clock::time_point::max()));
    if (ended.wait_until(lock, pause) == std::cv_status::timeout && listener) {
      lock.unlock();
      deliver();
      if (listener->poll())
        cancel(command);
      lock.lock();
    }
  }
  const bool hasEnded = command.hasEnded();
  lock.unlock();
  deliver();
  return hasEnded;
}

void Queue::cancel(Command &command) {
  Lock lock(queuesMutex);
  command.isCancelled = true;
  const auto place = std::ranges::find(waiting, &command, &std::shared_ptr<Command>::get);
  if (place == waiting.end())
    return;
  const std::shared_ptr<Command> kept = std::move(*place);
  waiting.erase(place);
  command.report = "it was aborted before it began";
  end(lock, command, ERT_CMD_STATE_ABORT);
}

void Queue::deliver() {
  Lock lock(queuesMutex);
  if (output.empty() && errors.empty())
    return;
  const std::string printed = std::exchange(output, {}), reported = std::exchange(errors, {});
  lock.unlock();
  printForCore(printed);
  print(reported);
}

void Queue::runNext(Lock &lock, Command *awaited) {
  const std::shared_ptr<Command> command = std::move(waiting.front());
  waiting.pop_front();
  running = forks;
  command->state = ERT_CMD_STATE_RUNNING;
  lock.unlock();
  const ert_cmd_state state = perform(*command, awaited);
  command->work = nullptr;
  lock.lock();
  running.reset();
  end(lock, *command, state);
}

ert_cmd_state Queue::perform(Command &command, Command *awaited) {
  if (const auto before = std::exchange(command.predecessor, nullptr);
      before && before->state != ERT_CMD_STATE_COMPLETED) {
    command.report = "an earlier run of its list failed";
    return ERT_CMD_STATE_ABORT;
  }
  const xrt::embedding::listener *waiter = currentListener();
  std::string printed, reported;
  const xrt::embedding::listener keeper{printed, reported, nullptr};
  const auto post = [&] {
    const Lock lock(queuesMutex);
    output += std::exchange(printed, {});
    errors += std::exchange(reported, {});
  };
  const Interruption interruption([&] {
    post();
    if (waiter && awaited) {
      const xrt::embedding::listener *inner = xrt::embedding::listen(waiter);
      deliver();
      if (waiter->poll())
        command.isCancelled = awaited->isCancelled = true;
      xrt::embedding::listen(inner);
    }
    return command.isCancelled || (isExiting && !awaited);
  });
  xrt::embedding::listen(command.isListenedTo ? &keeper : nullptr);
  ert_cmd_state state = ERT_CMD_STATE_ERROR;
  try {
    state = command.isCancelled ? ERT_CMD_STATE_ABORT : command.work(command);
  } catch (const std::exception &problem) {
    command.report = problem.what();
    command.problem = std::current_exception();
  }
  xrt::embedding::listen(waiter);
  post();
  return state;
}

void Queue::end(Lock &lock, Command &command, ert_cmd_state state) {
  command.work = nullptr;
  command.state = state;
  ended.notify_all();
  if (!command.onEnd)
    return;
  lock.unlock();
  std::exchange(command.onEnd, nullptr)(state);
  lock.lock();
}

} // namespace tessera::runtime
