#include "MemRefs.h"

#include "Packing.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

bool isPlain(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && memref.hasStaticShape() && memref.getLayout().isIdentity();
}

/// Whether the op gives the same elements in the same order under another shape.
bool isPlainReshape(Operation *op) {
  return isa_and_present<memref::CollapseShapeOp, memref::ExpandShapeOp>(op) &&
         isPlain(op->getOperand(0).getType()) && isPlain(op->getResult(0).getType());
}

void lowerPlainReshape(Operation *op) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  OpBuilder builder(op);
  if (!op->use_empty())
    op->replaceAllUsesWith(memref::ReinterpretCastOp::create(builder, op->getLoc(), type,
                                                             op->getOperand(0), 0, type.getShape(),
                                                             computeStrides(type.getShape())));
  op->erase();
}

Value firstElementOf(Value memref, OpBuilder &builder, const LLVMTypeConverter &types) {
  while (isPlainReshape(memref.getDefiningOp()))
    memref = memref.getDefiningOp()->getOperand(0);
  const Location loc = memref.getLoc();
  if (auto global = memref.getDefiningOp<memref::GetGlobalOp>())
    return LLVM::AddressOfOp::create(builder, loc, LLVM::LLVMPointerType::get(builder.getContext()),
                                     global.getNameAttr());
  auto type = cast<MemRefType>(memref.getType());
  auto descriptor =
      UnrealizedConversionCastOp::create(builder, loc, types.convertType(type), memref);
  if (isPacked(type))
    return firstPackedByte(builder, loc, type, descriptor.getResult(0));
  return MemRefDescriptor(descriptor.getResult(0)).bufferPtr(builder, loc, types, type);
}

LogicalResult declareWithPointers(func::FuncOp function, const LLVMTypeConverter &types) {
  if (llvm::any_of(function.getResultTypes(), llvm::IsaPred<BaseMemRefType>))
    return function.emitOpError("returns a memref, which an external function cannot; pass the "
                                "memref as an argument");
  SmallVector<Type> inputs(function.getArgumentTypes());
  for (Type &input : inputs) {
    if (!isa<BaseMemRefType>(input))
      continue;
    if (!isa<MemRefType>(input) || !types.convertType(input))
      return function.emitOpError() << "takes " << input << ", which cannot be passed as a pointer";
    input = LLVM::LLVMPointerType::get(function.getContext());
  }
  function.setType(FunctionType::get(function.getContext(), inputs, function.getResultTypes()));
  return success();
}

void copyByElement(memref::CopyOp copy) {
  OpBuilder builder(copy);
  const Location loc = copy.getLoc();
  SmallVector<Value> sizes;
  for (int64_t dim = 0; dim < copy.getSource().getType().getRank(); ++dim)
    sizes.push_back(builder.createOrFold<memref::DimOp>(loc, copy.getSource(), dim));
  const SmallVector<Value> zeros(sizes.size(), arith::ConstantIndexOp::create(builder, loc, 0));
  const SmallVector<Value> ones(sizes.size(), arith::ConstantIndexOp::create(builder, loc, 1));
  scf::buildLoopNest(
      builder, loc, zeros, sizes, ones, [&](OpBuilder &body, Location, ValueRange at) {
        memref::StoreOp::create(body, loc, memref::LoadOp::create(body, loc, copy.getSource(), at),
                                copy.getTarget(), at);
      });
  copy.erase();
}

bool needsCopyByElement(memref::CopyOp copy) {
  const auto operands = copy->getOperandTypes();
  return llvm::all_of(operands, llvm::IsaPred<MemRefType>) &&
         !llvm::all_of(operands, [](Type type) {
           return !isPacked(type) &&
                  memref::isStaticShapeAndContiguousRowMajor(cast<MemRefType>(type));
         });
}

LogicalResult passPointers(func::CallOp call, const LLVMTypeConverter &types) {
  OpBuilder builder(call);
  for (OpOperand &operand : call->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    if (isPacked(operand.get().getType()) && !startsOnByte(operand.get()))
      return call.emitOpError() << "passes a " << operand.get().getType()
                                << " that may start inside a byte, which no pointer can; take the "
                                   "view at a multiple of 8 bits, and pass the rest as a number";
    operand.set(firstElementOf(operand.get(), builder, types));
  }
  return success();
}

} // namespace

LogicalResult prepareMemRefs(ModuleOp module, const LLVMTypeConverter &types) {
  const WalkResult allocations = module.walk([](memref::AllocOp op) -> WalkResult {
    return op.emitOpError("needs a heap, which a core does not have; use memref.alloca or an "
                          "aie.buffer");
  });
  if (allocations.wasInterrupted())
    return failure();
  DenseSet<StringAttr> externals;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!function.isExternal())
      continue;
    externals.insert(function.getNameAttr());
    if (failed(declareWithPointers(function, types)))
      return failure();
  }
  const WalkResult calls = module.walk([&](func::CallOp call) -> WalkResult {
    return externals.contains(call.getCalleeAttr().getAttr()) ? passPointers(call, types)
                                                              : success();
  });
  if (calls.wasInterrupted())
    return failure();
  module.walk([&](Operation *op) {
    if (isPlainReshape(op))
      lowerPlainReshape(op);
    else if (auto copy = dyn_cast<memref::CopyOp>(op); copy && needsCopyByElement(copy))
      copyByElement(copy);
  });
  // The address of a buffer that only kernels use needs no descriptor.
  module.walk([](memref::GetGlobalOp global) {
    if (global->use_empty())
      global.erase();
  });
  return packGlobals(module);
}

} // namespace tessera
