#include "VectorAlignment.h"

#include "ApiFunctions.h"
#include "Checks.h"
#include "tessera/Cores/Host/Abi.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace tessera::host {
namespace {
using namespace llvm;

constexpr uint64_t kSmallestVectorBytes = 16;

/// What the front end assumes of an address, from the type that it points to.
struct AssumedAlignment {
  Instruction *user;
  Value *address;
  Align bytes;
};

bool movesVector(Instruction &instruction) {
  return isa<LoadInst, StoreInst>(instruction) && getLoadStoreType(&instruction)->isVectorTy();
}

bool callsApi(const CallBase &call) {
  return call.getCalledFunction() && isApiFunction(*call.getCalledFunction());
}

/// An `aie::vector` is a class, so it is copied, or bound to a reference of the API.
SmallVector<AssumedAlignment> assumptionsOf(Function &function) {
  SmallVector<AssumedAlignment> assumptions;
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallBase>(&instruction);
    if (movesVector(instruction))
      assumptions.push_back({&instruction, getLoadStorePointerOperand(&instruction),
                             getLoadStoreAlignment(&instruction)});
    else if (call && (isa<MemTransferInst>(call) || callsApi(*call)))
      for (const Use &argument : call->args())
        if (const MaybeAlign bytes = call->getParamAlign(argument.getOperandNo()))
          assumptions.push_back({call, argument, *bytes});
  }
  return assumptions;
}

/// Where the host puts a kernel's own arrays says nothing of the device, beyond what they ask for.
bool needsCheck(Value *address, Align needed, const DataLayout &layout) {
  const Value *object = getUnderlyingObject(address);
  const auto *global = dyn_cast<GlobalVariable>(object);
  if (!isa<AllocaInst>(object) && !(global && global->hasInitializer()))
    return true;
  return object->getPointerAlignment(layout) >= needed &&
         computeKnownBits(address, layout).countMinTrailingZeros() < Log2(needed);
}

/// Removes the constant of tessera/abi.h, and returns its value.
std::optional<Align> takeWidestAccess(Module &module) {
  GlobalVariable *constant = module.getNamedGlobal(kWidestAccessSymbol);
  if (!constant)
    return std::nullopt;
  const Align bytes(cast<ConstantInt>(constant->getInitializer())->getZExtValue());
  removeFromUsedLists(module, [&](Constant *used) { return used == constant; });
  constant->removeDeadConstantUsers();
  constant->eraseFromParent();
  return bytes;
}

} // namespace

void checkVectorAlignment(llvm::Module &module) {
  const std::optional<Align> widest = takeWidestAccess(module);
  for (Function &function : module) {
    if (!widest || isApiFunction(function))
      continue;
    for (const AssumedAlignment &assumed : assumptionsOf(function)) {
      const Align needed = std::min(assumed.bytes, *widest);
      if (needed < kSmallestVectorBytes ||
          !needsCheck(assumed.address, needed, module.getDataLayout()))
        continue;
      IRBuilder<> builder(assumed.user);
      Value *excess = builder.CreateAnd(
          builder.CreatePtrToInt(assumed.address, builder.getInt64Ty()), needed.value() - 1);
      builder.SetInsertPoint(branchToFailure(builder.CreateIsNotNull(excess), assumed.user));
      callFault(builder,
                "accesses a vector {0} bytes past a multiple of {1}, which reaches the wrong data "
                "on the device; align the pointer, or use aie::load_unaligned_v or "
                "aie::store_unaligned_v",
                excess, builder.getInt32(needed.value()));
    }
  }
}

void forgetVectorAlignment(llvm::Module &module) {
  for (Function &function : module) {
    // With these, the optimiser would take the checks of a reference for granted.
    if (!function.isIntrinsic() && !isApiFunction(function))
      for (Argument &argument : function.args())
        if (!argument.hasPointeeInMemoryValueAttr())
          argument.removeAttr(Attribute::Alignment);
    for (Instruction &instruction : instructions(function)) {
      if (auto *copy = dyn_cast<MemTransferInst>(&instruction)) {
        copy->setSourceAlignment(Align(1));
        copy->setDestAlignment(Align(1));
      } else if (movesVector(instruction)) {
        setLoadStoreAlignment(&instruction, Align(1));
      }
    }
  }
}

} // namespace tessera::host
