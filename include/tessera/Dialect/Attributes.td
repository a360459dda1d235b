// Attributes and types.
#ifndef TESSERA_DIALECT_ATTRIBUTES_TD
#define TESSERA_DIALECT_ATTRIBUTES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "tessera/Dialect/Base.td"

class AieAttr<string name, string keyword> : AttrDef<AieDialect, name> {
  let mnemonic = keyword;
}

def BdDimLayoutAttr : AieAttr<"BdDimLayout", "bd_dim_layout"> {
  let summary = "One dimension of an access pattern";
  let description = "`size` steps that lie `stride` elements apart.";
  let parameters = (ins "uint32_t":$size, "uint32_t":$stride);
  let assemblyFormat = "`<` struct(params) `>`";
}

def BdDimLayoutArrayAttr
    : ArrayOfAttr<AieDialect, "BdDimLayoutArray", "bd_dim_layout_array", "BdDimLayoutAttr"> {
  let summary = "An access pattern, outermost dimension first";
}

def BdDimLayoutArrayArrayAttr : ArrayOfAttr<AieDialect, "BdDimLayoutArrayArray",
    "bd_dim_layout_array_array", "BdDimLayoutArrayAttr"> {
  let summary = "One access pattern for each consumer of a fifo";
}

def BdPadLayoutAttr : AieAttr<"BdPadLayout", "bd_pad_layout"> {
  let summary = "The filler around one dimension of a transfer";
  let parameters = (ins "uint16_t":$const_pad_before, "uint16_t":$const_pad_after);
  let assemblyFormat = "`<` struct(params) `>`";
}

def BdPadLayoutArrayAttr
    : ArrayOfAttr<AieDialect, "BdPadLayoutArray", "bd_pad_layout_array", "BdPadLayoutAttr"> {
  let summary = "The padding of a transfer, outermost dimension first";
}

def PacketInfoAttr : AieAttr<"PacketInfo", "packet_info"> {
  let summary = "A packet header";
  let description = [{
    Written `<pkt_type = 0, pkt_id = 6>`. The type defaults to 0. A header without an id leaves the
    choice to the compiler.
  }];
  let parameters = (ins "int":$pkt_type, "std::optional<int>":$pkt_id);
  let hasCustomAssemblyFormat = 1;
}

def BdIterationAttr : AieAttr<"BdIteration", "bd_iteration"> {
  let summary = "A shift of a descriptor's address on each run";
  let description = "Run `k` is shifted by `((current + k) mod size) * stride` elements.";
  let parameters = (ins "int64_t":$size, "int64_t":$stride, DefaultValuedParameter<"int64_t", "0">:$current);
  let hasCustomAssemblyFormat = 1;
}

def TraceEventAttr : AieAttr<"TraceEvent", "trace_event"> {
  let summary = "A hardware event";
  let description = [{
    `<"LOCK_STALL">` is looked up in the traced unit. `<CoreEventAIE2::LOCK_STALL>` also names the
    module and the architecture, and is checked when it is parsed.
  }];
  let parameters = (ins StringRefParameter<>:$spelling);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    /// The event without its qualifier.
    ::llvm::StringRef getName() const;
    /// Empty for a plain name.
    ::llvm::StringRef getQualifier() const;
  }];
}

def TraceBufferAttr : AieAttr<"TraceBuffer", "trace_buffer"> {
  let summary = "Where a sequence's trace lands in host memory";
  let description = [{
    `size` bytes at byte `offset` of host buffer `arg_index`, which is `dedicated` if it holds
    nothing else.
  }];
  let parameters = (ins "int64_t":$arg_index, "int64_t":$offset, "int64_t":$size, "bool":$dedicated);
  let assemblyFormat = "`<` struct(params) `>`";
}

def TransportAttr : AieAttr<"Transport", "transport"> {
  let summary = "How a fifo must move its objects";
  let description = "`<dma>`, `<shared_mem>` or `<cascade>`. `<dma, packet = HEADER>` is packet switched.";
  let parameters = (ins "FifoTransport":$kind, "PacketInfoAttr":$packet);
  let hasCustomAssemblyFormat = 1;
}

def EndPortAttr : AieAttr<"EndPort", "end_port"> {
  let summary = "The port of one end of a fifo";
  let description = "`<DMA : 1>` or `<Core : 0>`. It is read as a channel pin or a stream end.";
  let parameters = (ins "Bundle":$bundle, "int":$channel);
  let hasCustomAssemblyFormat = 1;
}

class FifoTypeDef<string name, string keyword> : TypeDef<AieDialect, name> {
  let mnemonic = keyword;
  let parameters = (ins "::mlir::MemRefType":$elementType);
  let assemblyFormat = "`<` qualified($elementType) `>`";
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::MemRefType":$object), [{
    return $_get(object.getContext(), object);
  }]>];
}

def ObjectFifoType : FifoTypeDef<"ObjectFifo", "objectfifo"> {
  let summary = "a fifo of memref objects";
}

def ObjectFifoSubviewType : FifoTypeDef<"ObjectFifoSubview", "objectfifosubview"> {
  let summary = "the objects that a core holds of a fifo";
}

def BlockFloatType : TypeDef<AiexDialect, "BlockFloat", [MemRefElementTypeInterface,
    DeclareTypeInterfaceMethods<DataLayoutTypeInterface>]> {
  let mnemonic = "bfp";
  let summary = "a block of floats that share an exponent";
  let description = "`v8bfp16ebs8` takes 9 bytes and `v16bfp16ebs16` takes 17.";
  let parameters = (ins StringRefParameter<>:$format);
  let assemblyFormat = "`<` $format `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = "int getBits() const;";
}

#endif
