// Flows, and the switch settings that realise them.
include "tessera/Dialect/Attributes.td"

defvar SourcePort = "Port getSourcePort() { return {getSourceBundle(), getSourceChannel()}; }";
defvar DestPort = "Port getDestPort() { return {getDestBundle(), getDestChannel()}; }";
defvar Channel = AtLeast<Int32, 0>;

def FlowOp : AieOp<"flow"> {
  let summary = "A circuit-switched stream between two ports";
  let description = "Flows that share a source form a broadcast.";
  let arguments = (ins Index:$source, Bundle:$source_bundle, Channel:$source_channel,
                       Index:$dest, Bundle:$dest_bundle, Channel:$dest_channel);
  let extraClassDeclaration = !strconcat(SourcePort, DestPort);
  let assemblyFormat = [{
    `(` $source `,` $source_bundle `:` $source_channel `,` $dest `,` $dest_bundle `:` $dest_channel `)`
    attr-dict
  }];
  let hasVerifier = 1;
}

def PacketFlowOp : AieOp<"packet_flow", [ImplicitEnd]> {
  let summary = "A packet-switched stream";
  let description = [{
    Packets with this id go from each source to all destinations. With a `mask`, so do all whose
    `id & mask` is this id, over the same wires. A DMA drops their headers unless `keep_pkt_header`
    is set. A `priority_route` comes out the same whatever else the design holds.
  }];
  let arguments = (ins Int8:$ID, OptionalAttr<BoolAttr>:$keep_pkt_header,
                       OptionalAttr<BoolAttr>:$priority_route, OptionalAttr<Between<Int8, 0, 31>>:$mask);
  let regions = (region SizedRegion<1>:$ports);
  let builders = [OpBuilder<(ins "int":$id)>];
  let extraClassDeclaration = [{
    /// The ids that it carries, rising.
    ::llvm::SmallVector<int> getIds();
  }];
  let assemblyFormat = "`(` $ID (`,` `mask` `=` $mask^)? `)` $ports attr-dict";
  let hasRegionVerifier = 1;
}

class PacketEndOp<string mnemonic> : AieOp<mnemonic, [HasParent<"PacketFlowOp">]> {
  let arguments = (ins Index:$tile, Bundle:$bundle, Channel:$channel);
  let extraClassDeclaration = "Port getPort() { return {getBundle(), getChannel()}; }";
  let assemblyFormat = "`<` $tile `,` $bundle `:` $channel `>` attr-dict";
}
def PacketSourceOp : PacketEndOp<"packet_source"> { let summary = "A source of a packet flow"; }
def PacketDestOp : PacketEndOp<"packet_dest"> { let summary = "A destination of a packet flow"; }

def RouteEndpointOp : AieOp<"route_endpoint", [InDevice, Symbol]> {
  let summary = "A named port whose channel the compiler may choose";
  let description = "Reports and views call the port by its `fifoName`, if it has one.";
  let arguments = (ins SymbolNameAttr:$sym_name, Index:$tile, Bundle:$bundle,
                       OptionalAttr<Channel>:$channelIndex, OptionalAttr<StrAttr>:$fifoName);
  let assemblyFormat = "$sym_name `(` $tile `)` $bundle attr-dict";
  let hasVerifier = 1;
}

def RouteOp : AieOp<"route", [InDevice]> {
  let summary = "A stream from one route endpoint to others";
  let description = "With `packet` it is a packet flow, under `packet_id` or else the lowest free id.";
  let arguments = (ins FlatSymbolRefAttr:$source, FlatSymbolRefArrayAttr:$dests, UnitAttr:$packet,
                       OptionalAttr<Between<Int8, 0, 31>>:$packet_id);
  let assemblyFormat = "`from` $source `to` $dests attr-dict";
}

def CascadeFlowOp : AieOp<"cascade_flow"> {
  let summary = "Joins the cascade of a core to that of its neighbour";
  let arguments = (ins Index:$source_tile, Index:$dest_tile);
  let assemblyFormat = "`(` $source_tile `,` $dest_tile `)` attr-dict";
  let hasVerifier = 1;
}

