include "mlir/Pass/PassBase.td"

class SequencePass<string name, string anchor = "::tessera::aie::DeviceOp"> : Pass<name, anchor> {
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
                           "::mlir::memref::MemRefDialect", "::tessera::aiex::AiexDialect"];
}

def LowerScratchpadParameters : SequencePass<"aie-lower-scratchpad-parameters", "::mlir::ModuleOp"> {
  let summary = "Give scratchpad parameters their slots, and deliver them";
  let description = [{
    Numbers the parameters in module order and takes each one's kind from its use. A core reads a
    parameter from a buffer on its tile, after a lock tells it that the sequence has filled that
    buffer. Offset, length and repeat parameters become indices for the transfer lowerings.
  }];
  let options = [
    Option<"outputParamsFile", "output-params-file", "std::string", "\"\"",
           "Where to write the table of parameters for the host program">
  ];
}

def MaterializeRuntimeSequences
    : SequencePass<"aie-materialize-runtime-sequences", "::mlir::ModuleOp"> {
  let summary = "Inline `aiex.configure` and `aiex.run`";
  let description = [{
    `aiex.configure` becomes a `load_pdi` followed by its body, and `aiex.run` becomes the body of
    the sequence that it calls. The tiles, locks, buffers, shim allocations, globals, chains and
    re-arm bindings that an inlined body needs are copied once into the calling device, without
    their initial values.
  }];
}

def AssignPdiIds : SequencePass<"aie-assign-pdi-ids", "::mlir::ModuleOp"> {
  let summary = "Give each `load_pdi` the number of its device";
  let description = [{
    Devices count from 1 in module order.
  }];
}

def ExpandLoadPdi : SequencePass<"aie-expand-load-pdi", "::mlir::ModuleOp"> {
  let summary = "Replace loads of an image by the writes that it stands for";
  let description = [{
    A `load_pdi` of a device becomes a load of an empty device, which resets the array, and then the
    device's configuration. The firmware skips a load of the image that it loaded last, so two empty
    devices take turns, and a sequence never ends on the one that it starts with. `write_config`
    and `write_teardown` become writes too.

    A load that stays, and may follow a load of the same device, gets a load of an empty device
    before it, so that it is not skipped.

    With `reconfigure=delta`, a load that follows another in the same block is not preceded by a
    reset and writes only what differs, where that can be shown to be enough. This needs the rest of
    the sequence lowered to register writes; a remark gives the reason for each full load.
  }];
  let options = [
    Option<"ctrlPkt", "ctrl-pkt", "bool", "false",
           "By default, load `@ctrl_pkt_overlay` and send the configuration as control packets">,
    Option<"onlyRequested", "only-requested", "bool", "false",
           "Leave a load as it is unless its own expand_mode asks for expansion">,
    Option<"reconfigure", "reconfigure", "::tessera::Reconfiguration",
           "::tessera::Reconfiguration::Full", "What a load after the first writes",
           [{::llvm::cl::values(
               clEnumValN(::tessera::Reconfiguration::Full, "full", "A reset and the whole configuration"),
               clEnumValN(::tessera::Reconfiguration::Delta, "delta", "Only what differs, where that is safe"))}]>
  ];
}

def MaterializeBdChains : SequencePass<"aie-materialize-bd-chains"> {
  let summary = "Turn each start of a BD chain into a task and its start";
  let description = [{
    The task's body is the `aie.bd_chain`, with the start's operands in place of its arguments.
  }];
}

def SubstituteShimDmaAllocations : SequencePass<"aie-substitute-shim-dma-allocations"> {
  let summary = "Give each task the tile and channel that its symbol stands for";
  let description = [{
    `aiex.dma_configure_task_for` becomes `aiex.dma_configure_task`, with the allocation's packet
    header if it has one.
  }];
}

def UnrollRuntimeSequenceLoops : SequencePass<"aie-unroll-runtime-sequence-loops"> {
  let summary = "Fold constants in sequences, and remove the control flow that they decide";
  let description = [{
    Unrolls each `scf.for` with constant bounds and inlines each `scf.if` with a constant condition.
    What depends on a scalar argument stays, and an `scf.index_switch` on one becomes `scf.if` ops.
  }];
  let options = [
    Option<"maxOps", "max-ops", "int64_t", "1000000",
           "Refuse a sequence if unrolling would create more ops than this">
  ];
}

def DecomposeLargeDmaBd : SequencePass<"aie-decompose-large-dma-bd"> {
  let summary = "Split transfers whose sizes do not fit a descriptor";
  let description = [{
    The pieces visit the same addresses in the same order. One descriptor is used if a dimension
    can be factored into a spare one. Otherwise a `dma_memcpy_nd` becomes several, of which only the
    last issues a token, and a task's descriptor becomes a chain.
  }];
}

