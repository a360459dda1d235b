// A path through the switches, from one writer to one reader, with its buffers summed.
#pragma once

#include "Scheduler/Scheduler.h"
#include "WordQueue.h"

#include "llvm/ADT/SmallVector.h"

namespace tessera::sim {

constexpr uint64_t kEndless = uint64_t{1} << 46;

/// When one end of a link moved each word. Words are numbered from 0, and those of a run move in
/// consecutive cycles.
class Progress {
public:
  /// Words whose data has been copied. An open run goes on past them.
  uint64_t count = 0;

  /// Begins a run that is taken to go on for ever, until close().
  void open(Cycle now);
  void close();
  bool isRunning() const { return isOpen; }
  bool movesAt(Cycle now) const { return isOpen || (count && timeOf(count - 1) == now); }

  /// kNever for a word that no run holds.
  Cycle timeOf(uint64_t index) const;
  /// The first word from `index` on that moves later than cycle `word + lag`, or never.
  uint64_t firstLateWord(uint64_t index, int64_t lag) const;
  void forgetBefore(uint64_t index);

private:
  /// Word i of the run moves in cycle i + lag.
  struct Run {
    uint64_t first;
    int64_t lag;
  };
  llvm::SmallVector<Run, 4> runs;
  bool isOpen = false;
};

/// A word can be read `latency` cycles after it was written, and can be written one cycle after
/// the word `capacity` places ahead of it was read. Either end thus affects the other only in a
/// later cycle, which is what lets each plan on the other's open run.
class Link {
public:
  uint32_t capacity = 0;
  uint32_t latency = 1;
  Agent *reader = nullptr;                     ///< Null where a route leaves the array or ends.
  Agent *writer = nullptr;                     ///< Behind an arbiter, the one that it served last.
  llvm::SmallVector<const Agent *, 1> feeders; ///< All that may write.
  llvm::SmallVector<Agent *, 0> watchers;      ///< Woken in each cycle in which an end changes.
  TileCoord endTile;
  Port endPort;

  Progress written;
  Progress read;
  Cycle lastPacketEnd = kNever; ///< The cycle after the latest TLAST was written.

  uint64_t size() const { return written.count - read.count; }
  /// The first cycle in which the next word can be read, or written.
  Cycle nextArrival() const;
  Cycle nextRoom() const;
  /// How many words can be read, or written, one a cycle from `start`.
  uint64_t readable(Cycle start) const;
  uint64_t writable(Cycle start) const;
  /// Up to and including the next TLAST; kEndless if none has been written.
  uint64_t wordsToLast() const { return lasts.empty() ? kEndless : lasts.front() + 1 - read.count; }

  /// The words of runs. Who adds or takes some then says how many, with added() or dropped().
  WordQueue data;
  void added(uint32_t words);
  void markLast(Cycle end);
  /// Has the writer copy its run so far, if that many words are not here yet.
  void fetch(uint32_t words) {
    if (size() < words)
      writer->flush();
  }
  void dropped(uint32_t words);

  /// Single words, for an end that has checked nextRoom() or nextArrival().
  void push(Beat beat, Cycle now);
  Beat peek();
  Beat pop(Cycle now);

  /// Both ends must have been flushed.
  void addTo(State &state) const;

  void tellReader(Cycle now) { tell(reader, now); }
  void tellWriter(Cycle now) { tell(writer, now); }

private:
  void tell(Agent *end, Cycle now) {
    if (end)
      end->streamChanged();
    for (Agent *watcher : watchers)
      watcher->wakeBy(now);
  }

  llvm::SmallVector<uint64_t, 2> lasts;
};

} // namespace tessera::sim
