#include "tessera/Trace/Decoder.h"

#include "FrameDecoder.h"
#include "tessera/Device/Fields.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::trace {
namespace {
namespace header = fields::packet_header;

constexpr size_t kPayloadWords = 7;
enum Mode : uint8_t { EventTime, EventPc, Execution };

bool isHeader(uint32_t word) {
  constexpr uint32_t kParity = 1U << 31;
  constexpr uint32_t kUsedBits = header::kId.mask() | header::kType.mask() |
                                 header::kSourceRow.mask() | header::kSourceCol.mask() | kParity;
  return (word & ~kUsedBits) == 0 && word == withOddParity(word) &&
         header::kType.get(word) <= static_cast<uint32_t>(TileModule::MemTile);
}

UnitId senderOf(uint32_t word, int columnOffset) {
  return {{static_cast<int>(header::kSourceCol.get(word)) - columnOffset,
           static_cast<int>(header::kSourceRow.get(word))},
          static_cast<TileModule>(header::kType.get(word))};
}

struct Damage {
  uint64_t strayWords = 0;
  bool cutOff = false;
};

/// Calls `visit(header, payload)`. Words of zero between packets are space that was never written.
template <typename Visit>
Damage forEachPacket(llvm::ArrayRef<uint32_t> rest, Visit visit) {
  Damage damage;
  while (!rest.empty()) {
    const uint32_t word = rest.consume_front();
    if (!isHeader(word)) {
      damage.strayWords += word != 0;
      continue;
    }
    llvm::ArrayRef<uint32_t> payload = rest.take_front(kPayloadWords);
    rest = rest.drop_front(payload.size());
    if (rest.empty() || rest.front() == 0)
      while (!payload.empty() && payload.back() == 0)
        payload = payload.drop_back();
    damage.cutOff |= payload.size() < kPayloadWords;
    visit(word, payload);
  }
  return damage;
}

/// Headers hold physical columns, and the driver chooses where a design's column 0 lies. This finds
/// the shift under which the most senders are units of the design.
int findColumnOffset(const std::map<uint32_t, uint32_t> &headers, const Setup &setup) {
  int best = 0;
  int bestScore = 0;
  for (int offset = 0; offset <= static_cast<int>(header::kSourceCol.max()); ++offset) {
    int score = 0;
    for (const uint32_t word : llvm::make_first_range(headers))
      if (const UnitId unit = senderOf(word, offset); setup.configures(unit))
        score += setup.packetId(unit) == header::kId.get(word) ? 2 : 1;
    if (score > bestScore)
      std::tie(best, bestScore) = std::pair(offset, score);
  }
  return best;
}

class CaptureDecoder {
public:
  /// `unitCount` counts the units of all captures that go to this sink.
  CaptureDecoder(const CallCapture &capture, TimelineSink &sink, int &unitCount)
      : setup(*capture.setup), call(capture.call), prefix(call.empty() ? "" : call + ": "),
        sink(sink), unitCount(unitCount) {}
  std::vector<std::string> run(llvm::ArrayRef<uint32_t> capture);

private:
  template <typename... Args>
  void warn(const char *format, Args &&...args) {
    warnings.push_back(prefix + llvm::formatv(format, std::forward<Args>(args)...).str());
  }
  void addUnit(UnitId unit, uint32_t firstWord);
  void warnAbout(const std::string &name, const FrameDecoder &frames);

