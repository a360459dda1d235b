#include "KernelMemory.h"

#include "ApiFunctions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace tessera::host {
namespace {
using namespace llvm;

/// The vector and accumulator registers of AIE2P together; AIE2 has a little less. Once its loops
/// are unrolled, an array can live there.
constexpr int64_t kRegisterBytes = 2048;

/// Whether a value comes from outside the file, so that no unrolling makes it a constant.
bool comesFromData(const Value *start) {
  SmallSetVector<const Value *, 16> values;
  values.insert(start);
  for (size_t next = 0; next < values.size(); ++next) {
    const Value *value = values[next];
    if (const auto *argument = dyn_cast<Argument>(value)) {
      const Function *function = argument->getParent();
      if (function->hasExternalLinkage() && function->use_empty())
        return true;
      for (const User *user : function->users())
        if (const auto *call = dyn_cast<CallBase>(user);
            call && call->getCalledFunction() == function)
          values.insert(call->getArgOperand(argument->getArgNo()));
    } else if (const auto *load = dyn_cast<LoadInst>(value); load && load->isVolatile()) {
      return true;
    } else if (const auto *instruction = dyn_cast<Instruction>(value);
               instruction && !isa<CallBase>(instruction)) {
      values.insert_range(instruction->operand_values());
    }
  }
  return false;
}

/// What is done with a variable.
class Usage {
public:
  explicit Usage(const Value &variable) {
    pointers.insert(&variable);
    for (size_t next = 0; next < pointers.size(); ++next)
      for (const Use &use : pointers[next]->uses())
        visit(use);
  }

  bool isRead = false;
  int writers = 0;
  bool isIndexed = false; ///< By more than constants.
  bool isPinned = false;  ///< It needs an address, however its loops are unrolled.

private:
  void visitIndex(const Value *index) {
    isIndexed |= !isa<Constant>(index);
    isPinned = isPinned || (!isa<Constant>(index) && comesFromData(index));
  }

  void visit(const Use &use) {
    const User *user = use.getUser();
    if (const auto *step = dyn_cast<GEPOperator>(user)) {
      pointers.insert(step);
      for (const Value *index : step->indices())
        visitIndex(index);
    } else if (isa<PHINode, SelectInst>(user)) {
      isIndexed = true;
      pointers.insert(user);
    } else if (const auto *load = dyn_cast<LoadInst>(user)) {
      isRead = true;
      isPinned |= load->isVolatile();
    } else if (const auto *store = dyn_cast<StoreInst>(user);
               store && use.getOperandNo() == store->getPointerOperandIndex()) {
      ++writers;
      if (store->isVolatile())
        isRead = isPinned = true;
    } else if (const auto *copy = dyn_cast<MemIntrinsic>(user)) {
      writers += use.getOperandNo() == 0;
      isRead |= use.getOperandNo() != 0;
      visitIndex(copy->getLength());
    } else if (const auto *call = dyn_cast<CallBase>(user); call && call->isArgOperand(&use)) {
      visitArgument(*call, call->getArgOperandNo(&use));
    } else if (!isa<ICmpInst, ReturnInst>(user)) {
      // Its address is kept somewhere, as by a lambda.
      isRead = isIndexed = true;
    }
  }

  void visitArgument(const CallBase &call, unsigned number) {
    if (isa<IntrinsicInst>(call))
      return;
    const Function *callee = call.getCalledFunction();
    if (call.getType()->isPointerTy())
      pointers.insert(&call);
    if (!callee || isApiFunction(*callee) || number >= callee->arg_size())
      isRead = isIndexed = true;
    else if (callee->isDeclaration())
      isRead = isPinned = true;
    else
      pointers.insert(callee->getArg(number));
  }

