// A core's program with all left out that cannot affect when it waits.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::check {

/// An integer, sign-extended from its width. Nothing stands for a value that depends on data.
using Number = std::optional<int64_t>;
using Register = uint32_t;
/// This register never holds a number.
constexpr Register kUnknown = 0;

enum class Opcode : uint8_t {
  // result = a OP b, on integers of `bits` bits. A comparison gives -1 for true.
  Add,
  Subtract,
  Multiply,
  DivideSigned,
  DivideUnsigned,
  RemainderSigned,
  RemainderUnsigned,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRightSigned,
  ShiftRightUnsigned,
  MinSigned,
  MaxSigned,
  MinUnsigned,
  MaxUnsigned,
  Equal,
  NotEqual,
  LessSigned,
  AtMostSigned,
  LessUnsigned,
  AtMostUnsigned,

  Copy,       ///< result = a, cut to `bits`.
  ZeroExtend, ///< result = the low `bits` of a.
  Select,     ///< result = a ? b : c.
  Load,       ///< result = arrays[c][a].
  Store,      ///< arrays[c][a] = b.
  Jump,       ///< To step b.
  JumpUnless, ///< To step b if a is 0. If a is unknown, to step c; if that is 0, the core gives up.
  Spend,      ///< a cycles and b calls of kernels.

  // Lock a, by b.
  AcquireEqual,
  AcquireAtLeast,
  Release,

  PutStream, ///< The word a.
  GetStream,
  PutCascade,
  GetCascade,
  Event,  ///< Number c.
  GiveUp, ///< For reasons[c].
  Halt,
};

struct Step {
  Opcode opcode = Opcode::Halt;
  uint8_t bits = 64;
  Register result = kUnknown;
  uint32_t a = 0, b = 0, c = 0;
  uint32_t place = 0; ///< In Skeleton::places.
};

/// An array of integers that decides control flow: a counter on the stack, or a buffer.
struct IntegerArray {
  std::optional<TileCoord> owner; ///< None for the stack, whose elements are registers.
  uint32_t start = 0;             ///< A byte address, or the first register.
  uint32_t elements = 0;
  uint32_t elementBytes = 0;
};

struct Skeleton {
  std::vector<Step> steps;
  std::vector<Number> registers{Number()}; ///< As the program starts.
  std::vector<IntegerArray> arrays;
  std::vector<sim::SourcePlace> places{{}};
  /// Each continues "core (0, 2) ".
  std::vector<std::string> reasons;
  bool callsKernels = false;
};

} // namespace tessera::check
