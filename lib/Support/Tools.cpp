#include "tessera/Support/Tools.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Subprocess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace tessera {

/// As a shell would need it.
static std::string quoted(StringRef word) {
  auto isPlain = [](char c) { return isAlnum(c) || StringRef("+,-./:=_").contains(c); };
  if (!word.empty() && all_of(word, isPlain))
    return word.str();
  return "'" + join(split(word, '\''), "'\\''") + "'";
}

Workshop::Workshop(const ToolMode &mode) : mode(mode), folder("TEMP") {
  if (mode.dryRun)
    return;
  SmallString<128> path;
  std::error_code error = sys::fs::createUniqueDirectory("tessera", path);
  if (error)
    problem = "cannot create a temporary folder: " + error.message() + "; set TMPDIR to another";
  folder = path.str();
  ownsFolder = !error;
}

Workshop::~Workshop() {
  if (ownsFolder)
    (void)sys::fs::remove_directories(folder);
}

std::string Workshop::pathOf(const Twine &name) const { return (folder + "/" + name).str(); }

std::string Workshop::put(const Twine &name, StringRef content) {
  std::string path = pathOf(name);
  if (!isIdle())
    problem = toString(writeFile(path, content));
  return path;
}

void Workshop::run(ArrayRef<std::string> command) {
  if (!problem.empty())
    return;
  if (mode.onCommand)
    mode.onCommand(join(map_range(command, quoted), " "));
  if (mode.dryRun)
    return;
  const auto [status, failure, printed] = runSubprocess(command);
  if (status != 0)
    problem = formatv("{0} failed ({1}){2}{3}", command.front(),
                      failure.empty() ? "exit status " + itostr(status) : failure,
                      printed.empty() ? "" : ":\n", StringRef(printed).rtrim());
  else if (mode.onOutput && !printed.empty())
    mode.onOutput(printed);
}

Expected<std::string> Workshop::take(StringRef path) {
  if (!problem.empty())
    return createStringError(problem);
  if (mode.dryRun)
    return "";
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  return (*file)->getBuffer().str();
}

Expected<std::string> findTool(StringRef name, StringRef flag) {
  ErrorOr<std::string> path = sys::findProgramByName(name);
  if (!path || !sys::fs::can_execute(*path))
    return makeError("{0} names '{1}', which is not a program that can be run", flag, name);
  return *path;
}

} // namespace tessera
