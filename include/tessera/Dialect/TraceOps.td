// Trace units.
include "tessera/Dialect/Attributes.td"

def TraceOp : AieOp<"trace", [InDevice, Symbol, ImplicitEnd]> {
  let summary = "The settings of one trace unit";
  let description = [{
    A unit watches up to eight events between its start and its stop. A runtime sequence applies the
    settings with `aie.trace.start_config`.

    ```mlir
    aie.trace @probe(%tile) {
      aie.trace.event<"INSTR_EVENT_0">
      aie.trace.start broadcast = 15
      aie.trace.stop broadcast = 14
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name `(` $tile `)` $bodyRegion attr-dict";
  let hasRegionVerifier = 1;
}

class TraceSettingOp<string mnemonic> : AieOp<"trace." # mnemonic, [HasParent<"TraceOp">]>;

def TraceModeOp : TraceSettingOp<"mode"> {
  let summary = "What a core's unit records with each event";
  let arguments = (ins TraceMode:$mode);
  let assemblyFormat = "$mode attr-dict";
}

def TraceEventOp : TraceSettingOp<"event"> {
  let summary = "Fills the unit's next event slot";
  let arguments = (ins TraceEventAttr:$event, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "`` $event (`label` `=` $label^)? attr-dict";
}

def TracePacketOp : TraceSettingOp<"packet"> {
  let summary = "The header of the unit's packets";
  let description = "On a core tile, `type` selects the core's unit or the memory's.";
  let arguments = (ins OptionalAttr<Between<Int32, 1, 31>>:$id, OptionalAttr<TileModule>:$type);
  let assemblyFormat = "(`id` `=` $id^)? (`type` `=` $type^)? attr-dict";
}

def TracePortOp : TraceSettingOp<"port"> {
  let summary = "Ties the `PORT_*` events of a slot to a switch port";
  let description = "`S2MM` names an output of the switch, and `MM2S` an input.";
  let arguments = (ins Between<Int32, 0, 7>:$slot, Bundle:$port, AtLeast<Int32, 0>:$channel,
                       DmaDirection:$direction);
  let assemblyFormat = "`<` $slot `>` `port` `=` $port `channel` `=` $channel `direction` `=` $direction attr-dict";
}

class TraceBoundOp<string mnemonic> : TraceSettingOp<mnemonic> {
  let arguments = (ins OptionalAttr<Int32>:$broadcast, OptionalAttr<TraceEventAttr>:$event);
  let assemblyFormat = "(`broadcast` `=` $broadcast^)? (`event` `=` $event^)? attr-dict";
  let hasVerifier = 1;
}
def TraceStartOp : TraceBoundOp<"start"> { let summary = "The broadcast line or event that starts the unit"; }
def TraceStopOp : TraceBoundOp<"stop"> { let summary = "The broadcast line or event that stops the unit"; }

def TraceComboEventOp : TraceSettingOp<"combo_event"> {
  let summary = "Defines `COMBO_EVENT_<slot>` from two events";
  let description = "Slot 2 combines `COMBO_EVENT_0` with `COMBO_EVENT_1`.";
  let arguments = (ins Between<Int32, 0, 2>:$slot, TraceEventAttr:$eventA, ComboLogic:$logic,
                       TraceEventAttr:$eventB);
  let assemblyFormat = "`<` $slot `>` $eventA $logic $eventB attr-dict";
  let hasVerifier = 1;
}

def TraceEdgeEventOp : TraceSettingOp<"edge_event"> {
  let summary = "Defines `EDGE_DETECTION_EVENT_<slot>` from the edges of an event";
  let arguments = (ins Between<Int32, 0, 1>:$slot, TraceEventAttr:$event, EdgeTrigger:$trigger);
  let assemblyFormat = "`<` $slot `>` `event` `=` $event `trigger` `=` $trigger attr-dict";
  let hasVerifier = 1;
}

def TraceStartConfigOp : AieOp<"trace.start_config"> {
  let summary = "Writes a trace unit's settings at this point of a sequence";
  let arguments = (ins FlatSymbolRefAttr:$trace_config);
  let assemblyFormat = "$trace_config attr-dict";
}

def TraceHostConfigOp : AieOp<"trace.host_config", [HasParent<"RuntimeSequenceOp">]> {
  let summary = "Says which host buffer receives the trace";
  let description = [{
    `buffer_size` bytes go to host buffer `arg_idx` if it is given, behind the last argument with
    `reuse_output_buffer`, and otherwise to a new last argument. They leave the array at the shim
    in `egress_shim_col`.
  }];
  let arguments = (ins AtLeast<Int32, 1>:$buffer_size, OptionalAttr<AtLeast<Int32, 0>>:$arg_idx,
                       OptionalAttr<TraceRouting>:$routing, OptionalAttr<AtLeast<Int32, 0>>:$egress_shim_col,
                       OffByDefault:$reuse_output_buffer);
  let hasCustomAssemblyFormat = 1;
}

def TraceConfigOp : AieOp<"trace.config", [InDevice, Symbol, ImplicitEnd]> {
  let summary = "A trace unit's settings as register fields";
  let description = "`packet_type = mem` selects a core tile's memory module.";
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile, OptionalAttr<TileModule>:$packet_type);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name `(` $tile `)` (`packet_type` `=` $packet_type^)? $bodyRegion attr-dict";
}

def TraceRegOp : AieOp<"trace.reg", [HasParent<"TraceConfigOp">]> {
  let summary = "One register, or one field of it";
  let description = [{
    The value is an integer, an event, or a port such as `"DMA:1"`. With a mask and no field, it is
    already shifted into place.
  }];
  let arguments = (ins StrAttr:$reg_name, OptionalAttr<StrAttr>:$field,
                       AnyAttrOf<[APIntAttr, StrAttr, TraceEventAttr]>:$value, OptionalAttr<I32Attr>:$mask,
                       OptionalAttr<StrAttr>:$comment);
  let assemblyFormat = [{
    `register` `=` $reg_name (`field` `=` $field^)? `value` `=` custom<RegisterValue>($value)
    (`mask` `=` $mask^)? (`comment` `=` $comment^)? attr-dict
  }];
}
