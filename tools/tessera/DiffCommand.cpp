#include "BinaryFile.h"
#include "Commands.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace tessera {
namespace {

/// Prints the differences under `heading`, if there is one, and returns their number.
Expected<int> compareFiles(StringRef firstPath, StringRef secondPath, StringRef heading,
                           const RegisterNamesFlag &names) {
  Expected<Binary> first = readBinaryFile(firstPath);
  if (!first)
    return first.takeError();
  Expected<Binary> second = readBinaryFile(secondPath);
  if (!second)
    return second.takeError();
  if (heading.empty() && (first->parts.empty() || second->parts.empty()))
    return makeError("'{0}' writes no register; compare the PDIs or xclbins that hold the programs",
                     first->parts.empty() ? firstPath : secondPath);
  Expected<const Device &> device = names.deviceFor(*first);
  if (!device)
    return device.takeError();
  std::string lines;
  raw_string_ostream os(lines);
  int count = printDifferences(*first, *second, *device, os);
  if (count && !heading.empty())
    outs() << "; " << heading << '\n';
  outs() << lines;
  return count;
}

Error collectBinaries(StringRef folder, std::set<std::string> &names) {
  std::error_code problem;
  for (sys::fs::directory_iterator entry(folder, problem), end; entry != end && !problem;
       entry.increment(problem))
    if (is_contained({".bin", ".pdi", ".xclbin", ".elf"}, sys::path::extension(entry->path())))
      names.insert(sys::path::filename(entry->path()).str());
  return problem ? createFileError(folder, problem) : Error::success();
}

Expected<int> compareFolders(const std::string &first, const std::string &second,
                             const RegisterNamesFlag &names) {
  std::set<std::string> files;
  if (Error problem = joinErrors(collectBinaries(first, files), collectBinaries(second, files)))
    return problem;
  if (files.empty())
    return makeError("neither folder holds a .bin, .pdi, .xclbin or .elf file");
  int total = 0;
  for (const std::string &file : files) {
    bool inFirst = sys::fs::exists(first + "/" + file);
    if (!inFirst || !sys::fs::exists(second + "/" + file)) {
      outs() << file << " is only in " << (inFirst ? first : second) << '\n';
      ++total;
      continue;
    }
    Expected<int> count = compareFiles(first + "/" + file, second + "/" + file, file, names);
    if (!count)
      return count;
    total += *count;
  }
  return total;
}

} // namespace

ExitCode diffCommand(const CommandLine &line) {
  cl::opt<std::string> first(cl::Positional, cl::Required, cl::desc("A"));
  cl::opt<std::string> second(cl::Positional, cl::Required, cl::desc("B"));
  RegisterNamesFlag names;
  if (!line.parse("Compares two binaries, or two folders of them, register by register. Exits with "
                  "1 if they differ.\n\n"
                  "  tessera diff ours/final.xclbin theirs/final.xclbin\n"
                  "  tessera diff before after\n"))
    return ExitCode::WrongCommandLine;

  bool areFolders = sys::fs::is_directory(first) && sys::fs::is_directory(second);
  Expected<int> count =
      areFolders ? compareFolders(first, second, names) : compareFiles(first, second, "", names);
  if (!count)
    return refuse(count.takeError());
  if (*count == 0) {
    outs() << "no differences\n";
    return ExitCode::Done;
  }
  outs() << *count << (*count == 1 ? " difference\n" : " differences\n");
  return ExitCode::Refused;
}

} // namespace tessera
