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

static Expected<std::string> findPython() {
  if (const StringRef chosen(std::getenv("TESSERA_PYTHON")); !chosen.empty())
    return findTool(chosen, "TESSERA_PYTHON");
  if (ErrorOr<std::string> python = sys::findProgramByName("python3"))
    return *python;
  return makeError("a design in Python needs python3 on PATH; install it, or set TESSERA_PYTHON");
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
  Expected<std::string> python = findPython();
  if (!python)
    return python.takeError();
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
  std::vector<std::string> command{
      *python, "-m", "tessera._script", shop->pathOf(""), kTargets[static_cast<size_t>(target)],
      file};
  append_range(command, arguments);
  const ProgramExit ended = runSubprocess(command, Streams::Inherited);
  if (ended.status < 0)
    return makeError("'{0}' did not run to its end: {1}", file, ended.failure);
  if (ended.status > 0)
    return makeError("'{0}' ended with status {1} under {2}", file, ended.status, *python);
  return shop->take(printed);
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
