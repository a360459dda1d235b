// The actions of a stretch in the form in which they run.
#pragma once

#include "Action.h"
#include "tessera/Cores/Datapath/Product.h"

#include <deque>

namespace tessera::machine {

class Routine {
public:
  /// What a routine works on.
  struct Frame {
    Bases bases;
    /// The data memories, by a core's address over sim::Stretch::kPageBytes. Null where none is.
    std::array<uint8_t *, sim::Stretch::kPages> pages{};
    Surroundings *core = nullptr;
  };

  explicit Routine(const Actions &actions);

  /// It notes in `accesses` what it loads and stores. Where no memory is, it loads zeros and stores
  /// nothing, and leaves the report to the array.
  void run(Frame &frame, sim::Stretch::Access *accesses) { runner(*this, frame, accesses); }

  size_t size() const { return operations.size(); }

private:
  /// Any action can be a Step, a Copy, a Merge, a Load or a Store. The others are quicker forms.
  enum class Code : uint8_t {
    Step,
    Address,
    Multiply,
    Merge,
    // Each of these is followed by its forms for 4, 32 and 64 bytes.
    Copy,
    Copy4,
    Copy32,
    Copy64,
    Load,
    Load4,
    Load32,
    Load64,
    Store,
    Store4,
    Store32,
    Store64,
    End
  };
  struct Spot {
    bool operator==(const Spot &) const = default;

    uint16_t base = Place::Constants, offset = 0;
  };
  struct Operation {
    Code code = Code::End;
    uint16_t bytes = 0;
    Spot result, a, b, sums, word;
    /// The bits that a merge writes; the index of an access; the word for which `product` holds.
    uint32_t number = 0;
    /// The bits that a merge keeps. For an address, all if the offset moves the pointer afterwards.
    uint32_t mask = 0;
    datapath::QuickProduct product = nullptr;
    Step *step = nullptr;
  };

  Operation lowerCopy(const Action &action);
  Operation lowerTransfer(const Action &action);
  Operation lowerStep(const Action &action);
  Spot spotOf(const Step &step, Role role);
  static Spot spotOf(Place place) {
    return {static_cast<uint16_t>(place.base), static_cast<uint16_t>(place.offset)};
  }
  static Code forSize(Code general, size_t bytes);
  static void multiplyAnew(Operation &operation, Frame &frame);
  static inline void runAll(Routine &routine, Frame &frame, sim::Stretch::Access *accesses);

  std::vector<Operation> operations;
  std::deque<Step> steps;
  std::vector<uint32_t> constants{0};
  void (*runner)(Routine &, Frame &, sim::Stretch::Access *);
};

} // namespace tessera::machine
