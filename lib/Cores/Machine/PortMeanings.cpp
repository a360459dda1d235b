// What a core says to the array: events, locks, streams, cascades, and that it is done.
#include "Meaning.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace tessera::machine {
namespace {

using sim::CoreEvent;

void halt(Operands &o) { o.core.isHalted = true; }

/// AIE2 has the number as an operand, and AIE2P a form for each.
template <uint32_t Number>
void raiseEvent(Operands &o) {
  const uint32_t number = Number + o.word(A);
  if (number < 2)
    o.core.request.events |= sim::bitOf(number ? CoreEvent::Event1 : CoreEvent::Event0);
  else
    o.core.remark(o.step.address, llvm::Twine("by which the program signals ") +
                                      (number == 2 ? "a warning" : "an error"));
}

template <std::optional<sim::LockRequest> sim::Issue::*Request>
void useLock(Operands &o) {
  if (!o.has(C) || o.word(C) != 0)
    o.request().*Request = {static_cast<int>(o.word(A)), static_cast<int>(o.word(B))};
}

template <bool Waits>
void askForWord(Operands &o) {
  Note &note = o.note();
  note.beat = {};
  note.hasSucceeded = true;
  o.request().getStream = &note.beat;
  o.core.triedGet = Waits ? nullptr : &note;
}

void takeWord(Operands &o) {
  const Note &note = o.note();
  o.put(Result, note.beat.word);
  o.put(Status, note.hasSucceeded << 1 | note.beat.last);
}

uint32_t withOddParity(uint32_t header) {
  return header | (std::popcount(header) % 2 ? 0 : 1U << 31);
}

// Each gives a word, and whether the source after its own asks to end the packet.

sim::Beat plainWord(const Operands &o) { return {o.word(A), (o.word(B) & 1) != 0}; }

sim::Beat packetHeader(const Operands &o) {
  const TileCoord tile = o.core.array.tile();
  return {withOddParity((o.word(A) & 0x1F) | o.word(B) << 12 | tile.row << 16 | tile.col << 21),
          (o.word(C) & 1) != 0};
}

sim::Beat controlHeader(const Operands &o) {
  return {withOddParity(o.word(A) | o.word(B) << 20 | o.word(C) << 22 | (o.word(D) & 0x1F) << 24),
          (o.word(E) & 1) != 0};
}

template <sim::Beat (*Make)(const Operands &), bool Waits, bool IsLast>
void offerWord(Operands &o) {
  Note &note = o.note();
  note.beat = Make(o);
  note.beat.last |= IsLast;
  note.hasSucceeded = true;
  o.request().putStream = &note.beat;
  o.core.triedPut = Waits ? nullptr : &note;
}

void tellSuccess(Operands &o) { o.put(Status, o.note().hasSucceeded); }

/// The last at which the answer can reach `srMS0` in time.
constexpr uint8_t kPutStage = 2;

template <sim::Beat (*Make)(const Operands &), bool Waits, bool IsLast>
constexpr Meaning putting(llvm::StringRef mnemonic) {
  return {mnemonic, tellSuccess, " ms,", offerWord<Make, Waits, IsLast>, kPutStage};
}

void offerCascade(Operands &o) {
  if (!o.word(Enable))
    return;
  std::memcpy(o.note().cascade.data(), o[A].data(), sizeof(sim::CascadeWord));
  o.request().putCascade = &o.note().cascade;
}

template <uint32_t Part>
void takeCascade(Operands &o) {
  placeCascade(o, Part + o.number() + o.word(Position), o[Result]);
}

template <size_t Count>
constexpr std::array<Meaning, Count> reachingArray(const Meaning (&rows)[Count]) {
  std::array<Meaning, Count> all = std::to_array(rows);
  for (Meaning &row : all)
    row.reach = Reach::Array;
  return all;
}

constexpr auto kPortMeanings = reachingArray({
    {"done", halt},
    {"event", nullptr, "", raiseEvent<0>, kPortStage},
    {"event", nullptr, "#1", raiseEvent<1>, kPortStage},
    {"event.warning", nullptr, "", raiseEvent<2>, kPortStage},
    {"event.error", nullptr, "", raiseEvent<3>, kPortStage},
    {"acq acq.cond", nullptr, "", useLock<&sim::Issue::acquire>, kPortStage},
    {"rel rel.cond", nullptr, "", useLock<&sim::Issue::release>, kPortStage},
    {"mov", takeWord, ", ss", askForWord<true>, kPortStage},
    {"mov.nb", takeWord, ", ss", askForWord<false>, kPortStage},
    putting<plainWord, true, false>("mov"),
    putting<plainWord, true, true>("mov.tlast"),
    putting<plainWord, false, false>("mov.nb"),
    putting<plainWord, false, true>("mov.nb.tlast"),
    putting<packetHeader, true, false>("mov.ph"),
    putting<packetHeader, true, true>("mov.ph.tlast"),
    putting<packetHeader, false, false>("mov.ph.nb"),
    putting<packetHeader, false, true>("mov.ph.nb.tlast"),
    putting<controlHeader, true, false>("mov.cph"),
    putting<controlHeader, true, true>("mov.cph.tlast"),
    putting<controlHeader, false, false>("mov.cph.nb"),
    putting<controlHeader, false, true>("mov.cph.nb.tlast"),
    {"vmov", nullptr, "mcd,", offerCascade, kPutStage},
    {"vmov vmov.N vmov.lo", takeCascade<0>, "scd", askForCascade, 0},
    {"vmov.hi", takeCascade<1>, "scd", askForCascade, 0},
});

} // namespace

void askForCascade(Operands &o) {
  o.put(NewPosition, o.word(Position) + 1);
  o.note().cascade = {};
  if (!o.word(Enable))
    return;
  if (o.core.request.getCascade)
    o.core.stop(o.step.address, "which reads the cascade in the same cycle as another instruction");
  o.request().getCascade = &o.note().cascade;
}

void placeCascade(const Operands &o, uint32_t part, datapath::Result sums) {
  llvm::fill(sums, 0);
  std::memcpy(&sums[part * sizeof(sim::CascadeWord) % sums.size()], o.note().cascade.data(),
              sizeof(sim::CascadeWord));
}

llvm::ArrayRef<Meaning> portMeanings() { return kPortMeanings; }

} // namespace tessera::machine
