// Static DMA programs and their buffer descriptors (BDs).
include "tessera/Dialect/Attributes.td"

class DmaProgramOp<string mnemonic> : AieOp<mnemonic, [NamesResult]> {
  let description = [{
    Either blocks that end in `aie.dma_start`, `aie.next_bd` or `aie.end`, or one block of
    `aie.dma` ops. A descriptor is a block with one `aie.dma_bd` and at most one acquire and one
    release.
  }];
  let arguments = (ins Index:$tile);
  let results = (outs Index:$result);
  let regions = (region MinSizedRegion<1>:$body);
  let assemblyFormat = "`(` $tile `)` $body attr-dict";
  let hasRegionVerifier = 1;
}
def MemOp : DmaProgramOp<"mem"> { let summary = "The DMA program of a core tile"; }
def MemTileDmaOp : DmaProgramOp<"memtile_dma"> { let summary = "The DMA program of a mem tile"; }
def ShimDmaOp : DmaProgramOp<"shim_dma"> { let summary = "The DMA program of a shim NoC tile"; }

defvar StartedChannel = "DmaChannel getDmaChannel() { return {getChannelDir(), static_cast<int>(getChannelIndex())}; }";

def DmaStartOp : AieOp<"dma_start", [Terminator,
    ParentOneOf<["MemOp", "MemTileDmaOp", "ShimDmaOp", "::mlir::func::FuncOp"]>]> {
  let summary = "Starts a channel on a chain of descriptors";
  let description = [{
    The chain begins at the first successor and runs `repeat_count + 1` times. The second successor
    starts the next channel or ends the program. `pad_value` is the word that padding sends. On an
    `out_of_order` channel each packet's header selects one descriptor of the chain by its id, and
    the channel takes `repeat_count + 1` packets.

    In place of its number, the channel may be the name of an `aie.route_endpoint` of the tile.
  }];
  let arguments = (ins DmaDirection:$channel_dir, AtLeast<Int32, 0>:$channel_index,
                       ZeroByDefault<Int32>:$repeat_count, ZeroByDefault<Int32>:$pad_value,
                       UnitAttr:$out_of_order, OptionalAttr<FlatSymbolRefAttr>:$endpoint);
  let results = (outs I1:$valid);
  let successors = (successor AnySuccessor:$dest, AnySuccessor:$chain);
  let extraClassDeclaration = StartedChannel;
  let assemblyFormat = [{
    `(` $channel_dir `,` custom<NumberOrEndpoint>($channel_index, $endpoint) `,` $dest `,` $chain
    (`,` `repeat_count` `=` $repeat_count^)? `)` attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

def NextBdOp : AieOp<"next_bd", [Terminator]> {
  let summary = "Goes on to the next descriptor";
  let description = "A successor that holds only `aie.end` ends the chain.";
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest attr-dict";
  let hasVerifier = 1;
}

def DmaOp : AieOp<"dma", [NoTerminator, ParentOneOf<["MemOp", "MemTileDmaOp", "ShimDmaOp"]>]> {
  let summary = "A channel with one region for each descriptor";
  let description = [{
    The descriptors run in order, and start over if `loop` is set. The other attributes are those
    of `aie.dma_start`.
  }];
  let arguments = (ins DmaDirection:$channel_dir, AtLeast<Int32, 0>:$channel_index, OnByDefault:$loop,
                       ZeroByDefault<Int32>:$repeat_count, OptionalAttr<StrAttr>:$sym_name,
                       ZeroByDefault<Int32>:$pad_value, UnitAttr:$out_of_order);
  let results = (outs I1:$valid);
  let regions = (region VariadicRegion<SizedRegion<1>>:$bds);
  let extraClassDeclaration = StartedChannel;
  let assemblyFormat = "`(` $channel_dir `,` $channel_index `)` attr-dict ` ` `[` $bds `]`";
  let hasRegionVerifier = 1;
}

def DmaBdOp : AieOp<"dma_bd", [AttrSizedOperandSegments]> {
  let summary = "A buffer descriptor: one transfer to or from a buffer";
  let description = [{
    All quantities count elements. The offset defaults to 0 and the length to the whole buffer.
    With sizes `[n1, n0]` and strides `[s1, s0]` the transfer visits `offset + i * s1 + j * s0`, `j`
    fastest. The length includes padding. In a task, any of these numbers may be a value. Its type
    follows it, as in `%n : index`, but for an `i32` offset or length and an `i64` size or stride.

    ```mlir
    aie.dma_bd(%b : memref<256xi32> offset = 16 len = 32 sizes = [4, 8] strides = [16, 1])
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$buffer, Optional<Count>:$offset, Optional<Count>:$len,
                       Variadic<Count>:$sizes, Variadic<Count>:$strides, Optional<I32>:$bd_id_val,
                       OptionalAttr<Int32>:$static_offset, OptionalAttr<Int32>:$static_len,
                       OptionalAttr<DenseI64ArrayAttr>:$static_sizes,
                       OptionalAttr<DenseI64ArrayAttr>:$static_strides,
                       OptionalAttr<BdPadLayoutArrayAttr>:$pad_dimensions, OptionalAttr<Int32>:$bd_id,
                       OptionalAttr<Int32>:$next_bd_id, OptionalAttr<PacketInfoAttr>:$packet,
                       ZeroByDefault<Int32>:$burst_length, OptionalAttr<BdIterationAttr>:$iteration,
                       OptionalAttr<Int32>:$axcache, OptionalAttr<Int32>:$out_of_order_id,
                       OptionalAttr<FlatSymbolRefAttr>:$offset_parameter,
                       OptionalAttr<UI8Attr>:$offset_state_table_idx,
                       OptionalAttr<FlatSymbolRefAttr>:$length_parameter, OptionalAttr<Int32>:$length_unit,
                       OptionalAttr<UI8Attr>:$length_state_table_idx, UnitAttr:$length_core_encoded);
  let builders = [OpBuilder<(ins "::mlir::Value":$buffer, "int64_t":$offset, "int64_t":$len,
                                 CArg<"::llvm::ArrayRef<BdDimLayoutAttr>", "{}">:$dimensions)>];
  let extraClassDeclaration = [{
    ::mlir::BaseMemRefType getBufferType();
    /// Null when the op leaves the clause out.
    ::mlir::OpFoldResult getMixedOffset();
    ::mlir::OpFoldResult getMixedLen();
    /// Outermost first; empty for a linear transfer.
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedSizes();
    ::llvm::SmallVector<::mlir::OpFoldResult> getMixedStrides();
    /// With the defaults applied. Nothing when known only at run time.
    std::optional<int64_t> getConstantOffset();
    std::optional<int64_t> getConstantLen();
    std::optional<::llvm::SmallVector<int64_t>> getConstantSizes();
    std::optional<::llvm::SmallVector<int64_t>> getConstantStrides();
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def DmaBdPacketOp : AieOp<"dma_bd_packet"> {
  let summary = "Gives the descriptor in the same block a packet header";
  let description = "The descriptor's own `packet` takes priority.";
  let arguments = (ins Int32:$packet_type, Int32:$packet_id);
  let assemblyFormat = "`(` $packet_type `,` $packet_id `)` attr-dict";
  let hasVerifier = 1;
}

def ShimDmaAllocationOp : AieOp<"shim_dma_allocation", [InDevice, Symbol]> {
  let summary = "Names and reserves a shim channel for runtime sequences";
  let description = [{
    ```mlir
    aie.shim_dma_allocation @input(%shim, MM2S, 0)
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile, DmaDirection:$channel_dir,
                       Int64:$channel_index, OffByDefault:$plio, OptionalAttr<PacketInfoAttr>:$packet);
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::Value":$tile, "DmaChannel":$channel)>];
  let extraClassDeclaration = StartedChannel;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def BdChainOp : AieOp<"bd_chain", [Symbol]> {
  let summary = "A chain of descriptors with parameters";
  let description = "The arguments stand for buffers and locks. `aiex.dma_start_bd_chain` supplies them.";
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region MinSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
