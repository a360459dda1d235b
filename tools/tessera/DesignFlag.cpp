#include "DesignFlag.h"

#include "CommandLine.h"
#include "Console.h"
#include "Installation.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace tessera {

/// What a Python exits with that cannot run the packages. The program's own failures all become 1.
constexpr int kUnfitPython = 78;
constexpr const char *kStartScript =
    "import sys\n"
    "sys.path[:] = filter(None, sys.path)\n" // The current folder may hold a `random.py`.
    "import importlib.util\n"
    "if sys.version_info < (3, 10) or not importlib.util.find_spec('numpy'): sys.exit({0})\n"
    "from tessera._script import main\n"
    "main(*sys.argv[1:])";

/// The one that the user chose, or else each on PATH: a version manager's often lacks numpy.
static Expected<std::vector<std::string>> findPythons() {
  std::vector<std::string> pythons;
  if (const StringRef chosen(std::getenv("TESSERA_PYTHON")); !chosen.empty()) {
    if (Error error = findTool(chosen, "TESSERA_PYTHON").moveInto(pythons.emplace_back()))
      return error;
    return pythons;
  }
  for (const StringRef folder : split(StringRef(std::getenv("PATH")), ':'))
    if (ErrorOr<std::string> python = sys::findProgramByName("python3", folder))
      pythons.push_back(*python);
  return pythons;
}

Error DesignFlag::check() const {
  if (isPython() || arguments.empty())
    return Error::success();
  return makeError("'{0}' is one word too many: there is one design, and only one in Python takes "
                   "arguments",
                   arguments.front());
}

Expected<std::string> DesignFlag::runPython(KernelTarget target, StringRef peano) {
  if (Error unreadable = readFile(file, kMaxDesignBytes).takeError())
    return unreadable;
  Expected<std::vector<std::string>> pythons = findPythons();
  if (!pythons)
    return pythons.takeError();
  shop.emplace(mode);
  // This also learns whether the folder could be made.
  const std::string printed = shop->put("design", "");
  if (Error problem = shop->take(printed).takeError())
    return problem;

  const StringRef others(std::getenv("PYTHONPATH"));
  setenv("PYTHONPATH", (pythonFolder() + (others.empty() ? "" : ":") + others).str().c_str(), 1);
  if (!peano.empty())
    setenv("PEANO_INSTALL_DIR", peano.str().c_str(), 1);
  constexpr const char *kTargets[] = {"none", "hw", "sim", "sanitized"};
  std::vector<std::string> command{"",
                                   "-c",
                                   formatv(kStartScript, kUnfitPython),
                                   shop->pathOf(""),
                                   kTargets[static_cast<size_t>(target)],
                                   file};
  append_range(command, arguments);
  for (const std::string &python : *pythons) {
    command.front() = python;
    const ProgramExit ended = runSubprocess(command, Streams::Inherited);
    if (ended.status == 0)
      return shop->take(printed);
    if (ended.status != kUnfitPython)
      return makeError("'{0}' has failed under {1}{2}{3}", file, python,
                       ended.failure.empty() ? "" : ": ", ended.failure);
  }
  return makeError("a design in Python needs Python 3.10 or later with numpy, and {0}; install "
                   "those, or name another in TESSERA_PYTHON",
                   pythons->empty() ? "no python3 is on PATH"
                                    : "that is not so of " + join(*pythons, " or "));
}

std::unique_ptr<Design> DesignFlag::read(StringRef device, WarningGate &warnings,
                                         KernelTarget target, StringRef peano) {
  if (!isPython())
    return readDesign(file, device, &warnings);
  Expected<std::string> text = runPython(target, peano);
  if (text)
    return Design::parse({std::move(*text), "<output of " + file + ">", device.str()}, printMessage,
                         &warnings);
  refuse(text.takeError());
  return nullptr;
}

std::map<std::string, std::string, std::less<>> DesignFlag::kernels() const {
  std::map<std::string, std::string, std::less<>> paths;
  const std::string folder = kernelFolder();
  std::error_code problem;
  if (!folder.empty())
    for (sys::fs::recursive_directory_iterator entry(folder, problem), end;
         !problem && entry != end; entry.increment(problem))
      paths[entry->path().substr(folder.size() + 1)] = entry->path();
  return paths;
}

} // namespace tessera
