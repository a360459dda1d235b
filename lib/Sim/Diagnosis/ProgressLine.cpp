#include "tessera/Sim/ProgressLine.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::sim {
namespace {

constexpr std::chrono::seconds kSilence{1};
constexpr std::chrono::milliseconds kInterval{200};
constexpr llvm::StringLiteral kClearLine = "\r\033[K";

} // namespace

ProgressLine::ProgressLine(llvm::raw_ostream &terminal, size_t instructions,
                           Clock::time_point start)
    : terminal(terminal), instructions(instructions), due(start + kSilence) {}

void ProgressLine::update(size_t instruction, const Statistics &statistics, Clock::time_point now) {
  if (now < due)
    return;
  due = now + kInterval;
  shown = true;
  terminal << llvm::formatv("{0}instruction {1} of {2}, {3:N} cycles, {4:N} MiB moved", kClearLine,
                            instruction + 1, instructions, statistics.cycles,
                            statistics.wordsMoved * kWordBytes >> 20)
                  .str();
}

void ProgressLine::erase() {
  if (std::exchange(shown, false))
    terminal << kClearLine;
}

} // namespace tessera::sim
