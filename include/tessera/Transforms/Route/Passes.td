include "mlir/Pass/PassBase.td"

defvar NpuOnly = Option<"npuOnly", "npu-only", "bool", "false",
                        "Skip Versal parts, which have no controller to receive tokens">;

def CreatePathfinderFlows : Pass<"aie-create-pathfinder-flows", "::tessera::aie::DeviceOp"> {
  let summary = "Replace flows by the switch settings that carry them";
  let description = [{
    Routes each `aie.flow` and `aie.packet_flow` around the connections that the device already
    has, and writes `aie.switchbox`, `aie.shim_mux` and `aie.wire` ops. Priority routes come out the
    same whatever other flows there are. Unrelated packet flows get their own wires and arbiters
    where there is room. A separate checker then follows every flow through the written settings.
    If the flows do not fit, the error names the congested links and the flows that want them.
    Packet flows that could block each other for good, judged by the design's locks and lengths, are
    routed apart, and it is an error if they cannot be.
  }];
  let options = [
    Option<"routeCircuit", "route-circuit", "bool", "true", "Route `aie.flow` ops">,
    Option<"routePacket", "route-packet", "bool", "true", "Route `aie.packet_flow` ops">,
    Option<"allowDeadlockProne", "allow-deadlock-prone", "bool", "false",
           "Only warn if packet flows that can block each other for good have to share an arbiter">
  ];
}

def FindFlows : Pass<"aie-find-flows", "::tessera::aie::DeviceOp"> {
  let summary = "Recover flows from switch settings";
  let description = [{
    Follows the settings from each port where data enters the switches, and adds an `aie.flow` for
    each destination of a circuit and an `aie.packet_flow` for each id that gets through. The
    settings stay.
  }];
}

def AssignTileControllerIds : Pass<"aie-assign-tile-controller-ids", "::tessera::aie::DeviceOp"> {
  let summary = "Give each tile the packet id of its control port";
  let description = [{
    Sets `controller_id` on every `aie.tile` that lacks one. A device whose control routes are
    already switch settings is left alone.
  }];
  let options = [
    Option<"columnWiseUniqueIds", "column-wise-unique-ids", "bool", "true",
           "Repeat the ids in each column; false needs at most 4 columns and 6 rows">,
    NpuOnly
  ];
}

def GenerateColumnControlOverlay
    : Pass<"aie-generate-column-control-overlay", "::mlir::ModuleOp"> {
  let summary = "Add the packet flows that carry tokens and control packets";
  let description = [{
    Adds priority flows from control ports to the shim of their column, for completion tokens, and
    on request from the shim's DMA to each control port, for configuration. It skips AIE1 devices,
    devices without tiles, devices with `needs_ctrl_pkt_overlay = false`, and devices whose control
    routes are already switch settings.

    `configuration=true` builds the overlay as the device `@ctrl_pkt_overlay`, with one channel for
    each column, and points each device at it. `aie-import-overlay` then copies it into them.
  }];
  let options = [
    Option<"routeShimToTct", "route-shim-to-tct", "std::string", "\"shim-only\"",
           "Whose tokens get a route: shim-only, all-tiles or disable">,
    Option<"routeShimToTileCtrl", "route-shim-to-tile-ctrl", "bool", "false",
           "Add configuration routes, the rows divided between the two MM2S channels">,
    Option<"emitStandaloneOverlay", "emit-standalone-overlay", "bool", "false",
           "Give all devices one overlay, and add it as the device `@ctrl_pkt_overlay`">,
    Option<"configuration", "configuration", "bool", "false",
           "Build `@ctrl_pkt_overlay` with one control channel for each column">,
    NpuOnly
  ];
}

def ImportOverlay : Pass<"aie-import-overlay", "::mlir::ModuleOp"> {
  let summary = "Copy the control overlay into each device that names it";
  let description = [{
    A device with `overlay = @name` gets that device's tiles, flows and shim allocations, so that
    its own flows are routed around them. Where the device sends data on a column's control channel,
    that column's configuration routes are left out: loading the device by control packets hands
    the channel over after the last packet.
  }];
}
