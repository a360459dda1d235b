// The multiply-accumulate unit.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Product.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

using enum datapath::ProductTrait;

void checkMode(const Operands &o, datapath::ProductStatus status) {
  if (status.support != datapath::Support::Defined)
    o.core.meetMode(o.step.address, status.support,
                    "the configuration word 0x" + llvm::Twine::utohexstr(o.word(Word)));
  o.put(Flags, status.isTooDense);
}

void accumulateWithCascade(Operands &o) {
  std::array<uint8_t, datapath::kMostSumBytes> cascaded;
  placeCascade(o, o.word(Position), cascaded);
  datapath::Product product = productOf(o);
  product.secondSums = cascaded;
  checkMode(o, datapath::multiplyAccumulate(product, o[Result]));
}

constexpr Meaning accumulating(llvm::StringRef mnemonics, uint16_t traits) {
  return {.mnemonics = mnemonics, .operate = accumulate, .productTraits = traits};
}

constexpr Meaning withCascade(llvm::StringRef mnemonics, uint16_t traits) {
  return {.mnemonics = mnemonics,
          .operate = accumulateWithCascade,
          .having = "scd",
          .prepare = askForCascade,
          .stage = 0,
          .reach = Reach::Array,
          .productTraits = traits};
}

constexpr Meaning kProductMeanings[] = {
    {"vclr", [](Operands &o) { llvm::fill(o[Result], 0); }},
    {"vmov.d", [](Operands &o) { llvm::copy(o[o.has(A) ? A : FirstSums], o[Result].begin()); }},
    accumulating("vmul vmac vaddmac vadd", 0),
    accumulating("vnegmul vmsc vaddmsc", kNegateProducts),
    accumulating("vnegmsc vneg vnegsub", kNegateFirstSums),
    accumulating("vnegmac", kNegateFirstSums | kNegateProducts),
    accumulating("vsubmac vsub", kNegateSecondSums),
    accumulating("vsubmsc", kNegateSecondSums | kNegateProducts),
    accumulating("vnegadd", kNegateFirstSums | kNegateSecondSums),
    accumulating("vmul.f vmac.f vaddmac.f vadd.f", kOnFloats),
    accumulating("vnegmul.f vmsc.f vaddmsc.f", kOnFloats | kNegateProducts),
    accumulating("vneg.f vnegsub.f", kOnFloats | kNegateFirstSums),
    accumulating("vsub.f", kOnFloats | kNegateSecondSums),
    accumulating("vnegadd.f", kOnFloats | kNegateFirstSums | kNegateSecondSums),
    withCascade("vaddmac vadd", 0),
    withCascade("vaddmsc", kNegateProducts),
    withCascade("vsub", kNegateSecondSums),
    withCascade("vaddmac.f vadd.f", kOnFloats),
    withCascade("vaddmsc.f", kOnFloats | kNegateProducts),
    withCascade("vsub.f", kOnFloats | kNegateSecondSums),
};

} // namespace

datapath::Product productOf(const Operands &o) {
  return {o.core.arch, o.step.productTraits, o.word(Word), o[A], o[B], o[FirstSums], o[SecondSums]};
}

void accumulate(Operands &o) {
  checkMode(o, datapath::multiplyAccumulate(productOf(o), o[Result]));
}

llvm::ArrayRef<Meaning> productMeanings() { return kProductMeanings; }

} // namespace tessera::machine
