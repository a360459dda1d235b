// Devices, tiles, what lives on them, and the ops of core programs.
include "tessera/Dialect/Attributes.td"

def EndOp : AieOp<"end", [Terminator]> {
  let summary = "Ends a region";
  let assemblyFormat = "attr-dict";
}

def DeviceOp : AieOp<"device", [HasParent<"::mlir::ModuleOp">, IsolatedFromAbove, Symbol, SymbolTable,
                                ImplicitEnd]> {
  let summary = "One configuration of the array";
  let description = [{
    Holds everything that is loaded together. A module may hold several, and a runtime sequence
    can switch between them. The name defaults to `main`.

    ```mlir
    aie.device(npu2) @conv { ... }
    ```
  }];
  let arguments = (ins Int32:$device, DefaultValuedStrAttr<StrAttr, "main">:$sym_name);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let builders = [OpBuilder<(ins "const Device &":$target, "::llvm::StringRef":$name)>];
  let extraClassDeclaration = "const Device &getTarget();";
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def TileOp : AieOp<"tile", [Pure, NamesResult]> {
  let summary = "The tile at a column and row";
  let description = [{
    Row 0 is the shim; mem tiles and then core tiles lie above it. `allocation_scheme` is
    `"bank-aware"` or `"basic-sequential"`. `controller_id` is the header of control packets to the
    tile and of the tokens that it sends.
  }];
  let arguments = (ins Int32:$col, Int32:$row, OptionalAttr<StrAttr>:$allocation_scheme,
                       OptionalAttr<PacketInfoAttr>:$controller_id);
  let results = (outs Index:$result);
  let builders = [OpBuilder<(ins "TileCoord":$coord)>];
  let extraClassDeclaration = "TileCoord getCoord() { return {getCol(), getRow()}; }";
  let assemblyFormat = "`(` $col `,` $row `)` attr-dict";
  let hasVerifier = 1;
}

def LogicalTileOp : AieOp<"logical_tile", [NamesResult]> {
  let summary = "A tile that the compiler places";
  let description = [{
    Stands for a tile of the given kind. `?` leaves a coordinate open.

    ```mlir
    %mem = aie.logical_tile<MemTile>(2, ?)
    ```
  }];
  let arguments = (ins TileKind:$tile_type, OptionalAttr<Int32>:$col, OptionalAttr<Int32>:$row,
                       OptionalAttr<StrAttr>:$allocation_scheme);
  let results = (outs Index:$result);
  let assemblyFormat = [{
    `<` $tile_type `>` `` `(` custom<OpenCoordinate>($col) `,` custom<OpenCoordinate>($row) `)` attr-dict
  }];
  let hasVerifier = 1;
}

def BufferOp : AieOp<"buffer", [NamesResult]> {
  let summary = "Static storage on a core tile or mem tile";
  let description = [{
    `address` counts bytes from the start of the tile's memory; the compiler chooses one, inside
    `mem_bank` if that is given. Runtime sequences and kernels know the buffer by `sym_name`.

    ```mlir
    %lut = aie.buffer(%t) {sym_name = "lut"} : memref<4xi32> = dense<[1, 2, 4, 8]>
    ```
  }];
  let arguments = (ins Index:$tile, OptionalAttr<StrAttr>:$sym_name, OptionalAttr<Int32>:$address,
                       OptionalAttr<Int32>:$mem_bank, OnByDefault:$aligned,
                       OptionalAttr<ElementsAttr>:$initial_value);
  let results = (outs AnyMemRef:$buffer);
  let builders = [OpBuilder<(ins "::mlir::MemRefType":$type, "::mlir::Value":$tile, "::llvm::StringRef":$name)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ExternalBufferOp : AieOp<"external_buffer", [NamesResult]> {
  let summary = "Memory outside the array, for static shim descriptors";
  let description = "Without `address`, the host supplies one.";
  let arguments = (ins OptionalAttr<StrAttr>:$sym_name, OptionalAttr<Int64>:$address);
  let results = (outs AnyMemRef:$buffer);
  let assemblyFormat = "attr-dict `:` type($buffer)";
}

def LockOp : AieOp<"lock", [NamesResult]> {
  let summary = "A lock of a tile";
  let description = [{
    A counting semaphore, or on AIE1 a lock with a one-bit value. It starts at `init`, or 0. The
    compiler chooses the id when there is none.
  }];
  let arguments = (ins Index:$tile, OptionalAttr<Int32>:$lockID, OptionalAttr<Int32>:$init,
                       OptionalAttr<StrAttr>:$sym_name);
  let results = (outs Index:$result);
  let builders = [OpBuilder<(ins "::mlir::Value":$tile, "int":$init, CArg<"::llvm::StringRef", "{}">:$name)>];
  let assemblyFormat = "`(` $tile (`,` $lockID^)? `)` attr-dict";
  let hasVerifier = 1;
}

def UseLockOp : AieOp<"use_lock"> {
  let summary = "Acquires or releases a lock";
  let description = [{
    `AcquireGreaterEqual` waits until the count reaches the value and subtracts it, `Release` adds
    it, and `Acquire` waits for equality. On AIE1, `Acquire` waits for the value and `Release` sets
    it. Beside an `aie.dma_bd` the op sets the descriptor's lock fields, and `acq_en = false`
    disables its acquire.

    ```mlir
    aie.use_lock(%full, AcquireGreaterEqual, %one)
    ```
  }];
  let arguments = (ins Index:$lock, I32:$value, LockAction:$action, OptionalAttr<LockBlocking>:$blocking,
                       OnByDefault:$acq_en);
  let builders = [
    OpBuilder<(ins "::mlir::Value":$lock, "LockAction":$action, "::mlir::Value":$value)>,
    OpBuilder<(ins "::mlir::Value":$lock, "LockAction":$action, "int":$constant)>];
  let extraClassDeclaration = "bool isRelease() { return getAction() == LockAction::Release; }";
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def CoreOp : AieOp<"core", [AutomaticAllocationScope, NamesResult]> {
  let summary = "The program of a core tile";
  let description = [{
    The body is ordinary MLIR plus lock, fifo, stream and cascade ops. With `elf_file` the program
    is that ready-made file and the body is empty. The stack takes `stack_size` bytes, 1024 by
    default, at `stack_address` or in `stack_bank`. `data_size` bytes are kept for the kernels'
    static data. `link_with`, or the two lists, name the files that hold the kernels.
  }];
  let arguments = (ins Index:$tile, OptionalAttr<AtLeast<Int32, 1>>:$stack_size,
                       OptionalAttr<AtLeast<Int32, 0>>:$stack_bank,
                       OptionalAttr<AtLeast<Int32, 0>>:$stack_address,
                       OptionalAttr<AtLeast<Int32, 0>>:$data_size, OptionalAttr<StrAttr>:$link_with,
                       OptionalAttr<StrArrayAttr>:$link_files, OptionalAttr<StrArrayAttr>:$link_merge_files,
                       OptionalAttr<StrAttr>:$elf_file, OptionalAttr<BoolAttr>:$dynamic_objfifo_lowering,
                       OptionalAttr<BoolAttr>:$emit_parameter_sync_preamble);
  let results = (outs Index:$result);
  let regions = (region MinSizedRegion<1>:$body);
  let builders = [OpBuilder<(ins "::mlir::Value":$tile)>];
  let extraClassDeclaration = [{
    /// Whether the body holds nothing but `aie.end`.
    bool isEmpty();
  }];
  let assemblyFormat = "`(` $tile `)` $body attr-dict";
  let hasVerifier = 1;
}

defvar StreamWord = AnyTypeOf<[I32, F32, I<128>]>;

def GetStreamOp : AieOp<"get_stream", [HasParent<"CoreOp">]> {
  let summary = "Reads from the core's input stream, and waits if it is empty";
  let arguments = (ins AnyInteger:$channel);
  let results = (outs StreamWord:$stream_value);
  let assemblyFormat = "`(` $channel `:` type($channel) `)` attr-dict `:` type($stream_value)";
}

def PutStreamOp : AieOp<"put_stream", [HasParent<"CoreOp">]> {
  let summary = "Writes to the core's output stream, and waits if it is full";
  let arguments = (ins AnyInteger:$channel, StreamWord:$stream_value);
  let assemblyFormat = "`(` $channel `:` type($channel) `,` $stream_value `:` type($stream_value) `)` attr-dict";
}

def GetCascadeOp : AieOp<"get_cascade"> {
  let summary = "Reads from the cascade: 384 bits on AIE1, 512 from AIE2 on";
  let results = (outs AnyType:$cascade_value);
  let assemblyFormat = "`(` `)` attr-dict `:` type($cascade_value)";
  let hasVerifier = 1;
}

def PutCascadeOp : AieOp<"put_cascade"> {
  let summary = "Writes to the cascade: 384 bits on AIE1, 512 from AIE2 on";
  let arguments = (ins AnyType:$cascade_value);
  let assemblyFormat = "`(` $cascade_value `:` type($cascade_value) `)` attr-dict";
  let hasVerifier = 1;
}

def EventOp : AieOp<"event"> {
  let summary = "Raises `INSTR_EVENT_0` or `INSTR_EVENT_1`";
  let arguments = (ins Between<Int32, 0, 1>:$val);
  let assemblyFormat = "`(` $val `)` attr-dict";
}

def DebugOp : AieOp<"debug"> {
  let summary = "Prints a value in simulation";
  let arguments = (ins AnyType:$arg);
  let assemblyFormat = "`(` $arg `:` type($arg) `)` attr-dict";
}

def RuntimeSequenceOp : AieOp<"runtime_sequence", [InDevice, NoTerminator, Symbol]> {
  let summary = "What the command processor does on each launch";
  let description = [{
    Memref arguments are host buffers, and scalar arguments make the sequence dynamic. The body has
    no terminator. The name defaults to `sequence`.

    ```mlir
    aie.runtime_sequence @go(%in: memref<64xi32>, %n: i32) { ... }
    ```
  }];
  let arguments = (ins DefaultValuedStrAttr<StrAttr, "sequence">:$sym_name,
                       OptionalAttr<BoolAttr>:$emit_parameter_sync_preamble,
                       OptionalAttr<TraceBufferAttr>:$trace_buffer);
  let regions = (region SizedRegion<1>:$body);
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::TypeRange":$argumentTypes)>];
  let hasCustomAssemblyFormat = 1;
}
