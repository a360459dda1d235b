#include "Peano.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace tessera {
namespace {

/// -0 counts as less than +0. With one NaN, the result is NaN only if `keepsNan`.
llvm::Value *selectExtreme(llvm::CallInst &call, bool isMaximum, bool keepsNan) {
  llvm::IRBuilder<> builder(&call);
  llvm::Value *a = call.getArgOperand(0);
  llvm::Value *b = call.getArgOperand(1);
  llvm::Type *type = call.getType();
  llvm::Value *bits = builder.CreateBitCast(
      a, type->getWithNewType(builder.getIntNTy(type->getScalarSizeInBits())));
  llvm::Value *winsTie = isMaximum ? builder.CreateIsNotNeg(bits) : builder.CreateIsNeg(bits);
  llvm::Value *wins = isMaximum ? builder.CreateFCmpOGT(a, b) : builder.CreateFCmpOLT(a, b);
  wins = builder.CreateSelect(builder.CreateFCmpOEQ(a, b), winsTie, wins);
  llvm::Value *decider = keepsNan ? a : b;
  return builder.CreateSelect(builder.CreateOr(wins, builder.CreateFCmpUNO(decider, decider)), a,
                              b);
}

} // namespace

void expandFloatExtremes(llvm::Module &module) {
  namespace id = llvm::Intrinsic;
  for (llvm::Function &function : llvm::make_early_inc_range(module)) {
    const auto isOneOf = [&](std::initializer_list<id::ID> ids) {
      return llvm::is_contained(ids, function.getIntrinsicID());
    };
    const bool isMaximum = isOneOf({id::maximum, id::maxnum, id::maximumnum});
    if (!isMaximum && !isOneOf({id::minimum, id::minnum, id::minimumnum}))
      continue;
    for (llvm::User *user : llvm::make_early_inc_range(function.users())) {
      auto *call = llvm::cast<llvm::CallInst>(user);
      call->replaceAllUsesWith(
          selectExtreme(*call, isMaximum, isOneOf({id::maximum, id::minimum})));
      call->eraseFromParent();
    }
    function.eraseFromParent();
  }
}

/// Peano does not know one attribute, and with the alignment of each access stated, it grows some
/// loops past the size of program memory. A stack slot has a word's alignment without asking.
std::string printForPeano(const llvm::Module &module, unsigned stackAlignment) {
  constexpr llvm::StringLiteral kNewAttribute = " nocreateundeforpoison";
  std::string ir;
  llvm::raw_string_ostream(ir) << module;
  std::string text;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(ir).rtrim(), '\n')) {
    const llvm::StringRef cut = line.starts_with("attributes ") ? llvm::StringRef(kNewAttribute)
                                : line.starts_with("  ")        ? ", align "
                                                                : "\n";
    auto [before, after] = line.split(cut);
    unsigned alignment = 0;
    (void)after.consumeInteger(10, alignment);
    if (before.contains(" = alloca ") && alignment > sizeof(uint32_t) &&
        alignment <= stackAlignment)
      text.append(line);
    else
      text.append(before).append(after);
    text.push_back('\n');
  }
  return text;
}

} // namespace tessera
