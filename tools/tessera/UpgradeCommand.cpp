#include "Commands.h"
#include "Console.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"

using namespace llvm;

namespace tessera {

ExitCode upgradeCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("FILE"));
  cl::opt<std::string> output("o", cl::init("-"), cl::value_desc("FILE"),
                              cl::desc("Where to write the design (default: standard output)"));
  cl::opt<std::string> device("device", cl::value_desc("NAME"),
                              cl::desc("The device that a NPUDEVICE placeholder stands for"));
  if (!line.parse("Prints a design that was written for any release since 2024 in today's "
                  "spelling.\nComments and the names of values are not kept.\n\n"
                  "  tessera upgrade old.mlir -o new.mlir\n"))
    return ExitCode::WrongCommandLine;

  if (Error clash = InputFiles(path.getValue()).checkOutputs(output.getValue()))
    return refuse(std::move(clash));
  std::unique_ptr<Design> design = readDesign(path, device);
  if (!design)
    return ExitCode::Refused;
  std::string text;
  raw_string_ostream os(text);
  design->module().print(os, mlir::OpPrintingFlags().assumeVerified());
  return finish(writeFile(output, text));
}

} // namespace tessera
