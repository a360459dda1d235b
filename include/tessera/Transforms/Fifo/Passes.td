include "mlir/Pass/PassBase.td"

defvar CoreDialects = ["::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
                       "::mlir::scf::SCFDialect"];
defvar SkipVerify = Option<"skipVerify", "skip-verify", "bool", "false",
                           "Lower pools without the check of aie-objectfifo-verify">;

def LowerFifos : Pass<"aie-objectFifo-stateful-transform", "::tessera::aie::DeviceOp"> {
  let summary = "Turn object fifos into buffers, locks, DMA programs and flows";
  let description = [{
    Each end of a fifo gets a ring of buffers and its locks. Neighbouring cores share one ring, and
    so do the ends that meet at a link. Other ends get a DMA channel and a flow.

    In a core, counters track how many objects are held and which buffer is the oldest, so acquires
    and releases may stand in any control flow. A counter whose value is known at compile time is
    folded away. Each loop that moves a ring gets an `aie.unroll_hint` for `aie-objectFifo-unroll`.
  }];
  let options = [
    Option<"packetSwitched", "packet-sw-objFifos", "bool", "false",
           "Carry each fifo in a packet flow instead of a circuit">,
    Option<"dynamic", "dynamic-objFifos", "bool", "true",
           "If false, also unroll loops as aie-objectFifo-unroll does">,
    SkipVerify
  ];
  let dependentDialects = CoreDialects;
}

def LowerPools : Pass<"aie-objectfifo-lower-pools", "::tessera::aie::DeviceOp"> {
  let summary = "Turn pools into buffers, locks, route endpoints and DMA programs";
  let description = [{
    Cores use a pool as they use a fifo. Its tiles need not be placed, so a compile runs this first,
    and the placer sees all that a pool needs. `aie-objectFifo-stateful-transform` includes it.
  }];
  let options = [SkipVerify];
  let dependentDialects = CoreDialects;
}

def VerifyPools : Pass<"aie-objectfifo-verify", "::tessera::aie::DeviceOp"> {
  let summary = "Refuse a pool's segment that lacks exactly one filler and one drainer";
  let description = "Initial values may stand in for the filler. The pass changes nothing.";
}

def UnrollFifoLoops : Pass<"aie-objectFifo-unroll", "::tessera::aie::DeviceOp"> {
  let summary = "Unroll cores' loops until fifo buffers and lock amounts are constants";
  let description = [{
    Repeats the body of each loop by its `aie.unroll_hint`, and removes the hint. A core's
    `dynamic_objfifo_lowering` overrides `default-dynamic`. A loop stays rolled, and picks its
    buffers at run time, if the unrolled core could not fit in program memory.
  }];
  let options = [
    Option<"defaultDynamic", "default-dynamic", "bool", "false",
           "Keep the loops of cores that do not say otherwise">,
    Option<"peeling", "peel-first-iteration", "::tessera::Peeling", "::tessera::Peeling::Auto",
           "Split off a loop's first pass where it acquires more than the later ones", [{
             ::llvm::cl::values(clEnumValN(::tessera::Peeling::Auto, "auto", "Unless dynamic"),
                                clEnumValN(::tessera::Peeling::Always, "true", "In every core"),
                                clEnumValN(::tessera::Peeling::Never, "false", "In no core"))
           }]>
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::scf::SCFDialect"];
}

def CheckFifoLiveness : Pass<"aie-objectfifo-liveness", "::tessera::aie::DeviceOp"> {
  let summary = "Refuse a repeated broadcast that is too shallow for the cycle it lies on";
  let description = [{
    A broadcast advances at the pace of its slowest consumer. If data from its consumers can flow
    back to its producer, and each object is sent T >= 2 times, the pass requires that the number of
    consumers times T be at most twice the depth. It changes nothing.
  }];
}
