// Watches every access to the memories of core tiles: for overruns, races and unwritten bytes.
#pragma once

#include "Probes.h"
#include "Reporter.h"

#include <deque>
#include <map>

namespace tessera::sim {

class Array;

/// Races are found with vector clocks, so one is reported whichever access happens to come first.
/// A counting lock hands its counts over in the order of their release, as a fifo does its objects.
/// So an acquire orders a unit after the release of the object that it gets, and not after others.
class Sanitizer final : public LaunchProbe, public WriteProbe, public AccessProbe {
public:
  explicit Sanitizer(Array &array);

  /// All that is past comes before a register write that starts a unit, or sets a lock.
  void unitStarted(Unit unit) override;
  void lockSet(LockRef lock, int value) override;
  void lockAcquired(std::optional<Unit> unit, LockRef lock, int request) override;
  void lockReleased(std::optional<Unit> unit, LockRef lock, int amount) override;
  void pointerAccessed(const CoreUnit &core, const MemoryAccess &access) override;
  void memoryAccessed(Unit unit, const MemoryAccess &access, const SourcePlace &place) override {
    touch(unit, access, place);
  }
  void memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) override;
  void namesChanged() override { buffers.clear(); }
  /// The locks return to 0, and a later configuration need not write those that are to stay so.
  void arrayResets() override { handovers.clear(); }

private:
  /// By actor: the latest of its epochs that is known to be past.
  using Clock = std::vector<uint32_t>;
  struct Stamp {
    uint32_t epoch = 0; ///< 0 for none.
    uint16_t actor = 0;
  };
  struct Byte {
    Stamp write, read;
    bool isWritten = false;
  };
  struct Handover {
    std::deque<std::shared_ptr<const Clock>> counts;
    Clock all; ///< For an acquire that waits for equality, and takes no count.
  };

  void touch(Unit unit, const MemoryAccess &access, const SourcePlace &place);
  /// Faults if a core's access is not inside the buffer that its pointer came from.
  bool checkBounds(Unit core, const MemoryAccess &access, const SourcePlace &place);
  std::optional<uint16_t> actorOf(Unit unit) const;
  Unit unitOf(uint16_t actor) const;
  Clock &clockOf(uint16_t actor);
  /// Ends the epoch of every actor.
  Clock present();
  Handover &handoverOf(LockRef lock) { return handovers[{lock.tile, lock.id}]; }
  llvm::MutableArrayRef<Byte> shadowOf(TileCoord owner);
  const NamedPart *bufferAt(TileCoord owner, int64_t address);
  std::string describeByte(TileCoord owner, int64_t address);
  void reportRace(Unit unit, const MemoryAccess &access, int64_t address, Stamp other,
                  bool otherWrites, const SourcePlace &place);

  Array &array;
  int actorsPerTile;
  std::vector<Clock> clocks;
  std::map<std::pair<TileCoord, int>, Handover> handovers;
  std::vector<std::vector<Byte>> shadows;                    ///< By tile.
  std::map<TileCoord, std::map<int64_t, NamedPart>> buffers; ///< By address.
};

} // namespace tessera::sim
