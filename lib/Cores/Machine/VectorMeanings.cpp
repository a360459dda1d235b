// Operations on the lanes of vector registers.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Elementwise.h"
#include "tessera/Cores/Datapath/Permute.h"

#include "llvm/Support/MathExtras.h"

namespace tessera::machine {
namespace {

using datapath::Comparison;
using datapath::LaneOperation;

/// For the forms without a width, any serves.
template <LaneOperation Operation>
void combineLanes(Operands &o) {
  datapath::combine(Operation, o.number() ? o.lane() : datapath::Lane{32}, o[A], o[B], o.wide(C),
                    o[Result]);
}

template <Comparison Question>
void compareLanes(Operands &o) {
  o.putWide(Result, datapath::compare(Question, o.lane(), o[A], o[B]));
}

template <LaneOperation Operation, Comparison Question, bool AlwaysSigned = false>
void combineAndCompare(Operands &o) {
  const datapath::Lane lane{o.number(), AlwaysSigned || o.lane().isSigned};
  datapath::combine(Operation, lane, o[A], o[B], 0, o[Result]);
  o.putWide(Second, datapath::compare(Question, lane, o[A], o[B]));
}

template <Comparison Question>
void compareBfloatLanes(Operands &o) {
  o.putWide(Result, datapath::compareBfloats(Question, o[A], o[B]));
}

/// Takes the second where the answer is yes.
template <Comparison Question>
void chooseBfloats(Operands &o) {
  const uint64_t answers = datapath::compareBfloats(Question, o[A], o[B]);
  datapath::combine(LaneOperation::Select, {16}, o[A], o[B], answers, o[Result]);
  o.putWide(Second, answers);
}

datapath::Bytes scalarLane(const Operands &o, Role role) {
  return o[role].take_front(o.number() / 8);
}
datapath::Bytes firstScalar(const Operands &o) { return scalarLane(o, A); }
datapath::Bytes chosenLane(const Operands &o) {
  return datapath::laneOf(o[A], o.number() / 8, o.word(B));
}

void extractLane(Operands &o) {
  uint64_t bits = 0;
  std::memcpy(&bits, chosenLane(o).data(), o.number() / 8);
  o.putWide(Result, o.lane().isSigned ? llvm::SignExtend64(bits, o.number()) : bits);
}

void shuffleVectors(const Operands &o, datapath::Bytes low, datapath::Bytes high, uint32_t mode) {
  if (const datapath::Support support = datapath::shuffle(o.core.arch, mode, low, high, o[Result]);
      support != datapath::Support::Defined)
    o.core.meetMode(o.step.address, support, "the shuffle mode " + llvm::Twine(mode));
}

template <datapath::Bytes (*Source)(const Operands &)>
void broadcastLane(Operands &o) {
  datapath::broadcast(Source(o), o[Result]);
}

template <datapath::Bytes (*Source)(const Operands &), Role Mode>
void broadcastAndShuffle(Operands &o) {
  std::array<uint8_t, datapath::kVectorBytes> copies, zeros{};
  datapath::broadcast(Source(o), copies);
  shuffleVectors(o, copies, zeros, o.word(Mode));
}

constexpr Meaning kVectorMeanings[] = {
    {"vmov", copySource},
    {"vadd.N", combineLanes<LaneOperation::Add>},
    {"vsub.N", combineLanes<LaneOperation::Subtract>},
    {"vaddsub.N", combineLanes<LaneOperation::AddOrSubtract>},
    {"vsel.N", combineLanes<LaneOperation::Select>},
    {"vband", combineLanes<LaneOperation::And>},
    {"vbor", combineLanes<LaneOperation::Or>},
    {"vlt.N", compareLanes<Comparison::Less>},
    {"vge.N", compareLanes<Comparison::GreaterOrEqual>},
    {"veqz.N", compareLanes<Comparison::Equal>},
    {"vsub_lt.N", combineAndCompare<LaneOperation::Subtract, Comparison::Less>},
    {"vsub_ge.N", combineAndCompare<LaneOperation::Subtract, Comparison::GreaterOrEqual>},
    {"vmaxdiff_lt.N", combineAndCompare<LaneOperation::SubtractOrZero, Comparison::Less>},
    {"vmax_lt.N", combineAndCompare<LaneOperation::Maximum, Comparison::Less>},
    {"vmin_ge.N", combineAndCompare<LaneOperation::Minimum, Comparison::GreaterOrEqual>},
    {"vabs_gtz.N", combineAndCompare<LaneOperation::Absolute, Comparison::Greater>},
    {"vneg_gtz.N", combineAndCompare<LaneOperation::Negate, Comparison::Greater, true>},
    {"vbneg_ltz.N", combineAndCompare<LaneOperation::Invert, Comparison::Less>},
    {"vlt.bf16", compareBfloatLanes<Comparison::Less>},
    {"vge.bf16", compareBfloatLanes<Comparison::GreaterOrEqual>},
    {"vmax_lt.bf16", chooseBfloats<Comparison::Less>},
    {"vmin_ge.bf16", chooseBfloats<Comparison::GreaterOrEqual>},
    {"vextract.N", extractLane},
    {"vinsert.N",
     [](Operands &o) { datapath::insert(o[A], scalarLane(o, B), o.word(C), o[Result]); }},
    {"vpush.lo.N", [](Operands &o) { datapath::pushLow(o[B], scalarLane(o, A), o[Result]); }},
    {"vpush.hi.N", [](Operands &o) { datapath::pushHigh(o[A], scalarLane(o, B), o[Result]); }},
    {"vbcst.N", broadcastLane<firstScalar>},
    {"vextbcst.N", broadcastLane<chosenLane>},
    {"vbcstshfl.N", broadcastAndShuffle<firstScalar, B>},
    {"vextbcstshfl.N", broadcastAndShuffle<chosenLane, C>},
    {"vshuffle", [](Operands &o) { shuffleVectors(o, o[A], o[B], o.word(C)); }},
    {"vshift", [](Operands &o) { datapath::shiftBytes(o[A], o[B], 0, o.word(C), o[Result]); }},
    {"vshift.align",
     [](Operands &o) { datapath::shiftBytes(o[A], o[C], o.word(B), o.word(D), o[Result]); }},
};

} // namespace

llvm::ArrayRef<Meaning> vectorMeanings() { return kVectorMeanings; }

} // namespace tessera::machine
