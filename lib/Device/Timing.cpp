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
    // Compilers keep requests to locks four cycles apart, and each stalls for one more.
    .core = {.lock = 5,
             .busAccess = 8,
             .loopTrip = 2,
             .jump = 6,
             .call = 12,
             .loadLatency = 7,
             .multiplyLatency = 2,
             // Setting up a hardware loop, then a load, a product and a narrowing store.
             .pipelineFill = 7 + 7 + 5 + 4,
             // One step for each bit.
             .divide = 32,
             // The libraries of Peano and Chess take about as long.
             .scalarFloat = 115,
             .loadUnits = 2,
             .accessBits = 256,
             .vectorBits = 512},
    // The head start is the least that was seen, since a design can rely on no more.
    .sequencer = {.instruction = 112, .blockWord = 4, .pollInterval = 100, .headStart = 25'000},
    // The times of tasks of 64 words, less a cycle for each word.
    .shim = {.readStart = {1590, 740, 433, 336},
             .writeStart = {520, 190, 190, 190},
             .pushGapIfIdle = 2900,
             .pushGapIfBusy = 520},
    .descriptorStart = 2,
    // Fitted to the stalls in the trace of a matrix product.
    .bankPatience = 2,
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
