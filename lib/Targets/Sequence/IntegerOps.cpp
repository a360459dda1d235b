#include "IntegerOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr IntegerOp kIntegerOps[] = {
#define INTEGER_OP(name, definedWhen, result)                                                      \
  {#name, #definedWhen, #result,                                                                   \
   [](uint64_t a, uint64_t b, uint64_t c, unsigned bits) -> std::optional<uint64_t> {              \
     [[maybe_unused]] int64_t sa = llvm::SignExtend64(a, bits);                                    \
     [[maybe_unused]] int64_t sb = llvm::SignExtend64(b, bits);                                    \
     return (definedWhen) ? std::optional(static_cast<uint64_t>(result)) : std::nullopt;           \
   }},
#include "IntegerOps.def"
};

} // namespace

ArrayRef<IntegerOp> allIntegerOps() { return kIntegerOps; }

unsigned integerBitsOf(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.getWidth() <= 64 ? integer.getWidth() : 0;
  return type.isIndex() ? 64 : 0;
}

const IntegerOp *integerOpOf(Operation *op) {
  if (!isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      !llvm::all_of(op->getOperandTypes(), integerBitsOf) ||
      !llvm::all_of(op->getResultTypes(), integerBitsOf))
    return nullptr;
  auto comparison = dyn_cast<arith::CmpIOp>(op);
  StringRef name =
      comparison ? stringifyEnum(comparison.getPredicate()) : op->getName().stripDialect();
  const IntegerOp *found =
      llvm::find_if(kIntegerOps, [&](const IntegerOp &known) { return known.name == name; });
  return found == std::end(kIntegerOps) ? nullptr : found;
}

} // namespace tessera
