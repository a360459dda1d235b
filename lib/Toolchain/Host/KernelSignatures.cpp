#include "KernelSignatures.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"

namespace tessera::host {
namespace {
using namespace llvm;
using Kind = PassedValue::Kind;

enum class WideType : uint8_t { Int64, SignedLong, OtherLong, Other };

WideType wideTypeOf(const DIType *type) {
  while (const auto *derived = dyn_cast_or_null<DIDerivedType>(type)) {
    if (derived->getName().contains("64"))
      return WideType::Int64;
    if (derived->getName().contains("intptr"))
      return WideType::OtherLong;
    type = derived->getBaseType();
  }
  if (!isa_and_nonnull<DIBasicType>(type))
    return WideType::Other;
  return type->getName() == "long"            ? WideType::SignedLong
         : type->getName() == "unsigned long" ? WideType::OtherLong
                                              : WideType::Int64;
}

/// The result first. Empty unless there is one for each parameter of the IR.
DITypeRefArray declaredTypesOf(const Function *function) {
  const DISubprogram *subprogram = function ? function->getSubprogram() : nullptr;
  if (!subprogram || subprogram->getType()->getTypeArray().size() != function->arg_size() + 1)
    return {};
  return subprogram->getType()->getTypeArray();
}

/// Handing it on to a function that ignores it is no use.
bool isUsed(const Argument &argument, SmallPtrSetImpl<const Argument *> &seen) {
  return seen.insert(&argument).second && any_of(argument.uses(), [&](const Use &use) {
           const auto *call = dyn_cast<CallBase>(use.getUser());
           const Function *callee = call ? call->getCalledFunction() : nullptr;
           return !callee || callee->isDeclaration() || use.getOperandNo() >= callee->arg_size() ||
                  isUsed(*callee->getArg(use.getOperandNo()), seen);
         });
}

PassedValue passedValueOf(const Type *type, const DIType *declared) {
  const int bits = type->getPrimitiveSizeInBits().getFixedValue();
  if (type->isIntegerTy(64)) {
    const WideType wide = wideTypeOf(declared);
    return wide == WideType::Int64   ? PassedValue{Kind::Integer, 64}
           : wide == WideType::Other ? PassedValue{Kind::Other}
                                     : PassedValue{Kind::Long, 32};
  }
  return {type->isVoidTy()            ? Kind::Void
          : type->isPointerTy()       ? Kind::Pointer
          : type->isIntegerTy()       ? Kind::Integer
          : type->isFloatingPointTy() ? Kind::Float
                                      : Kind::Other,
          bits};
}

} // namespace

bool hasAmbiguousType(const Function &function) {
  return any_of(function.getFunctionType()->subtypes(),
                [](const Type *type) { return type->isIntegerTy(64); });
}

std::optional<Signature> signatureOf(const Function &function, const Function *described) {
  const DITypeRefArray declared = declaredTypesOf(described);
  if (function.isVarArg() || (hasAmbiguousType(function) && declared.size() == 0))
    return std::nullopt;
  const auto declaredAt = [&](unsigned index) {
    return index < declared.size() ? declared[index] : nullptr;
  };
  Signature signature{passedValueOf(function.getReturnType(), declaredAt(0))};
  for (const Argument &argument : function.args()) {
    if (argument.hasPointeeInMemoryValueAttr())
      return std::nullopt;
    SmallPtrSet<const Argument *, 4> seen;
    signature.parameters.push_back(
        passedValueOf(argument.getType(), declaredAt(argument.getArgNo() + 1)));
    signature.parameters.back().isUsed = isUsed(argument, seen);
  }
  return signature;
}

void narrowLongParameters(Function &function, const Function &described) {
  const DITypeRefArray declared = declaredTypesOf(&described);
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  for (Argument &argument : function.args()) {
    if (declared.size() == 0 || !argument.getType()->isIntegerTy(64) ||
        wideTypeOf(declared[argument.getArgNo() + 1]) != WideType::SignedLong)
      continue;
    Value *low = builder.CreateTrunc(&argument, builder.getInt32Ty());
    argument.replaceUsesWithIf(builder.CreateSExt(low, argument.getType()),
                               [&](const Use &use) { return use.getUser() != low; });
  }
}

} // namespace tessera::host
