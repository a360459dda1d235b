#include "tessera/Transforms/Sequence/Scalar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

/// A constant that overflows sticks at the end of the range, where every limit refuses it.
int64_t saturate(__int128 exact) {
  return static_cast<int64_t>(std::clamp<__int128>(exact, INT64_MIN, INT64_MAX));
}

} // namespace

Scalar Scalar::of(ImplicitLocOpBuilder &builder, OpFoldResult value) {
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return *number;
  auto wide = cast<Value>(value);
  if (wide.getType().isIndex())
    wide = arith::IndexCastOp::create(builder, builder.getI64Type(), wide);
  else if (!wide.getType().isInteger(64))
    wide = arith::ExtSIOp::create(builder, builder.getI64Type(), wide);
  return {&builder, wide};
}

Value Scalar::materialize(ImplicitLocOpBuilder &with) const {
  return value ? value : arith::ConstantIntOp::create(with, number, 64);
}

template <typename Op, typename... Attributes>
Scalar Scalar::build(Scalar a, Scalar b, Attributes... attributes) {
  ImplicitLocOpBuilder &builder = a.builder ? *a.builder : *b.builder;
  Value left = a.materialize(builder);
  return {&builder, Op::create(builder, attributes..., left, b.materialize(builder))};
}

Scalar operator+(Scalar a, Scalar b) {
  if (!a.value && !b.value)
    return saturate(__int128{a.number} + b.number);
  if (a.is(0) || b.is(0))
    return a.value ? a : b;
  return Scalar::build<arith::AddIOp>(a, b);
}

Scalar operator-(Scalar a, Scalar b) {
  if (!a.value && !b.value)
    return saturate(__int128{a.number} - b.number);
  return b.is(0) ? a : Scalar::build<arith::SubIOp>(a, b);
}

Scalar operator*(Scalar a, Scalar b) {
  if (!a.value && !b.value)
    return saturate(__int128{a.number} * b.number);
  if (a.is(0) || b.is(0))
    return 0;
  if (a.is(1) || b.is(1))
    return a.value ? a : b;
  return Scalar::build<arith::MulIOp>(a, b);
}

Scalar operator/(Scalar a, int64_t divisor) {
  if (!a.value)
    return a.number / divisor;
  return divisor == 1 ? a : Scalar::build<arith::DivSIOp>(a, divisor);
}

Scalar operator%(Scalar a, int64_t divisor) {
  if (!a.value)
    return a.number % divisor;
  return divisor == 1 ? 0 : Scalar::build<arith::RemSIOp>(a, divisor);
}

Scalar equal(Scalar a, Scalar b) {
  if (a.value == b.value)
    return a.number == b.number;
  return Scalar::build<arith::CmpIOp>(a, b, arith::CmpIPredicate::eq);
}

Scalar atMost(Scalar a, Scalar b) {
  if (a.value == b.value)
    return a.number <= b.number;
  return Scalar::build<arith::CmpIOp>(a, b, arith::CmpIPredicate::sle);
}

Scalar operator&(Scalar a, Scalar b) {
  if (a.value && b.value)
    return Scalar::build<arith::AndIOp>(a, b);
  if (a.is(0) || b.is(0))
    return 0;
  return a.value ? a : b;
}

Scalar operator|(Scalar a, Scalar b) {
  if (a.value && b.value)
    return Scalar::build<arith::OrIOp>(a, b);
  if (a.is(1) || b.is(1))
    return 1;
  return a.value ? a : b;
}

Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse) {
  if (!condition.value)
    return condition.number ? ifTrue : ifFalse;
  if (ifTrue.value == ifFalse.value && ifTrue.number == ifFalse.number)
    return ifTrue;
  ImplicitLocOpBuilder &builder = *condition.builder;
  Value first = ifTrue.materialize(builder);
  return {&builder,
          arith::SelectOp::create(builder, condition.value, first, ifFalse.materialize(builder))};
}

} // namespace tessera::sequence
