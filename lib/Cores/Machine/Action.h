// What a stretch of cycles does, as a list in which only the order counts.
#pragma once

#include "Plan.h"

#include <list>

namespace tessera::machine {

/// One move, step or transfer of one bundle. Its places name that bundle's own flight.
struct Action {
  enum class Kind : uint8_t {
    Capture, ///< Of a source, from Role::A to Role::Result, as the next two.
    Bypass,
    Landing,
    Step,
    Load, ///< From the Extent at Role::Notes, to Role::Result.
    Store ///< From Role::A.
  };
  struct Use {
    Role role;
    Place place;

    bool writes() const { return role >= Role::Result || role == Role::Cursor; }
  };

  /// Empty if it has no such operand.
  Place placeOf(Role role) const {
    const auto *use = std::ranges::find(uses, role, &Use::role);
    return use == uses.end() ? Place() : use->place;
  }

  Kind kind;
  /// The cycle in which its bundle issued, which is negative if that was before the stretch.
  int issue = 0;
  bool outlastsStretch = false; ///< Its bundle does.
  llvm::SmallVector<Use, 8> uses;

  const Move *move = nullptr;
  const Step *step = nullptr;
  const Transfer *transfer = nullptr;
  uint16_t access = 0; ///< Among those of the stretch.
};

using Actions = std::list<Action>;

/// Lets steps and transfers use registers in place of copies, where the outcome is the same. It
/// reorders them to that end.
void dropCopies(Actions &actions);

} // namespace tessera::machine
