include "mlir/Pass/PassBase.td"

class ControlPass<string name> : Pass<name, "::tessera::aie::DeviceOp"> {
  let dependentDialects = ["::tessera::aiex::AiexDialect", "::mlir::memref::MemRefDialect"];
}

class ConfigurationPass<string name> : ControlPass<name> {
  let options = [
    Option<"elfDir", "elf-dir", "std::string", "\"\"",
           "Load each core's elf_file, or <device>_core_<col>_<row>.elf, from this folder">,
    Option<"deviceName", "device-name", "std::string", "\"\"", "Only this device; all by default">
  ];
}

def ConvertToTransaction : ConfigurationPass<"convert-aie-to-transaction"> {
  let summary = "Add a sequence that writes the device's configuration";
  let description = [{
    The new sequence is named `configure`, with a number added on a clash. It holds the register
    writes of the device's CDO files, in their order, as `write32`, `maskwrite32` and `blockwrite`.
  }];
}

def ConvertToControlPackets : ConfigurationPass<"convert-aie-to-control-packets"> {
  let summary = "Add a sequence that sends the device's configuration as control packets";
  let description = [{
    As `convert-aie-to-transaction`, with write packets of at most four words. Packets have no mask,
    so a masked write becomes a write of the register's whole new value. Each switch register is
    written once, and channels and cores start only after all routes stand. What no packet can do
    safely stays an instruction: a write to part of a memory word, to a shim's DMA, or to a tile
    that the device's control routes do not reach.
  }];
}

def TxnToCtrlPacket : ControlPass<"aie-txn-to-ctrl-packet"> {
  let summary = "Turn each `blockwrite` into a control packet";
  let description = [{
    The packet has the block's absolute address and all its words; `aie-legalize-ctrl-packet` cuts
    it up. The data must be an initialised global of 32-bit integers.
  }];
}

def LegalizeCtrlPacket : ControlPass<"aie-legalize-ctrl-packet"> {
  let summary = "Cut control packets into pieces of at most four words";
  let description = "The pieces keep the opcode and `stream_id`, and their addresses rise by 16.";
}

def CtrlPacketInferTiles : ControlPass<"aie-ctrl-packet-infer-tiles"> {
  let summary = "Declare the tiles that control packets address";
  let description = "Each gets the default `controller_id` unless it has one.";
}

def CtrlPacketToDma : ControlPass<"aie-ctrl-packet-to-dma"> {
  let summary = "Replace control packets by shim transfers from a host buffer";
  let description = [{
    The sequence gains a last argument, `memref<?xi32>`, for the packets in binary form, and keeps
    those words in its attribute `tessera.control_packets`. On AIE2P, neighbouring writes to one tile
    share a transfer; on AIE2 each packet has its own. A transfer uses descriptor 0 and the overlay's
    channel in the target's column, and is followed by a wait for its token.
  }];
}
