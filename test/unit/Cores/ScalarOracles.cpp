// The scalar unit, jumps, and what a core says to locks, streams and cascades.
#include "Oracles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <bitset>
#include <cmath>

namespace tessera::machine::trial {
namespace {

int64_t u0(const Trial &t) { return t.word("s0"); }
int64_t u1(const Trial &t) { return t.word("s1|imm"); }
int64_t i0(const Trial &t) { return static_cast<int32_t>(t.word("s0")); }
int64_t i1(const Trial &t) { return static_cast<int32_t>(t.word("s1")); }

template <auto Function>
void gives(Trial &t) {
  if (t.pick(0, 3) == 0)
    t.give("s0", t.word("s1"));
  t.expect("d0|dst", Function(t));
}

void addition(Trial &t) {
  const int64_t carry = t.mnemonic.ends_with("c") && t.mnemonic != "add.nc" ? t.word("srCarry") : 0;
  const int64_t sum = t.mnemonic[0] == 'a' ? u0(t) + u1(t) + carry : u0(t) - u1(t) - carry;
  t.expect("srCarry", sum < 0 || sum > UINT32_MAX);
  t.expect("d0|dst", sum);
}

void scalarShift(Trial &t) {
  t.give("s1", t.pick(-40, 40));
  const int64_t count = std::abs(i1(t)) % 32;
  t.expect("d0", i1(t) >= 0 ? u0(t) << count : (t.mnemonic == "ashl" ? i0(t) : u0(t)) >> count);
}

void divisionStep(Trial &t) {
  const int64_t remainder = (2 * u0(t) + t.word("r31") / 0x80000000) % 0x100000000;
  t.expect("r31", 2 * int64_t{t.word("r31")} + (remainder >= u1(t)));
  t.expect("d0", remainder >= u1(t) ? remainder - u1(t) : remainder);
}

int64_t leadingBits(int64_t value, int bit) {
  int count = 0;
  while (count < 32 && (value >> (31 - count) & 1) == bit)
    ++count;
  return count;
}

void floatFunction(Trial &t) {
  const bool fromFixed = says(t, "fx2flt");
  t.give("=s2", 3);
  t.give("=s3", 10);
  t.give("s0", fromFixed ? 128 : std::bit_cast<int32_t>(16.0F));
  const float result = t.mnemonic == "inv"    ? 0.0625
                       : t.mnemonic == "sqrt" ? 4
                       : t.mnemonic == "mov"  ? 16
                                              : 0.25;
  t.expect("d0", says(t, "flt2fx") ? static_cast<int32_t>(result * 1024)
                                   : std::bit_cast<int32_t>(result));
}

void jumping(Trial &t) {
  t.give("s0", t.pick(0, 1) * 7);
  t.give("i|a|lr", kJumpTarget);
  t.jumps = !t.has("s0") || (u0(t) == 0) == (t.mnemonic == "jz");
  if (t.mnemonic == "jl")
    t.expect("lr", (t.has("i") ? 6 : 4) + 5 * 2);
  t.expect("srCarry", u0(t) == 0);
  t.expect("d0", u0(t) - 1);
}

void signalling(Trial &t) {
  const int number = says(t, "#1") + 2 * says(t, "warning") + 3 * says(t, "error") + t.word("val");
  t.deeds = {std::array{"event 0", "event 1", "by which the program signals a warning",
                        "by which the program signals an error"}[number]};
}

void locking(Trial &t) {
  t.give("r26", t.pick(0, 1));
  if (!t.has("r26") || t.word("r26"))
    t.deeds = {llvm::formatv("{0} {1} {2}", t.mnemonic[0] == 'a' ? "acquire" : "release",
                             static_cast<int32_t>(t.word("id")), i1(t))};
}

void streamIn(Trial &t) {
  t.areStreamsOpen = !says(t, ".nb") || t.pick(0, 1);
  t.expect("dst", t.areStreamsOpen ? kStreamWord : 0);
  t.expect("srSS0", t.areStreamsOpen ? 3 : 0);
}

void streamOut(Trial &t) {
  t.areStreamsOpen = !says(t, ".nb") || t.pick(0, 1);
  uint32_t word = t.word("src");
  if (says(t, ".ph"))
    word = t.word("id") % 32 + (t.word("type") << 12) + (kTile.row << 16) + (kTile.col << 21);
  if (says(t, ".cph"))
    word = t.word("addr") + (t.word("nw") << 20) + (t.word("op") << 22) + (t.word("id") % 32 << 24);
  if (says(t, "ph") && std::popcount(word) % 2 == 0)
    word += 0x80000000;
  if (t.areStreamsOpen)
    t.deeds = {llvm::formatv("put {0:x} {1}", word, says(t, "tlast") || t.word("r28") % 2)};
  t.expect("srMS0", t.areStreamsOpen);
}

void cascadeIn(Trial &t) {
  const size_t part = says(t, ".hi") + numberIn(t) + t.word("r31") % 4;
  t.expect("dst", t.word("crSCDEn") ? Bytes(64 * part) + t.cascade : Bytes());
  if (says(t, "++"))
    t.expect("r31", t.word("r31") + 1);
}

void cascadeOut(Trial &t) {
  if (t.word("crMCDEn"))
    t.deeds = {"cascade " + llvm::toHex(t.get("src"))};
}

constexpr Oracle kScalarOracles[] = {
    {"nop|done", [](Trial &) {}},
    {"(add|adc|add.nc|sub|sbc) ", addition},
    {"abs ", [](Trial &t) { t.expect("d0", std::abs(i0(t))), t.expect("srCarry", i0(t) < 0); }},
    {"mul ", gives<[](Trial &t) { return i0(t) * i1(t); }>},
    {"mac ", gives<[](Trial &t) { return t.word("d0") + i0(t) * i1(t); }>},
    {"msc ", gives<[](Trial &t) { return t.word("d0") - i0(t) * i1(t); }>},
    {"and ", gives<[](Trial &t) { return u0(t) & u1(t); }>},
    {"or ", gives<[](Trial &t) { return u0(t) | u1(t); }>},
    {"xor ", gives<[](Trial &t) { return u0(t) ^ u1(t); }>},
    {"eqz? ", gives<[](Trial &t) { return u0(t) == u1(t); }>},
    {"nez? ", gives<[](Trial &t) { return u0(t) != u1(t); }>},
    {"lt ", gives<[](Trial &t) { return i0(t) < i1(t); }>},
    {"ltu ", gives<[](Trial &t) { return u0(t) < u1(t); }>},
    {"ge ", gives<[](Trial &t) { return i0(t) >= i1(t); }>},
    {"geu ", gives<[](Trial &t) { return u0(t) >= u1(t); }>},
    {"clz ", gives<[](Trial &t) { return leadingBits(u0(t), 0); }>},
    {"clb ", gives<[](Trial &t) { return leadingBits(u0(t), i0(t) < 0); }>},
    {"popcount ", gives<[](Trial &t) { return std::bitset<32>(u0(t)).count(); }>},
    {"extend", gives<[](Trial &t) { return lanesOf(t.get("s0"), numberIn(t), isSigned(t))[0]; }>},
    {"[al]shl ", scalarShift},
    {"divs ", divisionStep},
    {"sel",
     [](Trial &t) {
       t.give("r27", t.pick(0, 1) * 256);
       t.expect("d0", (t.word("r27") == 0) == says(t, "eqz") ? u0(t) : u1(t));
     }},
    {"inv|sqrt|mov .*(flt2fx|fx2flt)", floatFunction},
    {"j|ret", jumping},
    {"event", signalling},
    {"acq|rel", locking},
    {"mov.*, ss", streamIn},
    {"mov.* ms,", streamOut},
    {"vmov.* scd", cascadeIn},
    {"vmov mcd", cascadeOut},
    {"mov .*cntr", [](Trial &t) { t.expect("dst", kClock); }},
    {"mov", [](Trial &t) { t.expect("dst", t.get("src|s0|i")); }},
};

} // namespace

llvm::ArrayRef<Oracle> scalarOracles() { return kScalarOracles; }

} // namespace tessera::machine::trial
