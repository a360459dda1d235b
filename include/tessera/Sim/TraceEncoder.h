// The frame encoder of a trace unit.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

constexpr int kTracePayloadWords = 7;

/// Turns the history of eight slots into payload words. Packet headers are not its job.
class TraceEncoder {
public:
  /// Event-PC frames carry the program counter in place of time.
  void start(uint64_t timer, bool withPc = false);
  /// Records cycles in which exactly the slots of the mask are true. How a history is cut into
  /// calls makes no difference.
  void hold(uint8_t slots, Cycle cycles, uint32_t programCounter = 0);
  /// Writes what is held back, and fills the last packet.
  void stop();

  /// Finished words. The caller removes those that it has sent, in whole packets.
  std::vector<uint32_t> words;

private:
  void writeEvent(uint8_t slots, Cycle delay);
  void writeRepeats();
  void writeFrame(uint32_t frame, int bytes);
  void fillWord();

  bool recordsPc = false;
  uint32_t pc = 0;
  uint32_t partialWord = 0;
  int partialBytes = 0;
  Cycle quietCycles = 0;
  uint8_t repeatableSlots = 0; ///< Of the last frame, if it had no delay.
  Cycle repeats = 0;
};

} // namespace tessera::sim
