#include "Commands.h"
#include "tessera/Compiler/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {
namespace {

struct Command {
  /// The words that select it. The first is the program's name.
  StringLiteral name;
  StringLiteral summary;
  ExitCode (*run)(const CommandLine &);
};

constexpr Command kCommands[] = {
    {"tessera compile", "Write the binaries that a device loads", compileCommand},
    {"tessera run", "Compile a design and run it on a simulated array", runCommand},
    {"tessera view", "Draw placement, routes and memory as one HTML page", viewCommand},
    {"tessera check", "Look for hangs and corruption, without data or kernels", checkCommand},
    {"tessera trace decode", "Turn a trace buffer into a timeline", traceDecodeCommand},
    {"tessera trace summary", "Say where the time of a trace goes", traceSummaryCommand},
    {"tessera disasm", "Print a binary's register writes and machine code", disasmCommand},
    {"tessera asm", "Make a core's ELF from assembly text", asmCommand},
    {"tessera diff", "Compare two builds register by register", diffCommand},
    {"tessera devices", "List the devices, or describe one", devicesCommand},
    {"tessera upgrade", "Print a design in today's spelling", upgradeCommand},
    {"tessera cc", "Compile a kernel for the simulator, with Peano's flags", ccCommand},
    {"tessera env", "Point Makefiles and host programs at Tessera", envCommand},
    {"aiecc", "Build with the flags of MLIR-AIE's compiler driver", aieccCommand},
    {"aiecc.py", "The same, with the defaults of April 2026 and earlier", aieccScriptCommand},
    {"aie-opt", "Run passes on a design, one by one", optCommand},
    {"aie-translate", "Write one output of a lowered design", translateCommand},
    // Names that are reached only through `tessera env --sim`.
    {"clang", "", ccCommand},
    {"clang++", "", ccCommand},
    {"xrt-smi", "", smiCommand},
};

void printVersion(raw_ostream &os) { os << "Tessera " << tesseraVersion() << "\n"; }

void printUsage(raw_ostream &os) {
  os << "Tessera compiles MLIR-AIE designs and runs them on a simulated AI Engine array.\n\n";
  for (const Command &command : kCommands)
    if (!command.summary.empty())
      os << formatv("  {0,-23} {1}\n", command.name, command.summary);
  os << "\nExamples:\n"
        "  tessera run design.mlir --in 0=x.npy --out 1=y.npy\n"
        "  tessera compile design.mlir -o out\n"
        "  eval \"$(tessera env --sim --device npu2)\" && make run\n"
        "\nEach command takes --help.\n";
}

} // namespace

ExitCode runProgram(ArrayRef<const char *> words) {
  cl::SetVersionPrinter(printVersion);
  StringRef program = sys::path::filename(words.front());
  bool isOwnCommand =
      any_of(kCommands, [&](const Command &command) { return command.name == program; });
  SmallVector<StringRef> typed{isOwnCommand ? program : "tessera"};
  append_range(typed, words.drop_front());

  for (const Command &command : kCommands) {
    SmallVector<StringRef> name;
    command.name.split(name, ' ');
    if (ArrayRef(typed).take_front(name.size()) == ArrayRef(name))
      return command.run(CommandLine(command.name.str(), words.drop_front(name.size())));
  }

  StringRef first = typed.size() > 1 ? typed[1] : "";
  if (first == "--version") {
    printVersion(outs());
    return ExitCode::Done;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    printUsage(outs());
    return ExitCode::Done;
  }
  if (!first.empty())
    refuse("there is no command '" + join(ArrayRef(typed).take_front(2), " ") + "'\n");
  printUsage(errs());
  return ExitCode::WrongCommandLine;
}

} // namespace tessera
