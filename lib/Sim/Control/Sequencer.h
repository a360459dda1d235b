// The controller: applies configurations and runs instruction streams, letting time pass between.
#pragma once

#include "Diagnosis/Leftovers.h"
#include "Diagnosis/StallWatch.h"
#include "Reporter.h"
#include "tessera/Sim/Simulator.h"

namespace tessera::sim {

class Channel;
class Tile;

class Sequencer {
public:
  explicit Sequencer(Array &array) : array(array), leftovers(array) {}

  Outcome load(uint32_t id);
  Outcome configure(const Configuration &configuration);
  Outcome launch(const InstructionStream &stream, const Launch &launch);

  void receiveToken(Unit sender);
  void noteDroppedToken(uint32_t token, Finding reason);

  /// When the latest configuration had settled, and instructions could begin.
  Cycle settledAt() const { return settleCycle; }
  bool isConfiguring() const { return configures; }
  bool gaveUpOnBusyCore() const { return stalls.gaveUpOnBusyCore(); }
  /// Whether another launch of this sequence would begin by resetting the array.
  bool nextLaunchResets() const;
  /// Whether the sequence has taken no token that shows the end of the channel's last task.
  bool mayOutlastWaits(const Channel &channel) const;
  /// The place of an instruction that is still to come in this launch and writes the register.
  std::optional<SourcePlace> laterWriteTo(uint32_t address) const;

  // For skipping repeats, in State.cpp.
  size_t position() const { return instructionIndex; }
  /// Whether it waits for something that only a change of the array's State can bring.
  bool isBlocked() const;
  void addTo(State &state);
  /// How often, up to `limit`, the instructions from here on repeat `count` from `first` on.
  uint64_t repeatsOf(size_t first, size_t count, uint64_t limit) const;
  /// Goes on in the same wait, that many instructions later.
  void skip(size_t count);
  /// Moves an instruction, and its place, as far as the latest skip went.
  void followSkip(size_t &index, SourcePlace &place) const;

private:
  struct Tokens {
    uint64_t received = 0;
    uint64_t consumed = 0;
    uint64_t dropped = 0;
    uint64_t blockedWaits = 0;
    Finding dropReason;
  };
  struct Target {
    Tile *tile;
    uint32_t offset;
  };

  void execute(const Write &write);
  void execute(const MaskWrite &write);
  void execute(const MaskPoll &poll);
  void execute(const BlockWrite &write);
  void execute(const Sync &sync);
  void execute(const AddressPatch &patch);
  void execute(const LoadPdi &load);
  void execute(const CreateScratchpad &create);
  void execute(const UpdateRegister &update);
  void execute(const OpaqueInstruction &opaque);
  /// Nothing else wants the array, so no preemption point is taken.
  void execute(const Preempt &) {}
  void execute(const NoOp &) {}

  void apply(const Configuration &configuration);
  void awaitToken(Unit sender);
  /// Stores a 48-bit quantity in a word and the low half of the next.
  void writeAddress(uint32_t address, uint64_t value);
  /// Faults for an address that is misaligned or off the device.
  std::optional<Target> targetOf(uint32_t address);
  void letPass(Cycle cycles);
  void awaitNextPoll(const MaskPoll &poll, const Channel *polled);
  /// Whether a wait can be seen never to end. Without a channel, only if nothing at all runs.
  /// Control packets can change anything, so their count must still be `packetsBefore`.
  bool isHopeless(const Channel *channel, uint64_t packetsBefore) const;
  SourcePlace placeOf(size_t index) const {
    return index < places.size() ? places[index] : SourcePlace{};
  }
  void reportProgress() const;
  bool hasStopped() const;
  void fault(std::string message);
  /// `wait` is what the sequence itself waits for.
  void hang(Wait wait, bool atLimit);
  Outcome finish();

  Array &array;
  Leftovers leftovers;
  StallWatch stalls{array};
  std::map<Unit, Tokens> tokens;
  std::optional<Unit> awaited;
  std::pair<MaskPoll, const Channel *> polling{}; ///< The latter is null unless it polls a channel.
  Cycle tokenCycle = 0;                           ///< When the latest arrived.
  llvm::ArrayRef<uint32_t> hostScratchpad;
  std::vector<uint32_t> scratchpad;
  llvm::ArrayRef<Instruction> instructions; ///< Of the launch under way.
  llvm::ArrayRef<SourcePlace> places;
  size_t instructionIndex = 0;
  size_t latestSkip = 0;
  bool configures = false;
  Cycle settleCycle = 0;
  Outcome outcome;
};

} // namespace tessera::sim
