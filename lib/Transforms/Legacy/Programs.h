#pragma once

#include "tessera/Dialect/Queries.h"

namespace tessera {

/// The `aie.core` or `aie.mem` ops of a device, by tile, for passes that add code to them.
template <typename ProgramOp>
class Programs {
public:
  explicit Programs(aie::DeviceOp device) : device(device) {
    for (ProgramOp program : device.getOps<ProgramOp>())
      programs.try_emplace(keyOf(program.getTile()), program);
  }

  /// A new program holds only `aie.end`. The result lies last in the device, where it sees every
  /// value.
  ProgramOp getOrCreate(mlir::Value tile, mlir::Location loc) {
    ProgramOp &program = programs[keyOf(tile)];
    if (program) {
      if (program->use_empty())
        program->moveBefore(device.getBody()->getTerminator());
      return program;
    }
    auto builder = mlir::OpBuilder::atBlockTerminator(device.getBody());
    program = ProgramOp::create(builder, loc, tile);
    builder.createBlock(&program.getBody());
    aie::EndOp::create(builder, loc);
    return program;
  }

private:
  /// Two ops may declare one tile.
  mlir::Value keyOf(mlir::Value tile) {
    std::optional<TileCoord> coord = coordOf(tile);
    return coord ? firstDeclared.try_emplace(*coord, tile).first->second : tile;
  }

  aie::DeviceOp device;
  llvm::DenseMap<TileCoord, mlir::Value> firstDeclared;
  llvm::DenseMap<mlir::Value, ProgramOp> programs;
};

} // namespace tessera
