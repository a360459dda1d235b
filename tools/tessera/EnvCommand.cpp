// `tessera env`, and the `xrt-smi` that it puts on the path.
#include "Commands.h"
#include "Installation.h"
#include "tessera/Compiler/Version.h"
#include "tessera/Runtime/SimulatedNpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace tessera {
namespace {

/// Counted from the prefix, in the build tree and in an installed one alike.
constexpr StringLiteral kXrtFolder = "/lib/tessera/xrt";
constexpr StringLiteral kPeanoFolder = "/lib/tessera/peano";

/// Each search path, and the folder of XRT that it gets. The compiler's own paths serve the
/// Makefiles that name /opt/xilinx/xrt outright.
constexpr std::pair<StringLiteral, StringLiteral> kXrtSearchPaths[] = {
    {"PATH", "/bin"},          {"LD_LIBRARY_PATH", "/lib"},
    {"LIBRARY_PATH", "/lib"},  {"CPLUS_INCLUDE_PATH", "/include"},
    {"PYTHONPATH", "/python"}, {"PKG_CONFIG_PATH", "/lib/pkgconfig"},
    {"CMAKE_PREFIX_PATH", ""}};

class ShellScript {
public:
  void set(StringRef name, const Twine &value) { values[name] = value.str(); }

  /// Moves the folder to the front, so that running the script twice changes nothing.
  void prepend(StringRef name, const Twine &folder) {
    std::string &value =
        values.try_emplace(name, StringRef(std::getenv(name.str().c_str()))).first->second;
    SmallVector<std::string> entries{folder.str()};
    for (const StringRef entry : split(value, ':'))
      if (!value.empty() && entry != entries.front())
        entries.push_back(entry.str());
    value = join(entries, ":");
  }

  void print(raw_ostream &os) const {
    for (const auto &[name, value] : values) {
      os << "export " << name << "='";
      interleave(split(value, '\''), os, "'\\''");
      os << "'\n";
    }
  }

private:
  std::map<StringRef, std::string> values;
};

} // namespace

ExitCode envCommand(const CommandLine &line) {
  cl::opt<bool> simulates("sim", cl::desc("Build for the simulator, and run host programs on it"));
  cl::opt<std::string> device("device", cl::value_desc("NAME"),
                              cl::desc("npu1 or npu2 (with --sim, the default is npu2)"));
  if (!line.parse(
          "Prints the shell commands that point Makefiles and host programs at Tessera.\n\n"
          "  eval \"$(tessera env --sim --device npu2)\"   # no NPU, XRT or Peano needed\n"
          "  eval \"$(tessera env)\"                       # with your own XRT and Peano\n"))
    return ExitCode::WrongCommandLine;
  Expected<host::SimulatedNpu> npu = host::SimulatedNpu::named(device);
  if (!npu)
    return line.misuse(toString(npu.takeError()));
  const std::string prefix = installationPrefix();
  if (StringRef(prefix).contains(':'))
    return refuse("a search path cannot hold '" + prefix + "', which has a colon; move Tessera");

  ShellScript script;
  script.prepend("PATH", prefix + "/bin");
  script.prepend("PYTHONPATH", pythonFolder());
  // MLIR-AIE's Python front end prefers this to the aiecc that it bundles.
  script.set("AIECC_PATH", prefix + "/bin/aiecc");
  script.set("TESSERA_TARGET", simulates ? "sim" : "hw");
  if (simulates || npu->isChosen)
    script.set("NPU2", npu->arch == Arch::AIE2P ? "1" : "0");
  if (simulates) {
    script.set(host::SimulatedNpu::kVariable, npu->deviceName());
    script.set("PEANO_INSTALL_DIR", prefix + kPeanoFolder);
    script.set("XILINX_XRT", prefix + kXrtFolder);
    for (auto [name, folder] : kXrtSearchPaths)
      script.prepend(name, prefix + kXrtFolder + folder);
  }
  script.print(outs());
  return ExitCode::Done;
}

ExitCode smiCommand(const CommandLine &line) {
  cl::opt<std::string> action(cl::Positional, cl::desc("examine"));
  if (!line.parse("Names the simulated NPU, for set-up scripts that look for a device.\n\n"
                  "  xrt-smi examine\n"))
    return ExitCode::WrongCommandLine;
  if (action != "examine")
    return line.misuse("this is Tessera's stand-in for xrt-smi, and it can only 'examine'");
  Expected<host::SimulatedNpu> npu = host::SimulatedNpu::fromEnvironment();
  if (!npu)
    return refuse(npu.takeError());
  outs() << formatv("XRT\n  Simulator            : Tessera {0}\n\n"
                    "Device(s) Present\n|BDF             |Name         |\n"
                    "|----------------|-------------|\n|[{1}]  |{2,-13}|\n",
                    tesseraVersion(), host::kSimulatedBdf, npu->productName());
  return ExitCode::Done;
}

} // namespace tessera
