#include "Path.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

/// The cycles from its issue until a bundle needs the core or a port, if it ever does.
std::optional<int> delayOfFirstNeed(const Plan &plan, int fromDelay) {
  for (const Stage &stage : plan.stages)
    if (stage.needsCore && stage.delay >= fromDelay)
      return stage.delay;
  return std::nullopt;
}

} // namespace

Path::Path(const Plans &plans, const History &history, Heading heading) : heading(heading) {
  constexpr int kLongest = sim::Stretch::kMostCycles;
  int end = kLongest;
  const auto endBeforeNeeds = [&](const Plan &plan, int issue) {
    if (const std::optional<int> delay = delayOfFirstNeed(plan, -issue))
      end = std::min(end, issue + *delay);
  };
  for (const auto &[age, address] : llvm::enumerate(history))
    endBeforeNeeds(*plans[address], -1 - static_cast<int>(age));

  bool isLoopKnown = true, isTooLong = false;
  int lastLoopEnd = 0;
  uint32_t next = heading.next, count = heading.loopCount;
  for (int cycle = 0; cycle < end && next < plans.size() && plans[next]; ++cycle) {
    const Plan &plan = *plans[next];
    endBeforeNeeds(plan, cycle);
    isTooLong = cycle + 1 + (plan.jumps ? code::kDelaySlots : 0) > kLongest - 1;
    if (cycle == end || (plan.jumps && (jumpCycle || isTooLong)))
      break;
    addresses.push_back(next);
    if (plan.jumps) {
      jumpCycle = cycle;
      end = std::min(end, cycle + 1 + code::kDelaySlots);
    }
    isLoopKnown &= !plan.setsUpLoop;
    if (plan.setsLoopEnd || (next == heading.loopEnd && !isLoopKnown))
      break;
    const uint32_t countHere = next == heading.loopEnd ? count : 0;
    if (next == heading.loopEnd) {
      lastLoopEnd = cycle + 1;
      leavesLoop |= count <= 1;
      count -= count != 0;
    }
    next = countHere > 1 ? heading.loopStart : next + plan.bytes;
  }
  // A long loop then needs one path, rather than one for each place in its body.
  if (isTooLong && !jumpCycle && lastLoopEnd)
    addresses.resize(lastLoopEnd);

  for (const uint16_t address : llvm::ArrayRef(addresses).drop_back(!addresses.empty())) {
    trips += address == heading.loopEnd && trips < heading.loopCount;
    if (plans[address]->setsUpLoop)
      loopSetUpAt = address;
  }
}

} // namespace tessera::machine
