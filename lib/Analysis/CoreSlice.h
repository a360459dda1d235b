// Which ops and values of a device's cores decide when those cores wait.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tessera {

/// The backward slice from every lock, stream and cascade op. It spans the device, since one core
/// can store what another branches on.
class CoreSlice {
public:
  explicit CoreSlice(aie::DeviceOp device);

  bool needs(mlir::Operation *op) const { return ops.contains(op); }
  bool needs(mlir::Value value) const { return values.contains(value); }
  /// Whether skipping the op would lose a wait, a release or a store that matters.
  bool hasEffects(mlir::Operation *op) const { return effects.contains(op); }
  /// Null for an external function.
  mlir::func::FuncOp bodyOf(mlir::func::CallOp call) const;

  /// A kernel or an intrinsic that does what the slice cannot see: it gets a lock, or is one of the
  /// intrinsics that wait.
  bool synchronises(mlir::func::CallOp call) const;

private:
  void seed(mlir::Operation *op);
  void addEffect(mlir::Operation *op);
  void add(mlir::Operation *op);
  void add(mlir::Value value);
  void add(mlir::ValueRange range);
  void addControl(mlir::Operation *op);
  void addSources(mlir::OpResult result);
  void addSources(mlir::BlockArgument argument);
  void addReturned(mlir::Region &region, unsigned number);
  bool track(mlir::Value memref);

  llvm::DenseMap<mlir::StringAttr, mlir::func::FuncOp> functions;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::func::CallOp>> callers;
  llvm::DenseMap<mlir::Value, bool> tracked;
  llvm::DenseSet<mlir::Operation *> ops, effects;
  llvm::DenseSet<mlir::Value> values;
  llvm::SmallVector<mlir::Value> pending;
};

/// Why a kernel that the core calls may do work that its IR does not show, as the rest of a
/// sentence that starts with the core. Empty if nothing suggests so.
std::string hiddenWorkOf(aie::CoreOp core);

} // namespace tessera
