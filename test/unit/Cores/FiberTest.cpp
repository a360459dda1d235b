#include "tessera/Cores/Host/Fiber.h"

#include "Scratch.h"

#include <csignal>
#include <thread>

namespace tessera::host {
namespace {

TEST(Fiber, TakesTurnsWithItsCaller) {
  std::string order;
  std::unique_ptr<Fiber> fiber;
  fiber = valueOf(Fiber::create([&] {
    order += 'a';
    fiber->suspend();
    order += 'c';
  }));
  fiber->resume();
  order += 'b';
  EXPECT_FALSE(fiber->finished());
  fiber->resume();
  EXPECT_EQ(order, "abc");
  EXPECT_TRUE(fiber->finished());
  EXPECT_FALSE(fiber->crash());
}

TEST(Fiber, CanBeAbandonedInsideCodeThatCannotUnwind) {
  bool wentOn = false;
  std::unique_ptr<Fiber> fiber;
  fiber = valueOf(Fiber::create([&]() noexcept {
    fiber->suspend();
    wentOn = true;
  }));
  fiber->resume();
  fiber.reset();
  EXPECT_FALSE(wentOn);
}

TEST(Fiber, SurvivesTheSameSignalTwice) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    const auto fiber = valueOf(Fiber::create([] { std::raise(SIGFPE); }));
    fiber->resume();
    ASSERT_TRUE(fiber->crash());
    EXPECT_EQ(fiber->crash()->signal, SIGFPE);
  }
}

[[gnu::noinline]] int recurse(const volatile int *depth) {
  const volatile int next = *depth + 1;
  return next > 0 ? recurse(&next) + next : 0;
}

TEST(Fiber, OverflowsOnSeveralThreadsAtOnce) {
  const auto overflow = [] {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const auto fiber = valueOf(Fiber::create([] {
        const volatile int depth = 0;
        recurse(&depth);
      }));
      fiber->resume();
      EXPECT_TRUE(fiber->crash() && fiber->crash()->overflowedStack);
    }
  };
  const std::jthread first(overflow), second(overflow);
}

/// A library installs a handler that passes signals back to the one that it found.
void crashInsideAndOutsideAFiber() {
  static struct sigaction found;
  valueOf(Fiber::create([] {}));
  struct sigaction newcomer = {};
  newcomer.sa_flags = SA_NODEFER;
  newcomer.sa_handler = [](int signal) {
    std::fputs("newcomer;", stderr);
    sigaction(signal, &found, nullptr);
    std::raise(signal);
  };
  sigaction(SIGILL, &newcomer, &found);

  const auto fiber = valueOf(Fiber::create([] { std::raise(SIGILL); }));
  fiber->resume();
  std::fputs(fiber->crash() ? "caught;" : "missed;", stderr);
  std::raise(SIGILL);
}

TEST(FiberDeathTest, ALaterHandlerGetsOnlyTheCrashesOutsideFibers) {
  EXPECT_DEATH(crashInsideAndOutsideAFiber(), "^caught;newcomer;");
}

} // namespace
} // namespace tessera::host
