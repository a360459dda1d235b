// Jumps, calls and returns.
#include "Meaning.h"

namespace tessera::machine {
namespace {

void jumpAlways(Operands &o) { o.core.jump = o.word(A); }

/// The address to return to is the last source.
void call(Operands &o) {
  jumpAlways(o);
  o.put(Result, o.word(B));
}

template <bool OnZero>
void jumpIf(Operands &o) {
  if ((o.word(A) == 0) == OnZero)
    o.core.jump = o.word(B);
}

void jumpAndCountDown(Operands &o) {
  const uint32_t count = o.word(A);
  jumpIf<false>(o);
  o.put(Result, count - 1);
  o.put(Status, count == 0);
}

constexpr Meaning jumping(llvm::StringRef mnemonic, Meaning::Function function,
                          sim::CoreEvents events = 0) {
  return {.mnemonics = mnemonic, .operate = function, .events = events, .reach = Reach::Course};
}

constexpr Meaning kJumpMeanings[] = {
    jumping("j", jumpAlways),
    jumping("ret", jumpAlways, sim::bitOf(sim::CoreEvent::Return)),
    jumping("jl", call, sim::bitOf(sim::CoreEvent::Call)),
    jumping("jz", jumpIf<true>),
    jumping("jnz", jumpIf<false>),
    jumping("jnzd", jumpAndCountDown),
};

} // namespace

llvm::ArrayRef<Meaning> jumpMeanings() { return kJumpMeanings; }

} // namespace tessera::machine
