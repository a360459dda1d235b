// Lanes: their arithmetic, their moves and their conversions.
#include "Oracles.h"

#include <cmath>

namespace tessera::machine::trial {
namespace {

using Wide = __int128;

/// `value` over 2 to the `shift`, by the words of each mode of `crRnd`.
Wide divided(Wide value, int shift, uint32_t mode) {
  const Wide below = value >> shift, twiceRest = 2 * (value - (below << shift)),
             unit = Wide{1} << shift;
  if (twiceRest == 0 || (mode >= 8 && twiceRest != unit))
    return below + (twiceRest > unit);
  const bool goesUp[] = {false, true, value < 0, value > 0, below % 2 != 0, below % 2 == 0};
  return below + goesUp[mode % 8];
}

int64_t saturated(Trial &t, Wide value, int bits, bool isSigned, bool maySpareLowest = true) {
  const Wide high = (Wide{1} << (bits - isSigned)) - 1;
  const Wide low = !isSigned ? 0 : t.word("crSat") == 3 && maySpareLowest ? -high : -high - 1;
  if (value < low || value > high)
    t.expect("srSRS_of|srUPS_of", 1);
  return static_cast<int64_t>(t.word("crSat") ? std::clamp(value, low, high) : value);
}

Bytes mapped(const Bytes &bytes, int bits, bool isSigned, int resultBits,
             const std::function<int64_t(int64_t)> &function) {
  Lanes lanes = lanesOf(bytes, bits, isSigned);
  llvm::transform(lanes, lanes.begin(), function);
  return bytesOf(lanes, resultBits);
}

void conversion(Trial &t) { t.expect("dst", converted(t, t.get("src"), t.sizeOf("dst"))); }

void laneArithmetic(Trial &t) {
  const llvm::StringRef name = t.mnemonic.split('.').first.rtrim("0123456789");
  const bool isFloat = says(t, "bf16"), isUnary = !t.has("s1") || !t.has("s2");
  const int bits = numberIn(t) ? numberIn(t) : 8;
  if (isFloat)
    t.give("s1", t.smallFloats(32, 16)), t.give("s2", t.smallFloats(32, 16));
  else
    t.give("s1|s2", Bytes(8) + t.randomBytes(56));
  const bool sign = isSigned(t) || name == "vneg_gtz";
  const Lanes first = lanesOf(t.get("s1|s2"), bits, sign);
  const Lanes second = isUnary ? Lanes(first.size()) : lanesOf(t.get("s2"), bits, sign);
  const uint64_t choices = lanesOf(t.get("sel") + Bytes(4), 64, false)[0];
  Lanes results;
  uint64_t answers = 0;
  for (size_t i = 0; i < first.size(); ++i) {
    const int64_t a = first[i], b = second[i];
    const auto numberOf = [&](int64_t lane) {
      return isFloat ? floatsOf(bytesOf({lane}, 16), 16)[0] : lane;
    };
    const bool isLess = numberOf(a) < numberOf(b), isChosen = choices >> i & 1;
    results.push_back(name == "vadd"             ? a + b
                      : name == "vaddsub"        ? (isChosen ? a - b : a + b)
                      : name.starts_with("vsub") ? a - b
                      : name == "vmaxdiff_lt"    ? (isLess ? 0 : a - b)
                      : name == "vmax_lt"        ? (isLess ? b : a)
                      : name == "vmin_ge"        ? (isLess ? a : b)
                      : name == "vsel"           ? (isChosen ? b : a)
                      : name == "vband"          ? a & b
                      : name == "vbor"           ? a | b
                      : name == "vabs_gtz"       ? std::abs(a)
                      : name == "vneg_gtz"       ? -a
                                                 : ~a);
    answers |= uint64_t{name.contains("lt")   ? isLess
                        : name.contains("ge") ? !isLess
                        : name.contains("gt") ? a > 0
                                              : a == 0}
               << i;
  }
  t.expect("d", bytesOf(results, bits));
  t.expect("cmp|r16|l8", answers);
}

Bytes chosenLane(Trial &t) {
  const size_t size = numberIn(t) / 8;
  return t.has("idx") ? partOf(t.get("s1|src"), t.word("idx") * size % 64, size)
                      : partOf(t.get("s0|src"), 0, size);
}

/// Mode 17 interleaves the 32-bit lanes of the upper halves, and 11 << 8 their exponents.
/// HostApiTest.cpp has every mode.
Bytes interleaved(const Bytes &low, const Bytes &high) {
  Bytes result;
  for (int byte = 32; byte < 64; byte += 4)
    result = result + partOf(low, byte, 4) + partOf(high, byte, 4);
  for (size_t block = 0; 64 + block < low.size(); ++block)
    result.push_back((block % 2 ? high : low)[68 + block / 2]);
  return result;
}

void broadcasting(Trial &t) {
  t.give("r29", 17);
  Bytes copies;
  while (copies.size() < 64)
    copies = copies + chosenLane(t);
  t.expect("dst", t.has("r29") ? interleaved(copies, Bytes(64)) : copies);
}

void inserting(Trial &t) {
  const size_t size = numberIn(t) / 8;
  Bytes vector = t.get("s1");
  llvm::copy(partOf(t.get("s0|src"), 0, size), &vector[t.word("r29") * size % 64]);
  t.expect("dst", vector);
}

void pushing(Trial &t) {
  const size_t size = numberIn(t) / 8;
  t.expect("d", says(t, ".lo") ? partOf(t.get("s1"), 0, size) + t.get("s2")
                               : partOf(t.get("s1"), size, 64 - size) + t.get("s2"));
}

void byteShift(Trial &t) {
  const int shift = t.pick(0, 3) ? t.pick(0, 64) : t.pick(64, 200),
            step = t.has("pre") ? t.pick(0, 4) : 0;
  t.give("shift|r30", shift);
  t.give("pre", step);
  Bytes result = partOf(t.get("s1") + t.get("s2") + Bytes(200), shift, 64);
  if (step && shift < 64)
    llvm::copy(partOf(t.get("s1") + Bytes(64), std::array{4, 8, 16, 32}[step - 1], 64 - shift),
               result.begin());
  t.expect("d", result);
}

void flooring(Trial &t) {
  t.give("shft", t.pick(-3, 3));
  t.give("src", t.smallFloats(32, 16));
  Lanes results;
  for (const double number : floatsOf(partOf(t.get("src"), 32 * t.word("imm"), 32), 16))
    results.push_back(std::floor(std::ldexp(number, llvm::SignExtend32<6>(t.word("shft")))));
  t.expect("dst", bytesOf(results, 32));
}

void elementary(Trial &t) {
  const auto floats = [](std::initializer_list<float> numbers) {
    Lanes lanes;
    for (const float number : numbers)
      lanes.push_back(std::bit_cast<uint32_t>(number));
    return bytesOf(lanes, 32);
  };
  t.give("src", floats({1, -3, 0.5, 20}));
  Lanes results(16, says(t, "exp2") ? 0x3F80 : 0);
  llvm::copy(says(t, "exp2") ? Lanes{0x4000, 0x3E00, 0x3FB5, 0x4980}
                             : Lanes{0x3F43, 0xBF7F, 0x3EED, 0x3F80},
             results.begin());
  t.expect("dst", bytesOf(results, 16));
}

constexpr Oracle kVectorOracles[] = {
    {"vconv\\.bfp",
     [](Trial &t) { t.expect("dst", blocksOf(giveBlockSource(t), numberIn(t, 1))); }},
    {"vmov |vsrs|vups|vpack|vunpack|vconv", conversion},
    {"v(add|sub|addsub|sel)\\.[0-9]|vb(and|or)|v(lt|ge|eqz)\\.|v[a-z]*_", laneArithmetic},
    {"vextract",
     [](Trial &t) { t.expect("dst", lanesOf(chosenLane(t), numberIn(t), isSigned(t))[0]); }},
    {"v(ext)?bcst", broadcasting},
    {"vinsert", inserting},
    {"vpush", pushing},
    {"vshuffle",
     [](Trial &t) {
       t.give("mod", 11 << 8 | 17), t.expect("dst", interleaved(t.get("s1"), t.get("s2")));
     }},
    {"vshift", byteShift},
    {"vfloor", flooring},
    {"vexp2|vtanh", elementary},
};

} // namespace

Bytes converted(Trial &t, const Bytes &source, size_t resultBytes) {
  const int wider = std::max(numberIn(t, 0), numberIn(t, 1)), shift = t.word("shft|su");
  const int sumBits =
      t.has("crSRSMode|crUPSMode") ? (t.word("crSRSMode|crUPSMode") ? 64 : 32) : wider;
  const int unpacked =
      t.has("crPackSize|crUnpackSize") ? (t.word("crPackSize|crUnpackSize") ? 16 : 8) : wider;
  const bool sign = isSigned(t);
  if (t.mnemonic.contains("srs")) {
    const int bits = sumBits * resultBytes / source.size();
    return mapped(source, sumBits, true, bits, [&](int64_t x) {
      return saturated(t, divided(x, shift, t.word("crRnd")), bits, sign);
    });
  }
  if (t.mnemonic.contains("ups"))
    return mapped(source, sumBits * source.size() / resultBytes, sign, sumBits,
                  [&](int64_t x) { return saturated(t, Wide{x} << shift, sumBits, true, false); });
  if (t.mnemonic.contains("unpack"))
    return mapped(source, unpacked / 2, sign, unpacked, std::identity());
  if (t.mnemonic.contains("pack"))
    return mapped(source, unpacked, sign, unpacked / 2,
                  [&](int64_t x) { return saturated(t, x, unpacked / 2, sign); });
  if (t.mnemonic.contains("fp32.bf16"))
    return mapped(source, 16, false, 32, [](int64_t x) { return x << 16; });
  if (t.mnemonic.contains("bf16.fp32"))
    return mapped(source, 32, true, 16, [&](int64_t x) -> int64_t {
      const int64_t size = x & INT32_MAX;
      if (size > 0x7F800000)
        return x >> 16 | (size < 0x7F810000);
      return x < 0 ? 0x8000 - divided(-size, 16, t.word("crRnd"))
                   : divided(size, 16, t.word("crRnd"));
    });
  return source;
}

std::vector<double> floatsOf(const Bytes &bytes, int bits) {
  std::vector<double> numbers;
  for (const int64_t lane : lanesOf(bytes, bits, false))
    numbers.push_back(std::bit_cast<float>(static_cast<uint32_t>(lane << (32 - bits))));
  return numbers;
}

Bytes blocksOf(const Bytes &floats, int sharedBy) {
  const std::vector<double> numbers = floatsOf(floats, 32);
  Bytes blocks(72);
  for (int i = 0; i < 64; ++i) {
    int top = 0;
    for (int other = i / sharedBy * sharedBy; other < (i / sharedBy + 1) * sharedBy; ++other)
      top = std::max(top, std::ilogb(std::max(1.0, std::abs(numbers[other]))));
    blocks[i] = static_cast<int8_t>(std::ldexp(numbers[i], 6 - top));
    blocks[64 + i / 8] = 127 + top;
  }
  return blocks;
}

Bytes giveBlockSource(Trial &t) {
  const Bytes floats = t.smallFloats(64, 32);
  t.give("src", t.sizeOf("src") == 72 ? blocksOf(floats, 8) : floats);
  return floats;
}

llvm::ArrayRef<Oracle> vectorOracles() { return kVectorOracles; }

} // namespace tessera::machine::trial
