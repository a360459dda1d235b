#include "Sites.h"

#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"

using namespace mlir;

namespace tessera {
namespace {

constexpr StringLiteral kMarkSymbol = "tessera.mark";

bool isAnnounced(Operation *op) {
  return isa<aie::UseLockOp, aie::GetStreamOp, aie::PutStreamOp, aie::GetCascadeOp,
             aie::PutCascadeOp, func::CallOp>(op);
}

/// Accesses and divisions, and calls that leave the design's own code.
bool deservesTag(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call)
    return instruction.isIntDivRem() || instruction.mayReadOrWriteMemory();
  const llvm::Function *callee = call->getCalledFunction();
  return callee && callee->isDeclaration() && llvm::any_of(call->args(), [](llvm::Value *argument) {
           return argument->getType()->isPtrOrPtrVectorTy();
         });
}

} // namespace

SmallVector<Location> sitesOf(aie::CoreOp core, ArrayRef<Operation *> symbols) {
  SmallVector<Location> announced, others;
  const auto add = [&](Operation *op) {
    if (isAnnounced(op))
      announced.push_back(op->getLoc());
    else if (op->getNumRegions() == 0 && op->getNumOperands() > 0 && !isPure(op))
      others.push_back(op->getLoc());
  };
  core->walk(add);
  for (Operation *symbol : symbols)
    symbol->walk(add);
  announced.append(others);
  return announced;
}

void announceSites(ModuleOp module) {
  OpBuilder builder(module);
  int32_t site = 0;
  module.walk([&](Operation *op) {
    if (!isAnnounced(op))
      return;
    builder.setInsertionPoint(op);
    func::CallOp::create(builder, op->getLoc(), host::kSiteSymbol, TypeRange(),
                         createI32(builder, op->getLoc(), site++));
  });
  builder.setInsertionPointToEnd(module.getBody());
  func::FuncOp::create(builder, module.getLoc(), host::kSiteSymbol,
                       builder.getFunctionType(builder.getI32Type(), {}))
      .setPrivate();
}

void markSites(ModuleOp module, ArrayRef<Location> sites) {
  // Lowering hands an op's location on to all that it becomes.
  DenseMap<Location, int32_t> numbers;
  for (auto [number, site] : llvm::enumerate(sites))
    numbers.try_emplace(site, number);
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto mark = LLVM::LLVMFuncOp::create(
      builder, module.getLoc(), kMarkSymbol,
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(module.getContext()),
                                  {builder.getI32Type()}));
  module.walk([&](Operation *op) {
    const bool divides = isa<LLVM::SDivOp, LLVM::UDivOp, LLVM::SRemOp, LLVM::URemOp>(op);
    if (!isa_and_present<LLVM::LLVMFuncOp>(op->getParentOp()) ||
        (!divides && (op->getNumOperands() == 0 || isMemoryEffectFree(op))))
      return;
    builder.setInsertionPoint(op);
    const Value number = LLVM::ConstantOp::create(
        builder, op->getLoc(), builder.getI32IntegerAttr(numbers.lookup_or(op->getLoc(), -1)));
    LLVM::CallOp::create(builder, op->getLoc(), mark, ValueRange(number));
  });
}

TaggedIr printWithSiteTags(llvm::Module &module) {
  llvm::Function *mark = module.getFunction(kMarkSymbol);
  SmallVector<std::pair<llvm::Instruction *, llvm::Constant *>> tags;
  for (llvm::Function &function : module)
    for (llvm::BasicBlock &block : function)
      for (llvm::Instruction &instruction : llvm::make_early_inc_range(block)) {
        auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (!call || call->getCalledFunction() != mark)
          continue;
        if (deservesTag(*call->getNextNode()))
          tags.emplace_back(call->getNextNode(),
                            llvm::cast<llvm::Constant>(call->getArgOperand(0)));
        call->eraseFromParent();
      }
  mark->eraseFromParent();

  const auto print = [&] {
    std::string text;
    llvm::raw_string_ostream(text) << module;
    return text;
  };
  const size_t untaggedLines = llvm::count(print(), '\n');
  for (auto [instruction, site] : tags)
    instruction->setMetadata(
        host::kSiteTag,
        llvm::MDNode::get(module.getContext(), llvm::ConstantAsMetadata::get(site)));
  return {std::make_shared<std::string>(print()), untaggedLines};
}

} // namespace tessera
