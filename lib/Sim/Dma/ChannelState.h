// What a DMA channel is doing, for whoever wants to look.
#pragma once

#include "Dma/Descriptors.h"
#include "tessera/Sim/Core.h"

#include "llvm/ADT/SmallVector.h"

namespace tessera::sim {

struct Task {
  int firstBd = 0;
  int passes = 0; ///< Still to end.
  bool sendsToken = false;
  bool loops = false;
  bool isStatic = false; ///< It comes from a configuration.
  SourcePlace place;
  size_t instruction = 0; ///< That pushed it.
  /// The chain as it was when the task was pushed. Empty for one that loops.
  llvm::SmallVector<std::pair<int, Descriptors::Content>, 1> asPushed;
};

struct ChannelState {
  enum class Phase : uint8_t {
    Idle,
    ChoosingBd, ///< Out of order: reading the header that names it.
    Acquiring,
    Starting,
    Header,
    Data,
    Compressed, ///< Sending the packed form of the whole transfer.
    GroupMask,
    GroupBytes,
    Ending, ///< Its last word has moved, but is slow to reach memory.
    Failed,
  };

  Phase phase = Phase::Idle;
  int bd = 0;
  uint32_t wordsDone = 0; ///< Of that descriptor.
  Transfer current;       ///< That descriptor, as it was read.
  Task task;              ///< The one that runs, or that ran last.
  llvm::SmallVector<Task, 0> queue;
  uint64_t tasksPushed = 0;
  uint64_t tasksDone = 0;
  uint64_t totalWords = 0;
  std::string failure;
};

} // namespace tessera::sim
