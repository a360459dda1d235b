// Object fifos.
include "tessera/Dialect/Attributes.td"

defvar FifoTypeAttr = TypeAttrOf<ObjectFifoType>;

def ObjectFifoOp : AieOp<"objectfifo", [InDevice, Symbol]> {
  let summary = "A queue of memref objects from one tile to one or more others";
  let description = [{
    Every consumer receives every object, in order. The depth is one number, or the producer's
    followed by each consumer's. Neighbours share memory where they can; otherwise DMAs move the
    objects, reading them in the order of `dimensionsToStream` and writing them in that of
    `dimensionsFromStream`. A type after `->` gives consumers smaller objects, and values after `=`
    fill the producer's buffers at the start.

    `repeat_count` sends each object several times, and `iter_count` stops the fifo after so many
    passes over its buffers. `aie_stream` makes the producer (0), the consumer (1) or both
    (2) use the core's stream port instead of buffers. With `packet` the fifo travels as a packet
    flow, under `packet_id` or else the lowest id that is free.

    ```mlir
    aie.objectfifo @rows(%shim, {%a, %b}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$producerTile, Variadic<Index>:$consumerTiles,
                       AnyAttrOf<[Int32, ArrayAttr]>:$elemNumber, FifoTypeAttr:$elemType,
                       OptionalAttr<FifoTypeAttr>:$consumerElemType,
                       OptionalAttr<BdDimLayoutArrayAttr>:$dimensionsToStream,
                       OptionalAttr<BdDimLayoutArrayArrayAttr>:$dimensionsFromStreamPerConsumer,
                       OptionalAttr<ArrayAttr>:$initValues, OffByDefault:$via_DMA, OffByDefault:$plio,
                       OffByDefault:$disable_synchronization, OptionalAttr<AtLeast<Int32, 1>>:$repeat_count,
                       OptionalAttr<Between<Int32, 1, 256>>:$iter_count,
                       OptionalAttr<BdPadLayoutArrayAttr>:$padDimensions, ZeroByDefault<Int32>:$padValue,
                       OptionalAttr<Between<Int32, 0, 2>>:$aie_stream,
                       OptionalAttr<Between<Int32, 0, 1>>:$aie_stream_port,
                       OptionalAttr<AtLeast<Int32, 0>>:$prod_dma_channel,
                       OptionalAttr<DenseI32ArrayAttr>:$cons_dma_channels,
                       OptionalAttr<TransportAttr>:$transport, UnitAttr:$packet,
                       OptionalAttr<Between<Int8, 0, 31>>:$packet_id);
  let extraClassDeclaration = [{
    ::mlir::MemRefType getProducerType();
    ::mlir::MemRefType getConsumerType();
    bool hasDepthPerEnd() { return ::llvm::isa<::mlir::ArrayAttr>(getElemNumber()); }
    int getProducerDepth();
    int getConsumerDepth(int consumer);
    /// Empty when that end has no layout transform.
    ::llvm::ArrayRef<BdDimLayoutAttr> getProducerDimensions();
    ::llvm::ArrayRef<BdDimLayoutAttr> getConsumerDimensions(int consumer);
    bool producerIsStream() { return getAieStream().value_or(1) != 1; }
    bool consumerIsStream() { return getAieStream().value_or(0) != 0; }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ObjectFifoLinkOp : AieOp<"objectfifo.link", [InDevice]> {
  let summary = "Passes objects from some fifos to others without a copy";
  let description = [{
    The inputs end and the outputs start on one tile, where they share buffers. One input and one
    output make a forward. Several inputs make a join, and the first list says where each lands in
    the output's object. Several outputs make a distribute, which the second list divides.

    ```mlir
    aie.objectfifo.link [@in] -> [@low, @high]([] [0, 32])
    ```
  }];
  let arguments = (ins FlatSymbolRefArrayAttr:$fifoIns, FlatSymbolRefArrayAttr:$fifoOuts,
                       I64ArrayAttr:$src_offsets, I64ArrayAttr:$dst_offsets);
  let extraClassDeclaration = [{
    bool isJoin() { return getFifoIns().size() > 1; }
    bool isDistribute() { return getFifoOuts().size() > 1; }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ObjectFifoAllocateOp : AieOp<"objectfifo.allocate", [InDevice]> {
  let summary = "Puts the buffers and locks of a shared-memory fifo on a given tile";
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name, Index:$delegateTile);
  let assemblyFormat = "$objFifo_name `(` $delegateTile `)` attr-dict";
}

def ObjectFifoRegisterExternalBuffersOp : AieOp<"objectfifo.register_external_buffers", [InDevice]> {
  let summary = "Gives the shim end of a fifo a static DMA program over external buffers";
  let arguments = (ins FlatSymbolRefAttr:$objFifo_name, Index:$tile, Variadic<AnyMemRef>:$externalBuffers);
  let assemblyFormat = [{
    attr-dict $objFifo_name `(` $tile `,` `{` $externalBuffers `}` `)` `:` `(` type($externalBuffers) `)`
  }];
  let hasVerifier = 1;
}

defvar Names = OptionalAttr<FlatSymbolRefArrayAttr>;

def ObjectFifoPoolOp : AieOp<"objectfifo.pool", [InDevice, Symbol, SymbolTable, ImplicitEnd]> {
  let summary = "A ring of buffers on one tile, which endpoints fill and drain";
  let description = [{
    A pool is one end of a fifo, written out. Its segments cover the object in order, and each has
    one endpoint that fills it and one that drains it. `buffers` names buffers to use in place of new
    ones, and on AIE1 `locks` names a lock for each. A DMA drains each object `repeatCount` times.
    `initValues` fill the first buffers at the start. Reports and views use the `fifoName`.

    ```mlir
    aie.objectfifo.pool @p(%tile) {depth = 2 : i32} : memref<16xi32> {
      aie.objectfifo.segment @all {offset = 0 : i32, size = 16 : i32}
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile, Between<Int32, 1, 1024>:$depth,
                       TypeAttrOf<AnyMemRef>:$elemType, Names:$buffers, Names:$locks,
                       OptionalAttr<AtLeast<Int32, 1>>:$repeatCount,
                       OptionalAttr<AnyAttrOf<[UnitAttr, BoolAttr]>>:$disableSynchronization,
                       OptionalAttr<ArrayAttr>:$initValues, OptionalAttr<StrAttr>:$fifoName);
  let regions = (region SizedRegion<1>:$segments);
  let extraClassDeclaration = [{
    ::mlir::MemRefType getObjectType() { return ::llvm::cast<::mlir::MemRefType>(getElemType()); }
    bool hasLocks();
  }];
  let assemblyFormat = "$sym_name `(` $tile `)` attr-dict `:` $elemType $segments";
  let hasRegionVerifier = 1;
}

def ObjectFifoSegmentOp : AieOp<"objectfifo.segment", [HasParent<"ObjectFifoPoolOp">, Symbol]> {
  let summary = "A slice of each buffer of a pool, with a pair of locks";
  let description = [{
    The numbers count elements. `produceLock` names a lock that counts its empty slots and
    `consumeLock` one that counts the full ones; without them, it gets new locks.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, AtLeast<Int32, 0>:$offset, AtLeast<Int32, 1>:$size,
                       OptionalAttr<FlatSymbolRefAttr>:$produceLock,
                       OptionalAttr<FlatSymbolRefAttr>:$consumeLock);
  let assemblyFormat = "$sym_name attr-dict";
}

class PoolEndpointOp<string mnemonic, dag more> : AieOp<"objectfifo." # mnemonic, [InDevice, Symbol]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, Index:$tile, FifoPort:$role,
                            FlatSymbolRefAttr:$pool, Names:$segments), more);
  let extraClassDeclaration = "bool fills() { return getRole() == FifoPort::Produce; }";
  let assemblyFormat = "$sym_name `(` $tile `)` custom<Role>($role) $pool attr-dict";
  let hasVerifier = 1;
}

