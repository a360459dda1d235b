include "mlir/Pass/PassBase.td"

class TracePass<string name> : Pass<name, "::tessera::aie::DeviceOp"> {
  let dependentDialects = ["::mlir::arith::ArithDialect", "::tessera::aiex::AiexDialect"];
}

def InsertTraceFlows : TracePass<"aie-insert-trace-flows"> {
  let summary = "Send each trace unit's packets to a host buffer";
  let description = [{
    Gives each `aie.trace` a packet id and a flow to a shim DMA channel. Each sequence with an
    `aie.trace.host_config` gets the instructions that start that channel and broadcast the start
    and stop events, and a `trace_buffer` attribute that says where the data goes. Trace takes no
    channel, descriptor or packet id that the design uses. If no column is named and the shim of
    column 0 is full, the nearest shim with a free channel is used.
  }];
  let options = [
    Option<"shimChannel", "shim-channel", "int", "1", "The preferred S2MM channel">,
    Option<"defaultBdId", "default-bd-id", "int", "15", "The preferred shim descriptor">,
    Option<"packetIdStart", "packet-id-start", "int", "1", "The first automatic packet id">,
    Option<"burstLength", "burst-length", "int", "64", "The shim's burst length in bytes">,
    Option<"distributeChannels", "distribute-channels", "bool", "false",
           "Use both S2MM channels if they are free, and twice the buffer">,
    Option<"lateralRouting", "lateral-routing", "bool", "false",
           "Move the destination to the nearest column without cores">,
    Option<"lateralTargetCol", "lateral-target-col", "int", "-1",
           "With lateral-routing, the column to move it to">
  ];
}

def TraceToConfig : TracePass<"aie-trace-to-config"> {
  let summary = "Turn each `aie.trace` into the register fields that it sets";
  let description = [{
    `aie.trace @t` becomes `aie.trace.config @t_config` with one `aie.trace.reg` per field, and
    `aie.trace.start_config` follows the new name. An event that the unit lacks is refused with
    the nearest names that it has.
  }];
}

def TracePackRegWrites : TracePass<"aie-trace-pack-reg-writes"> {
  let summary = "Merge the fields of each trace register into one word";
  let description = [{
    Leaves one `aie.trace.reg` per register, with an integer value and a mask. Refuses unknown
    registers, fields, events and ports, a value that does not fit, and two writes to one bit.
  }];
}

def InlineTraceConfig : TracePass<"aie-inline-trace-config"> {
  let summary = "Replace `aie.trace.start_config` by register writes";
  let description = [{
    Each packed `aie.trace.reg` becomes an `aiex.npu.write32` of the whole register. The
    `aie.trace.config` stays, since it tells the trace decoder which events the unit records.
  }];
}
