// Shorthands and retired ops of `aiex`. The first passes of a compile lower them all.
include "tessera/Dialect/Attributes.td"

defvar TilePort = (ins Index:$tile, Bundle:$bundle, AtLeast<Int32, 0>:$channel);

class FanOutOp<string mnemonic> : AiexOp<mnemonic, [ImplicitEnd]> {
  let arguments = TilePort;
  let regions = (region SizedRegion<1>:$ports);
  let assemblyFormat = "`(` $tile `,` $bundle `:` $channel `)` $ports attr-dict";
  let hasVerifier = 1;
}

class FanOutDestOp<string mnemonic, string parent> : AiexOp<mnemonic, [HasParent<parent>]> {
  let arguments = TilePort;
  let assemblyFormat = "`<` $tile `,` $bundle `:` $channel `>` attr-dict";
}

def MulticastOp : FanOutOp<"multicast"> { let summary = "Flows from one port to each `aiex.multi_dest`"; }
def MultiDestOp : FanOutDestOp<"multi_dest", "MulticastOp"> { let summary = "A destination of a multicast"; }

def BroadcastPacketOp : FanOutOp<"broadcast_packet"> {
  let summary = "Packet flows from one port, one for each `aiex.bp_id`";
}

def BpIdOp : AiexOp<"bp_id", [HasParent<"BroadcastPacketOp">, ImplicitEnd]> {
  let summary = "The destinations of one packet id";
  let arguments = (ins Int8:$ID);
  let regions = (region SizedRegion<1>:$ports);
  let assemblyFormat = "`(` $ID `)` $ports attr-dict";
  let hasVerifier = 1;
}

def BpDestOp : FanOutDestOp<"bp_dest", "BpIdOp"> { let summary = "A destination of a packet id"; }

def TokenOp : AiexOp<"token", [Symbol]> {
  let summary = "A counter that orders the steps of cores and DMAs";
  let description = "It starts at `value`. Locks implement each hand-over from a release to an acquire.";
  let arguments = (ins Int32:$value, SymbolNameAttr:$sym_name);
  let assemblyFormat = "`(` $value `)` attr-dict";
}

def UseTokenOp : AiexOp<"useToken", [ParentOneOf<["::mlir::func::FuncOp", "::tessera::aie::CoreOp",
                                                  "::tessera::aie::MemOp", "::tessera::aie::ShimDmaOp"]>]> {
  let summary = "Waits for a token to have a value, or sets it";
  let arguments = (ins FlatSymbolRefAttr:$tokenName, Int32:$value, LockAction:$action);
  let assemblyFormat = "$tokenName `(` $action `,` $value `)` attr-dict";
}

def MemcpyOp : AiexOp<"memcpy"> {
  let summary = "A copy between two tiles that waits for a token's value and then sets another";
  let arguments = (ins FlatSymbolRefAttr:$tokenName, Int32:$acqValue, Int32:$relValue,
                       Index:$srcTile, AnyMemRef:$srcBuf, Int32:$srcOffset, Int32:$srcLen,
                       Index:$dstTile, AnyMemRef:$dstBuf, Int32:$dstOffset, Int32:$dstLen);
  let assemblyFormat = [{
    $tokenName `(` $acqValue `,` $relValue `)` ` `
    `(` $srcTile `:` ` ` `<` $srcBuf `,` $srcOffset `,` $srcLen `>` `,`
    $dstTile `:` ` ` `<` $dstBuf `,` $dstOffset `,` $dstLen `>` `)`
    attr-dict `:` `(` type($srcBuf) `,` type($dstBuf) `)`
  }];
}

def HerdOp : AiexOp<"herd"> {
  let summary = "A rectangle of tiles";
  let arguments = (ins AtLeast<Int32, 1>:$width, AtLeast<Int32, 1>:$height);
  let results = (outs Index:$result);
  let assemblyFormat = "`[` $width `]` `[` $height `]` attr-dict";
}

def IterOp : AiexOp<"iter"> {
  let summary = "A half-open range of columns or rows in a herd";
  let arguments = (ins Int32:$start, Int32:$end, AtLeast<Int32, 1>:$stride);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $start `,` $end `,` $stride `)` attr-dict";
}

def SelectOp : AiexOp<"select"> {
  let summary = "The tiles of a herd in two ranges";
  let arguments = (ins Index:$startHerd, Index:$iterX, Index:$iterY);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $startHerd `,` $iterX `,` $iterY `)` attr-dict";
}

def PlaceOp : AiexOp<"place"> {
  let summary = "Puts the second herd at a distance from the first";
  let arguments = (ins Index:$sourceHerd, Index:$destHerd, Int32:$distX, Int32:$distY);
  let assemblyFormat = "`(` $sourceHerd `,` $destHerd `,` $distX `,` $distY `)` attr-dict";
}

defvar TwoPorts = (ins Index:$source, Bundle:$sourceBundle, AtLeast<Int32, 0>:$sourceChannel,
                       Index:$dest, Bundle:$destBundle, AtLeast<Int32, 0>:$destChannel);

def HerdRouteOp : AiexOp<"route"> {
  let summary = "Streams between the tiles of two selections";
  let arguments = TwoPorts;
  let assemblyFormat = [{
    `(` `<` $source `,` $sourceBundle `:` $sourceChannel `>` `,` ` `
    `<` $dest `,` $destBundle `:` $destChannel `>` `)` attr-dict
  }];
}

def GetTileOp : AiexOp<"getTile"> {
  let summary = "The tile at a computed column and row";
  let arguments = (ins Index:$col, Index:$row);
  let results = (outs Index:$result);
  let assemblyFormat = "`(` $col `,` $row `)` attr-dict";
}

def ConnectionOp : AiexOp<"connection"> {
  let summary = "A flow between two tiles that may be computed";
  let arguments = TwoPorts;
  let assemblyFormat = [{
    `(` $source `,` $sourceBundle `:` $sourceChannel `,` $dest `,` $destBundle `:` $destChannel `)` attr-dict
  }];
}
