#include "tessera/Compiler/Outputs.h"

namespace tessera {

constexpr std::pair<Output, llvm::StringLiteral> kStandardBinaries[] = {
    {Output::CoreIr, "{0}_{1}.ll"},
    {Output::LinkerScript, "{0}_{1}.ld.script"},
    {Output::CoreElf, "{0}_{1}.elf"},
    {Output::Cdo, "{0}_aie_cdo_{1}.bin"},
    {Output::Pdi, "{0}.pdi"},
    {Output::Xclbin, "{0}.xclbin"},
    {Output::Instructions, "insts_{0}_{1}.bin"},
    {Output::SequenceCpp, "insts_{0}_{1}.h"},
    {Output::SequencePackets, "ctrlpkt_{0}_{1}.bin"},
    {Output::Parameters, "params.txt"},
};

std::vector<OutputRequest> standardOutputs(llvm::StringRef folder, bool withElfs,
                                           bool withFullElf) {
  std::vector<OutputRequest> outputs{{Output::PhysicalIr, folder.str(), "physical.mlir"}};
  for (const auto &[kind, name] : kStandardBinaries)
    outputs.push_back({kind, folder.str(), name.str(), /*isOptional=*/true});
  if (withElfs)
    outputs.push_back({Output::InstructionElf, folder.str(), "insts_{0}_{1}.elf"});
  if (withFullElf)
    outputs.push_back({Output::FullElf, folder.str(), "aie.elf"});
  return outputs;
}

} // namespace tessera