  const Setup &setup;
  std::string call;
  std::string prefix;
  TimelineSink &sink;
  int &unitCount;
  std::map<UnitId, FrameDecoder> units;
  std::vector<std::string> warnings;
};

std::string nameOfUnit(UnitId unit) { return unitName(unit.tile, nameOf(unit.module)); }

void CaptureDecoder::addUnit(UnitId unit, uint32_t firstWord) {
  const bool known = setup.configures(unit);
  const bool hasStartFrame = firstWord >> 27 == 0xF0 >> 3;
  const uint32_t mode = hasStartFrame ? firstWord >> 24 & 3 : setup.mode(unit);
  if (mode >= Execution)
    return warn("{0} sent an execution trace, whose encoding is not public; it is left out",
                nameOfUnit(unit));
  if (!known)
    warn("{0} sent packets, but the design does not trace it; its tracks are named by slot",
         nameOfUnit(unit));
  const int number = unitCount++;
  sink.addUnit({prefix + nameOfUnit(unit) + (mode == EventPc ? ", in order of events" : ""),
                mode == EventTime, call});
  for (int slot = 0; slot < kSlotsPerUnit; ++slot) {
    TrackInfo track =
        known ? setup.describeSlot(unit, slot) : TrackInfo{.event = "SLOT_" + std::to_string(slot)};
    track.unit = number;
    track.slot = slot;
    sink.addTrack(track);
  }
  units.try_emplace(unit, sink, number * kSlotsPerUnit, mode == EventPc);
}

void CaptureDecoder::warnAbout(const std::string &name, const FrameDecoder &frames) {
  if (frames.startsWithoutStartFrame())
    warn("{0} has no start frame, so its times count from its first packet", name);
  if (frames.endsInsideFrame())
    warn("{0} ends inside a frame", name);
  if (frames.unknownBytes() > 0)
    warn("{0} has {1} bytes that start no known frame; they are skipped", name,
         frames.unknownBytes());
}

std::vector<std::string> CaptureDecoder::run(llvm::ArrayRef<uint32_t> capture) {
  std::map<uint32_t, uint32_t> firstWords; // By header.
  forEachPacket(capture, [&](uint32_t word, llvm::ArrayRef<uint32_t> payload) {
    firstWords.try_emplace(word, payload.empty() ? 0 : payload.front());
  });
  const int offset = findColumnOffset(firstWords, setup);
  std::map<UnitId, uint32_t> senders;
  for (const auto &[word, firstWord] : firstWords)
    senders.try_emplace(senderOf(word, offset), firstWord);
  for (const auto &[unit, firstWord] : senders)
    addUnit(unit, firstWord);

  const Damage damage =
      forEachPacket(capture, [&](uint32_t word, llvm::ArrayRef<uint32_t> payload) {
        if (const auto unit = units.find(senderOf(word, offset)); unit != units.end())
          for (const uint32_t frames : payload)
            unit->second.addWord(frames);
      });

  for (const auto &[unit, frames] : units)
    warnAbout(nameOfUnit(unit), frames);
  if (damage.strayWords > 0)
    warn("{0} words belong to no trace packet; they are skipped", damage.strayWords);
  if (senders.empty())
    warn("the capture holds no trace packet; check that the start event fires and that this is "
         "the trace buffer");
  else if (damage.cutOff)
    warn("the capture is cut off inside a packet, so the timeline may end early");
  else if (capture.back() != 0)
    warn("the capture has no unused space at its end; if it filled its buffer, the timeline ends "
         "early and needs a larger buffer_size");
  return std::move(warnings);
}

} // namespace

std::vector<std::string> decode(llvm::ArrayRef<uint32_t> capture, const Setup &setup,
                                TimelineSink &sink) {
  return decodeCalls(CallCapture{"", capture, &setup}, sink);
}

std::vector<std::string> decodeCalls(llvm::ArrayRef<CallCapture> captures, TimelineSink &sink) {
  std::vector<CallCapture> used;
  llvm::copy_if(captures, std::back_inserter(used), [](const CallCapture &capture) {
    return llvm::any_of(capture.words, std::identity());
  });
  if (used.empty())
    used.push_back(captures.front());
  if (used.size() == 1)
    used.front().call.clear();
  std::vector<std::string> warnings;
  int unitCount = 0;
  for (const CallCapture &capture : used)
    llvm::append_range(warnings, CaptureDecoder(capture, sink, unitCount).run(capture.words));
  return warnings;
}

} // namespace tessera::trace
