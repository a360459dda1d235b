#include "tessera/Device/Timing.h"

namespace tessera {
namespace {

constexpr Timing kAie2Timing{
    .stream = {.slavePort = {4, 2},
               .outerMaster = {4, 2},
               .localMaster = {2, 1},
               .switchFifo = {16, 1},
               .dmaIntake = {16, 0},
               .cascadeWordsPerSide = 2},
    .core = {.lock = 4,
             .busAccess = 8,
             .loopTrip = 2,
             // Two jumps, each with five delay slots.
             .call = 12,
             // One step for each bit.
             .divide = 32,
             // The scalar unit has no floating point, so that goes through the vector unit or a
             // library.
             .scalarFloat = 8,
             .loadUnits = 2,
             .accessBits = 256,
             .vectorBits = 512},
    // Slow on purpose: sequences that work on hardware push more short tasks than a queue holds.
    .sequencer = {.instruction = 250, .blockWord = 4, .pollInterval = 100},
    .descriptorStart = 2,
    .broadcast = 2,
};

constexpr Timing kAie2pTiming = [] {
  Timing timing = kAie2Timing;
  timing.core.accessBits = 512;
  return timing;
}();

} // namespace

const Timing &timingOf(Arch arch) {
  return arch == Arch::AIE1 || arch == Arch::AIE2 ? kAie2Timing : kAie2pTiming;
}

} // namespace tessera
