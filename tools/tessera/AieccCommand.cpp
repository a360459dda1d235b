#include "AieccOutputs.h"
#include "BuildFlags.h"
#include "Commands.h"
#include "Console.h"
#include "tessera/Compiler/Version.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr StringLiteral kChess =
    "needs AMD's proprietary Chess tools, which Tessera does not drive; "
    "drop it, and build with Peano (--peano or PEANO_INSTALL_DIR)";
constexpr StringLiteral kVendorSimulator =
    "needs AMD's proprietary simulator and Chess tools; build with Peano, and simulate with "
    "`tessera run`";
constexpr StringLiteral kHost = "is for compiling a host program, which Tessera leaves to your C++ "
                                "compiler; drop it, and compile the program in a step of its own";
constexpr StringLiteral kGraph = "works on MLIR-AIE's build graph, which Tessera does not have; -n "
                                 "prints the plan, and the cache resumes a build";
constexpr StringLiteral kRepeater = "is not supported; -v prints each command, and "
                                    "--dump-intermediates keeps the cores' IR and linker scripts";
constexpr StringLiteral kMeasures =
    "would let a core overwrite its buffers unseen, so Tessera always checks; drop it";

struct Refusal {
  StringRef flag;
  StringLiteral reason;
  bool takesValue = false;
};

constexpr Refusal kRefusals[] = {
    {"xchesscc", kChess},
    {"xbridge", kChess},
    {"aietools", kChess, true},
    {"aiesim", kVendorSimulator},
    {"get-aiesim", kVendorSimulator},
    {"compile-host", kHost},
    {"get-host", kHost},
    {"link_against_hsa", kHost},
    {"host-target", kHost, true},
    {"sysroot", kHost, true},
    {"o", kHost, true},
    {"I", kHost, true},
    {"L", kHost, true},
    {"l", kHost, true},
    {"emit-dot", kGraph},
    {"cut", kGraph, true},
    {"checkpoint", kGraph, true},
    {"resume", kGraph, true},
    {"enable-repeater-scripts", kRepeater},
    {"repeater-output-dir", kRepeater, true},
    {"no-measure-stack-size", kMeasures},
    {"no-measure-data-size", kMeasures},
    {"no-check-bank-placement", kMeasures},
    {"check-lut-banks", "is not supported; `tessera view` shows the bank of each buffer"},
    {"npu-cpp-emit-dispatch-shim",
     "asks for entry points that have no public definition; call the generate_txn_ function that "
     "--get-npu-cpp writes"},
    {"get-input-with-symbols", "is not supported; --get-input-with-addresses writes the same "
                               "design with its addresses and routes"},
    {"get-xaie-config", "is not supported; --get-cdo writes the same configuration"},
};

/// These ask for what Tessera does in any case.
constexpr StringLiteral kAlwaysTrue[] = {"no-xchesscc", "no-xbridge", "no-compile-host",
                                         "no-aiesim", "disable-repeater-scripts"};

/// The flags that MLIR-AIE's aiecc has and ours cannot honour.
class RefusedFlags {
public:
  RefusedFlags() {
    for (const Refusal &refusal : kRefusals)
      values.emplace_back(
          refusal.flag, cl::Hidden, refusal.takesValue ? cl::ValueRequired : cl::ValueOptional,
          refusal.flag.size() == 1 && refusal.flag != "o" ? cl::Prefix : cl::NormalFormatting);
    for (StringRef flag : kAlwaysTrue)
      harmless.emplace_back(flag, cl::Hidden, cl::ValueDisallowed);
  }

  /// Empty if none was given.
  std::string firstComplaint() const {
    for (auto [refusal, value] : zip(kRefusals, values)) {
      bool isTurnedOff = !refusal.takesValue && is_contained({"false", "0"}, StringRef(value));
      if (value.getNumOccurrences() > 0 && !isTurnedOff)
        return ((refusal.flag.size() == 1 ? "-" : "--") + refusal.flag + " " + refusal.reason)
            .str();
    }
    return "";
  }

private:
  std::deque<cl::opt<std::string>> values;
  std::deque<cl::opt<bool>> harmless;
};

/// --x and --no-x, of which the later counts.
class Switch {
public:
  Switch(StringRef on, StringRef onHelp, StringRef off, StringRef offHelp)
      : on(on, cl::desc(onHelp)), off(off, cl::desc(offHelp)) {}

  std::optional<bool> value() const {
    if (on.getNumOccurrences() + off.getNumOccurrences() == 0)
      return std::nullopt;
    return on.getPosition() > off.getPosition() ? on.getValue() : !off.getValue();
  }

private:
  cl::opt<bool> on;
  cl::opt<bool> off;
};

constexpr std::pair<Output, StringLiteral> kIntermediates[] = {
    {Output::PhysicalIr, "physical.mlir"},
    {Output::LoweredIr, "npu_lowered.mlir"},
    {Output::CoreIr, "{0}_{1}.ll"},
    {Output::LinkerScript, "{0}_{1}.ld.script"},
};

