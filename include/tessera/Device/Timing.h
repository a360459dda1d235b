// How long each part of an array takes, in cycles. The simulator and both estimates of a core's
// time read this one table. Those of the sequencer and the shims are published measurements of one
// npu1, which stand for npu2 too; the rest come from public descriptions.
#pragma once

#include "tessera/Device/Basics.h"

#include <array>

namespace tessera {

/// A stage that words pass through.
struct Buffering {
  uint32_t words = 0;
  uint32_t cycles = 0;
};

struct StreamTiming {
  Buffering slavePort;
  Buffering outerMaster; ///< Towards a neighbour.
  Buffering localMaster;
  Buffering switchFifo;
  Buffering dmaIntake;
  uint32_t cascadeWordsPerSide = 0;
};

struct CoreTiming {
  uint64_t lock = 0;
  uint64_t busAccess = 0;
  uint64_t loopTrip = 0; ///< What a skeleton charges for each trip of a loop.
  uint64_t jump = 0;     ///< With its delay slots.
  uint64_t call = 0;     ///< There and back.
  uint64_t loadLatency = 0;
  uint64_t multiplyLatency = 0; ///< Of scalars.
  uint64_t pipelineFill = 0;    ///< From a vector loop's first load to its first store.
  uint64_t divide = 0;
  uint64_t scalarFloat = 0; ///< A sum or a product.
  uint64_t loadUnits = 0;
  uint64_t accessBits = 0; ///< Of one load or store.
  uint64_t vectorBits = 0; ///< Of one vector operation.
};

/// The processor that runs an instruction stream.
struct SequencerTiming {
  uint64_t instruction = 0;
  uint64_t blockWord = 0; ///< A block write takes this for each word, if that is longer.
  uint64_t pollInterval = 0;
  uint64_t headStart = 0; ///< From the start of an image's cores to the next instruction.
};

struct ShimTiming {
  /// From the start of a channel's first, second, third and any later task to its first word.
  std::array<uint64_t, 4> readStart{};
  std::array<uint64_t, 4> writeStart{};
  /// From a push to the next on that channel, by what the first found there.
  uint64_t pushGapIfIdle = 0;
  uint64_t pushGapIfBusy = 0;
};

struct Timing {
  StreamTiming stream;
  CoreTiming core;
  SequencerTiming sequencer;
  ShimTiming shim;
  uint64_t descriptorStart = 0; ///< From a descriptor's lock to its first word.
  uint64_t bankPatience = 0;    ///< How long a channel's buffer lets it leave a bank to cores.
  uint64_t broadcast = 0;       ///< Of an event, to any module.
};

const Timing &timingOf(Arch arch);

} // namespace tessera
