// Control code for the microcontroller of newer devices. It is read and checked, but not assembled.
include "tessera/Dialect/Attributes.td"

class CertOp<string mnemonic, list<Trait> traits = []> : AiexOp<"cert." # mnemonic, traits>;
class CertScopeOp<string mnemonic, list<Trait> traits = []> : CertOp<mnemonic, !listconcat([ImplicitEnd], traits)> {
  let regions = (region SizedRegion<1>:$bodyRegion);
}
class CertStepOp<string mnemonic> : CertOp<mnemonic, [HasParent<"CertJobOp">]>;

def CertAttachToGroupOp : CertScopeOp<"attach_to_group"> {
  let summary = "The code of one microcontroller";
  let arguments = (ins Int32:$group_id);
  let assemblyFormat = "`(` $group_id `)` $bodyRegion attr-dict";
}

def CertSectionOp : CertScopeOp<"section", [Symbol]> {
  let summary = "Code that other code refers to by name";
  let arguments = (ins SymbolNameAttr:$sym_name);
  let assemblyFormat = "$sym_name $bodyRegion attr-dict";
}

def CertPageOp : CertScopeOp<"page"> {
  let summary = "Jobs that are loaded together, in at most 8 KiB";
  let assemblyFormat = "$bodyRegion attr-dict";
}

def CertJobOp : CertScopeOp<"job"> {
  let summary = "Steps that run in order";
  let arguments = (ins Int32:$job_id);
  let assemblyFormat = "`(` $job_id `)` $bodyRegion attr-dict";
}

def CertUcDmaChainOp : CertScopeOp<"uc_dma_chain"> {
  let summary = "A chain of the microcontroller's own descriptors";
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name);
  let assemblyFormat = "($sym_name^)? $bodyRegion attr-dict";
}

def CertUcDmaBdOp : CertOp<"uc_dma_bd", [HasParent<"CertUcDmaChainOp">]> {
  let summary = "Copies `length` words of a global into the array; `next_bd` says that more follow";
  let arguments = (ins FlatSymbolRefAttr:$remote_address, I32Attr:$local_address, Int32:$length, BoolAttr:$next_bd);
  let assemblyFormat = "$remote_address `,` $local_address `,` $length `,` $next_bd attr-dict";
}

def CertWrite32Op : CertStepOp<"write32"> {
  let summary = "Stores a word";
  let arguments = (ins UI32Attr:$address, UI32Attr:$value);
  let assemblyFormat = "`(` $address `,` $value `)` attr-dict";
}

def CertWrite32DOp : CertStepOp<"write32_d"> {
  let summary = "Stores a word, taking each flagged field from the register that it numbers";
  let arguments = (ins UI32Attr:$address, UI32Attr:$value, UnitAttr:$address_is_reg, UnitAttr:$value_is_reg);
  let assemblyFormat = "`(` $address `,` $value `)` attr-dict";
  let hasVerifier = 1;
}

def CertMaskWrite32Op : CertStepOp<"maskwrite32"> {
  let summary = "Changes the masked bits of a word";
  let arguments = (ins UI32Attr:$address, UI32Attr:$mask, UI32Attr:$value);
  let assemblyFormat = "`(` $address `,` $mask `,` $value `)` attr-dict";
}

def CertUcDmaWriteDesSyncOp : CertStepOp<"uc_dma_write_des_sync"> {
  let summary = "Runs a chain of the microcontroller's descriptors to its end";
  let arguments = (ins FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "`(` $symbol `)` attr-dict";
}

def CertApplyOffset57Op : CertStepOp<"apply_offset_57"> {
  let summary = "Adds a host buffer's address to the shim descriptors in a global";
  let arguments = (ins FlatSymbolRefAttr:$symbol, I16Attr:$num_entries, I16Attr:$offset);
  let assemblyFormat = "`(` $symbol `,` $num_entries `,` $offset `)` attr-dict";
}

def CertWaitTctsOp : CertStepOp<"wait_tcts"> {
  let summary = "Waits for a number of completion tokens from a channel";
  let arguments = (ins Int32:$tile_id, Int32:$channel_id, Int32:$target_tcts);
  let assemblyFormat = "`(` $tile_id `,` $channel_id `,` $target_tcts `)` attr-dict";
}

def CertLocalBarrierOp : CertStepOp<"local_barrier"> {
  let summary = "Waits for other jobs of the same microcontroller";
  let arguments = (ins Int32:$local_barrier_id, Int32:$num_participants);
  let assemblyFormat = "`(` $local_barrier_id `,` $num_participants `)` attr-dict";
}

def CertRemoteBarrierOp : CertStepOp<"remote_barrier"> {
  let summary = "Waits for jobs of other microcontrollers";
  let arguments = (ins Int32:$remote_barrier_id, I32Attr:$party_mask);
  let assemblyFormat = "`(` $remote_barrier_id `,` $party_mask `)` attr-dict";
}

def CertNopOp : CertOp<"nop"> {
  let summary = "Does nothing";
  let assemblyFormat = "attr-dict";
}

def CertLoadPdiOp : CertStepOp<"load_pdi"> {
  let summary = "Loads the configuration that a section holds";
  let arguments = (ins UI32Attr:$pdi_id, FlatSymbolRefAttr:$symbol);
  let assemblyFormat = "`(` $pdi_id `,` $symbol `)` attr-dict";
}

def CertPreemptOp : CertStepOp<"preempt"> {
  let summary = "A preemption point, with the sections that save and restore the array";
  let arguments = (ins Int32:$id, FlatSymbolRefAttr:$save_section, FlatSymbolRefAttr:$restore_section);
  let assemblyFormat = "`(` $id `,` $save_section `,` $restore_section `)` attr-dict";
}
