#include "BuildFlags.h"
#include "Commands.h"
#include "DesignFlag.h"
#include "Pairs.h"
#include "tessera/Toolchain/Peano/Peano.h"

namespace cl = llvm::cl;

namespace tessera {

ExitCode compileCommand(const CommandLine &line) {
  DesignFlag input;
  cl::opt<std::string> output("o", cl::Required, cl::value_desc("DIR"),
                              cl::desc("The folder to write to"));
  cl::opt<bool> physicalOnly("physical-only", cl::desc("Write only physical.mlir"));
  cl::opt<bool> elf("elf", cl::desc("Also write each instruction stream as an ELF"));
  cl::opt<bool> fullElf("full-elf", cl::desc("Also write aie.elf, which needs no xclbin"));
  cl::list<std::string> scalars(
      "scalar", cl::value_desc("N=VALUE"),
      cl::desc("Write dynamic sequences' streams for this value of argument N"));
  cl::opt<ReportFormat> report(
      "report", cl::ValueOptional, cl::init(ReportFormat::None),
      cl::desc("Print what each tile uses of its memory, channels, locks and descriptors"),
      cl::values(clEnumValN(ReportFormat::Text, "", "As a table"),
                 clEnumValN(ReportFormat::Text, "text", "The same"),
                 clEnumValN(ReportFormat::Json, "json", "As JSON, with buffers and routes")));
  BuildFlags flags;
  if (!line.parse("Places and routes a design, and writes the binaries that the device loads.\n\n"
                  "  tessera compile design.mlir -o out\n"
                  "  tessera compile design.py -o out -- --dev npu2\n"
                  "  tessera compile design.mlir -o out --peano /opt/llvm-aie\n"))
    return ExitCode::WrongCommandLine;
  if (llvm::Error problem = joinErrors(flags.finish(), parsePairs(scalars, flags.request.scalars)))
    return line.misuse(toString(std::move(problem)));
  if (llvm::Error problem = input.check())
    return line.misuse(toString(std::move(problem)));
  if (physicalOnly && (elf || fullElf))
    return line.misuse("--physical-only writes no ELF; drop one of the flags");
  if (const std::string &peano = flags.request.toolchain.peano;
      !flags.request.forSimulator && !peano.empty())
    if (llvm::Error missing = Peano::locate({.folder = peano}).takeError())
      return refuse(std::move(missing));

  std::vector<OutputRequest> &outputs = flags.request.outputs;
  outputs = standardOutputs(output, elf, fullElf);
  if (physicalOnly)
    llvm::erase_if(outputs,
                   [](const OutputRequest &each) { return each.kind != Output::PhysicalIr; });
  flags.history = BuildHistory::ofFolder(output);
  ToolchainOptions &toolchain = flags.request.toolchain;
  const KernelTarget target = physicalOnly                  ? KernelTarget::None
                              : !flags.request.forSimulator ? KernelTarget::Hardware
                              : toolchain.sanitize          ? KernelTarget::Sanitizer
                                                            : KernelTarget::Simulator;
  std::unique_ptr<Design> design =
      input.read(flags.compile.device, *flags.warnings, target, toolchain.peano);
  if (!input.kernels().empty())
    toolchain.searchFolders.push_back(input.kernelFolder());
  return flags.run(std::move(design), input.path(), output, report);
}

} // namespace tessera
