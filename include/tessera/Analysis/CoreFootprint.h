// What a core needs of its tile's memory besides buffers.
#pragma once

#include "tessera/Dialect/Dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/SetVector.h"

namespace tessera {

struct CoreFootprint {
  /// The allocas of the body and of its deepest chain of calls.
  int64_t allocaBytes = 0;
  mlir::Operation *largestAlloca = nullptr;
  /// The stated stack size, or else one that holds the allocas.
  int64_t stackBytes = 0;
  /// The stated `data_size`, or the globals that the core uses if they take more.
  int64_t staticBytes = 0;
};

/// Measures each function of a device once.
class FootprintMeter {
public:
  explicit FootprintMeter(aie::DeviceOp device);
  CoreFootprint measure(aie::CoreOp core);

private:
  struct Frame {
    int64_t bytes = 0; ///< With the deepest callee's.
    int64_t largestBytes = 0;
    mlir::Operation *largestAlloca = nullptr;
    llvm::SmallSetVector<mlir::Operation *, 2> globals;
  };
  Frame measureBody(mlir::Operation *owner);
  Frame measureCallee(mlir::func::CallOp call);

  int alignment;
  mlir::SymbolTableCollection symbols;
  llvm::DenseMap<mlir::Operation *, Frame> frames;
};

/// What a chosen address of the buffer is a multiple of.
int alignmentOf(aie::BufferOp buffer, const TileSpec &spec);

} // namespace tessera
