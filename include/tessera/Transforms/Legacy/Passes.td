include "mlir/Pass/PassBase.td"

class LegacyPass<string name> : Pass<name, "::tessera::aie::DeviceOp">;

def CanonicalizeDevice : Pass<"aie-canonicalize-device", "::mlir::ModuleOp"> {
  let summary = "Put a design without a device into `aie.device(xcvc1902)`";
  let description = "A module that holds a device is left alone.";
  let dependentDialects = ["::tessera::aie::AieDialect"];
}

def LowerMulticast : LegacyPass<"aie-lower-multicast"> {
  let summary = "Turn each `aiex.multicast` into flows";
  let description = "Each destination gets an `aie.flow` from the common source.";
}

def LowerBroadcastPacket : LegacyPass<"aie-lower-broadcast-packet"> {
  let summary = "Turn each `aiex.broadcast_packet` into packet flows";
  let description = "Each `aiex.bp_id` that has a destination becomes an `aie.packet_flow`.";
}

def CreateCores : LegacyPass<"aie-create-cores"> {
  let summary = "Turn calls that name a tile into cores";
  let description = [{
    A `func.call` directly in the device, with the attributes `aie.x` and `aie.y`, runs on that
    tile. The function's body is appended to the tile's core. An argument that comes from
    `memref.alloc` becomes a buffer on the first tile that takes it.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
}

def LowerMemcpy : LegacyPass<"aie-lower-memcpy"> {
  let summary = "Turn each `aiex.memcpy` into a flow and two DMA channels";
  let description = [{
    Each end takes the lowest free channel of its core tile, and runs one descriptor between the
    acquire and the release of the token.
  }];
}

def CreateLocks : LegacyPass<"aie-create-locks"> {
  let summary = "Implement tokens with locks";
  let description = [{
    Each hand-over from a release of a token's value to an acquire of it gets a lock, on a tile that
    both sides reach. A DMA whose partner lies on another tile needs none, since the stream orders
    it. A core that cannot reach any release of its value is refused, and an acquire of a value that
    nothing releases is dropped with a warning.
  }];
}

def RouteHerds : LegacyPass<"aie-herd-routing"> {
  let summary = "Turn routes between herds, and connections, into flows";
  let description = [{
    Herds that `aiex.place` relates keep their distances, and lie as near to the first core tile as
    they can. An `aiex.route` joins one tile to all of a selection, or two selections of one size
    tile by tile. An `aiex.getTile` needs constant coordinates.
  }];
}

def RegisterFifoProcesses : LegacyPass<"aie-register-objectFifos"> {
  let summary = "Turn each `aie.objectfifo.register_process` into core code";
  let description = [{
    Appends the acquires, calls and releases to the core of the fifo's producer, or of its next
    consumer that has no process yet. Passes that repeat become a loop.
  }];
  let dependentDialects = ["::mlir::scf::SCFDialect"];
}
