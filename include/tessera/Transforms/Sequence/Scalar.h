// Integers that are known either now or only when a sequence is launched. One formula then serves
// both: it folds where it can, and builds `arith` ops where it cannot.
#pragma once

#include "mlir/IR/Builders.h"

#include <optional>

namespace tessera::sequence {

/// A signed 64-bit number, or a truth value if a comparison made it.
class Scalar {
public:
  Scalar(int64_t number = 0) : number(number) {} // NOLINT(google-explicit-constructor)
  /// Ops that depend on `value` are built with `builder`, which outlives the scalar.
  static Scalar of(mlir::ImplicitLocOpBuilder &builder, mlir::OpFoldResult value);

  std::optional<int64_t> constant() const { return value ? std::nullopt : std::optional(number); }
  bool is(int64_t expected) const { return constant() == expected; }
  /// Null for a constant.
  mlir::Value runtimeValue() const { return value; }

  friend Scalar operator+(Scalar a, Scalar b);
  friend Scalar operator-(Scalar a, Scalar b);
  friend Scalar operator*(Scalar a, Scalar b);
  /// Divisors are positive constants.
  friend Scalar operator/(Scalar a, int64_t divisor);
  friend Scalar operator%(Scalar a, int64_t divisor);

  friend Scalar equal(Scalar a, Scalar b);
  friend Scalar atMost(Scalar a, Scalar b);
  friend Scalar operator&(Scalar a, Scalar b);
  friend Scalar operator|(Scalar a, Scalar b);
  friend Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse);

private:
  Scalar(mlir::ImplicitLocOpBuilder *builder, mlir::Value value) : builder(builder), value(value) {}
  mlir::Value materialize(mlir::ImplicitLocOpBuilder &with) const;
  template <typename Op, typename... Attributes>
  static Scalar build(Scalar a, Scalar b, Attributes... attributes);

  mlir::ImplicitLocOpBuilder *builder = nullptr;
  mlir::Value value;
  int64_t number = 0;
};

Scalar equal(Scalar a, Scalar b);
Scalar atMost(Scalar a, Scalar b);

inline Scalar between(Scalar value, Scalar low, Scalar high) {
  Scalar above = atMost(low, value);
  return above & atMost(value, high);
}

} // namespace tessera::sequence
