#include "KernelSignature.h"

#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace tessera {
namespace {
using host::PassedValue;
using ValueKind = PassedValue::Kind;

constexpr int kScalarRegisterBits = 32;

PassedValue passedValueOf(Type type) {
  if (isa<MemRefType, LLVM::LLVMPointerType>(type))
    return {ValueKind::Pointer};
  if (type.isIndex())
    return {ValueKind::Integer, IndexType::kInternalStorageBitWidth};
  if (!type.isIntOrFloat())
    return {ValueKind::Other};
  return {type.isInteger() ? ValueKind::Integer : ValueKind::Float,
          static_cast<int>(type.getIntOrFloatBitWidth())};
}

bool isWholeNumber(PassedValue value) {
  return value.kind == ValueKind::Integer || value.kind == ValueKind::Long;
}

std::string wordsFor(PassedValue value) {
  if (value.kind == ValueKind::Void || value.kind == ValueKind::Pointer)
    return value.kind == ValueKind::Void ? "nothing" : "a pointer";
  return llvm::formatv(
      "{0} of {1} bits{2}", isWholeNumber(value) ? "an integer" : "a float", value.bits,
      value.kind == ValueKind::Long ? " (as `long` and `size_t` are on a device)" : "");
}

bool isAlike(PassedValue one, PassedValue other) {
  return one.kind == ValueKind::Other || other.kind == ValueKind::Other ||
         (one.bits == other.bits &&
          (one.kind == other.kind || (isWholeNumber(one) && isWholeNumber(other))));
}

bool shareOneRegister(PassedValue one, PassedValue other) {
  return isWholeNumber(one) && isWholeNumber(other) &&
         std::max(one.bits, other.bits) <= kScalarRegisterBits;
}

class SignatureCheck {
public:
  SignatureCheck(func::FuncOp declaration, const host::Signature &definition)
      : declaration(declaration), parameters(definition.parameters), result(definition.result) {}

  LogicalResult run() {
    const size_t passed = declaration.getNumArguments();
    if (llvm::any_of(parameters.drop_front(std::min(passed, parameters.size())),
                     [](PassedValue parameter) { return parameter.isUsed; }))
      return complain(llvm::formatv("is declared with {0} arguments, but its kernel takes {1}",
                                    passed, parameters.size()));
    for (size_t number = 0; number < std::min(passed, parameters.size()); ++number)
      if (!arrives(number))
        return complain(llvm::formatv("is declared with {0} as argument {1}, but its kernel takes "
                                      "{2} there",
                                      declaration.getArgumentTypes()[number], number,
                                      wordsFor(parameters[number])));
    if (declaration.getNumResults() == 1 && !returns())
      return complain(llvm::formatv("is declared to return {0}, but its kernel returns {1}",
                                    declaration.getResultTypes().front(), wordsFor(result)));
    if (passed > parameters.size())
      warnAt(declaration.getLoc(), Warning::ExtraArguments)
          << "@" << declaration.getName() << " is declared with " << passed
          << " arguments, but its kernel takes " << parameters.size() << " and ignores the rest";
    return success();
  }

private:
  bool arrives(size_t number) {
    const Type type = declaration.getArgumentTypes()[number];
    const PassedValue given = passedValueOf(type), taken = parameters[number];
    const ArrayRef<PassedValue> later = parameters.drop_front(number + 1);
    if (isAlike(given, taken))
      return true;
    // The bits above a narrow integer are not defined, but a constant fills its register.
    if (shareOneRegister(given, taken))
      return given.bits > taken.bits || !taken.isUsed || allCalls([&](func::CallOp call) {
               APInt value;
               return matchPattern(call.getOperand(number), m_ConstantInt(&value)) &&
                      (value.isNonNegative() || given.bits == 1);
             });
    // An index fills two registers, the low half first, and so displaces the scalars after it.
    if (isWholeNumber(given) && isWholeNumber(taken) && given.bits > taken.bits &&
        (type.isIndex() || taken.kind == ValueKind::Long))
      return llvm::none_of(
          later, [](PassedValue next) { return next.isUsed && next.kind != ValueKind::Pointer; });
    return !taken.isUsed && llvm::none_of(later, [](PassedValue next) { return next.isUsed; });
  }

  bool returns() {
    const PassedValue expected = passedValueOf(declaration.getResultTypes().front());
    return isAlike(expected, result) ||
           (shareOneRegister(expected, result) && expected.bits < result.bits) ||
           allCalls([](func::CallOp call) { return call->use_empty(); });
  }

  bool allCalls(llvm::function_ref<bool(func::CallOp)> holds) {
    return !declaration->getParentOp()
                ->walk([&](func::CallOp call) {
                  return call.getCalleeAttr().getAttr() != declaration.getNameAttr() || holds(call)
                             ? WalkResult::advance()
                             : WalkResult::interrupt();
                })
                .wasInterrupted();
  }

  LogicalResult complain(const Twine &difference) {
    return emitError(declaration.getLoc())
           << "@" << declaration.getName() << " " << difference
           << "; make the declaration and the kernel's signature agree";
  }

  func::FuncOp declaration;
  ArrayRef<PassedValue> parameters;
  PassedValue result;
};

} // namespace

LogicalResult checkSignature(func::FuncOp declaration, const host::Signature &definition) {
  return SignatureCheck(declaration, definition).run();
}

} // namespace tessera
