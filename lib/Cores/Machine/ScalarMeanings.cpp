// The scalar unit, and moves between scalar registers.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Convert.h"

#include "llvm/Support/MathExtras.h"

#include <bit>
#include <cmath>

namespace tessera::machine {
namespace {

template <typename T, auto Function>
void ofOne(Operands &o) {
  o.put(Result, Function(static_cast<T>(o.word(A))));
}

template <typename T, typename Function>
void ofTwo(Operands &o) {
  o.put(Result, Function()(static_cast<T>(o.word(A)), static_cast<T>(o.word(B))));
}

/// The carry of a subtraction is its borrow.
template <bool Subtracts>
void addWithCarry(Operands &o) {
  const uint64_t a = o.word(A), rest = uint64_t{o.word(B)} + o.word(C);
  const uint64_t sum = Subtracts ? a - rest : a + rest;
  o.put(Result, sum);
  o.put(Status, sum >> 32 & 1);
}

void absolute(Operands &o) {
  const uint32_t a = o.word(A), isNegative = a >> 31;
  o.put(Result, isNegative ? -a : a);
  o.put(Status, isNegative);
}

template <int Sign>
void multiplyAndAdd(Operands &o) {
  o.put(Result, o.word(A) + static_cast<uint32_t>(Sign) * o.word(B) * o.word(C));
}

template <typename T>
void shiftEitherWay(Operands &o) {
  const uint32_t a = o.word(A), count = o.word(B);
  o.put(Result, count >> 31 ? static_cast<T>(a) >> (-count % 32) : a << (count % 32));
}

/// The remainder takes the next bit of the dividend from `r31`, which takes that of the quotient.
void divideStep(Operands &o) {
  const uint32_t divisor = o.word(B), bits = o.word(C), remainder = o.word(A) << 1 | bits >> 31;
  const bool fits = remainder >= divisor;
  o.put(Second, bits << 1 | fits);
  o.put(Result, fits ? remainder - divisor : remainder);
}

template <bool OnZero>
void selectScalar(Operands &o) {
  o.put(Result, o.word((o.word(C) == 0) == OnZero ? A : B));
}

void extend(Operands &o) {
  const uint32_t low = o.word(A) & llvm::maxUIntN(o.number());
  o.put(Result, o.lane().isSigned ? llvm::SignExtend32(low, o.number()) : low);
}

/// Either side may be in fixed point.
template <auto Function>
void ofFloat(Operands &o) {
  const float x = o.has(Shift) ? datapath::fromFixed(static_cast<int32_t>(o.word(A)), o.word(Shift))
                               : std::bit_cast<float>(o.word(A));
  // Hosts differ in the NaN that they make.
  const auto y = static_cast<float>(Function(x));
  o.put(Result, o.has(ResultShift) ? datapath::toFixed(y, o.word(ResultShift))
                : std::isnan(y)    ? 0x7FC00000
                                   : std::bit_cast<uint32_t>(y));
}

void readCounter(Operands &o) { o.putWide(Result, o.core.array.clock()); }

constexpr Meaning kScalarMeanings[] = {
    {"mov mova movs movx movxm mov.N", ofOne<uint32_t, std::identity{}>},
    {.mnemonics = "mov", .operate = readCounter, .having = "cntr", .reach = Reach::Array},
    {"add adc add.nc", addWithCarry<false>},
    {"sub sbc", addWithCarry<true>},
    {"abs", absolute},
    {"mul", ofTwo<uint32_t, std::multiplies<>>},
    {"mac", multiplyAndAdd<1>},
    {"msc", multiplyAndAdd<-1>},
    {"divs", divideStep},
    {"and", ofTwo<uint32_t, std::bit_and<>>},
    {"or", ofTwo<uint32_t, std::bit_or<>>},
    {"xor", ofTwo<uint32_t, std::bit_xor<>>},
    {"lshl", shiftEitherWay<uint32_t>},
    {"ashl", shiftEitherWay<int32_t>},
    {"eq eqz", ofTwo<uint32_t, std::equal_to<>>},
    {"ne nez", ofTwo<uint32_t, std::not_equal_to<>>},
    {"lt", ofTwo<int32_t, std::less<>>},
    {"ltu", ofTwo<uint32_t, std::less<>>},
    {"ge", ofTwo<int32_t, std::greater_equal<>>},
    {"geu", ofTwo<uint32_t, std::greater_equal<>>},
    {"sel.eqz", selectScalar<true>},
    {"sel.nez", selectScalar<false>},
    {"clz", ofOne<uint32_t, [](uint32_t a) { return std::countl_zero(a); }>},
    {"clb", ofOne<uint32_t, [](uint32_t a) { return std::countl_zero(a >> 31 ? ~a : a); }>},
    {"popcount", ofOne<uint32_t, [](uint32_t a) { return std::popcount(a); }>},
    {"extend.N lda.N", extend},
    {"mov", ofFloat<std::identity{}>, ".flt2fx"},
    {"mov", ofFloat<std::identity{}>, ".fx2flt"},
    {"inv", ofFloat<[](double x) { return 1 / x; }>},
    {"sqrt", ofFloat<[](double x) { return std::sqrt(x); }>},
    {"invsqrt", ofFloat<[](double x) { return 1 / std::sqrt(x); }>},
};

} // namespace

llvm::ArrayRef<Meaning> scalarMeanings() { return kScalarMeanings; }

} // namespace tessera::machine