constexpr StringLiteral kAieccOverview =
    "Builds a design for the device, with the flags of MLIR-AIE's aiecc.\n\n"
    "  aiecc --get-xclbin --get-npu-insts design.mlir\n"
    "  aiecc --target=sim --get-xclbin --get-npu-insts design.mlir\n"
    "  aiecc.py --aie-generate-xclbin --xclbin-name=final.xclbin \\\n"
    "           --aie-generate-npu-insts --npu-insts-name=insts.bin design.mlir\n";

/// Makefiles call aiecc several times in one folder, for other designs or other outputs. So a build
/// outdates only one that asked for the same, and only where the design decides which files appear.
BuildHistory historyOf(StringRef design, ArrayRef<OutputRequest> requests, StringRef workFolder,
                       bool reusesElfs) {
  if (reusesElfs || none_of(requests, [](const OutputRequest &request) {
        return request.isOptional || StringRef(request.name).contains('{');
      }))
    return {};
  SmallString<128> series(design);
  (void)sys::fs::make_absolute(series);
  SmallString<128> here;
  (void)sys::fs::current_path(here);
  series.append({"\n", here});
  for (const OutputRequest &request : requests)
    series.append({"\n", request.folder, "\n", request.name});
  return {.record = (workFolder + "/.aiecc-outputs").str(), .series = series.str().str()};
}

ExitCode runAiecc(const CommandLine &line, bool calledAsScript) {
  cl::list<std::string> paths(cl::Positional, cl::desc("DESIGN"));
  cl::opt<std::string> outputFolder(
      "output-dir", cl::value_desc("DIR"),
      cl::desc("The folder for the outputs (default: the current one)"));
  cl::opt<std::string> tmpdir("tmpdir", cl::value_desc("DIR"),
                              cl::desc("The work folder (default: the design's name and .prj)"));
  cl::opt<bool> dump("dump-intermediates",
                     cl::desc("Keep the lowered IR and the linker scripts in the work folder"));
  cl::opt<bool> version("aie-version", cl::desc("Print the version"));
  Switch compile("compile", "Compile the cores (the default)", "no-compile",
                 "Use the core ELFs that an earlier run wrote");
  Switch link("link", "Link the cores (the default)", "no-link", "Goes with --no-compile");
  Switch unified("unified", "Compile one object for all the cores of a device", "no-unified",
                 "Compile each core alone (the default)");
  Switch progress("progress", "Count the compiled cores", "no-progress", "Never count them");
  AieccOutputs outputs;
  BuildFlags flags;
  RefusedFlags refused;
  if (!line.parse(kAieccOverview))
    return ExitCode::WrongCommandLine;

  if (version) {
    outs() << "Tessera " << tesseraVersion() << '\n';
    return ExitCode::Done;
  }
  if (std::string complaint = refused.firstComplaint(); !complaint.empty())
    return line.misuse(complaint);
  if (paths.empty())
    return line.misuse("name the design to build");
  if (paths.size() > 1)
    return line.misuse("'" + paths[1] + "' comes after the design, and so " + kHost);
  flags.request.toolchain.reuseElfs = !compile.value().value_or(true);
  if (link.value() == flags.request.toolchain.reuseElfs)
    return line.misuse("Tessera compiles and links cores in one step; give --no-compile and "
                       "--no-link together, or neither");

  bool isApril = outputs.isApril(calledAsScript);
  if (isApril && !flags.compile.isGiven("dynamic-objFifos"))
    flags.compile.options.dynamicFifos = false;
  flags.request.toolchain.unified = unified.value().value_or(false);
  flags.showsProgress = progress.value();
  std::string workFolder = tmpdir.empty() ? sys::path::filename(paths[0]).str() + ".prj" : tmpdir;
  std::vector<OutputRequest> &requests = flags.request.outputs;
  if (Error problem = flags.finish())
    return line.misuse(toString(std::move(problem)));
  if (Error problem =
          outputs.requests(isApril, outputFolder, workFolder, *flags.warnings).moveInto(requests))
    return line.misuse(toString(std::move(problem)));
  if (flags.request.toolchain.reuseElfs && !isApril)
    requests.push_back({Output::CoreElf, outputFolder, "elfs_{0}_{1}.elf", /*isOptional=*/true});
  for (auto [kind, name] : kIntermediates)
    if (dump)
      requests.push_back({kind, workFolder, name.str(), /*isOptional=*/true});
  flags.history = historyOf(paths[0], requests, workFolder, flags.request.toolchain.reuseElfs);
  return flags.run(readDesign(paths[0], flags.compile.device, &*flags.warnings), paths[0],
                   workFolder);
}

} // namespace

ExitCode aieccCommand(const CommandLine &line) { return runAiecc(line, /*calledAsScript=*/false); }

ExitCode aieccScriptCommand(const CommandLine &line) {
  return runAiecc(line, /*calledAsScript=*/true);
}

} // namespace tessera