def ObjectFifoCoreEndpointOp : PoolEndpointOp<"core_endpoint", (ins)> {
  let summary = "Where a core `fills` or `drains` a pool";
  let description = [{
    Acquires and releases name it, and need no port. With `segments`, which follow each other, the
    core gets only that part of each object.

    ```mlir
    aie.objectfifo.core_endpoint @read(%tile) drains @p
    ```
  }];
}

def ObjectFifoDmaEndpointOp : PoolEndpointOp<"dma_endpoint",
    (ins OptionalAttr<AtLeast<Int32, 0>>:$channelIndex,
         OptionalAttr<AnyAttrOf<[BdDimLayoutArrayAttr, BdDimLayoutArrayArrayAttr]>>:$dimensions,
         OptionalAttr<BdPadLayoutArrayAttr>:$padDimensions, ZeroByDefault<Int32>:$padValue,
         OptionalAttr<Between<Int32, 1, 256>>:$iterCount, OptionalAttr<PacketInfoAttr>:$packet)> {
  let summary = "Where a DMA channel `fills` or `drains` a pool";
  let description = [{
    An `aie.route` names it, or a flow ends at its `channelIndex`. It moves its `segments`, by
    default all, of one buffer after the other, and stops after `iterCount` passes. `dimensions` is
    one pattern for all those segments, or one for each.
  }];
}

