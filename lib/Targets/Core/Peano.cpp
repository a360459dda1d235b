#include "Peano.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Regex.h"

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

std::string withoutNewAttributes(llvm::StringRef line) {
  static const llvm::Regex unknown(" nocreateundeforpoison|, target_mem[0-9]: [a-z]+");
  std::string text = line.str();
  while (unknown.match(text))
    text = unknown.sub("", text);
  return text;
}

/// Peano's markers of lifetime take a size first.
std::string withLifetimeSize(llvm::StringRef line) {
  static const llvm::Regex marker(R"(void @llvm\.lifetime\.[a-z0-9.]+\()");
  return marker.sub(line.starts_with("declare ") ? R"(\0i64 immarg, )" : R"(\0i64 -1, )", line);
}

/// With the alignment of each access stated, Peano grows some loops past the size of program
/// memory. A stack slot has a word's alignment without asking.
std::string withoutAlignment(llvm::StringRef line, unsigned stackAlignment) {
  auto [before, after] = line.split(", align ");
  unsigned alignment = 0;
  (void)after.consumeInteger(10, alignment);
  if (before.contains(" = alloca ") && alignment > sizeof(uint32_t) && alignment <= stackAlignment)
    return line.str();
  return (before + after).str();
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

std::string printForPeano(const llvm::Module &module, unsigned stackAlignment,
                          const llvm::StringSet<> *generated) {
  std::string ir;
  llvm::raw_string_ostream(ir) << module;
  // The text has the definitions in the module's order.
  auto definitions = llvm::make_filter_range(
      module, [](const llvm::Function &function) { return !function.isDeclaration(); });
  auto next = definitions.begin();
  bool isGenerated = true;
  std::string text;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(ir).rtrim(), '\n')) {
    if (generated && line.starts_with("define "))
      isGenerated = generated->contains((next++)->getName());
    if (line.starts_with("attributes "))
      text += withoutNewAttributes(line);
    else if (line.contains(" @llvm.lifetime."))
      text += withLifetimeSize(line);
    else if (isGenerated && line.starts_with("  "))
      text += withoutAlignment(line, stackAlignment);
    else
      text += line;
    text.push_back('\n');
  }
  return text;
}

} // namespace tessera
