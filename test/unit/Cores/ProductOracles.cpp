// The multiply-accumulate unit, in every mode.
#include "Oracles.h"

#include <cmath>
#include <gtest/gtest.h>

namespace tessera::machine::trial {
namespace {

/// Kinds are those of the intrinsics' names: `m` matrices, `t` with B transposed, `e` element by
/// element, `v` a convolution, and `c` complex.
struct Mode {
  int amode, bmode, variant;
  const char *b; ///< The class of the second factor's register, or "" for `x` and `y`.
  int aBits, bBits;
  char kind;
  int rows, terms, columns, channels = 1;
};

// clang-format off
const std::vector<Mode> kAie2Modes = {
    {0, 0, 0, "", 8, 4, 'm', 4, 16, 8},     {0, 1, 0, "", 8, 8, 'm', 4, 8, 8},
    {0, 1, 1, "", 8, 8, 'e', 32, 2, 1},     {0, 1, 2, "", 8, 8, 'v', 4, 4, 1, 8},
    {0, 1, 3, "", 8, 8, 'v', 8, 8, 1, 4},   {0, 1, 4, "", 8, 8, 'v', 32, 8, 1},
    {0, 2, 0, "", 16, 8, 'm', 4, 4, 8},     {0, 2, 1, "", 16, 8, 'm', 4, 4, 4, 2},
    {0, 3, 0, "", 16, 16, 'm', 4, 2, 8},    {0, 3, 1, "", 16, 16, 'e', 32, 1, 1},
    {1, 0, 0, "", 32, 16, 'm', 4, 2, 4},    {1, 0, 1, "", 32, 16, 'c', 16, 1, 1},
    {1, 2, 0, "", 16, 8, 'm', 2, 8, 8},     {1, 2, 1, "", 16, 8, 'm', 4, 8, 4},
    {1, 3, 0, "", 16, 16, 'm', 2, 4, 8},    {1, 3, 1, "", 16, 16, 'm', 4, 4, 4},
    {1, 3, 2, "", 16, 16, 'e', 16, 2, 1},   {1, 3, 3, "", 16, 16, 'v', 16, 4, 1},
    {1, 3, 4, "", 16, 16, 'c', 16, 2, 1},   {0, 0, 1, "qx", 8, 4, 'm', 4, 32, 8},
    {0, 1, 5, "qx", 8, 8, 'm', 4, 16, 8},   {1, 2, 2, "qx", 16, 8, 'm', 2, 16, 8},
    {1, 3, 5, "qx", 16, 16, 'm', 2, 8, 8},  {2, 3, 0, "", 16, 16, 'm', 4, 8, 4},
    {2, 3, 1, "", 16, 16, 'e', 16, 2, 1},   {2, 3, 2, "qx", 16, 16, 'm', 4, 16, 4}};
const std::vector<Mode> kAie2pModes = {
    {0, 1, 0, "", 8, 8, 'm', 8, 8, 8},      {0, 1, 1, "", 8, 8, 'e', 64, 2, 1},
    {0, 1, 2, "", 8, 8, 'v', 8, 8, 1, 8},   {0, 1, 3, "", 8, 8, 'v', 64, 8, 1},
    {0, 1, 6, "", 8, 8, 'm', 4, 8, 16},     {0, 2, 0, "", 16, 8, 'm', 8, 4, 8},
    {0, 3, 0, "", 16, 16, 'm', 8, 2, 8},    {0, 3, 1, "", 16, 16, 'e', 64, 1, 1},
    {1, 0, 0, "", 32, 16, 'm', 4, 2, 8},    {1, 0, 1, "", 32, 16, 'c', 32, 1, 1},
    {1, 2, 0, "", 16, 8, 'm', 4, 8, 8},     {1, 3, 0, "", 16, 16, 'm', 4, 4, 8},
    {1, 3, 1, "", 16, 16, 'v', 4, 4, 1, 8}, {1, 3, 2, "", 16, 16, 'e', 32, 2, 1},
    {1, 3, 3, "", 16, 16, 'v', 32, 4, 1},   {1, 3, 4, "", 16, 16, 'c', 32, 2, 1},
    {0, 1, 5, "qx", 8, 8, 't', 8, 16, 8},   {0, 1, 7, "qy", 8, 8, 't', 4, 16, 16},
    {1, 3, 5, "qx", 16, 16, 't', 4, 8, 8},  {2, 3, 1, "", 16, 16, 'e', 64, 1, 1},
    {2, 1, 0, "ex", 8, 8, 't', 8, 8, 8},    {2, 1, 1, "ey", 8, 8, 't', 4, 8, 16},
    {2, 1, 2, "qex", 8, 8, 't', 8, 16, 8},  {2, 1, 3, "qey", 8, 8, 't', 4, 16, 16}};
// clang-format on

/// Holds every sum here exactly.
using Exact = long double;

std::vector<Mode> modesOf(const Trial &t) {
  const std::string kind =
      t.has("s2") ? llvm::StringRef(t.registerOf("s2")).rtrim("0123456789").str() : "x";
  std::vector<Mode> modes;
  for (const Mode &mode : t.set.arch == Arch::AIE2 ? kAie2Modes : kAie2pModes)
    if ((mode.amode == 2) == t.mnemonic.ends_with(".f") && mode.b == (kind.size() == 1 ? "" : kind))
      modes.push_back(mode);
  return modes;
}

/// Gives each of a factor's registers small numbers if they are floats, and a mask that keeps the
/// second and the fourth of each four.
void giveFactor(Trial &t, llvm::StringRef name, const Mode &mode) {
  const std::string kind = t.registerOf(name);
  Bytes bytes;
  while (bytes.size() < t.sizeOf(name)) {
    bytes =
        bytes + (mode.amode == 2 && mode.aBits == 16 ? t.smallFloats(32, 16) : t.randomBytes(64));
    for (int block = 0; llvm::is_contained(kind, 'e') && block < 8; ++block)
      bytes.push_back(t.pick(132, 134));
    if (kind[0] == 'q')
      bytes = bytes + Bytes(16, mode.bBits == 16 ? 0xCC : 0xAA);
  }
  t.give(name, bytes);
}

std::vector<Exact> numbersOf(const Trial &t, llvm::StringRef name, const Mode &mode, int bits,
                             bool isSigned) {
  const Bytes all = t.get(name);
  const size_t each = all.size() >= 128 ? all.size() / 2 : all.size();
  std::vector<Exact> numbers;
  for (size_t first = 0; first < all.size(); first += each)
    if (const Bytes bytes = partOf(all, first, 64); mode.amode == 2 && bits == 16)
      llvm::append_range(numbers, floatsOf(bytes, 16));
    else
      for (const auto [i, lane] : llvm::enumerate(lanesOf(bytes, bits, isSigned)))
        numbers.push_back(
            std::ldexp(Exact(lane), mode.amode == 2 ? all[first + 64 + i / 8] - 133 : 0));
  numbers.resize(256);
  return numbers;
}

Exact productAt(int lane, const Mode &mode, const std::vector<Exact> &a,
                const std::vector<Exact> &b) {
  const int channel = lane % mode.channels, column = lane / mode.channels % mode.columns;
  const int row = lane / mode.channels / mode.columns;
  const bool isSparse = mode.b[0] == 'q';
  const int kept = isSparse ? mode.terms / 2 : mode.terms;
  Exact sum = 0;
  for (int k = 0; k < kept; ++k) {
    const int term = isSparse ? 2 * k + 1 : k, element = k * mode.rows + lane, real = element & ~1;
    const auto at = [&](int index) { return index * mode.channels + channel; };
    sum += mode.kind == 'm'   ? a[at(row * mode.terms + term)] * b[at(k * mode.columns + column)]
           : mode.kind == 't' ? a[row * mode.terms + term] * b[column * kept + k]
           : mode.kind == 'v' ? a[at(row + k)] * b[at(k)]
           : mode.kind == 'e' ? a[element] * b[element]
           : lane % 2 == 0    ? a[real] * b[real] - a[real + 1] * b[real + 1]
                              : a[real] * b[real + 1] + a[real + 1] * b[real];
  }
  return sum;
}

void expectSums(Trial &t, const Mode &mode) {
  const bool isFloat = mode.amode == 2, isCascaded = says(t, "scd");
  const size_t bytes = t.sizeOf("dst|acc1");
  const int bits = mode.amode == 1 ? 64 : 32;
  // The word of a complex product negates the terms of two imaginary parts.
  t.give("conf", mode.amode << 1 | mode.bmode << 3 | mode.variant << 5 |
                     (mode.kind == 'c' ? 0x0A0000 : 0) |
                     (t.pick(0, 0x3FFF) & (isFloat ? 0x3B01 : 0x3F01)));
  if (isFloat) {
    t.give("acc1", t.smallFloats(bytes / 4, 32));
    t.give("acc2", t.smallFloats(bytes / 4, 32));
    t.cascade = t.smallFloats(16, 32);
  }
  std::vector<Exact> a(256), b(256);
  const auto bit = [&](int index) { return (t.word("conf") >> index & 1) != 0; };
  if (t.has("s1")) {
    giveFactor(t, "s1", mode);
    giveFactor(t, "s2", mode);
    a = numbersOf(t, "s1", mode, mode.aBits, bit(9));
    b = numbersOf(t, "s2", mode, mode.bBits, bit(8));
  }
  Bytes first = t.has("acc1") && !bit(0) ? t.get("acc1") : Bytes();
  Bytes second = !isCascaded         ? t.get("acc2")
                 : t.word("crSCDEn") ? Bytes(t.word("r31") % 4 * 64) + t.cascade
                                     : Bytes();
  first.resize(bytes);
  second.resize(bytes);

  const llvm::StringRef name = t.mnemonic.split('.').first;
  const auto signOf = [&](bool negates, int index) { return negates != bit(index) ? -1 : 1; };
  const bool isNegated = name.starts_with("vneg");
  const int ofProduct = signOf(isNegated != name.ends_with("msc"), 11),
            ofFirst = signOf(isNegated, 12);
  const int ofSecond = signOf(isNegated != name.contains("sub"), 13);
  const Lanes x = lanesOf(first, bits, true), y = lanesOf(second, bits, true);
  const std::vector<double> u = floatsOf(first, 32), v = floatsOf(second, 32);
  Lanes sums;
  for (size_t lane = 0; lane < x.size(); ++lane) {
    const Exact product = ofProduct * productAt(lane, mode, a, b);
    sums.push_back(isFloat ? std::bit_cast<uint32_t>(static_cast<float>(
                                 product + ofFirst * u[lane] + ofSecond * v[lane] + 0))
                           : static_cast<int64_t>(product) +
                                 ofFirst * (static_cast<uint64_t>(x[lane]) << 16 * bit(10)) +
                                 ofSecond * static_cast<uint64_t>(y[lane]));
  }
  t.expect("dst|acc1", bytesOf(sums, bits));
  if (says(t, "++"))
    t.expect("r31", t.word("r31") + 1);
}

void inAnyMode(Trial &t) {
  const std::vector<Mode> modes = modesOf(t);
  expectSums(t, modes.at(t.pick(0, std::ssize(modes) - 1)));
}

constexpr Oracle kProductOracles[] = {
    {"vclr", [](Trial &t) { t.expect("dst", 0); }},
    {"vmov\\.d", [](Trial &t) { t.expect("dst|cdst", t.get("acc1|csrc")); }},
    {"v[a-z]*(\\.f)? .*conf", inAnyMode},
};

TEST(Forms, MultiplyInEveryMode) {
  for (const Arch arch : {Arch::AIE2, Arch::AIE2P})
    for (const code::InstructionSet &set = *code::InstructionSet::of(arch);
         const code::Form &form : set.forms)
      if (form.mnemonic.starts_with("vmac"))
        for (const Mode &mode : modesOf(Trial(set, form, 0)))
          for (unsigned seed = 0; seed < 4; ++seed) {
            Trial trial(set, form, seed);
            expectSums(trial, mode);
            EXPECT_EQ(trial.differences(), "") << mode.amode << mode.bmode << mode.variant;
          }
}

} // namespace

llvm::ArrayRef<Oracle> productOracles() { return kProductOracles; }

} // namespace tessera::machine::trial
