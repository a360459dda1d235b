// Conversions of vectors, between registers or on the way to or from memory.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Convert.h"

#include <cmath>

namespace tessera::machine {
namespace {

datapath::Narrowing narrowingOf(const Operands &o) {
  const datapath::Narrowing mode{o.word(Rounding), o.word(Saturation)};
  if (mode.support() != datapath::Support::Defined)
    o.core.meetMode(o.step.address, mode.support(),
                    "crRnd " + llvm::Twine(mode.rounding) + " with crSat " +
                        llvm::Twine(mode.saturation));
  return mode;
}

// AIE2 has both widths in the mnemonic, the result's first. AIE2P has a register choose.

unsigned sumBitsOf(const Operands &o) {
  return o.has(Size) ? 32U << o.word(Size) : std::max(o.number(0), o.number(1));
}
datapath::Lane packedLaneOf(const Operands &o) {
  return {o.has(Size) ? 4U << o.word(Size) : std::min(o.number(0), o.number(1)), o.lane().isSigned};
}

template <bool (*Function)(datapath::Bytes, const datapath::Shifting &, datapath::Result)>
void shiftLanes(Operands &o) {
  const datapath::Narrowing mode = narrowingOf(o);
  o.put(Flags, Function(o[A], {sumBitsOf(o), o.word(Shift), o.lane().isSigned, mode}, o[Result]));
}

/// A source of twice the size has the half to take after it.
void floorLanes(Operands &o) {
  const size_t bytes = o[Result].size() / 2;
  datapath::floorBfloats(o[A].slice(o.word(B) * bytes, bytes), o.word(Shift), o[Result]);
}

template <unsigned SharedBy>
void convertToBlocks(Operands &o) {
  datapath::toBlocks(o[A], SharedBy, roundingOf(o), o[Result]);
}

template <auto Function>
void ofEachFloat(Operands &o) {
  std::array<uint8_t, datapath::kVectorBytes> floats;
  for (unsigned i = 0; i < floats.size() / sizeof(float); ++i)
    datapath::setLane(floats, i, static_cast<float>(Function(datapath::laneAt<float>(o[A], i))));
  datapath::narrowToBfloats(floats, datapath::kRoundToEven, o[Result]);
}

constexpr Meaning kConversionMeanings[] = {
    {"vsrs.N.N vsrsm.N.N vsrs.2x vsrs.4x vst.srs.N.N vst.srs.2x vst.srs.4x",
     shiftLanes<datapath::shiftRoundSaturate>},
    {"vups.N.N vups.2x vups.4x vlda.ups.N.N vlda.ups.2x vlda.ups.4x",
     shiftLanes<datapath::shiftUp>},
    {"vpack vpack.N.N vst.pack vst.pack.N.N",
     [](Operands &o) { datapath::pack(o[A], packedLaneOf(o), narrowingOf(o), o[Result]); }},
    {"vunpack vunpack.N.N vldb.unpack vldb.unpack.N.N",
     [](Operands &o) { datapath::unpack(o[A], packedLaneOf(o), o[Result]); }},
    {"vconv.fp32.bf16 vlda.conv.fp32.bf16",
     [](Operands &o) { datapath::widenBfloats(o[A], o[Result]); }},
    {"vconv.bf16.fp32 vst.conv.bf16.fp32",
     [](Operands &o) { datapath::narrowToBfloats(o[A], roundingOf(o), o[Result]); }},
    {"vconv.bfp16ebs8.fp32", convertToBlocks<8>},
    {"vconv.bfp16ebs16.fp32 vconv.bfp16ebs16.ebs8", convertToBlocks<16>},
    {"vfloor.N.bf16", floorLanes},
    {"vexp2", ofEachFloat<[](double x) { return std::exp2(x); }>},
    {"vtanh", ofEachFloat<[](double x) { return std::tanh(x); }>},
};

} // namespace

uint32_t roundingOf(const Operands &o) { return narrowingOf(o).rounding; }

llvm::ArrayRef<Meaning> conversionMeanings() { return kConversionMeanings; }

} // namespace tessera::machine
