include "mlir/Pass/PassBase.td"

class LayoutPass<string name> : Pass<name, "::tessera::aie::DeviceOp">;

def PlaceTiles : LayoutPass<"aie-place-tiles"> {
  let summary = "Replace each `aie.logical_tile` by an `aie.tile`";
  let description = [{
    Chooses tiles so that every DMA channel, byte, lock and descriptor that the design needs
    exists, cores reach the memory that they use, and cascades run south or east. Where it is
    legal, cores fill the columns from the left and other tiles go near their peers. A failure
    names the resource that ran out, the tile, and the ops that hold it.
  }];
  let options = [
    Option<"placer", "placer", "std::string", "\"sequential_placer\"",
           "sequential_placer, or sa_placer to shorten the streams by annealing">,
    Option<"coresPerCol", "cores-per-col", "int", "-1",
           "The most cores in one column; -1 for no limit">,
    Option<"mergeLogicalTiles", "merge-logical-tiles", "bool", "true",
           "Let logical mem or shim tiles share a tile">,
    Option<"saEffort", "sa-effort", "double", "1.0", "Scales the number of moves in annealing">,
    Option<"saSeed", "sa-seed", "int", "1", "The seed of the placer's random choices">,
    Option<"spareControlChannel", "spare-control-channel", "bool", "false",
           "Leave an MM2S channel of each shim to control packets, if the design allows">
  ];
}

def AssignBufferAddresses : LayoutPass<"aie-assign-buffer-addresses"> {
  let summary = "Give every buffer a name and an address";
  let description = [{
    Lays out each tile's stack and buffers around the addresses and banks that are given, and keeps
    one stretch free for the core's static data. It uses the customary layout of the scheme if that
    fits, and otherwise searches for any layout. A core that states no `stack_size` gets what its
    `memref.alloca` ops need, and a stated size that is too small for them is refused. An overflow
    is reported with the tile's memory map. A buffer that is declared inside another op moves to
    the device.
  }];
  let options = [
    Option<"allocScheme", "alloc-scheme", "std::string", "\"\"",
           "bank-aware or basic-sequential; by default, the first that fits">,
    Option<"placementBudget", "placement-budget", "int", "100000",
           "How long to search on one tile, where the customary layout does not fit">
  ];
}

def SetDefaultStackSize : LayoutPass<"aie-set-default-stack-size"> {
  let summary = "Give a `stack_size` to each core that states none";
  let options = [Option<"bytes", "bytes", "int", "1024", "The size">];
}

def AssignLockIds : LayoutPass<"aie-assign-lock-ids"> {
  let summary = "Number the locks of each tile";
  let description = [{
    Keeps the ids that are given. The other locks take the lowest free id of their tile, in order.
  }];
}

def AssignBdIds : LayoutPass<"aie-assign-bd-ids"> {
  let summary = "Number the descriptors of static DMA programs";
  let description = [{
    Keeps the ids that are given. The other descriptors take the lowest free id that their channel
    can use, in block order. Sets `next_bd_id` wherever a chain goes on, and records each bound
    channel's first descriptor and repeat count on `aie.objectfifo_rearm_binding`. Since ids depend
    on channels, route endpoints first get theirs, as in `aie-resolve-routes`.
  }];
}

def LowerCascadeFlows : LayoutPass<"aie-lower-cascade-flows"> {
  let summary = "Turn `aie.cascade_flow` into one `aie.configure_cascade` per tile";
  let description = [{
    An input that no flow uses is `North`, and such an output is `South`. Refuses a destination
    that is not directly south or east of its source, and a core with two inputs or two outputs.
  }];
}

def ResolveRoutes : LayoutPass<"aie-resolve-routes"> {
  let summary = "Choose channels for `aie.route_endpoint`, and turn `aie.route` into flows";
  let description = [{
    An endpoint without a `channelIndex` takes the lowest channel of its bundle that nothing else
    uses. A DMA endpoint on a shim becomes an `aie.shim_dma_allocation` of the same name, and a
    task for any other DMA endpoint becomes an `aiex.dma_configure_task` on its channel.
  }];
  let dependentDialects = ["::tessera::aiex::AiexDialect"];
}
