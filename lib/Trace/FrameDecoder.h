#pragma once

#include "tessera/Trace/Timeline.h"

namespace tessera::trace {

/// Decodes the payload bytes of one unit into the edges of its eight tracks.
class FrameDecoder {
public:
  /// `pcMode` holds until a start frame says otherwise.
  FrameDecoder(TimelineSink &sink, int firstTrack, bool pcMode)
      : sink(sink), firstTrack(firstTrack), pcMode(pcMode) {}

  void addWord(uint32_t word);

  bool startsWithoutStartFrame() const { return missedStart; }
  bool endsInsideFrame() const { return missingBytes > 0; }
  uint64_t unknownBytes() const { return unknown; }

private:
  /// The cycles of one frame: `delay` quiet ones, then one in which exactly `slots` are true.
  struct Event {
    uint8_t slots = 0;
    uint32_t delay = 0;
    std::optional<uint32_t> programCounter;
  };

  void decodeFrame();
  void sync();
  void play(const Event &event);
  void repeat(uint32_t count);

  TimelineSink &sink;
  int firstTrack;
  bool pcMode;

  uint8_t firstByte = 0;
  uint32_t frame = 0; ///< Its bytes so far, the first one highest.
  int missingBytes = 0;

  std::optional<Event> previous;
  uint8_t openSlots = 0;
  Cycle time = 0;

  bool started = false;
  bool missedStart = false;
  uint64_t unknown = 0;
};

} // namespace tessera::trace
