#include "tessera/Cores/Datapath/Product.h"

#include "FloatSum.h"
#include "ProductModes.h"
#include "tessera/Cores/Datapath/Convert.h"
#include "tessera/Cores/Datapath/Sparse.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tessera::datapath {
namespace {

FactorKind kindOfFactor(Bytes registers) {
  const bool isWide = registers.size() >= 2 * kVectorBytes;
  const size_t each = registers.size() / (isWide ? 2 : 1);
  return {isWide, each % kSparseMaskBytes != 0, each >= kVectorBytes + kSparseMaskBytes};
}

/// A factor with the like parts of its registers together. What it lacks is zero.
struct Factor : FactorKind {
  explicit Factor(Bytes registers) : FactorKind(kindOfFactor(registers)) {
    const size_t count = isWide ? 2 : 1, each = registers.size() / count;
    for (size_t i = 0; i < count; ++i) {
      const Bytes part = registers.slice(i * each, each);
      std::memcpy(&lanes[i * kVectorBytes], part.data(), kVectorBytes);
      if (hasExponents)
        std::memcpy(&exponents[i * kBlockLanes], &part[kVectorBytes], kBlockLanes);
      if (isSparse)
        std::memcpy(&mask[i * kSparseMaskBytes], &part[each - kSparseMaskBytes], kSparseMaskBytes);
    }
  }

  std::array<uint8_t, 2 * kVectorBytes> lanes{};
  std::array<uint8_t, 2 * kVectorBytes / kBlockLanes> exponents{};
  std::array<uint8_t, 2 * kSparseMaskBytes> mask{};
};

/// One product of a lane's sum.
struct ProductTerm {
  unsigned lane = 0;
  unsigned a = 0, b = 0;
  unsigned number = 0; ///< Among those of its lane that B keeps.
};

/// Walks any mode, term by term.
class Multiplication {
public:
  Multiplication(const ProductMode &mode, ProductWord word, const Factor &a, const Factor &b)
      : mode(mode), shape(mode.shape), word(word), a(a), b(b) {}

  template <typename Sum>
  void intoIntegers(Result sums);
  template <typename Sum>
  void intoFloats(llvm::MutableArrayRef<Sum> sums);
  void blocksIntoFloats(llvm::MutableArrayRef<RoundedSum> sums);

  bool isOnBlocks() const { return mode.factors == Factors::Blocks; }

  bool isTooDense = false;

private:
  template <typename Visit>
  void forEachTerm(Visit visit);
  std::optional<unsigned> sparseTerm(unsigned column, unsigned kept);
  /// A lane of 32 bits is multiplied by halves, and the high one has bits of its own.
  bool isNegated(const ProductTerm &term, unsigned half = 0) const {
    if (word.negatedTerms() == 0)
      return false;
    const unsigned classes = mode.groups.laneClasses;
    const unsigned first = term.lane % classes * (8 / classes);
    return word.negatedTerms() >> (first + mode.groups.groupOf(term.number) + 2 * half) & 1;
  }

