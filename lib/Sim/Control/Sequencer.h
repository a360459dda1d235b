// The controller: the agent that applies configurations and runs instruction streams.
#pragma once

#include "Control/Watchdog.h"
#include "tessera/Sim/Simulator.h"

namespace tessera::sim {

class Array;

/// All that it is doing lies in its members, so the scheduler can stop between any two cycles.
class Sequencer final : public LeadAgent {
public:
  explicit Sequencer(Array &array) : array(array) {}

  // Each of these begins a job, in place of any that is under way, and borrows its arguments.
  void beginLoad(uint32_t id);
  void beginConfiguration(llvm::ArrayRef<ConfigStep> steps);
  void beginLaunch(const InstructionStream &stream, const Launch &launch);
  bool hasJob() const { return phase != Phase::Idle; }
  std::optional<Rest> step() override;
  /// Once step() has asked for no further rest: how the job has ended.
  Outcome endJob();

  void receiveToken(Unit sender);
  void noteDroppedToken(Unit sender) { ++tokens[sender].dropped; }

  /// Of the launch under way.
  llvm::ArrayRef<Instruction> instructions() const { return sequence; }
  /// The index of the instruction under way.
  size_t position() const { return instructionIndex; }
  SourcePlace placeOf(size_t index) const {
    return index < places.size() ? places[index] : SourcePlace{};
  }
  bool isConfiguring() const { return configuration.has_value(); }
  /// When the latest configuration had settled, and instructions could begin.
  Cycle settledAt() const { return settleCycle; }
  /// Null if none has come or been awaited.
  const Tokens *tokensOf(Unit sender) const;

  // For skipping repeats, in State.cpp.
  /// Whether it waits for something that only a change of the array's State can bring.
  bool isBlocked() const;
  void addTo(State &state);
  /// How often, up to `limit`, the instructions from here on repeat `count` from `first` on.
  uint64_t repeatsOf(size_t first, size_t count, uint64_t limit) const;
  /// Goes on in the same wait, that many instructions later.
  void skip(size_t count);
  /// Moves an instruction, and its place, as far as the latest skip went.
  void followSkip(size_t &index, SourcePlace &place) const;

  Watchdog *watchdog = nullptr; ///< Must be set before the first job.

private:
  /// What it does next.
  enum class Phase : uint8_t {
    Idle,
    Fetch,
    Retire, ///< Takes the time of the instruction that it has run.
    Advance,
    Drained,
    Configure,
    Settle,
    Settled,
    Poll,
    ChooseSender,
    AwaitToken,
    CheckToken,
    Done,
  };
  struct Target {
    Tile *tile;
    uint32_t offset;
  };

  // The course of a job. Those that return no rest are followed at once by the next phase.
  void dropJob();
  std::optional<Rest> proceed();
  std::optional<Rest> fetch();
  Rest retire();
  Rest endSequence();
  void apply(llvm::ArrayRef<ConfigStep> steps, Cycle mostSettling);
  std::optional<Rest> configure();
  std::optional<Rest> poll();
  void chooseSender();
  std::optional<Rest> awaitToken();
  void checkToken();
  Rest restFor(Cycle cycles) const;
  Rest restUntilQuiet(Cycle mostCycles) const;
  void hangIf(std::vector<Finding> verdict);
  void reportProgress() const;
  bool hasStopped() const;

  // The effects of instructions, in Instructions.cpp. One that takes time sets the phase.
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
  /// Stores a 48-bit quantity in a word and the low half of the next.
  void writeAddress(uint32_t address, uint64_t value);
  /// Faults for an address that is misaligned or off the device.
  std::optional<Target> targetOf(uint32_t address);
  void fault(std::string message);

  Array &array;
  Phase phase = Phase::Idle;
  Outcome outcome;

  llvm::ArrayRef<Instruction> sequence;
  llvm::ArrayRef<SourcePlace> places;
  llvm::ArrayRef<uint32_t> hostScratchpad;
  std::optional<Cycle> sequenceBegin; ///< Until the last instruction has ended.
  size_t instructionIndex = 0;
  size_t latestSkip = 0;
  std::optional<llvm::ArrayRef<ConfigStep>> configuration; ///< The steps that are still to come.
  Cycle longestSettling = 0;                               ///< After those.
  std::optional<PollWait> polling;
  std::optional<TokenWait> awaited;
  int sendersChosen = 0; ///< Of the tiles that the Sync under way covers.

  std::map<Unit, Tokens> tokens;
  Cycle tokenCycle = 0; ///< When the latest arrived.
  std::vector<uint32_t> scratchpad;
  Cycle settleCycle = 0;
};

} // namespace tessera::sim
