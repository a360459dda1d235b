// The instructions of the command processor, and transfers that become a few of them.
include "tessera/Dialect/Attributes.td"

class NpuOp<string mnemonic, list<Trait> traits = []> : AiexOp<"npu." # mnemonic, traits>;

defvar AddressBase = (ins OptionalAttr<FlatSymbolRefAttr>:$buffer, OptionalAttr<Int32>:$column,
                          OptionalAttr<Int32>:$row);
defvar Addressing = [{
    With `buffer`, the address counts words from the start of that buffer. With `column` and `row`,
    it is a byte offset in that tile. Otherwise it is absolute.
}];

def Write32Op : NpuOp<"write32"> {
  let summary = "Stores a word";
  let description = Addressing;
  let arguments = !con((ins I32:$address, I32:$value), AddressBase);
  let builders = [OpBuilder<(ins "uint32_t":$address, "uint32_t":$value,
                                 CArg<"std::optional<TileCoord>", "{}">:$tile)>];
  let hasCustomAssemblyFormat = 1;
}

class MaskedOp<string mnemonic> : NpuOp<mnemonic> {
  let description = Addressing;
  let arguments = !con((ins I32:$address, I32:$value, I32:$mask), AddressBase);
  let builders = [OpBuilder<(ins "uint32_t":$address, "uint32_t":$value, "uint32_t":$mask,
                                 CArg<"std::optional<TileCoord>", "{}">:$tile)>];
  let hasCustomAssemblyFormat = 1;
}
def MaskWrite32Op : MaskedOp<"maskwrite32"> { let summary = "Changes the masked bits of a word"; }
def MaskPollOp : MaskedOp<"maskpoll"> { let summary = "Waits until `word & mask == value`"; }

def BlockWriteOp : NpuOp<"blockwrite"> {
  let summary = "Stores the words of a constant global";
  let description = Addressing;
  let arguments = !con((ins AnyMemRef:$data, UI32Attr:$address), AddressBase);
  let assemblyFormat = "`(` $data `)` attr-dict `:` type($data)";
}

def BlockWriteValuesOp : NpuOp<"blockwrite_values"> {
  let summary = "Stores words that may be known only at launch, from an absolute address on";
  let description = [{
    ```mlir
    aiex.npu.blockwrite_values(%address : i32) values %x, %y : i32, i32
    ```
  }];
  let arguments = (ins I32:$address, Variadic<I32>:$values);
  let assemblyFormat = "`(` $address `:` type($address) `)` `values` $values attr-dict `:` type($values)";
  let hasVerifier = 1;
}

def RtpWriteOp : NpuOp<"rtp_write"> {
  let summary = "Stores a run-time parameter in word `index` of a named buffer";
  let arguments = (ins FlatSymbolRefAttr:$buffer, UI32Attr:$index, I32:$value);
  let hasCustomAssemblyFormat = 1;
}

def SyncOp : NpuOp<"sync"> {
  let summary = "Waits for a completion token from a channel, on a rectangle of tiles";
  let arguments = (ins I32:$column, I32:$row, I32:$direction, I32:$channel, I32:$column_num, I32:$row_num);
  let builders = [OpBuilder<(ins "TileCoord":$tile, "DmaChannel":$channel)>];
  let hasCustomAssemblyFormat = 1;
}

def DmaWaitOp : NpuOp<"dma_wait"> {
  let summary = "Waits for a completion token from the shim channel of a fifo or an allocation";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "attr-dict";
}