def ConfigureCascadeOp : AieOp<"configure_cascade", [InDevice]> {
  let summary = "Sets the directions of a core's cascade";
  let description = "The input is `North` or `West`, and the output `South` or `East`.";
  let arguments = (ins Index:$tile, Bundle:$inputDir, Bundle:$outputDir);
  let assemblyFormat = "`(` $tile `,` $inputDir `,` $outputDir `)` attr-dict";
  let hasVerifier = 1;
}

class SwitchOp<string mnemonic> : AieOp<mnemonic, [ImplicitEnd, NamesResult]> {
  let arguments = (ins Index:$tile);
  let results = (outs Index:$result);
  let regions = (region SizedRegion<1>:$connections);
  let assemblyFormat = "`(` $tile `)` $connections attr-dict";
  let hasRegionVerifier = 1;
}
def SwitchboxOp : SwitchOp<"switchbox"> {
  let summary = "The settings of a tile's stream switch";
  let description = "Holds `aie.connect`, `aie.amsel`, `aie.masterset` and `aie.packet_rules`.";
}
def ShimMuxOp : SwitchOp<"shim_mux"> {
  let summary = "Joins a shim's DMA, NoC and PL ports to its switch";
  let description = "Holds only `aie.connect`. `North` here is the switch's `South`.";
}

def ConnectOp : AieOp<"connect"> {
  let summary = "A circuit from an input to an output of a switch";
  let arguments = (ins Bundle:$source_bundle, Channel:$source_channel, Bundle:$dest_bundle,
                       Channel:$dest_channel);
  let extraClassDeclaration = !strconcat(SourcePort, DestPort);
  let assemblyFormat = "`<` $source_bundle `:` $source_channel `,` $dest_bundle `:` $dest_channel `>` attr-dict";
  let hasVerifier = 1;
}

def AmselOp : AieOp<"amsel", [HasParent<"SwitchboxOp">]> {
  let summary = "An arbiter of a switch, and one of its master selects";
  let arguments = (ins Between<Int8, 0, 5>:$arbiterID, Between<Int8, 0, 3>:$msel);
  let results = (outs Index:$result);
  let assemblyFormat = "`<` $arbiterID `>` `(` $msel `)` attr-dict";
}

def MasterSetOp : AieOp<"masterset", [HasParent<"SwitchboxOp">]> {
  let summary = "Feeds an output with the packets of some selects of one arbiter";
  let description = [{
    Without `keep_pkt_header`, headers are dropped at `DMA` outputs and at `South` outputs of row 0.
  }];
  let arguments = (ins Bundle:$dest_bundle, Channel:$dest_channel, Variadic<Index>:$amsels,
                       OptionalAttr<BoolAttr>:$keep_pkt_header);
  let results = (outs Index:$result);
  let extraClassDeclaration = DestPort;
  let assemblyFormat = "`(` $dest_bundle `:` $dest_channel `,` $amsels `)` attr-dict";
}

def PacketRulesOp : AieOp<"packet_rules", [HasParent<"SwitchboxOp">, ImplicitEnd]> {
  let summary = "Up to four rules for the packets of one input; the first match wins";
  let arguments = (ins Bundle:$source_bundle, Channel:$source_channel);
  let regions = (region SizedRegion<1>:$rules);
  let extraClassDeclaration = SourcePort;
  let assemblyFormat = "`(` $source_bundle `:` $source_channel `)` $rules attr-dict";
  let hasRegionVerifier = 1;
}

def PacketRuleOp : AieOp<"rule", [HasParent<"PacketRulesOp">]> {
  let summary = "Sends packets with `id & mask == value` to an arbiter";
  let arguments = (ins Int8:$mask, Int8:$value, Index:$amsel);
  let assemblyFormat = "`(` $mask `,` $value `,` $amsel `)` attr-dict";
}

def WireOp : AieOp<"wire"> {
  let summary = "Records that two bundles are adjacent; configures nothing";
  let arguments = (ins Index:$source, Bundle:$source_bundle, Index:$dest, Bundle:$dest_bundle);
  let assemblyFormat = "`(` $source `:` $source_bundle `,` $dest `:` $dest_bundle `)` attr-dict";
}

def PlioOp : AieOp<"plio"> {
  let summary = "The programmable-logic side of a shim, as the end of a wire";
  let arguments = (ins AtLeast<Int32, 0>:$col);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $col `)` attr-dict";
}
