#include "ControlPort.h"

#include "Tile.h"
#include "tessera/Formats/ControlPackets.h"

namespace tessera::sim {

namespace header_bits = fields::packet_header;
namespace word_bits = fields::control_word;

namespace {
constexpr uint32_t kHeaderParity = 1, kControlWordParity = 2, kBadAccess = 4, kMisplacedTlast = 8;

constexpr uint32_t kTokenType = 6;
/// Its top bit is also the low bit of the packet type.
constexpr BitField kTokenActor{8, 5};
} // namespace

static uint32_t actorOf(TileKind kind, DmaChannel channel) {
  static constexpr uint8_t kCore[2][2] = {{0, 1}, {6, 7}};
  static constexpr uint8_t kShim[2][2] = {{0, 2}, {6, 7}};
  static constexpr uint8_t kMem[2][6] = {{1, 2, 3, 4, 5, 6}, {16, 17, 18, 19, 20, 22}};
  int direction = static_cast<int>(channel.direction);
  return kind == TileKind::Mem ? kMem[direction][channel.index]
         : isShim(kind)        ? kShim[direction][channel.index]
                               : kCore[direction][channel.index];
}

bool isToken(uint32_t header) { return (header_bits::kType.get(header) & ~1U) == kTokenType; }

std::optional<Unit> senderOfToken(const Device &device, uint32_t token) {
  TileCoord tile{static_cast<int>(header_bits::kSourceCol.get(token)) - device.firstPhysicalCol,
                 static_cast<int>(header_bits::kSourceRow.get(token))};
  if (!isToken(token) || !device.contains(tile))
    return std::nullopt;
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < device.spec(tile).channels; ++index)
      if (actorOf(device.kindOf(tile), {direction, index}) == kTokenActor.get(token))
        return Unit{tile, DmaChannel{direction, index}};
  return std::nullopt;
}

ControlPort::ControlPort(Tile &tile)
    : WordSink(tile.array.scheduler), sender(tile.array), tile(tile) {}

void ControlPort::sendToken(DmaChannel channel, uint32_t controllerId) {
  sender.send(tile.header(header_bits::kId.put(controllerId) | header_bits::kType.put(kTokenType) |
                          kTokenActor.put(actorOf(tile.spec.kind, channel))));
}

static bool hasOddParity(uint32_t word) { return withOddParity(word) == word; }

void ControlPort::take(Beat beat) {
  if (tile.array.stopsAt(beat.word, tile.coord, "a control packet"))
    return;
  switch (phase) {
  case Phase::Header:
    ++tile.array.statistics.controlPackets;
    if (!hasOddParity(beat.word))
      return reject(kHeaderParity, beat,
                    llvm::formatv("its stream header, {0:x8}, has the wrong parity", beat.word));
    if (beat.last)
      return reject(kMisplacedTlast, beat, "it ends after its stream header");
    phase = Phase::ControlWord;
    return;
  case Phase::ControlWord:
    return takeControlWord(beat);
  case Phase::Data:
    return takeData(beat);
  case Phase::Discarding:
    if (beat.last)
      phase = Phase::Header;
    return;
  }
}

void ControlPort::takeControlWord(Beat beat) {
  controlWord = beat.word;
  if (!hasOddParity(controlWord))
    return reject(kControlWordParity, beat,
                  llvm::formatv("its control word, {0:x8}, has the wrong parity", controlWord));
  uint32_t offset = word_bits::kOffset.get(controlWord);
  uint32_t words = word_bits::kWordsLessOne.get(controlWord) + 1;
  auto opcode = static_cast<ControlOpcode>(word_bits::kOpcode.get(controlWord));
  if (opcode > ControlOpcode::WriteAndReply)
    return reject(kBadAccess, beat, "its opcode, 3, has no known meaning");
  if (offset % kWordBytes || offset + words * kWordBytes > tile.array.device.tileSpaceBytes())
    return reject(kBadAccess, beat,
                  llvm::formatv("offset {0:x} is misaligned or runs out of the tile", offset));
  if (beat.last != (opcode == ControlOpcode::Read))
    return reject(kMisplacedTlast, beat,
                  beat.last ? "it ends before its data" : "a read must end its stream packet");
  data.clear();
  phase = Phase::Data;
  if (opcode != ControlOpcode::Read)
    return;
  for (uint32_t i = 0; i < words; ++i)
    data.push_back(tile.read(offset + i * kWordBytes));
  sender.send(tile.header(word_bits::kReplyId.get(controlWord)), data);
  phase = Phase::Header;
}

void ControlPort::takeData(Beat beat) {
  data.push_back(beat.word);
  if (data.size() <= word_bits::kWordsLessOne.get(controlWord)) {
    if (beat.last)
      reject(kMisplacedTlast, beat, "it ends inside its data");
    return;
  }
  if (!beat.last && tile.array.device.arch == Arch::AIE2)
    return reject(kMisplacedTlast, beat,
                  "on this device each control packet must be a stream packet of its own");
  phase = Phase::Header;
  for (auto [index, value] : llvm::enumerate(data))
    write(word_bits::kOffset.get(controlWord) + index * kWordBytes, value);
  if (static_cast<ControlOpcode>(word_bits::kOpcode.get(controlWord)) ==
      ControlOpcode::WriteAndReply)
    sender.send(tile.header(word_bits::kReplyId.get(controlWord)));
}

void ControlPort::write(uint32_t offset, uint32_t value) {
  if (!tile.routesWith(offset) || tile.stored(offset) == value)
    return tile.write(offset, value);
  const uint32_t old = tile.stored(offset);
  tile.array.launchProbes.tell(&LaunchProbe::packetWillReroute);
  tile.write(offset, value);
  tile.array.launchProbes.tell(&LaunchProbe::packetRerouted, tile, offset, old);
}

void ControlPort::reject(uint32_t flag, Beat beat, const llvm::Twine &reason) {
  errorFlags |= flag;
  phase = beat.last ? Phase::Header : Phase::Discarding;
  Reporter &reporter = tile.array.reporter;
  reporter.warn({Finding::Kind::ControlPacketError,
                 llvm::formatv("tile {0} dropped a control packet: {1}", tile.coord, reason.str()),
                 reporter.instructionPlace, tile.coord});
}

TokenPort::TokenPort(Array &array) : WordSink(array.scheduler), array(array) {}

void TokenPort::take(Beat beat) {
  if (atHeader && beat.last)
    if (std::optional<Unit> sender = senderOfToken(array.device, beat.word))
      array.sequencer.receiveToken(*sender);
  atHeader = beat.last;
}

} // namespace tessera::sim
