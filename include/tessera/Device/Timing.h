// How long each part of an array takes, in cycles. The simulator and both estimates of a core's
// time read this one table. The numbers come from public descriptions, not from a device.
#pragma once

#include "tessera/Device/Basics.h"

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
  uint64_t call = 0;     ///< There and back.
  uint64_t divide = 0;
  uint64_t scalarFloat = 0;
  uint64_t loadUnits = 0;
  uint64_t accessBits = 0; ///< Of one load or store.
  uint64_t vectorBits = 0; ///< Of one vector operation.
};

/// The processor that runs an instruction stream.
struct SequencerTiming {
  uint64_t instruction = 0;
  uint64_t blockWord = 0; ///< For each word of a block write, on top of the instruction.
  uint64_t pollInterval = 0;
};

struct Timing {
  StreamTiming stream;
  CoreTiming core;
  SequencerTiming sequencer;
  uint64_t descriptorStart = 0; ///< From a descriptor's lock to its first word.
  uint64_t broadcast = 0;       ///< Of an event, to any module.
};

const Timing &timingOf(Arch arch);

} // namespace tessera
