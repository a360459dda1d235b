// The ops that stand for one instruction each.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/Instructions.h"

#include "llvm/Support/Error.h"

namespace tessera {

bool isInstruction(mlir::Operation *op);

/// Turns such ops of one device into instructions.
class InstructionReader {
public:
  InstructionReader(aie::DeviceOp device, bool foldHostAddressBias);

  /// `operands` holds the value of each integer operand, zero-extended, and anything for the rest.
  /// An error reads on from the op's name.
  llvm::Expected<Instruction> read(mlir::Operation *op, llvm::ArrayRef<uint64_t> operands);
  /// Nothing unless the op is an instruction that is fully known at compile time.
  std::optional<Instruction> readConstant(mlir::Operation *op);

private:
  template <typename Op>
  llvm::Expected<uint32_t> addressOf(Op op, uint64_t address);
  llvm::Expected<std::vector<uint32_t>> wordsOf(mlir::Value data);

  const Device &device;
  mlir::SymbolTable symbols;
  bool foldHostAddressBias;
};

} // namespace tessera
