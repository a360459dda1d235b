#include "tessera/Cores/Host/Fiber.h"

#include "FatalSignals.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/Compiler.h"

#include <boost/context/detail/fcontext.hpp>

#include <algorithm>
#include <bit>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>
#include <utility>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/common_interface_defs.h>
#endif

namespace tessera::host {
namespace {
// Boost's bare switch. Its `fiber` keeps a pointer to thread-local exception state across a switch,
// which is another thread's once a device has moved between threads.
namespace context = boost::context::detail;

/// Far more than a core has: host frames are larger, and the simulator's calls run here too. Only
/// the pages that are touched take memory.
constexpr size_t kStackBytes = 1 << 20;
constexpr size_t kGuardBytes = 1 << 20;

struct StackBounds {
  const void *bottom = nullptr;
  size_t size = 0;
};

/// Switches to `target`, which then holds the context that switches back. AddressSanitizer has to
/// be told of both switches.
void switchTo(context::fcontext_t &target, [[maybe_unused]] StackBounds &stack,
              void *argument = nullptr) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  void *frames = nullptr;
  __sanitizer_start_switch_fiber(&frames, stack.bottom, stack.size);
  target = context::jump_fcontext(target, argument).fctx;
  __sanitizer_finish_switch_fiber(frames, &stack.bottom, &stack.size);
#else
  target = context::jump_fcontext(target, argument).fctx;
#endif
}

} // namespace

struct Fiber::State {
  std::function<void()> body;
  char *mapping = nullptr; ///< The guard, then the stack.
  context::fcontext_t self = nullptr;
  context::fcontext_t caller = nullptr;
  StackBounds ownStack;
  StackBounds callerStack;
  bool finished = false;
  std::optional<Crash> crash;

  ~State() {
    if (!mapping)
      return;
    __asan_unpoison_memory_region(mapping + kGuardBytes, kStackBytes);
    munmap(mapping, kGuardBytes + kStackBytes);
  }

  [[noreturn]] void finish() {
    finished = true;
    switchTo(caller, callerStack);
    std::abort();
  }
};

namespace {

thread_local Fiber::State *running = nullptr;

struct Registers {
  uintptr_t instruction = 0;
  uintptr_t stack = 0;
};

Registers registersOf(const void *signalContext) {
  [[maybe_unused]] const mcontext_t &machine =
      static_cast<const ucontext_t *>(signalContext)->uc_mcontext;
#if defined(__x86_64__)
  return {static_cast<uintptr_t>(machine.gregs[REG_RIP]),
          static_cast<uintptr_t>(machine.gregs[REG_RSP])};
#elif defined(__aarch64__)
  return {machine.pc, machine.sp};
#else
  return {};
#endif
}

Crash crashOf(const Fiber::State &fiber, int signal, const void *address, Registers registers) {
  const auto bottom = std::bit_cast<uintptr_t>(fiber.ownStack.bottom);
  // A large frame may step over the guard.
  const bool overflows = bottom - 1 - std::bit_cast<uintptr_t>(address) < kGuardBytes ||
                         (registers.stack && registers.stack < bottom);
  const llvm::ArrayRef stack(static_cast<const void *const *>(fiber.ownStack.bottom),
                             kStackBytes / sizeof(void *));
  const size_t unused =
      (std::clamp(registers.stack, bottom, bottom + kStackBytes) - bottom) / sizeof(void *);
  __asan_unpoison_memory_region(stack.data(), kStackBytes);
  return {signal, address, std::bit_cast<const void *>(registers.instruction), overflows,
          stack.drop_front(unused)};
}

void crashRunningFiber(int signal, const siginfo_t &info, const void *signalContext) {
  if (Fiber::State *fiber = running) {
    fiber->crash = crashOf(*fiber, signal, info.si_addr, registersOf(signalContext));
    fiber->finish();
  }
}

void enterFiber(context::transfer_t from) {
  auto *fiber = static_cast<Fiber::State *>(from.data);
#if LLVM_ADDRESS_SANITIZER_BUILD
  __sanitizer_finish_switch_fiber(nullptr, &fiber->callerStack.bottom, &fiber->callerStack.size);
#endif
  fiber->caller = from.fctx;
  fiber->body();
  fiber->finish();
}

} // namespace

Fiber::Fiber(std::unique_ptr<State> state) : state(std::move(state)) {}
Fiber::~Fiber() = default;

llvm::Expected<std::unique_ptr<Fiber>> Fiber::create(std::function<void()> body) {
  catchFatalSignals(crashRunningFiber);
  void *mapping = mmap(nullptr, kGuardBytes + kStackBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED)
    return makeError("cannot allocate a stack: {0}", std::strerror(errno));
  mprotect(mapping, kGuardBytes, PROT_NONE);

  auto state = std::make_unique<State>();
  state->body = std::move(body);
  state->mapping = static_cast<char *>(mapping);
  state->ownStack = {state->mapping + kGuardBytes, kStackBytes};
  state->self =
      context::make_fcontext(state->mapping + kGuardBytes + kStackBytes, kStackBytes, enterFiber);
  return std::unique_ptr<Fiber>(new Fiber(std::move(state)));
}

void Fiber::resume() {
  provideSignalStack();
  State *outer = std::exchange(running, state.get());
  switchTo(state->self, state->ownStack, state.get());
  running = outer;
}

void Fiber::suspend() { switchTo(state->caller, state->callerStack); }
const void *Fiber::stackEnd() const { return state->mapping + kGuardBytes + kStackBytes; }
bool Fiber::finished() const { return state->finished; }
const std::optional<Crash> &Fiber::crash() const { return state->crash; }

} // namespace tessera::host