  const ProductMode &mode;
  const ProductShape shape;
  ProductWord word;
  const Factor &a, &b;
};

// The mask goes column by column. Two columns of 4 bits share their byte, and so their bit.
std::optional<unsigned> Multiplication::sparseTerm(unsigned column, unsigned kept) {
  const unsigned group = (mode.bBits == 4 ? column / 2 : column) * shape.terms / 4 + kept / 2;
  const std::optional<SparsePair> pair = sparsePairAt(b.mask, group, mode.bBits == 16 ? 2 : 1);
  isTooDense |= !pair;
  if (!pair || (*pair)[kept % 2] < 0)
    return std::nullopt;
  return kept / 2 * 4 + (*pair)[kept % 2];
}

template <typename Visit>
void Multiplication::forEachTerm(Visit visit) {
  const unsigned keptTerms = mode.isSparse ? shape.terms / 2 : shape.terms;
  const bool isTransposed = shape.kind == ProductShape::Kind::Transposed;
  for (unsigned column = 0; column < shape.columns; ++column)
    for (unsigned kept = 0; kept < keptTerms; ++kept) {
      const std::optional<unsigned> term = mode.isSparse ? sparseTerm(column, kept) : kept;
      const unsigned inB =
          (isTransposed ? column * keptTerms + kept : kept * shape.columns + column) *
          shape.channels;
      for (unsigned row = 0; term && row < shape.rows; ++row) {
        const unsigned lane = (row * shape.columns + column) * shape.channels;
        const unsigned inA = shape.indexOfA(row, *term);
        for (unsigned i = 0; i < shape.channels; ++i)
          if (shape.kind != ProductShape::Kind::Complex) {
            visit(ProductTerm{lane + i, inA + i, inB + i, kept});
          } else {
            visit(ProductTerm{lane + i, inA + (i & ~1U), inB + i, 2 * kept});
            visit(ProductTerm{lane + i, inA + (i | 1), inB + (i ^ 1), 2 * kept + 1});
          }
      }
    }
}

template <typename Sum>
void Multiplication::intoIntegers(Result sums) {
  Numbers x, y;
  readLanes(a.lanes, {mode.aBits, word.isASigned()}, x);
  readLanes(b.lanes, {mode.bBits, word.isBSigned()}, y);
  llvm::fill(sums, 0);
  forEachTerm([&](const ProductTerm &term) {
    const auto negatedIf = [](bool negates, int64_t value) { return negates ? -value : value; };
    const int64_t left = x[term.a], right = y[term.b], high = mode.aBits == 32 ? left & ~0xFFFF : 0;
    int64_t product = negatedIf(isNegated(term), (left - high) * right) +
                      negatedIf(high != 0 && isNegated(term, 1), high * right);
    if (mode.factors == Factors::Bfloats) {
      // What is left of the float multiplier: the low bytes, in 14 bits that take every negation.
      const bool negates = word.negatesProducts();
      product = negatedIf(isNegated(term) != negates, (left & 0xFF) * (right & 0xFF));
      product = negatedIf(negates, llvm::SignExtend64<14>(product));
    }
    setLane<Sum>(sums, term.lane, laneAt<Sum>(sums, term.lane) + product);
  });
}

template <typename Sum>
void Multiplication::intoFloats(llvm::MutableArrayRef<Sum> sums) {
  forEachTerm([&](const ProductTerm &term) {
    const uint16_t sign = isNegated(term) != word.negatesProducts() ? 0x8000 : 0;
    sums[term.lane].addProduct(laneAt<uint16_t>(a.lanes, term.a) ^ sign,
                               laneAt<uint16_t>(b.lanes, term.b));
  });
}

void Multiplication::blocksIntoFloats(llvm::MutableArrayRef<RoundedSum> sums) {
  const auto numbersOf = [](const Factor &factor, bool isSigned, double sign) {
    std::array<double, 2 * kVectorBytes> numbers;
    for (unsigned i = 0; i < numbers.size(); ++i) {
      constexpr int kDoubleBias = 1023, kDoubleFraction = 52;
      const uint64_t exponent = factor.exponents[i / kBlockLanes] - kBlockBias + kDoubleBias;
      numbers[i] = (isSigned ? laneAt<int8_t>(factor.lanes, i) : factor.lanes[i]) * sign *
                   std::bit_cast<double>(exponent << kDoubleFraction);
    }
    return numbers;
  };
  const auto x = numbersOf(a, word.isASigned(), word.negatesProducts() ? -1 : 1);
  const auto y = numbersOf(b, word.isBSigned(), 1);
  if (mode.isSparse)
    return forEachTerm(
        [&](const ProductTerm &term) { sums[term.lane].add(x[term.a] * y[term.b]); });
  // The usual case is worth a loop of its own.
  for (unsigned row = 0; row < shape.rows; ++row)
    for (unsigned column = 0; column < shape.columns; ++column) {
      double sum = 0;
      for (unsigned term = 0; term < kBlockLanes; ++term)
        sum += x[row * kBlockLanes + term] * y[column * kBlockLanes + term];
      sums[row * shape.columns + column].add(sum);
    }
}

/// `sums` holds the products, and gets the whole.
template <typename Sum>
void addIntegerSums(const Product &product, ProductWord word, Result sums) {
  const unsigned lanes = sums.size() / sizeof(Sum);
  const auto add = [&](Bytes more, bool negates, unsigned shift) {
    const Sum flip = negates ? ~Sum{0} : 0;
    for (unsigned i = 0; i < lanes; ++i)
      setLane<Sum>(sums, i, laneAt<Sum>(sums, i) + ((laneAt<Sum>(more, i) << shift ^ flip) - flip));
  };
  if (word.negatesProducts())
    for (unsigned i = 0; i < lanes; ++i)
      setLane<Sum>(sums, i, -laneAt<Sum>(sums, i));
  if (!product.firstSums.empty() && !word.clearsFirstSums())
    add(product.firstSums, word.negatesFirstSums(), word.shiftsFirstSums() ? 16 : 0);
  if (!product.secondSums.empty())
    add(product.secondSums, word.negatesSecondSums(), 0);
}

template <typename Sum>
void sumIntegers(const Product &product, ProductWord word, Multiplication *terms, Result sums) {
  if (terms)
    terms->intoIntegers<Sum>(sums);
  else
    llvm::fill(sums, 0);
  addIntegerSums<Sum>(product, word, sums);
}

template <typename Sum, unsigned Lanes>
void sumFloats(const Product &product, ProductWord word, Multiplication *terms, Result out) {
  const auto signOf = [](bool negates) { return uint32_t{negates} << 31; };
  std::array<Sum, Lanes> sums;
  if (!product.firstSums.empty() && !word.clearsFirstSums())
    for (unsigned i = 0; i < Lanes; ++i)
      sums[i].addFloat(laneAt<uint32_t>(product.firstSums, i) << (word.shiftsFirstSums() ? 16 : 0) ^
                       signOf(word.negatesFirstSums()));
  if (!product.secondSums.empty())
    for (unsigned i = 0; i < Lanes; ++i)
      sums[i].addFloat(laneAt<uint32_t>(product.secondSums, i) ^ signOf(word.negatesSecondSums()));
  if constexpr (std::is_same_v<Sum, RoundedSum>)
    if (terms && terms->isOnBlocks())
      std::exchange(terms, nullptr)->blocksIntoFloats(sums);
  if (terms)
    terms->intoFloats<Sum>(sums);
  for (unsigned i = 0; i < Lanes; ++i)
    setLane(out, i, sums[i].total());
}

void sumAll(const Product &product, ProductWord word, Multiplication *terms, Result sums) {
  if (!(product.traits & kOnFloats))
    return (word.amode() == 1 ? sumIntegers<uint64_t> : sumIntegers<uint32_t>)(product, word, terms,
                                                                               sums);
  (product.arch == Arch::AIE2 ? sumFloats<AlignedSum, 16>
                              : sumFloats<RoundedSum, 64>)(product, word, terms, sums);
}

bool isBuiltFor(const ProductMode &mode, const Product &product, FactorKind a, FactorKind b) {
  const ProductWord word{product.word};
  const Factors factors = a.hasExponents               ? Factors::Blocks
                          : product.traits & kOnFloats ? Factors::Bfloats
                                                       : Factors::Integers;
  return mode.factors == factors && mode.isSparse == b.isSparse && mode.amode == word.amode() &&
         (mode.bmode == word.bmode() || (mode.amode == 1 && word.bmode() == 1)) &&
         (word.negatedTerms() == 0 || mode.groups.laneClasses != 0);
}

ProductWord effectiveWord(const Product &product) {
  return {product.word ^ (product.traits & ~kOnFloats)};
}

ProductStatus multiplyApart(const Product &product, Result sums) {
  const ProductWord word = effectiveWord(product);
  if (product.a.empty()) {
    // Integer sums have a width only in the first two amodes.
    const bool isDefined = product.traits & kOnFloats || word.amode() <= 1;
    if (!isDefined && product.arch != Arch::AIE2)
      return {Support::Unknown};
    sumAll(product, word, nullptr, sums);
    return {isDefined ? Support::Defined : Support::Reserved};
  }
  const Factor a(product.a), b(product.b);
  const ProductMode *mode = productModeOf(product.arch, word, b);
  const bool isDefined = mode && isBuiltFor(*mode, product, a, b);
  if (isDefined && mode->quickProduct && word.negatedTerms() == 0) {
    mode->quickProduct()(a.lanes.data(), b.lanes.data(), word, kNoSums.data(), sums.data());
    (mode->amode == 1 ? addIntegerSums<uint64_t> : addIntegerSums<uint32_t>)(product, word, sums);
    return {};
  }
  if (!isDefined && product.arch != Arch::AIE2)
    return {Support::Unknown};
  const Support support = isDefined ? Support::Defined : Support::Reserved;
  if (!mode || (mode->isSparse && !b.isSparse) ||
      (product.traits & kOnFloats && mode->factors == Factors::Integers)) {
    sumAll(product, word, nullptr, sums);
    return {support};
  }
  Multiplication terms(*mode, word, a, b);
  sumAll(product, word, &terms, sums);
  return {support, terms.isTooDense};
}

} // namespace

