// Moves words between links at one a cycle, and is stepped only to start and to stop.
#pragma once

#include "Stream/Link.h"

namespace tessera::sim {

class Array;

/// A subclass asks for bursts. Stalls cut a burst into runs, whose data is copied when they end.
class Mover : public Agent {
public:
  explicit Mover(Array &array);

  void step() final;
  void streamChanged() override;
  void flush() final;

  /// Ends the run in progress, so that links or settings can change under it.
  void interrupt();
  /// For a source of data. Null stalls it.
  void connect(Link *link);

  bool inBurst() const { return remaining != 0; }
  bool isPaused() const { return isHeld; }
  const Link *inputLink() const { return input; }
  llvm::ArrayRef<Link *> outputLinks() const { return outputs; }

protected:
  enum class Tlast : uint8_t {
    Ignore,
    Mark,   ///< Sets it on the burst's last word.
    Follow, ///< Ends the burst early at the input's, and passes it on.
  };

  /// Bounds what a link holds on the host while both of its ends run.
  static constexpr Cycle kLongestRun = 8192;

  /// Called in each step that finds no burst under way.
  virtual void proceed() = 0;
  /// Sees the words of the input in `from`; the outputs get them too. A source fills `to` instead.
  virtual void transfer(const uint32_t *from, uint32_t *to, uint32_t words) {}
  /// With Options::arbitratesBanks, called before each run. It may set `heldUntil` and
  /// `longestRun`.
  virtual void askForTurn() {}
  /// Called at the end of each step.
  virtual void stepped() {}

  void beginBurst(uint64_t words, Tlast mode);
  void cancelBurst();
  /// Takes words that were skipped off a burst, which must have more.
  void shortenBurst(uint64_t words);
  /// Bursts of `longest` words and more are alike.
  void addBurstTo(State &state, uint64_t longest) const;
  uint64_t wordsOfBurst() const { return remaining; }
  bool isMoving() const { return moving; }
  /// Whether the latest burst ended at its input's TLAST.
  bool sawLast() const { return endedAtLast; }

  Array &array;
  Link *input = nullptr;
  llvm::SmallVector<Link *, 2> outputs;
  bool isHeld = false; ///< Stalls the burst whatever the links say.
  Cycle heldUntil = 0; ///< Likewise, for a time.
  Cycle longestRun;
  /// The input may be fed by the output, so a run must not count on words that are yet to come.
  bool mayLoop = false;

private:
  Cycle earliestStart() const;
  void passOn(uint32_t words);
  void start();
  void stop();
  void plan();
  void tellNeighbours();

  uint64_t remaining = 0;
  Cycle flushedUntil = 0;
  Cycle runDeadline = 0;
  Tlast tlast = Tlast::Ignore;
  bool moving = false;
  bool endedAtLast = false;
};

/// Sends whole packets that a control port or a trace unit hands over.
class PacketSender final : public Mover {
public:
  using Mover::Mover;

  void send(uint32_t header, llvm::ArrayRef<uint32_t> payload = {});
  size_t backlog() const { return words.size() - sent; }
  void addTo(State &state) const;

  bool expectsMore = false;

private:
  void proceed() override;
  void transfer(const uint32_t *from, uint32_t *to, uint32_t count) override;

  std::vector<uint32_t> words; ///< Each packet follows its length.
  size_t sent = 0;
};

/// Takes each word of a link as it arrives.
class WordSink : public Agent {
public:
  explicit WordSink(Scheduler &scheduler) : Agent(scheduler) { link.reader = this; }

  void step() final;
  void streamChanged() final;

  Link link;

protected:
  void addLinkTo(State &state) const;

private:
  virtual void take(Beat beat) = 0;
  Cycle readyAt = 0;
};

} // namespace tessera::sim