def ObjectFifoAcquireOp : AieOp<"objectfifo.acquire"> {
  let summary = "Waits until the core holds a number of objects";
  let description = [{
    The count includes objects that the core holds already. The result views them, oldest first.

    ```mlir
    %view = aie.objectfifo.acquire @rows(Consume, 2) : !aie.objectfifosubview<memref<64xi32>>
    ```
  }];
  let arguments = (ins FifoPort:$port, FlatSymbolRefAttr:$objFifo_name, AtLeast<Int32, 1>:$size);
  let results = (outs ObjectFifoSubviewType:$subview);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ObjectFifoSubviewAccessOp : AieOp<"objectfifo.subview.access"> {
  let summary = "One of the objects of an acquire";
  let arguments = (ins ObjectFifoSubviewType:$subview, AtLeast<Int32, 0>:$index);
  let results = (outs AnyMemRef:$output);
  let assemblyFormat = "$subview `[` $index `]` attr-dict `:` custom<SubviewType>(type($subview)) `->` type($output)";
  let hasVerifier = 1;
}

def ObjectFifoReleaseOp : AieOp<"objectfifo.release"> {
  let summary = "Passes on the oldest objects that the core holds";
  let arguments = (ins FifoPort:$port, FlatSymbolRefAttr:$objFifo_name, AtLeast<Int32, 1>:$size);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ObjectFifoRearmBindingOp
    : AieOp<"objectfifo_rearm_binding", [InDevice, Symbol, AttrSizedOperandSegments]> {
  let summary = "The channels and locks that restart a lowered fifo";
  let description = "The compiler makes one for each fifo that `aiex.dma_channel_reset_for` names.";
  let arguments = (ins SymbolNameAttr:$sym_name, Variadic<Index>:$channel_tiles, Variadic<Index>:$locks,
                       DenseI32ArrayAttr:$channel_dirs, DenseI32ArrayAttr:$channel_indices,
                       DenseI32ArrayAttr:$lock_inits, OptionalAttr<DenseI32ArrayAttr>:$head_bd_ids,
                       OptionalAttr<DenseI32ArrayAttr>:$repeat_counts);
  let assemblyFormat = [{
    $sym_name `channels` `(` ($channel_tiles^ `:` type($channel_tiles))? `)`
    `locks` `(` ($locks^ `:` type($locks))? `)` attr-dict
  }];
  let hasVerifier = 1;
}
