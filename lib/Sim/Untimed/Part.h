// The parts of an array that runs without time, and the locks between them.
#pragma once

#include "tessera/Sim/State.h"

namespace tessera::sim {

/// What all parts of one run share.
struct Allowance {
  int64_t steps = 0;
  /// Some part has done what another timing could change, or what only the timed model knows.
  bool isRevoked = false;
  /// The sequence has ended, so its tasks may no longer get anywhere: a next launch could race
  /// them.
  bool isDraining = false;

  /// Returns false, as a step that fails does.
  bool revoke() {
    isRevoked = true;
    steps = 0;
    return false;
  }
};

/// A core or a channel. It moves only when it is pulled, and pulls only those that it waits for.
class Part {
public:
  explicit Part(Allowance &allowance) : allowance(allowance) {}
  Part(const Part &) = delete;
  Part &operator=(const Part &) = delete;
  virtual ~Part() = default;

  /// Takes one step. False if it cannot, which includes a ring of parts that wait for each other.
  bool pull() {
    if (isPulling || --allowance.steps < 0)
      return false;
    isPulling = true;
    const bool hasMoved = step();
    isPulling = false;
    return hasMoved;
  }
  virtual void addTo(State &state) = 0;

protected:
  virtual bool step() = 0;

  Allowance &allowance;

private:
  bool isPulling = false;
};

/// A lock that one part releases and one acquires, so that no order of theirs changes who gets it.
struct Handover {
  int value = 0;
  /// How much more may be released before some timing could make it overflow.
  int credit = 0;
  Part *giver = nullptr;
  Part *taker = nullptr;
  /// Goes the other way between the same parts. What is taken from the one may be given to the
  /// other, since their sum is then bounded.
  Handover *partner = nullptr;

  /// Pulls the giver until there is enough.
  bool take(int amount) {
    while (value < amount)
      if (!giver || !giver->pull())
        return false;
    value -= amount;
    if (partner)
      partner->credit += amount;
    return true;
  }
  /// False if it might overflow.
  bool give(int amount) {
    value += amount;
    return (credit -= amount) >= 0;
  }
};

} // namespace tessera::sim