  SmallSetVector<const Value *, 16> pointers;
};

bool isApiClass(const Type *type, StringRef name = "") {
  const auto *record = dyn_cast<StructType>(type);
  return record && record->hasName() && record->getName().contains((".aie::" + name).str());
}

struct ArrayBytes {
  int64_t numbers = 0;
  int64_t vectors = 0;
};

/// What lies in no array is left to the registers.
void addArrays(Type *type, const DataLayout &layout, int64_t copies, bool isInArray,
               ArrayBytes &bytes) {
  if (type->isArrayTy())
    addArrays(type->getArrayElementType(), layout, copies * type->getArrayNumElements(), true,
              bytes);
  else if (type->isVectorTy() || isApiClass(type))
    bytes.vectors += isInArray ? copies * leastBytesOf(type, layout) : 0;
  else if (type->isStructTy())
    for (Type *member : type->subtypes())
      addArrays(member, layout, copies, isInArray, bytes);
  else if (isInArray)
    bytes.numbers += copies * leastBytesOf(type, layout);
}

StackUse stackUseOf(const AllocaInst &local) {
  const auto *count = dyn_cast<ConstantInt>(local.getArraySize());
  ArrayBytes arrays;
  addArrays(local.getAllocatedType(), local.getDataLayout(), count ? count->getSExtValue() : 0,
            local.isArrayAllocation(), arrays);
  const int64_t bytes = arrays.numbers + arrays.vectors;
  const bool copiesConstants = any_of(local.users(), [](const User *user) {
    const auto *copy = dyn_cast<MemCpyInst>(user);
    return copy && isa<GlobalVariable>(copy->getSource()) && !copy->isVolatile();
  });
  if (bytes == 0)
    return {};
  const Usage usage(local);
  // The optimiser leaves in data a table that nothing else writes.
  const bool isTable = copiesConstants && usage.writers == 1;
  if (isTable || !usage.isRead || !(usage.isIndexed || usage.isPinned))
    return {};
  if (usage.isPinned)
    return {bytes, bytes};
  return {std::max<int64_t>(bytes - kRegisterBytes, 0),
          bytes > kRegisterBytes ? bytes : arrays.numbers};
}

} // namespace

int64_t leastBytesOf(Type *type, const DataLayout &layout) {
  if (type->isArrayTy())
    return type->getArrayNumElements() * leastBytesOf(type->getArrayElementType(), layout);
  if (isApiClass(type, "mmul"))
    return leastBytesOf(type->getStructElementType(0), layout);
  if (isApiClass(type))
    return isApiClass(type, "vector") || isApiClass(type, "accum")
               ? layout.getTypeAllocSize(type).getFixedValue()
               : 0;
  if (type->isStructTy()) {
    int64_t bytes = 0;
    for (Type *member : type->subtypes())
      bytes += leastBytesOf(member, layout);
    return bytes;
  }
  // The IR does not tell int64_t from `long`, which has 32 bits on a device.
  if (type->isPointerTy() || type->isIntegerTy(64))
    return 4;
  return layout.getTypeAllocSize(type).getFixedValue();
}

// The front end writes scopes out in the order of the source.
StackUse frameOf(const Function &function) {
  DenseMap<const AllocaInst *, StackUse> live;
  StackUse most;
  for (const Instruction &instruction : instructions(function)) {
    const auto *marker = dyn_cast<LifetimeIntrinsic>(&instruction);
    const auto *local = dyn_cast<AllocaInst>(marker ? marker->getArgOperand(0) : &instruction);
    if (!local || (!marker && any_of(local->users(), IsaPred<LifetimeIntrinsic>)))
      continue;
    if (marker && marker->getIntrinsicID() == Intrinsic::lifetime_end) {
      live.erase(local);
    } else if (const StackUse use = stackUseOf(*local); use.likely > 0) {
      live[local] = use;
      most.raiseTo(sum_of(make_second_range(live), StackUse()));
    }
  }
  return most;
}

int64_t staticBytesOf(const GlobalVariable &variable) {
  const int64_t bytes = leastBytesOf(variable.getValueType(), variable.getDataLayout());
  if (!variable.isConstant() && !variable.isDiscardableIfUnused())
    return bytes;
  const Usage usage(variable);
  const bool stays =
      usage.isPinned || (usage.isIndexed && (usage.writers > 0 || bytes > kRegisterBytes));
  return usage.isRead && stays ? bytes : 0;
}

} // namespace tessera::host
