#include "Divisions.h"

#include "Checks.h"
#include "tessera/Cores/Host/Symbols.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

namespace tessera::host {
namespace {
using namespace llvm;

/// Both are `void(i1 divisorIsZero, i32 site)`, and end up inlined.
constexpr StringLiteral kWordDivision = "__tessera_divides_word";
constexpr StringLiteral kWideDivision = "__tessera_divides_wide";

void keepFromTrapping(Instruction &division) {
  IRBuilder<> builder(&division);
  Value *divisor = division.getOperand(1);
  Type *type = divisor->getType();
  Value *traps = builder.CreateIsNull(divisor);
  if (is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode())) {
    Value *least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
    Value *byMinusOne = builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type));
    traps = builder.CreateOr(
        traps,
        builder.CreateLogicalAnd(byMinusOne, builder.CreateICmpEQ(division.getOperand(0), least)));
  }
  division.setOperand(1, builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
}

/// Each step of a restoring division by zero sets a bit of the quotient, and subtracts nothing.
void giveResultForZero(Instruction &division) {
  LLVMContext &context = division.getContext();
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> builder(
      context, ConstantFolder(), IRBuilderCallbackInserter([&](Instruction *added) {
        added->setMetadata(kFreeTag, MDNode::get(context, {}));
      }));
  builder.SetInsertPoint(division.getNextNode());
  const SmallVector<Use *> uses(make_pointer_range(division.uses()));
  Type *type = division.getType();
  Value *dividend = division.getOperand(0);
  Value *isZero = builder.CreateIsNull(division.getOperand(1));
  const bool isWord = type->getScalarSizeInBits() <= 32;
  const auto harmless = AttributeList::get(context, AttributeList::FunctionIndex,
                                           {Attribute::NoUnwind, Attribute::WillReturn});
  builder.CreateCall(division.getModule()->getOrInsertFunction(
                         isWord ? kWordDivision : kWideDivision, harmless, builder.getVoidTy(),
                         builder.getInt1Ty(), builder.getInt32Ty()),
                     {type->isVectorTy() ? builder.CreateOrReduce(isZero) : isZero,
                      ConstantInt::getSigned(builder.getInt32Ty(), siteOf(division))});
  if (!isWord)
    return;
  Value *result = dividend;
  if (division.getOpcode() == Instruction::UDiv)
    result = Constant::getAllOnesValue(type);
  else if (division.getOpcode() == Instruction::SDiv)
    result = builder.CreateSelect(builder.CreateIsNeg(dividend), ConstantInt::get(type, 1),
                                  Constant::getAllOnesValue(type));
  result = builder.CreateSelect(isZero, result, &division);
  for (Use *use : uses)
    use->set(result);
}

bool isSafeDivisor(Value *divisor) {
  using namespace PatternMatch;
  return match(divisor, m_CheckedInt([](const APInt &value) {
                 return !value.isZero() && !value.isAllOnes();
               }));
}

Instruction *defineAsEmpty(Function &function) {
  function.setAttributes({});
  function.addFnAttr(Attribute::AlwaysInline);
  function.setLinkage(GlobalValue::InternalLinkage);
  return ReturnInst::Create(function.getContext(),
                            BasicBlock::Create(function.getContext(), "", &function));
}

void faultOnZero(Function &function) {
  IRBuilder<> builder(branchToFailure(function.getArg(0), function.front().getTerminator()));
  // A kernel's divisions have no site, and keep that of its call.
  if (function.getParent()->getFunction(kEntrySymbol))
    builder.CreateCall(function.getParent()->getOrInsertFunction(kSiteSymbol, builder.getVoidTy(),
                                                                 builder.getInt32Ty()),
                       {function.getArg(1)});
  callFault(builder, "divides an integer by zero; test the divisor first", builder.getInt32(0),
            builder.getInt32(0));
}

} // namespace

void divideLikeCore(llvm::Module &module) {
  SmallVector<Instruction *> divisions;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (instruction.isIntDivRem() && !isSafeDivisor(instruction.getOperand(1)))
        divisions.push_back(&instruction);
  for (Instruction *division : divisions) {
    giveResultForZero(*division);
    keepFromTrapping(*division);
  }
}

void checkWideDivisions(llvm::Module &module) {
  if (Function *word = module.getFunction(kWordDivision))
    defineAsEmpty(*word);
  if (Function *wide = module.getFunction(kWideDivision)) {
    defineAsEmpty(*wide);
    faultOnZero(*wide);
  }
}

void checkAllDivisions(llvm::Module &module) {
  if (Function *word = module.getFunction(kWordDivision))
    faultOnZero(*word);
}

} // namespace tessera::host
