// What a lowered op was made for, and the other marks that passes leave.
#ifndef TESSERA_DIALECT_ORIGIN_TD
#define TESSERA_DIALECT_ORIGIN_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def FactsDialect : Dialect {
  let name = "tessera";
  let cppNamespace = "::tessera";
  let summary = "Facts that passes leave for later passes, reports and views";
  let description = [{
    | Attribute | Meaning |
    |---|---|
    | `tessera.fifo` | The fifo that a channel or flow was made for. After routing, on the flow's first switch op |
    | `tessera.origin` | On a buffer or lock that was made for a fifo |
    | `tessera.fifos` | On a core: the buffers and locks of each fifo that it uses |
    | `tessera.counter` | On an alloca that holds a core's place in a fifo |
    | `tessera.piece` | On a `dma_memcpy_nd` that is a piece of a larger one |
    | `tessera.continued` | On such a piece that is not the last: it issues no token |
    | `tessera.waits_for_room` | On a `dma_memcpy_nd` that waits for room in its queue, even if others do not |
    | `tessera.next_piece` | On each piece but the last of a chain that stands for one descriptor. On a `dma_memcpy_nd`, the id of the next |
    | `tessera.later_piece` | On each such piece but the first. Only the first is pushed, and only it sends a packet header |
    | `tessera.suppress_tlast` | On a `writebd` whose packet goes on in the next descriptor |
    | `tessera.static_bds` | On a tile: the static descriptors of the other devices that a sequence switches to |
    | `tessera.avoids_live` | On a `dma_bd_pool_pop`: it passes over ids whose tasks may still run, or waits for their end |
    | `tessera.chained` | On a `dma_bd_pool_push`: its descriptor is in the chain of the one that was returned before it |
    | `tessera.multiple_of` | On an offset parameter: how many elements fill whole words of every transfer that it moves |
    | `tessera.control_packets` | On a sequence whose packets have become transfers: the words of its last argument |
    | `tessera.trace_slices` | On a sequence: an `[origin, buffer]` pair for each traced sequence that it calls |
  }];
  let discardableAttrs = (ins
    "::mlir::StringAttr":$fifo,
    "::mlir::Attribute":$origin,
    "::mlir::ArrayAttr":$fifos,
    "::mlir::UnitAttr":$counter,
    "::mlir::UnitAttr":$piece,
    "::mlir::UnitAttr":$continued,
    "::mlir::UnitAttr":$waits_for_room,
    "::mlir::Attribute":$next_piece,
    "::mlir::UnitAttr":$later_piece,
    "::mlir::UnitAttr":$suppress_tlast,
    "::mlir::IntegerAttr":$static_bds,
    "::mlir::UnitAttr":$avoids_live,
    "::mlir::UnitAttr":$chained,
    "::mlir::IntegerAttr":$multiple_of,
    "::mlir::DenseI32ArrayAttr":$control_packets,
    "::mlir::ArrayAttr":$trace_slices);
  let hasOperationAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
}

def FifoPart : I32Enum<"FifoPart", "part of a fifo", [
    I32EnumCase<"Object", 0, "object">,
    I32EnumCase<"FreeCount", 1, "free_count">,
    I32EnumCase<"FilledCount", 2, "filled_count">,
    I32EnumCase<"ObjectState", 3, "object_state">]> {
  let cppNamespace = "::tessera";
}

def FifoOriginAttr : AttrDef<FactsDialect, "FifoOrigin"> {
  let mnemonic = "fifo";
  let summary = "The fifo that a buffer or a lock was made for";
  let description = [{
    Written `tessera.origin = #tessera.fifo<"in", free_count>`. A buffer is an `object`. A lock is
    the `free_count` or the `filled_count`, or on AIE1 the `object_state` of one buffer. Only reports
    and views read it, and no binary depends on it.
  }];
  let parameters = (ins StringRefParameter<>:$fifo, EnumParameter<FifoPart>:$part);
  let assemblyFormat = "`<` $fifo `,` $part `>`";
}

#endif
