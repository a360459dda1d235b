// DMA tasks, resets, reconfiguration and scratchpad parameters.
include "tessera/Dialect/Attributes.td"

defvar TaskChannel = "DmaChannel getDmaChannel() { return {getDirection(), getChannel()}; }";
defvar InSequence = HasParent<"::tessera::aie::RuntimeSequenceOp">;

def DmaConfigureTaskOp : AiexOp<"dma_configure_task", [AttrSizedOperandSegments]> {
  let summary = "Writes a chain of descriptors without starting it";
  let description = [{
    Each block is a descriptor, and `aie.next_bd` joins them. The outermost of four dimensions is
    the descriptor's iteration, which advances on each of the task's `repeat_count + 1` runs. On an
    `out_of_order` channel, each packet's header selects its descriptor.

    ```mlir
    %task = aiex.dma_configure_task(%shim, MM2S, 0) {
      aie.dma_bd(%x : memref<64xi32>)
      aie.end
    } {issue_token = true}
    ```
  }];
  let arguments = (ins Index:$tile, DmaDirection:$direction, Int32:$channel, OffByDefault:$issue_token,
                       ZeroByDefault<Int32>:$repeat_count, OptionalAttr<PacketInfoAttr>:$packet,
                       UnitAttr:$out_of_order, Optional<I32>:$repeat_count_val, Optional<I32>:$bd_id_val);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let builders = [OpBuilder<(ins "::mlir::Value":$tile, "DmaChannel":$channel)>];
  let extraClassDeclaration = TaskChannel;
  let assemblyFormat = [{
    `(` $tile `,` $direction `,` $channel (`,` $packet^)? `)`
    (`repeat` $repeat_count_val^ `:` type($repeat_count_val))?
    (`bd_id` $bd_id_val^ `:` type($bd_id_val))? $body attr-dict
  }];
  let hasRegionVerifier = 1;
}