ProductStatus multiplyAccumulate(const Product &product, Result sums) {
  alignas(64) std::array<uint8_t, kMostSumBytes> apart;
  const ProductStatus status = multiplyApart(product, Result(apart).take_front(sums.size()));
  if (status.support != Support::Unknown)
    std::memcpy(sums.data(), apart.data(), sums.size());
  return status;
}

QuickProduct quickProductFor(const Product &product, size_t sumBytes) {
  const ProductWord word = effectiveWord(product);
  const FactorKind a = kindOfFactor(product.a), b = kindOfFactor(product.b);
  const ProductMode *mode = productModeOf(product.arch, word, b);
  if (!mode || !mode->quickProduct || !isBuiltFor(*mode, product, a, b))
    return nullptr;
  const bool onlyAdds = product.secondSums.empty() && !word.shiftsFirstSums() &&
                        !word.negatesProducts() && !word.negatesFirstSums() && !word.negatedTerms();
  const bool fits = mode->shape.lanesOfA() * mode->aBits <= 8 * product.a.size() &&
                    mode->shape.lanesOfB() * mode->bBits <= 8 * product.b.size() &&
                    mode->shape.lanes() * (mode->amode == 1 ? 8 : 4) == sumBytes;
  return onlyAdds && fits ? mode->quickProduct() : nullptr;
}

} // namespace tessera::datapath
