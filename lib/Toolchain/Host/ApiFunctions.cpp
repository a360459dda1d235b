#include "ApiFunctions.h"

#include "tessera/Cores/Host/Abi.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace tessera::host {
namespace {
using namespace llvm;

constexpr std::array kModes{TESSERA_ROUNDING, TESSERA_SATURATION};

/// Whether a function, or one that it may lead to, has an instruction of some kind.
class Reach {
public:
  explicit Reach(bool (*matches)(const Instruction &)) : matches(matches) {}

  bool from(const Instruction &instruction) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    return matches(instruction) ||
           (call && call->getCalledFunction() && from(*call->getCalledFunction()));
  }
  bool from(const Function &function) {
    // A recursive function counts as a match, which errs on the safe side for both uses.
    if (const auto [known, isNew] = answers.try_emplace(&function, true); !isNew)
      return known->second;
    const bool found =
        any_of(instructions(function), [&](const Instruction &next) { return from(next); });
    return answers[&function] = found;
  }

private:
  bool (*matches)(const Instruction &);
  DenseMap<const Function *, bool> answers;
};

bool asksForConstant(const Instruction &instruction) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  return intrinsic && intrinsic->getIntrinsicID() == Intrinsic::is_constant &&
         isApiFunction(*instruction.getFunction());
}

bool mayChangeModes(const Instruction &instruction) {
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return isApiFunction(*store->getFunction()) &&
           store->getPointerOperand()->stripInBoundsOffsets()->getName() == kCoreStateSymbol;
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  const Function *callee = call->getCalledFunction();
  return !callee || (callee->isDeclaration() && !callee->isIntrinsic() &&
                     !callee->getName().starts_with(kAbiPrefix));
}

Value *addressOfMode(IRBuilder<> &builder, unsigned mode) {
  return builder.CreatePtrAdd(
      builder.GetInsertBlock()->getModule()->getNamedGlobal(kCoreStateSymbol),
      builder.getInt64(offsetof(TesseraCoreState, control) + mode * sizeof(uint32_t)));
}

void specialize(Function &function, ArrayRef<Instruction *> askers) {
  ValueToValueMapTy copies;
  Function *special = CloneFunction(&function, copies);
  special->setLinkage(GlobalValue::InternalLinkage);
  special->setComdat(nullptr);
  // Storing the value that a mode already has is the surest way to tell the optimiser of it.
  for (Instruction *asker : askers) {
    IRBuilder<> builder(cast<Instruction>(copies[asker]));
    for (const unsigned mode : kModes)
      builder.CreateStore(builder.getInt32(0), addressOfMode(builder, mode));
  }

  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *modes = builder.getInt32(0);
  for (const unsigned mode : kModes)
    modes =
        builder.CreateOr(builder.CreateLoad(modes->getType(), addressOfMode(builder, mode)), modes);
  Value *afterReset = builder.CreateIsNull(modes);
  Instruction *end = SplitBlockAndInsertIfThen(afterReset, builder.GetInsertPoint(), true);
  builder.SetInsertPoint(end);
  CallInst *call =
      builder.CreateCall(special, SmallVector<Value *>(make_pointer_range(function.args())));
  call->setAttributes(special->getAttributes().removeFnAttributes(call->getContext()));
  call->setCallingConv(special->getCallingConv());
  if (call->getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(call);
  end->eraseFromParent();
}

} // namespace

bool isApiFunction(const llvm::Function &function) {
  llvm::StringRef name = function.getName();
  if (!name.consume_front("_Z"))
    return false;
  // Past the marks of a lambda's enclosing function, a nested name and a method's qualifiers.
  name = name.ltrim("ZNKRO");
  return name.starts_with("3aie") || name.starts_with("St4pairIN3aie");
}

void specializeForResetModes(llvm::Module &module) {
  Reach asks(asksForConstant);
  Reach changes(mayChangeModes);
  SmallVector<std::pair<Function *, SmallVector<Instruction *>>> jobs;
  for (Function &function : module) {
    if (isApiFunction(function) || function.isVarArg() || changes.from(function))
      continue;
    SmallVector<Instruction *> askers;
    for (Instruction &instruction : instructions(function)) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      const Function *callee = call ? call->getCalledFunction() : nullptr;
      if (callee && isApiFunction(*callee) && asks.from(*callee))
        askers.push_back(&instruction);
    }
    if (!askers.empty())
      jobs.emplace_back(&function, std::move(askers));
  }
  for (auto &[function, askers] : jobs)
    specialize(*function, askers);
}

void dissolveApiFunctions(llvm::Module &module) {
  if (Function *statement = module.getFunction(kCostSymbol))
    for (User *call : make_early_inc_range(statement->users()))
      if (isa<CallInst>(call))
        cast<CallInst>(call)->eraseFromParent();
  for (Function &function : module)
    if (!function.isDeclaration() && isApiFunction(function) &&
        !function.hasFnAttribute(Attribute::NoInline))
      function.addFnAttr(Attribute::AlwaysInline);
}

} // namespace tessera::host
