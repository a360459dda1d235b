include "mlir/Pass/PassBase.td"

def AssignCoreLinkFiles : Pass<"aie-assign-core-link-files", "::tessera::aie::DeviceOp"> {
  let summary = "List on each core the files that define the functions it calls";
  let description = [{
    Collects the `link_with` of each function that a core calls, directly or through functions of
    the design, into the core's `link_files`. Those with `link_with_mode = "merge"` go into
    `link_merge_files`. A core's own `link_with` moves into `link_files`.

    Warns of an indirect call, whose file cannot be known, and of a declaration with `link_with`
    that nothing calls. Refuses another mode, a mode without a file, and a file that is both merged
    and linked.
  }];
}

def VectorTransferLowering : Pass<"aie-vector-transfer-lowering", "::tessera::aie::DeviceOp"> {
  let summary = "Turn vector transfers into vector loads and stores";
  let description = [{
    Rewrites each `vector.transfer_read` and `vector.transfer_write` that is contiguous and in
    bounds as `vector.load` or `vector.store`. Other ops stay as they are.
  }];
  let options = [
    Option<"maxTransferRank", "max-transfer-rank", "int", "-1",
           "Leave transfers of a higher rank alone; -1 for no limit">
  ];
}

def ScfToControlFlow : Pass<"aie-scf-to-control-flow", "::mlir::ModuleOp"> {
  let summary = "Turn structured control flow into branches, except in runtime sequences";
  let description = [{
    Lowers `scf` ops to `cf`. Runtime sequences keep theirs, since later passes unroll those loops
    or turn them into host code.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect"];
}

def LocalizeLocks : Pass<"aie-localize-locks", "::tessera::aie::DeviceOp"> {
  let summary = "Replace each lock in a core by the number that this core knows it by";
  let description = [{
    A core reaches the locks of four tiles. Inside it, a lock becomes the constant `base + id`,
    where the base is 0 for the south, 16 for the west, 32 for the north and 48 for the east.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def NormalizeAddressSpaces : Pass<"aie-normalize-address-spaces", "::tessera::aie::DeviceOp"> {
  let summary = "Remove the memory space of every memref";
  let description = [{
    A core has one data address space, so the spaces that front ends use to tell levels of memory
    apart have no meaning in its code.
  }];
}

def TransformBfpTypes : Pass<"aie-transform-bfp-types", "::tessera::aie::DeviceOp"> {
  let summary = "Replace block floating point types by integers of the same width";
  let description = [{
    `!aiex.bfp<"v8bfp16ebs8">` becomes `i72`, and `!aiex.bfp<"v16bfp16ebs16">` becomes `i136`.
  }];
}

def StandardLowering : Pass<"aie-standard-lowering", "::mlir::ModuleOp"> {
  let summary = "Replace a device by one function per core";
  let description = [{
    Each core becomes a function `core_<col>_<row>`, and each buffer a `memref.global` under its
    name. Lock, stream, cascade and event ops become calls of the architecture's intrinsics. The
    device's functions and globals move to the module, and no device is left.
  }];
  let options = [
    Option<"deviceName", "device", "std::string", "", "The device; by default `main`, or the only one">,
    Option<"tileCol", "tilecol", "int", "-1", "Keep only the cores of this column">,
    Option<"tileRow", "tilerow", "int", "-1", "Keep only the cores of this row">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::func::FuncDialect",
                           "::mlir::memref::MemRefDialect"];
}

def ExtendedStandardLowering : Pass<"aiex-standard-lowering", "::mlir::ModuleOp"> {
  let summary = "Remove the NPU instructions, which are no part of a core's code";
  let description = [{
    Erases every `aiex.npu` op, and whatever uses its results.
  }];
}

def HoistVectorTransferPointers : Pass<"aie-hoist-vector-transfer-pointers", "::mlir::ModuleOp"> {
  let summary = "Step the address of a vector transfer instead of computing it on each trip";
  let description = [{
    Takes each one-dimensional transfer in an `scf.for` whose address rises by a constant on each
    trip. Its buffer is flattened before the loop, and the loop carries the offset into it.
    Behaviour does not change.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect"];
}

def VectorToPointerLoops : Pass<"aie-vector-to-pointer-loops", "::tessera::aie::DeviceOp"> {
  let summary = "Step the address of a vector load or store instead of computing it on each trip";
  let description = [{
    Does for `vector.load` and `vector.store` what `aie-hoist-vector-transfer-pointers` does for
    transfers. The loop carries an `index` into the flattened buffer; no pointer type appears.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect"];
}
