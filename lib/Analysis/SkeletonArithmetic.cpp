#include "SkeletonArithmetic.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tessera {
using check::Opcode;

static std::optional<BinaryOpcode> comparisonNamed(StringRef predicate) {
  return llvm::StringSwitch<std::optional<BinaryOpcode>>(predicate)
      .Case("eq", BinaryOpcode{Opcode::Equal})
      .Case("ne", BinaryOpcode{Opcode::NotEqual})
      .Cases({"slt", "sgt"}, BinaryOpcode{Opcode::LessSigned, predicate == "sgt"})
      .Cases({"sle", "sge"}, BinaryOpcode{Opcode::AtMostSigned, predicate == "sge"})
      .Cases({"ult", "ugt"}, BinaryOpcode{Opcode::LessUnsigned, predicate == "ugt"})
      .Default(BinaryOpcode{Opcode::AtMostUnsigned, predicate == "uge"});
}

std::optional<BinaryOpcode> binaryOpcodeOf(Operation *op) {
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return comparisonNamed(stringifyEnum(compare.getPredicate()));
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return comparisonNamed(stringifyEnum(compare.getPred()));
  // The two dialects' names differ only in arith's final "i".
  StringRef name = op->getName().stripDialect();
  name.consume_back("i");
  const auto opcode = llvm::StringSwitch<std::optional<Opcode>>(name)
                          .Case("add", Opcode::Add)
                          .Case("sub", Opcode::Subtract)
                          .Case("mul", Opcode::Multiply)
                          .Case("divs", Opcode::DivideSigned)
                          .Case("divu", Opcode::DivideUnsigned)
                          .Case("rems", Opcode::RemainderSigned)
                          .Case("remu", Opcode::RemainderUnsigned)
                          .Case("and", Opcode::And)
                          .Case("or", Opcode::Or)
                          .Case("xor", Opcode::Xor)
                          .Case("shl", Opcode::ShiftLeft)
                          .Case("shrs", Opcode::ShiftRightSigned)
                          .Case("shru", Opcode::ShiftRightUnsigned)
                          .Case("mins", Opcode::MinSigned)
                          .Case("maxs", Opcode::MaxSigned)
                          .Case("minu", Opcode::MinUnsigned)
                          .Case("maxu", Opcode::MaxUnsigned)
                          .Default(std::nullopt);
  return opcode ? std::optional(BinaryOpcode{*opcode}) : std::nullopt;
}

uint8_t widthOf(Type integer) {
  return integer.isIndex() ? 64 : std::clamp(integer.getIntOrFloatBitWidth(), 1U, 64U);
}

void Effort::add(Effort other, uint64_t times) {
  cycles = llvm::SaturatingMultiplyAdd(other.cycles, times, cycles);
  kernelCalls = llvm::SaturatingMultiplyAdd(other.kernelCalls, times, kernelCalls);
}

/// 0 unless the bounds are constants.
static uint64_t tripsOf(LoopLikeOpInterface loop) {
  const auto constant = [](std::optional<OpFoldResult> bound) {
    return bound ? constantOf(*bound) : std::nullopt;
  };
  const std::optional<int64_t> first = constant(loop.getSingleLowerBound());
  const std::optional<int64_t> end = constant(loop.getSingleUpperBound());
  const std::optional<int64_t> step = constant(loop.getSingleStep());
  if (!first || !end || !step || *step <= 0 || *end <= *first)
    return 0;
  return llvm::divideCeil(static_cast<uint64_t>(*end) - *first, static_cast<uint64_t>(*step));
}

Effort effortOf(Operation *op, const CoreTiming &core) {
  if (isa<func::CallOp>(op))
    return {0, 1};
  Effort effort;
  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    Effort trip{core.loopTrip};
    for (Operation &inner : op->getRegion(0).front())
      trip.add(effortOf(&inner, core));
    effort.add(trip, tripsOf(cast<LoopLikeOpInterface>(op)));
  } else if (op->getNumOperands() >= 2 && isa<arith::ArithDialect>(op->getDialect())) {
    effort.cycles = isa<FloatType>(op->getOperand(0).getType()) ? core.scalarFloat : 1;
  }
  return effort;
}

} // namespace tessera
