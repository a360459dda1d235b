// A DMA channel: its task queue, and the execution of descriptors.
#pragma once

#include "Descriptors.h"
#include "DmaMemory.h"
#include "Mover.h"

namespace tessera::sim {

class Tile;

class Channel final : public Mover {
public:
  Channel(Tile &tile, DmaChannel id);

  void writeControl(uint32_t value);
  void push(uint32_t queueWord);
  uint32_t status() const;
  void clearStatus(uint32_t bits) { stickyStatus &= ~bits; }
  uint32_t wordsWritten() const { return ++progressReads, wordsDone; }
  /// The finish-on-TLAST count register.
  uint32_t peekCount() const { return counts.empty() ? 0 : counts.front(); }
  uint32_t popCount();
  void setPadWord(uint32_t word) { memory.padWord = word; }

  Wait explain() const override;
  /// Whether a descriptor of a task that is running or waiting releases the lock.
  bool mayRelease(LockRef lock) const;
  bool owesToken() const;
  /// Whether it has stopped with part of an object, or with data that the host still has to send.
  bool isMidTransfer() const;
  /// What it will never finish.
  std::optional<Finding> leftover(llvm::StringRef when) const;
  bool receives() const { return unit.channel->direction == DmaDirection::S2MM; }
  /// Whether it is a shim's, and has been given the host's data to move.
  bool servesHost() const;
  bool receivesTrace() const;
  bool sendsPacketsWith(uint32_t id) const {
    return !receives() && current.header && fields::packet_header::kId.get(*current.header) == id;
  }
  void beginLaunch() { earlierWords = totalWords; }
  std::string describeProgress() const;
  bool lastTaskSendsToken() const { return (queue.empty() ? task : queue.back()).sendsToken; }
  SourcePlace place() const;
  bool isIdle() const { return phase == Phase::Idle && queue.empty(); }
  /// Whether a task that runs or waits has yet to read the descriptor.
  bool willRead(int id) const;
  void addTo(State &state);

  const Unit unit;
  Link intake; ///< Unused by MM2S.
  ActivityLog log;
  uint64_t tokensSent = 0;

private:
  enum class Phase : uint8_t {
    Idle,
    ChoosingBd, ///< Out of order: reading the header that names it.
    Acquiring,
    Starting,
    Header,
    Data,
    Compressed, ///< Sending the packed form of the whole transfer.
    GroupMask,
    GroupBytes,
    Failed,
  };

  struct Task {
    int firstBd = 0;
    int passes = 0; ///< Still to end.
    bool sendsToken = false;
    bool loops = false;
    bool isStatic = false; ///< It comes from a configuration.
    SourcePlace place;
    size_t instruction = 0; ///< That pushed it.
    /// The chain as it was when the task was pushed. Empty for one that loops.
    llvm::SmallVector<std::pair<int, Descriptors::Content>, 1> asPushed;
  };

  // The queue.
  void reset();
  void faultIfNeeded(const Task &pushed) const;
  void noteRacers(llvm::ArrayRef<int> ids, int passes);
  void warnIfRewritten();
  void beginTask();
  void beginPass();
  void endPass();

  // One descriptor.
  void proceed() override;
  void transfer(const uint32_t *from, uint32_t *to, uint32_t words) override;
  uint64_t admit() override;
  void stepped() override;
  void load(int id);
  /// Whether a mem tile's descriptor starts in memory that the channel reaches.
  bool checkWindow();
  void acquire();
  void beginData();
  void beginGroup();
  void endGroup();
  void endData();
  void endDescriptor();
  void stageBurst(Phase next, uint32_t words, Tlast mode = Tlast::Ignore);
  void fail(uint32_t statusBit, const llvm::Twine &reason);

  void addTasksTo(State &state);
  void addTransferTo(State &state);

  std::optional<LockRef> lockNamed(int id) const;
  void note(Activity event);
  bool hasControl(BitField field) const { return field.get(control) != 0; }
  bool isOutOfOrder() const {
    return receives() && hasControl(fields::channel_control::kOutOfOrder);
  }
  std::string fixForIdle() const;
  void loseTask(const Task &pushed, bool isInReset);
  /// The words that it has of an unfinished object, and the object's.
  std::optional<std::pair<uint64_t, uint64_t>> partOfObject() const;

  Tile &tile;
  llvm::SmallVector<Window, 3> lockWindows;
  DmaMemory memory;
  uint32_t control = 0;
  uint32_t stickyStatus = 0;
  llvm::SmallVector<Task, 0> queue;
  llvm::SmallVector<uint32_t, 0> counts;
  uint64_t tasksPushed = 0;
  uint64_t tasksDone = 0;
  uint64_t pushedDescriptors = 0; ///< One bit for each that may be read late.
  uint64_t totalWords = 0;
  mutable uint64_t progressReads = 0;
  uint64_t earlierWords = 0; ///< Those before this launch.

  Phase phase = Phase::Idle;
  Task task;
  int bd = 0;
  Transfer current;
  uint32_t wordsDone = 0;
  Cycle readyAt = 0;
  Cycle lag = 0;
  /// Stream words that are not a plain image of memory: headers and compressed data.
  std::vector<uint32_t> staged;
  size_t stagedDone = 0;
  uint64_t groupMask = 0;
  std::string failure;
};

} // namespace tessera::sim
