#include "GuardAccesses.h"

#include "Checks.h"
#include "Origins.h"
#include "tessera/Cores/Host/Guards.h"
#include "tessera/Cores/Host/Symbols.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace tessera::host {
namespace {
using namespace llvm;

/// Guards one instruction.
class AccessGuard {
public:
  AccessGuard(Instruction &access, Origins &origins)
      : access(access), module(*access.getModule()), origins(origins), builder(&access) {}

  void add() {
    if (Value *address = getLoadStorePointerOperand(&access))
      check(origins.of(address), sizeOf(getLoadStoreType(&access)), isa<StoreInst>(access));
    else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access))
      check(origins.of(access.getOperand(0)), sizeOf(access.getOperand(1)->getType()), true);
    else if (auto *fill = dyn_cast<MemIntrinsic>(&access))
      addForBlock(*fill);
    else if (auto *intrinsic = dyn_cast<IntrinsicInst>(&access))
      addForLanes(*intrinsic);
    else if (auto *call = dyn_cast<CallInst>(&access))
      addForKernel(*call);
  }

private:
  Value *sizeOf(Type *type) {
    return builder.getInt64(module.getDataLayout().getTypeStoreSize(type));
  }
  Value *widen(Value *count) { return builder.CreateZExtOrTrunc(count, builder.getInt64Ty()); }
  Origin moved(Origin origin, Value *bytes) {
    origin.offset = builder.CreateAdd(origin.offset, bytes);
    return origin;
  }

  void addForBlock(MemIntrinsic &fill) {
    Value *bytes = widen(fill.getLength());
    Value *isActive = builder.CreateIsNotNull(bytes);
    if (auto *copy = dyn_cast<MemTransferInst>(&fill))
      check(origins.of(copy->getRawSource()), bytes, false, isActive);
    check(origins.of(fill.getRawDest()), bytes, true, isActive);
  }

  /// Only the lanes that a mask selects count.
  void addForLanes(IntrinsicInst &call) {
    const Intrinsic::ID id = call.getIntrinsicID();
    const bool isDense =
        id == Intrinsic::masked_expandload || id == Intrinsic::masked_compressstore;
    const bool isScattered = id == Intrinsic::masked_gather || id == Intrinsic::masked_scatter;
    if (!isDense && !isScattered && id != Intrinsic::masked_load && id != Intrinsic::masked_store)
      return;
    const bool writes = call.getType()->isVoidTy();
    auto *type = cast<FixedVectorType>(writes ? call.getArgOperand(0)->getType() : call.getType());
    Value *address = call.getArgOperand(writes);
    Value *mask = call.getArgOperand(writes + 1);
    Value *each = sizeOf(type->getElementType());
    if (isScattered)
      return addForScattered(address, mask, each, writes);

    Value *bits = builder.CreateBitCast(mask, builder.getIntNTy(type->getNumElements()));
    const auto zeros = [&](Intrinsic::ID side) {
      return widen(builder.CreateBinaryIntrinsic(side, bits, builder.getFalse()));
    };
    Value *first = isDense ? builder.getInt64(0) : zeros(Intrinsic::cttz);
    Value *end = isDense ? widen(builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits))
                         : builder.CreateSub(builder.getInt64(type->getNumElements()),
                                             zeros(Intrinsic::ctlz));
    const Origin start = moved(origins.of(address), builder.CreateMul(first, each));
    Value *bytes = builder.CreateMul(builder.CreateSub(end, first), each);
    check(start, bytes, writes, builder.CreateIsNotNull(bits));
  }

  void addForScattered(Value *addresses, Value *mask, Value *each, bool writes) {
    auto *steps = dyn_cast<GEPOperator>(addresses);
    if (!steps || steps->getPointerOperandType()->isVectorTy())
      return;
    const Origin base = origins.of(steps->getPointerOperand());
    Value *offsets = emitGEPOffset(&builder, module.getDataLayout(), steps, /*NoAssumptions=*/true);
    for (uint64_t lane = 0; lane < cast<FixedVectorType>(mask->getType())->getNumElements();
         ++lane) {
      const Origin origin = moved(base, builder.CreateExtractElement(offsets, lane));
      check(origin, each, writes, builder.CreateExtractElement(mask, lane));
    }
  }

  /// How far a kernel goes from a pointer is its own affair, but the pointer starts inside.
  void addForKernel(CallInst &call) {
    kernel = call.getCalledFunction()->getName();
    for (Value *argument : call.args())
      if (argument->getType()->isPointerTy()) {
        const Origin origin = origins.of(argument);
        check(origin, widen(builder.CreateIsNotNull(origin.size)), false);
      }
  }

  /// Two branches, since the optimiser can often move the first out of a loop and drop the second.
  void check(Origin origin, Value *bytes, bool writes, Value *isActive = nullptr) {
    const auto failIf = [&](Value *condition) {
      if (isActive)
        condition = builder.CreateLogicalAnd(isActive, condition);
      if (condition != builder.getFalse())
        report(branchToFailure(condition, &access), origin, bytes, writes);
      builder.SetInsertPoint(&access);
    };
    if (origin.buffer != builder.getInt32(0)) {
      Value *flags =
          module.getOrInsertGlobal(kUsableSymbol, ArrayType::get(builder.getInt8Ty(), 0));
      failIf(builder.CreateIsNull(
          builder.CreateLoad(builder.getInt8Ty(), builder.CreatePtrAdd(flags, origin.buffer))));
    }
    Value *isTooLong = builder.CreateICmpUGT(bytes, origin.size);
    failIf(builder.CreateOr(
        isTooLong, builder.CreateICmpUGT(origin.offset, builder.CreateSub(origin.size, bytes))));
  }

  void report(Instruction *before, Origin origin, Value *bytes, bool writes) {
    builder.SetInsertPoint(before);
    const SmallVector<Value *> arguments{
        ConstantInt::getSigned(builder.getInt32Ty(), siteOf(access)),
        origin.buffer,
        origin.name,
        origin.size,
        origin.offset,
        bytes,
        builder.getInt32(writes),
        kernel.empty() ? Constant::getNullValue(builder.getPtrTy())
                       : builder.CreateGlobalString(kernel)};
    const auto types = map_to_vector(arguments, [](Value *value) { return value->getType(); });
    builder.CreateCall(module.getOrInsertFunction(
                           kStraySymbol, FunctionType::get(builder.getVoidTy(), types, false)),
                       arguments);
  }

  Instruction &access;
  Module &module;
  Origins &origins;
  IRBuilder<> builder;
  StringRef kernel;
};

} // namespace

void guardAccesses(llvm::Module &module) {
  SmallVector<Instruction *> accesses;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (instruction.hasMetadata(kSiteTag))
        accesses.push_back(&instruction);
  Origins origins(module);
  for (Instruction *access : accesses)
    AccessGuard(*access, origins).add();
}

} // namespace tessera::host