def PushQueueOp : NpuOp<"push_queue"> {
  let summary = "Queues a chain of descriptors for `repeat + 1` runs";
  let description = [{
    ```mlir
    aiex.npu.push_queue(0, 0, S2MM : 1) bd_id %b repeat %r {issue_token = true} : i32, i32
    ```
  }];
  let arguments = (ins Int32:$column, Int32:$row, DmaDirection:$direction, Int32:$channel,
                       BoolAttr:$issue_token, I32:$repeat_count, I32:$bd_id,
                       OptionalAttr<UI8Attr>:$repeat_state_table_idx);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AddressPatchOp : NpuOp<"address_patch", [AttrSizedOperandSegments]> {
  let summary = "Writes the address of a host buffer, plus `arg_plus` bytes, to a register";
  let description = [{
    The register is `addr`, or the value of an `addr` clause. The host buffer is number `arg_idx`,
    or the value of a `buffer` clause.

    ```mlir
    aiex.npu.address_patch(%bytes : i32) {addr = 118788 : ui32, arg_idx = 0 : i32}
    ```
  }];
  let arguments = (ins UI32Attr:$addr, Optional<I32>:$addr_val, OptionalAttr<Int32>:$arg_idx,
                       AnyTypeOf<[I32, I64]>:$arg_plus, Optional<AnyRankedOrUnrankedMemRef>:$buffer);
  let builders = [OpBuilder<(ins "uint32_t":$addr, "int":$argIndex, "::mlir::Value":$argPlus)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LoadPdiOp : NpuOp<"load_pdi"> {
  let summary = "Resets the array and loads a configuration image";
  let description = "The firmware skips a load of the image that it loaded last.";
  let arguments = (ins OptionalAttr<FlatSymbolRefAttr>:$device_ref, ZeroByDefault<Int32>:$id,
                       ZeroByDefault<Int32>:$size, ZeroByDefault<UI64Attr>:$address,
                       OptionalAttr<ExpandMode>:$expand_mode);
  let assemblyFormat = "attr-dict";
  let hasCanonicalizeMethod = 1;
}

class DeviceWriteOp<string mnemonic> : NpuOp<mnemonic> {
  let arguments = (ins FlatSymbolRefAttr:$device_ref);
  let assemblyFormat = "$device_ref attr-dict";
}
def WriteConfigOp : DeviceWriteOp<"write_config"> {
  let summary = "Writes a device's configuration onto an empty array";
}
def WriteTeardownOp : DeviceWriteOp<"write_teardown"> {
  let summary = "Undoes the `aiex.npu.write_config` before it";
}

def PreemptOp : NpuOp<"preempt"> {
  let summary = "A point where the launch may be preempted";
  let description = "The level says what is saved: 0 nothing, 1 mem tiles, 2 core tiles, 3 registers.";
  let arguments = (ins UI8Attr:$level);
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def CreateScratchpadOp : NpuOp<"create_scratchpad"> {
  let summary = "Copies `size` bytes of parameters from the host to the command processor";
  let arguments = (ins UI32Attr:$size, ZeroByDefault<UI8Attr>:$usage_type);
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def UpdateFromScratchpadOp : NpuOp<"update_from_scratchpad"> {
  let summary = "Adds a function of a scratchpad entry to the 48-bit value in two words";
  let description = [{
    `mul`, `incr` and `decr` add `entry * func_arg`, `entry + func_arg` and `entry - func_arg`.
    The address is given as for `aiex.npu.write32`.
  }];
  let arguments = !con((ins UI8Attr:$state_table_idx,
                            DefaultValuedAttr<ScratchpadFunction, "::tessera::ScratchpadFunction::Incr">:$func,
                            ZeroByDefault<UI32Attr>:$func_arg, UI32Attr:$address), AddressBase);
  let assemblyFormat = "(`<` $func^ `>`)? attr-dict";
  let hasVerifier = 1;
}

def AssertBdFieldOp : NpuOp<"assert_bd_field"> {
  let summary = "Guards a run-time value that must not exceed `max`";
  let arguments = (ins I32:$value, Int32:$max);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def AssertBdDivisibleOp : NpuOp<"assert_bd_divisible"> {
  let summary = "Guards a run-time value that must be a multiple of `divisor`, or 1 with `allow_unit`";
  let arguments = (ins I32:$value, AtLeast<Int32, 1>:$divisor, UnitAttr:$allow_unit);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def DmaMemcpyNdOp : NpuOp<"dma_memcpy_nd", [AttrSizedOperandSegments]> {
  let summary = "Programs shim descriptor `id` and starts it";
  let description = [{
    The lists are four offsets, sizes and strides, in elements and outermost first. The transfer
    starts at the sum of offset times stride, and the outermost dimension repeats the other three.
    `metadata` names a fifo or a shim allocation.

    ```mlir
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 8][1, 1, 4, 8][0, 0, 16, 1])
        {id = 2 : i64, metadata = @input} : memref<64xi32>
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref, Variadic<Count>:$offsets, Variadic<Count>:$sizes,
      Variadic<Count>:$strides, ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<4>]>:$static_offsets,
      ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<4>]>:$static_sizes,
      ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<4>]>:$static_strides,
      OptionalAttr<PacketInfoAttr>:$packet, FlatSymbolRefAttr:$metadata, Int64:$id, OffByDefault:$issue_token,
      ZeroByDefault<Int64>:$d0_zero_before, ZeroByDefault<Int64>:$d1_zero_before,
      ZeroByDefault<Int64>:$d2_zero_before, ZeroByDefault<Int64>:$d0_zero_after,
      ZeroByDefault<Int64>:$d1_zero_after, ZeroByDefault<Int64>:$d2_zero_after,
      ZeroByDefault<Int64>:$burst_length, OptionalAttr<Int64>:$axcache,
      OptionalAttr<FlatSymbolRefAttr>:$offset_parameter, OptionalAttr<UI8Attr>:$offset_state_table_idx,
      OptionalAttr<FlatSymbolRefAttr>:$length_parameter, OptionalAttr<Int64>:$length_unit,
      OptionalAttr<UI8Attr>:$length_state_table_idx, UnitAttr:$length_core_encoded);
  let builders = [OpBuilder<(ins "::mlir::Value":$memref, "::llvm::ArrayRef<int64_t>":$offsets,
      "::llvm::ArrayRef<int64_t>":$sizes, "::llvm::ArrayRef<int64_t>":$strides,
      "::llvm::StringRef":$metadata, "int64_t":$id)>];
  let extraClassDeclaration = [{
    ::mlir::BaseMemRefType getBufferType();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedOffsets();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedSizes();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedStrides();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def WriteBdOp : NpuOp<"writebd"> {
  let summary = "Writes a whole descriptor";
  let description = "Values are as the registers hold them, except `burst_length`, which counts bytes.";
  let arguments = (ins
      Int32:$column, Int32:$row, Int32:$bd_id, Int32:$buffer_length, Int32:$buffer_offset,
      Int32:$enable_packet, Int32:$out_of_order_id, Int32:$packet_id, Int32:$packet_type,
      Int32:$d0_size, Int32:$d0_stride, Int32:$d1_size, Int32:$d1_stride, Int32:$d2_size,
      Int32:$d2_stride, Int32:$iteration_current, Int32:$iteration_size, Int32:$iteration_stride,
      Int32:$next_bd, Int32:$use_next_bd, Int32:$valid_bd, Int32:$lock_rel_val, Int32:$lock_rel_id,
      Int32:$lock_acq_enable, Int32:$lock_acq_val, Int32:$lock_acq_id, Int32:$d0_zero_before,
      Int32:$d1_zero_before, Int32:$d2_zero_before, Int32:$d0_zero_after, Int32:$d1_zero_after,
      Int32:$d2_zero_after,
      ZeroByDefault<Int32>:$burst_length, OptionalAttr<Int32>:$axcache);
  // A valid descriptor whose other fields are 0.
  let builders = [OpBuilder<(ins "TileCoord":$tile, "int":$id)>];
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def ControlPacketOp : AiexOp<"control_packet"> {
  let summary = "Reads or writes consecutive words through a tile's control port";
  let description = [{
    The address is absolute. Opcodes 0 and 2 write `data`, and 1 reads `length` words into a reply
    with packet id `stream_id`.
  }];
  let arguments = (ins UI32Attr:$address, OptionalAttr<Int32>:$length, Int32:$opcode, Int32:$stream_id,
                       OptionalAttr<DenseI32ArrayAttr>:$data);
  let assemblyFormat = "attr-dict";
}
