#include "BuildFlags.h"
#include "Commands.h"
#include "Pairs.h"
#include "tessera/Toolchain/Peano/Peano.h"

namespace cl = llvm::cl;

namespace tessera {

ExitCode compileCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("DESIGN"));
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
                  "  tessera compile design.mlir -o out --peano /opt/llvm-aie\n"))
    return ExitCode::WrongCommandLine;
  if (llvm::Error problem = joinErrors(flags.finish(), parsePairs(scalars, flags.request.scalars)))
    return line.misuse(toString(std::move(problem)));
  if (physicalOnly && (elf || fullElf))
    return line.misuse("--physical-only writes no ELF; drop one of the flags");
  if (const std::string &peano = flags.request.toolchain.peano;
      !flags.request.forSimulator && !peano.empty())
    if (llvm::Error missing = Peano::locate({.folder = peano}).takeError())
      return refuse(std::move(missing));

  std::vector<OutputRequest> &outputs = flags.request.outputs;
  outputs = standardOutputs(output);
  if (physicalOnly)
    llvm::erase_if(outputs,
                   [](const OutputRequest &each) { return each.kind != Output::PhysicalIr; });
  if (elf)
    outputs.push_back({Output::InstructionElf, output, "insts_{0}_{1}.elf"});
  if (fullElf)
    outputs.push_back({Output::FullElf, output, "aie.elf"});
  flags.history = {.record = (output.empty() ? "." : llvm::StringRef(output).rtrim('/').str()) +
                             "/.tessera-outputs",
                   .ownsFolder = true};
  return flags.run(path, output, report);
}

} // namespace tessera
