// A tile's TileControl ports: control packets come in; replies and completion tokens go out.
#pragma once

#include "Dma/Mover.h"
#include "Reporter.h"

namespace tessera::sim {

class Tile;

bool isToken(uint32_t header);
/// The channel that sent a token, if the word names one.
std::optional<Unit> senderOfToken(const Device &device, uint32_t token);

class ControlPort final : public WordSink {
public:
  explicit ControlPort(Tile &tile);

  void sendToken(DmaChannel channel, uint32_t controllerId);
  void addTo(State &state) const;

  PacketSender sender;
  uint32_t errorFlags = 0;

private:
  enum class Phase : uint8_t { Header, ControlWord, Data, Discarding };

  void take(Beat beat) override;
  void takeControlWord(Beat beat);
  void takeData(Beat beat);
  void write(uint32_t offset, uint32_t value);
  /// Sets the flag, and drops the rest of the stream packet.
  void reject(uint32_t flag, Beat beat, const llvm::Twine &reason);

  Tile &tile;
  Phase phase = Phase::Header;
  uint32_t controlWord = 0;
  llvm::SmallVector<uint32_t, 4> data;
};

/// South 0 of a shim's switch, which leads to the controller that runs the sequence.
class TokenPort final : public WordSink {
public:
  explicit TokenPort(Array &array);

  void addTo(State &state) const;

private:
  void take(Beat beat) override;

  Array &array;
  bool atHeader = true;
};

} // namespace tessera::sim
