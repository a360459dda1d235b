// Lets a program stop long work, as for Ctrl-C, with no signal handler in the library.
#pragma once

#include <chrono>
#include <functional>

namespace tessera {

/// While it lives, the launches and checks of the thread that made it call `poll` some ten times a
/// second, on that thread's own stack. Once that returns true, they stop: a launch that was given a
/// condition pauses, any other ends with a fault of the kind Undecided, and a check is undecided.
class Interruption {
public:
  explicit Interruption(std::function<bool()> poll);
  Interruption(const Interruption &) = delete;
  Interruption &operator=(const Interruption &) = delete;
  ~Interruption();

  /// This thread's innermost, or null.
  static Interruption *current();

  /// For the work to call in its loop.
  bool isWanted() { return hasCome || (--callsLeft == 0 && pollIfDue()); }
  bool hasStoppedWork() const { return hasCome; }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr unsigned kCallsPerClockRead = 64;

  bool pollIfDue();

  std::function<bool()> poll;
  Interruption *outer;
  Clock::time_point due;
  unsigned callsLeft = kCallsPerClockRead;
  bool hasCome = false;
};

} // namespace tessera
