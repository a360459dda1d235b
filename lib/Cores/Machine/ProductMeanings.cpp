// The multiply-accumulate unit.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Product.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

using enum datapath::ProductTrait;

template <uint32_t Traits>
void accumulate(Operands &o) {
  datapath::Product product{o.core.arch, Traits,       o.word(Word), o[A],
                            o[B],        o[FirstSums], o[SecondSums]};
  std::array<uint8_t, 4 * sizeof(sim::CascadeWord)> cascaded;
  if (o.has(Enable)) {
    placeCascade(o, o.word(Position), cascaded);
    product.secondSums = cascaded;
  }
  const datapath::ProductStatus status = datapath::multiplyAccumulate(product, o[Result]);
  o.put(Flags, status.isTooDense);
  if (status.support != datapath::Support::Defined)
    o.core.meetMode(o.step.address, status.support,
                    "the configuration word 0x" + llvm::Twine::utohexstr(product.word));
}

template <uint32_t Traits>
constexpr Meaning withCascade(llvm::StringRef mnemonics) {
  return {mnemonics, accumulate<Traits>, "scd", askForCascade, 0};
}

constexpr Meaning kProductMeanings[] = {
    {"vclr", [](Operands &o) { llvm::fill(o[Result], 0); }},
    {"vmov.d", [](Operands &o) { llvm::copy(o[o.has(A) ? A : FirstSums], o[Result].begin()); }},
    {"vmul vmac vaddmac vadd", accumulate<0>},
    {"vnegmul vmsc vaddmsc", accumulate<kNegateProducts>},
    {"vnegmsc vneg vnegsub", accumulate<kNegateFirstSums>},
    {"vnegmac", accumulate<kNegateFirstSums | kNegateProducts>},
    {"vsubmac vsub", accumulate<kNegateSecondSums>},
    {"vsubmsc", accumulate<kNegateSecondSums | kNegateProducts>},
    {"vnegadd", accumulate<kNegateFirstSums | kNegateSecondSums>},
    {"vmul.f vmac.f vaddmac.f vadd.f", accumulate<kOnFloats>},
    {"vnegmul.f vmsc.f vaddmsc.f", accumulate<kOnFloats | kNegateProducts>},
    {"vneg.f vnegsub.f", accumulate<kOnFloats | kNegateFirstSums>},
    {"vsub.f", accumulate<kOnFloats | kNegateSecondSums>},
    {"vnegadd.f", accumulate<kOnFloats | kNegateFirstSums | kNegateSecondSums>},
    withCascade<0>("vaddmac vadd"),
    withCascade<kNegateProducts>("vaddmsc"),
    withCascade<kNegateSecondSums>("vsub"),
    withCascade<kOnFloats>("vaddmac.f vadd.f"),
    withCascade<kOnFloats | kNegateProducts>("vaddmsc.f"),
    withCascade<kOnFloats | kNegateSecondSums>("vsub.f"),
};

} // namespace

llvm::ArrayRef<Meaning> productMeanings() { return kProductMeanings; }

} // namespace tessera::machine