def DmaConfigureTaskForOp : AiexOp<"dma_configure_task_for"> {
  let summary = "Configures a task on the channel of a fifo, a shim allocation or a route endpoint";
  let arguments = (ins FlatSymbolRefAttr:$alloc, OffByDefault:$issue_token, ZeroByDefault<Int32>:$repeat_count,
                       Optional<I32>:$repeat_count_val);
  let results = (outs Index:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$alloc (`repeat` $repeat_count_val^ `:` type($repeat_count_val))? $body attr-dict";
  let hasRegionVerifier = 1;
}

def DmaStartTaskOp : AiexOp<"dma_start_task"> {
  let summary = "Queues a task";
  let description = [{
    One of the four repeat settings may override the task's count. `no_token` queues this run
    without the task's token.
  }];
  let arguments = (ins Index:$task, Optional<I32>:$repeat_count_val,
                       OptionalAttr<AtLeast<Int32, 0>>:$repeat_count,
                       OptionalAttr<FlatSymbolRefAttr>:$repeat_parameter,
                       OptionalAttr<UI8Attr>:$repeat_state_table_idx, UnitAttr:$no_token);
  let builders = [OpBuilder<(ins "::mlir::Value":$task), [{ $_state.addOperands(task); }]>];
  let assemblyFormat = "`(` $task `)` (`repeat` $repeat_count_val^ `:` type($repeat_count_val))? attr-dict";
  let hasVerifier = 1;
}

class TaskEndOp<string mnemonic> : AiexOp<mnemonic> {
  let arguments = (ins Index:$task);
  let assemblyFormat = "`(` $task `)` attr-dict";
}
def DmaAwaitTaskOp : TaskEndOp<"dma_await_task"> {
  let summary = "Waits for a token on the task's channel, and frees its descriptors";
}
def DmaFreeTaskOp : TaskEndOp<"dma_free_task"> {
  let summary = "Promises that a task has finished, and frees its descriptors";
}

def DmaStartBdChainOp : AiexOp<"dma_start_bd_chain", [InSequence]> {
  let summary = "Configures and starts an `aie.bd_chain`";
  let arguments = (ins FlatSymbolRefAttr:$symbol, Variadic<AnyType>:$args, Index:$tile, DmaDirection:$direction,
                       Int32:$channel, OffByDefault:$issue_token, ZeroByDefault<Int32>:$repeat_count);
  let results = (outs Index:$result);
  let extraClassDeclaration = TaskChannel;
  let assemblyFormat = [{
    $symbol `(` $args `)` `:` `(` custom<TypesOrNone>(type($args)) `)` `on` ` ` `(` $tile `,` $direction `,` $channel `)` attr-dict
  }];
}

def DmaStartBdChainForOp : AiexOp<"dma_start_bd_chain_for", [InSequence]> {
  let summary = "Configures and starts an `aie.bd_chain` on the channel of a fifo or a shim allocation";
  let arguments = (ins FlatSymbolRefAttr:$symbol, Variadic<AnyType>:$args, FlatSymbolRefAttr:$alloc,
                       OffByDefault:$issue_token, ZeroByDefault<Int32>:$repeat_count);
  let results = (outs Index:$result);
  let assemblyFormat = "$symbol `(` $args `)` `:` `(` custom<TypesOrNone>(type($args)) `)` `for` $alloc attr-dict";
}

defvar BdPool = (ins Int32:$column, Int32:$row, OptionalAttr<Int32>:$bd_begin, OptionalAttr<Int32>:$bd_end);

def DmaBdPoolPopOp : AiexOp<"dma_bd_pool_pop"> {
  let summary = "Takes a free descriptor id of a tile at run time";
  let description = "A `partition [begin, end)` clause confines the pool to those ids.";
  let arguments = BdPool;
  let results = (outs I32:$bd_id);
  let assemblyFormat = "`(` $column `,` $row `)` `` custom<Partition>($bd_begin, $bd_end) attr-dict `:` type($bd_id)";
  let hasVerifier = 1;
}

def DmaBdPoolPushOp : AiexOp<"dma_bd_pool_push"> {
  let summary = "Returns a descriptor id to its pool";
  let arguments = !con(BdPool, (ins I32:$bd_id));
  let assemblyFormat = [{
    `(` $column `,` $row `)` `` custom<Partition>($bd_begin, $bd_end) `bd_id` $bd_id attr-dict `:` type($bd_id)
  }];
  let hasVerifier = 1;
}

def SetLockOp : AiexOp<"set_lock"> {
  let summary = "Overwrites the count of a lock, without waiting";
  let description = "The count is a literal, or a value that is known only at run time.";
  let arguments = (ins Index:$lock, OptionalAttr<Int32>:$value, Optional<I32>:$value_val);
  let builders = [OpBuilder<(ins "::mlir::Value":$lock, "int":$value), [{
    build($_builder, $_state, lock, $_builder.getI32IntegerAttr(value), ::mlir::Value());
  }]>];
  let assemblyFormat = "`(` $lock `,` custom<LiteralOrValue>($value, $value_val) `)` attr-dict";
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def DmaChannelResetOp : AiexOp<"dma_channel_reset"> {
  let summary = "Stops a channel of a core tile or mem tile and empties its queue";
  let arguments = (ins Index:$tile, DmaDirection:$direction, Int32:$channel);
  let extraClassDeclaration = TaskChannel;
  let assemblyFormat = "`(` $tile `,` $direction `,` $channel `)` attr-dict";
  let hasVerifier = 1;
}

def DmaChannelResetForOp : AiexOp<"dma_channel_reset_for"> {
  let summary = "Resets and restarts the ends of a fifo that are not on a shim";
  let arguments = (ins FlatSymbolRefAttr:$objfifo);
  let assemblyFormat = "`(` $objfifo `)` attr-dict";
  let hasVerifier = 1;
}

def CoreResetOp : AiexOp<"core_reset"> {
  let summary = "Resets a core, and leaves it disabled";
  let arguments = (ins Index:$tile);
  let assemblyFormat = "`(` $tile `)` attr-dict";
  let hasVerifier = 1;
}

def ConfigureOp : AiexOp<"configure", [InSequence, NoTerminator]> {
  let summary = "Switches the array to another device's configuration, then runs the body";
  let arguments = (ins FlatSymbolRefAttr:$symbol, OptionalAttr<ExpandMode>:$expand_mode);
  let regions = (region MaxSizedRegion<1>:$body);
  let assemblyFormat = "$symbol $body attr-dict";
}

def RunOp : AiexOp<"run", [HasParent<"ConfigureOp">]> {
  let summary = "Runs a sequence of the device that was just configured";
  let arguments = (ins FlatSymbolRefAttr:$runtime_sequence_symbol, Variadic<AnyType>:$args);
  let assemblyFormat = "$runtime_sequence_symbol `(` $args `)` `:` `(` custom<TypesOrNone>(type($args)) `)` attr-dict";
}

def ScratchpadParameterOp : AiexOp<"scratchpad_parameter", [HasParent<"::mlir::ModuleOp">, Symbol]> {
  let summary = "A value that the host sets for each launch";
  let description = "Cores read it, or it changes the offset, length or repeat count of a transfer.";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type, OptionalAttr<UI8Attr>:$state_table_idx,
                       OptionalAttr<ParameterKind>:$kind, OptionalAttr<APIntAttr>:$min_value,
                       OptionalAttr<APIntAttr>:$max_value);
  let assemblyFormat = "$sym_name `:` $type attr-dict";
  let hasVerifier = 1;
}

def ReadScratchpadParameterOp : AiexOp<"read_scratchpad_parameter"> {
  let summary = "Reads a parameter in a core";
  let arguments = (ins FlatSymbolRefAttr:$parameter, OptionalAttr<FlatSymbolRefAttr>:$buffer);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$parameter `:` type($result) attr-dict";
  let hasVerifier = 1;
}

def SyncScratchpadParametersFromHostOp : AiexOp<"sync_scratchpad_parameters_from_host"> {
  let summary = "The point of a sequence where cores receive their parameters";
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}

def WaitScratchpadParametersOp : AiexOp<"wait_scratchpad_parameters"> {
  let summary = "Makes a core wait for the parameters of the next launch";
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}