def SplitLongRepeats : SequencePass<"aie-split-long-repeats"> {
  let summary = "Start a task several times if one push cannot repeat it often enough";
  let description = [{
    The count must be a constant. The full pushes come first, and only the last issues the token.
    There may be 1,024 of them.
  }];
}

def LowerDynamicBdPool : SequencePass<"aie-lower-dynamic-bd-pool"> {
  let summary = "Take descriptor ids from a pool in sequences with run-time control flow";
  let description = [{
    Each descriptor of a task takes its id from `aiex.dma_bd_pool_pop`, and `aiex.dma_free_task`
    returns it. An await does not. Ids travel beside task handles through loops and branches.
    The launch passes over an id whose task may still run, or polls for that task's end.
  }];
  let options = [
    Option<"enforceQueueDepth", "enforce-queue-depth", "bool", "true",
           "With false, take each free at its word, and give the lowest id that is returned">
  ];
}

def AssignRuntimeSequenceBdIds : SequencePass<"aie-assign-runtime-sequence-bd-ids"> {
  let summary = "Choose descriptor ids for the tasks of straight-line sequences";
  let description = [{
    A task holds its ids from where it is configured until its first await or free, or until a
    `load_pdi`. Each gets the lowest free id that its channel can use and whose last task has
    certainly ended, avoiding those of static DMA programs, `dma_memcpy_nd` and `writebd`, and those
    that other tasks are given. If no such id is left, it polls for the end of a freed task.
  }];
  let options = [
    Option<"enforceQueueDepth", "enforce-queue-depth", "bool", "true",
           "As given to aie-dma-to-npu. With false, a free that follows a wait is taken at its word">,
    Option<"reclaimBds", "reclaim-bds", "bool", "false",
           "If no id is left, poll for the end of a started task, though nothing has freed it">
  ];
}

def CheckDescriptorBounds : SequencePass<"aie-check-descriptor-bounds"> {
  let summary = "Refuse a descriptor of a static program that leaves its buffer";
  let description = [{
    The offset, the length, the dimensions and the iteration all count. The descriptors of tasks
    are checked as they are lowered.
  }];
}

def DmaTasksToNpu : SequencePass<"aie-dma-tasks-to-npu"> {
  let summary = "Lower tasks to descriptor writes, queue pushes and syncs";
  let description = [{
    Configuring a task writes each of its descriptors and then that descriptor's address. A start
    pushes the first descriptor onto the channel's queue, and an await is a `sync`.
  }];
}

def LowerDmaChannelReset : SequencePass<"aie-lower-dma-channel-reset"> {
  let summary = "Lower channel resets to register writes";
  let description = [{
    `aiex.dma_channel_reset` pulses the channel's reset bit. `aiex.dma_channel_reset_for` resets each
    channel of a fifo, sets its locks to their initial values and starts the channels again.
  }];
}

def DmaToNpu : SequencePass<"aie-dma-to-npu"> {
  let summary = "Lower transfers to the writes, patches and syncs of an instruction stream";
  let description = [{
    Lowers `dma_memcpy_nd`, `dma_wait`, `push_queue`, `writebd`, `rtp_write`, and writes that name
    a buffer. Descriptors with equal contents share one global.
  }];
  let options = [
    Option<"enforceQueueDepth", "enforce-queue-depth", "bool", "true",
           "Wait for room before a push that could find its queue full; with false, warn of it">,
    Option<"skipsWrittenPushes", "skip-written-pushes", "bool", "false",
           "Leave alone the pushes that are register writes already, as after an earlier run">
  ];
}

def LowerSetLock : SequencePass<"aie-lower-set-lock"> {
  let summary = "Lower `aiex.set_lock` to a write of the lock's value register";
  let description = [{
    The lock must have an id.
  }];
}

def LowerCoreReset : SequencePass<"aie-lower-core-reset"> {
  let summary = "Lower `aiex.core_reset` to a pulse of the core's reset bit";
  let description = [{
    The enable bit is left as it is, so a core that was running starts again from its entry.
  }];
}

def VerifyRuntimeRearm : SequencePass<"aie-verify-runtime-rearm"> {
  let summary = "Refuse a channel reset whose locks are never set again";
  let description = [{
    A reset leaves locks as they are, so a channel that was stopped while it held one never gets it
    back. Some lock of the channel's static program must be set by `aiex.set_lock` in a sequence of
    the device.
  }];
}

def ConvertAiexToEmitC : Pass<"convert-aiex-to-emitc", "::mlir::ModuleOp"> {
  let summary = "Replace a design by `emitc` functions that build its instruction streams";
  let description = [{
    Each lowered sequence becomes `generate_txn_<device>_<sequence>`, which takes the sequence's
    integer arguments and returns the words of its stream, or no value if a guard fails or the
    descriptor pool is empty. `aie-translate --aie-npu-to-cpp` prints the same function as C++.
  }];
}
