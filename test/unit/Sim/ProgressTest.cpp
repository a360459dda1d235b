#include "tessera/Sim/ProgressLine.h"

#include <gtest/gtest.h>

namespace tessera::sim {
namespace {
using namespace std::chrono_literals;

TEST(Progress, TheLineWaitsASecondAndThenKeepsAPace) {
  std::string text;
  llvm::raw_string_ostream terminal(text);
  const ProgressLine::Clock::time_point start;
  const Statistics statistics{.cycles = 1234567, .wordsMoved = 3 << 18};
  ProgressLine line(terminal, 40, start);
  line.update(0, statistics, start + 999ms);
  line.erase();
  EXPECT_EQ(text, "");
  line.update(4, statistics, start + 1000ms);
  line.update(5, statistics, start + 1100ms);
  line.erase();
  EXPECT_EQ(text, "\r\033[Kinstruction 5 of 40, 1,234,567 cycles, 3 MiB moved\r\033[K");
}

} // namespace
} // namespace tessera::sim
