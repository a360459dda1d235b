#include "tessera/Cores/Host/Fiber.h"

#include "Scratch.h"

#include <csignal>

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

} // namespace
} // namespace tessera::host
