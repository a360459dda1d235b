#include "tessera/Sim/TraceEncoder.h"

#include <bit>
#include <utility>

namespace tessera::sim {

namespace {
constexpr uint32_t kFiller = 0xFE, kSync = 0xFF, kPcMask = 0x3FFF;
constexpr Cycle kShortLimit = 1 << 4, kMediumLimit = 1 << 10, kLongLimit = 1 << 18;
} // namespace

void TraceEncoder::start(uint64_t timer, bool withPc) {
  recordsPc = withPc;
  writeFrame((0xF0U | withPc) << 24 | (timer >> 32 & 0xFFFFFF), 4);
  writeFrame(static_cast<uint32_t>(timer), 4);
}

void TraceEncoder::hold(uint8_t slots, Cycle cycles, uint32_t programCounter) {
  if (!cycles)
    return;
  if (std::exchange(pc, programCounter) != programCounter || slots != repeatableSlots) {
    writeRepeats();
    repeatableSlots = 0;
  }
  if (!slots) {
    quietCycles += recordsPc ? 0 : cycles;
    return;
  }
  // A repeat copies a frame's delay too, so a level needs a frame without one first.
  for (; cycles && !repeatableSlots; --cycles) {
    repeatableSlots = quietCycles ? 0 : slots;
    writeEvent(slots, std::exchange(quietCycles, 0));
  }
  for (repeats += cycles; repeats >= kMediumLimit; repeats -= kMediumLimit - 1)
    writeFrame(0xD800 | (kMediumLimit - 1), 2);
}

void TraceEncoder::stop() {
  writeRepeats();
  // Only a later frame tells a decoder that the last event has ended.
  if (quietCycles)
    writeEvent(0, std::exchange(quietCycles, 0) - 1);
  repeatableSlots = 0;
  fillWord();
  while (words.size() % kTracePayloadWords)
    words.push_back(kFiller * 0x01010101);
}

void TraceEncoder::writeEvent(uint8_t slots, Cycle delay) {
  uint32_t mask = slots;
  if (recordsPc)
    return writeFrame(0xC4000000 | mask << 18 | (pc & kPcMask), 4);
  // A sync frame stands for each wrap of the longest delay field.
  for (; delay >= kLongLimit; delay -= kLongLimit)
    writeFrame(kSync, 1);
  auto time = static_cast<uint32_t>(delay);
  if (std::has_single_bit(mask)) {
    uint32_t slot = std::countr_zero(mask);
    if (delay < kShortLimit)
      writeFrame(slot << 4 | time, 1);
    else if (delay < kMediumLimit)
      writeFrame(0x8000 | slot << 10 | time, 2);
    else
      writeFrame(0xA00000 | slot << 18 | time, 3);
  } else if (delay < kShortLimit) {
    writeFrame(0xC000 | mask << 4 | time, 2);
  } else if (delay < kMediumLimit) {
    writeFrame(0xD00000 | mask << 10 | time, 3);
  } else {
    writeFrame(0xD4000000 | mask << 18 | time, 4);
  }
}

void TraceEncoder::writeRepeats() {
  auto count = static_cast<uint32_t>(std::exchange(repeats, 0));
  if (count >= kShortLimit)
    writeFrame(0xD800 | count, 2);
  else if (count)
    writeFrame(0xE0 | count, 1);
}

void TraceEncoder::writeFrame(uint32_t frame, int bytes) {
  if (partialBytes + bytes > kWordBytes)
    fillWord();
  partialBytes += bytes;
  partialWord |= frame << 8 * (kWordBytes - partialBytes);
  if (partialBytes == kWordBytes) {
    words.push_back(std::exchange(partialWord, 0));
    partialBytes = 0;
  }
}

void TraceEncoder::fillWord() {
  while (partialBytes)
    writeFrame(kFiller, 1);
}

} // namespace tessera::sim
