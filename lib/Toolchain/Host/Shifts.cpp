#include "Shifts.h"

#include "ApiFunctions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace tessera::host {
namespace {

constexpr unsigned kRegisterBits = 32;

bool mayLeaveRange(const llvm::Instruction &instruction) {
  if (!instruction.isShift() || !instruction.getType()->isIntegerTy())
    return false;
  const unsigned bits = instruction.getType()->getIntegerBitWidth();
  const auto *count = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
  return bits <= 2 * kRegisterBits && (!count || count->uge(bits));
}

/// Two shifts, of which one is by 0, so that loops gain no branch and still vectorise.
llvm::Value *twoWayShift(llvm::Instruction &shift) {
  llvm::IRBuilder<> builder(&shift);
  const bool isArithmetic = shift.isArithmeticShift();
  const unsigned bits =
      shift.getType()->getIntegerBitWidth() > kRegisterBits ? 2 * kRegisterBits : kRegisterBits;
  llvm::Type *type = builder.getIntNTy(bits);
  // A count is one register, whatever width the front end gave it. It is read three times.
  llvm::Value *count =
      builder.CreateFreeze(builder.CreateZExtOrTrunc(shift.getOperand(1), builder.getInt32Ty()));
  llvm::Value *turns = builder.CreateIsNeg(count);
  const auto distance = [&](llvm::Value *ifTurns, llvm::Value *otherwise) {
    return builder.CreateZExt(
        builder.CreateAnd(builder.CreateSelect(turns, ifTurns, otherwise), bits - 1), type);
  };
  llvm::Value *ahead = distance(builder.getInt32(0), count);
  llvm::Value *back = distance(builder.CreateNeg(count), builder.getInt32(0));

  llvm::Value *value = builder.CreateIntCast(shift.getOperand(0), type, isArithmetic);
  if (shift.getOpcode() == llvm::Instruction::Shl)
    value = builder.CreateLShr(builder.CreateShl(value, ahead), back);
  else
    value = builder.CreateShl(
        isArithmetic ? builder.CreateAShr(value, ahead) : builder.CreateLShr(value, ahead), back);
  return builder.CreateTrunc(value, shift.getType());
}

} // namespace

void shiftBothWays(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (isApiFunction(function))
      continue;
    for (llvm::Instruction &shift : llvm::make_early_inc_range(llvm::instructions(function)))
      if (mayLeaveRange(shift)) {
        shift.replaceAllUsesWith(twoWayShift(shift));
        shift.eraseFromParent();
      }
  }
}

} // namespace tessera::host
