#include "FrameDecoder.h"

#include "tessera/Device/Fields.h"

#include <array>
#include <utility>

namespace tessera::trace {
namespace {

/// A sync frame is written each time that the longest delay field wraps.
constexpr Cycle kSyncCycles = 1 << 18;

enum class Kind : uint8_t { Unknown, Single, Multiple, WithPc, Repeat, Start, Ignored, Sync };

/// A frame is known by the top bits of its first byte. Fields count from the end of the frame.
struct Format {
  uint8_t prefix = 0;
  uint8_t prefixMask = 0;
  Kind kind = Kind::Unknown;
  uint8_t bytes = 1;
  BitField slots;  ///< A slot's number, or a mask of slots.
  BitField amount; ///< A delay, a count or a program counter.
};

constexpr Format kFormats[] = {
    {0x00, 0x80, Kind::Single, 1, {4, 3}, {0, 4}},
    {0x80, 0xE0, Kind::Single, 2, {10, 3}, {0, 10}},
    {0xA0, 0xE0, Kind::Single, 3, {18, 3}, {0, 18}},
    {0xC0, 0xF0, Kind::Multiple, 2, {4, 8}, {0, 4}},
    {0xD0, 0xFC, Kind::Multiple, 3, {10, 8}, {0, 10}},
    {0xD4, 0xFC, Kind::Multiple, 4, {18, 8}, {0, 18}},
    {0xD8, 0xFC, Kind::Repeat, 2, {}, {0, 10}},
    {0xDC, 0xFC, Kind::Ignored, 4},
    {0xE0, 0xF0, Kind::Repeat, 1, {}, {0, 4}},
    {0xF0, 0xFA, Kind::Start, 8},
    {0xFE, 0xFF, Kind::Ignored, 1},
    {0xFF, 0xFF, Kind::Sync, 1},
};
/// Its prefix is also that of a short multiple frame, so only the mode tells them apart.
constexpr Format kWithPc = {0xC4, 0xFC, Kind::WithPc, 4, {18, 8}, {0, 14}};

constexpr std::array<Format, 256> formatsByFirstByte(bool pcMode) {
  std::array<Format, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (const Format &format : kFormats)
      if ((byte & format.prefixMask) == format.prefix &&
          !(pcMode && (format.kind == Kind::Single || format.kind == Kind::Multiple)))
        table[byte] = format;
    if (pcMode && (byte & kWithPc.prefixMask) == kWithPc.prefix)
      table[byte] = kWithPc;
  }
  return table;
}
constexpr std::array<Format, 256> kFormatTables[] = {formatsByFirstByte(false),
                                                     formatsByFirstByte(true)};

} // namespace

void FrameDecoder::addWord(uint32_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) {
    const uint8_t byte = word >> shift;
    if (missingBytes == 0) {
      firstByte = byte;
      missingBytes = kFormatTables[pcMode][byte].bytes;
    }
    frame = frame << 8 | byte;
    if (--missingBytes == 0)
      decodeFrame();
  }
}

void FrameDecoder::decodeFrame() {
  const Format &format = kFormatTables[pcMode][firstByte];
  const uint8_t slots = format.slots.get(frame);
  const uint32_t amount = format.amount.get(frame);
  switch (format.kind) {
  case Kind::Single:
    return play({static_cast<uint8_t>(1 << slots), amount});
  case Kind::Multiple:
    return play({slots, amount});
  case Kind::WithPc:
    return play({slots, 0, amount});
  case Kind::Repeat:
    return repeat(amount);
  case Kind::Start:
    started = true;
    pcMode = firstByte & 1;
    return;
  case Kind::Sync:
    return sync();
  case Kind::Unknown:
    ++unknown;
    return;
  case Kind::Ignored:
    return;
  }
}

/// The cycles are quiet ones, so whatever was on has ended with the first.
void FrameDecoder::sync() {
  if (pcMode)
    return;
  for (; openSlots != 0; openSlots &= openSlots - 1)
    sink.end(firstTrack + std::countr_zero(openSlots), time + 1);
  time += kSyncCycles;
}

void FrameDecoder::play(const Event &event) {
  const auto forEachTrack = [&](unsigned slots, auto action) {
    for (; slots != 0; slots &= slots - 1)
      action(firstTrack + std::countr_zero(slots));
  };
  missedStart |= !started;
  previous = event;
  ++time;
  const uint8_t held = event.delay == 0 ? openSlots & event.slots : 0;
  forEachTrack(openSlots & ~held, [&](int track) { sink.end(track, time); });
  time += event.delay;
  forEachTrack(event.slots & ~held,
               [&](int track) { sink.begin(track, time, event.programCounter); });
  openSlots = event.slots;
  // Records with a program counter say nothing of the cycles between them, so none is held.
  if (event.programCounter)
    forEachTrack(std::exchange(openSlots, 0), [&](int track) { sink.end(track, time + 1); });
}

void FrameDecoder::repeat(uint32_t count) {
  if (!previous)
    return;
  const Event event = *previous;
  const bool isLevel = event.slots == 0 || (event.delay == 0 && !event.programCounter);
  for (; count > 0 && !(isLevel && openSlots == event.slots); --count)
    play(event);
  time += Cycle{count} * (event.delay + 1);
}

} // namespace tessera::trace
