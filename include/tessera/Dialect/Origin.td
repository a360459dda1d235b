// What a lowered op was made for.
#ifndef TESSERA_DIALECT_ORIGIN_TD
#define TESSERA_DIALECT_ORIGIN_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def FactsDialect : Dialect {
  let name = "tessera";
  let cppNamespace = "::tessera";
  let summary = "Facts that passes leave for reports and views";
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
