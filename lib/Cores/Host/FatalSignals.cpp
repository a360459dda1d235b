#include "FatalSignals.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace tessera::host {
namespace {

constexpr size_t kSignalStackBytes = 1 << 16;
constexpr int kFatalSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

/// The handlers of one signal that ours has replaced.
struct Replaced {
  struct sigaction original;
  struct sigaction newcomer; ///< Installed over ours, so it may pass the signal back.
  std::atomic<bool> hasNewcomer;
};

Replaced replacedHandlers[NSIG];
std::atomic<CrashHandler> crashHandler;

void passOn(const struct sigaction &action, int signal, siginfo_t *info, void *signalContext) {
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  } else if (action.sa_flags & SA_SIGINFO) {
    action.sa_sigaction(signal, info, signalContext);
  } else {
    action.sa_handler(signal);
  }
}

void onFatalSignal(int signal, siginfo_t *info, void *signalContext) {
  crashHandler.load()(signal, *info, signalContext);
  Replaced &replaced = replacedHandlers[signal];
  if (!replaced.hasNewcomer.exchange(false))
    return passOn(replaced.original, signal, info, signalContext);
  // With the newcomer in front again, a signal that it passes back goes on to the original.
  sigaction(signal, &replaced.newcomer, nullptr);
  passOn(replaced.newcomer, signal, info, signalContext);
}

class SignalStack {
public:
  SignalStack() {
    stack_t stack = {};
    if (sigaltstack(nullptr, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
      return;
    memory = std::make_unique<char[]>(kSignalStackBytes);
    stack = {.ss_sp = memory.get(), .ss_size = kSignalStackBytes};
    sigaltstack(&stack, nullptr);
  }
  ~SignalStack() {
    const stack_t none = {.ss_flags = SS_DISABLE};
    if (memory)
      sigaltstack(&none, nullptr);
  }

private:
  std::unique_ptr<char[]> memory;
};

} // namespace

void catchFatalSignals(CrashHandler handler) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const bool isFirst = !crashHandler.exchange(handler);
  struct sigaction ours = {};
  ours.sa_sigaction = onFatalSignal;
  // The handler never returns to a crashed fiber, so it must not leave the signal blocked.
  ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : kFatalSignals) {
    struct sigaction found = {};
    sigaction(signal, nullptr, &found);
    if (found.sa_sigaction == onFatalSignal)
      continue;
    Replaced &replaced = replacedHandlers[signal];
    (isFirst ? replaced.original : replaced.newcomer) = found;
    replaced.hasNewcomer = !isFirst;
    sigaction(signal, &ours, nullptr);
  }
}

void provideSignalStack() { thread_local const SignalStack stack; }

} // namespace tessera::host
