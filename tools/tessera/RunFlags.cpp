#include "RunFlags.h"

#include "Console.h"
#include "Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {

static StringRef firstGiven(ArrayRef<std::reference_wrapper<const cl::Option>> options) {
  for (const cl::Option &option : options)
    if (option.getNumOccurrences() > 0)
      return option.ArgStr;
  return "";
}

static std::string spelled(StringRef flag) { return (flag.size() == 1 ? "-" : "--") + flag.str(); }

static Error checkForContainer(const RunFlags &flags) {
  for (const StringRef flag :
       {firstGiven({flags.scalars, flags.kernels, flags.macros, flags.folders, flags.stubs,
                    flags.peano, flags.cdos}),
        flags.compile.firstGiven(), StringRef(flags.compile.isGiven("device") ? "device" : "")})
    if (!flag.empty())
      return makeError("{0} is for a design, and '{1}' is built already", spelled(flag),
                       flags.design.path());
  return Error::success();
}

static Error checkForDesign(const RunFlags &flags) {
  if (flags.cdos.empty() != flags.instructions.empty())
    return makeError("--cdo and --insts go together, unless the file is an xclbin or a PDI; one "
                     "that comes through a pipe, or whose start is damaged, is taken for a design");
  if (!flags.cdos.empty() && !flags.scalars.empty())
    return makeError("--scalar cannot change the instructions that --insts gives");
  if (const StringRef flag = flags.compile.firstGiven(); !flags.cdos.empty() && !flag.empty())
    return makeError("--{0} cannot change the binaries that --cdo and --insts give", flag);
  if (flags.stubs && !(flags.kernels.empty() && flags.macros.empty() && flags.folders.empty()))
    return makeError("--stub-kernels leaves no use for --kernel, -D or -I");
  if (const StringRef flag =
          firstGiven({flags.kernels, flags.macros, flags.folders, flags.stubs, flags.cdos});
      flags.peano.getNumOccurrences() && !flag.empty())
    return makeError("--peano links the objects that the design names, and leaves no use for {0}",
                     spelled(flag));
  if (!flags.symbols.empty())
    return makeError("--symbols is for a container; a design's elf_file brings its own");
  return Error::success();
}

static Error checkCombination(const RunFlags &flags, bool isContainer) {
  if (Error error = isContainer ? checkForContainer(flags) : checkForDesign(flags))
    return error;
  if (flags.traceAll && flags.trace.empty())
    return makeError("--trace-all needs a file to write: add --trace OUT.json");
  if (flags.cycleLimit.getNumOccurrences() && flags.cycleLimit == 0)
    return makeError("--cycle-limit must be at least 1");
  if (flags.launches == 0)
    return makeError("--launches must be at least 1");
  return flags.design.check();
}

Expected<RunRequest> requestOf(const RunFlags &flags, bool isContainer) {
  RunRequest request;
  ProgramRequest &program = request.options.program.emplace();
  program.sequence = flags.sequence;
  append_range(program.kernels, flags.kernels);
  program.kernelFolder = sys::path::parent_path(flags.design.path());
  program.stubsKernels = flags.stubs;
  program.usesPeano = flags.peano.getNumOccurrences() > 0;
  for (const std::string &macro : flags.macros)
    program.kernelFlags.push_back("-D" + macro);
  for (const std::string &folder : flags.folders)
    program.kernelFlags.push_back("-I" + folder);
  request.options.compile = flags.compile.options;
  request.options.onDiagnostic = printMessage;
  request.options.toolchain.sanitize = flags.sanitize;
  request.options.toolchain.peano = flags.peano;
  request.options.toolchain.usualPeano = peanoBesideTessera();
  if (!program.kernelFolder.empty())
    request.options.toolchain.searchFolders = {program.kernelFolder};
  request.options.toolchain.kernelHeaders = kernelHeadersFolder();
  request.options.toolchain.onProgress = progressPrinter();
  if (Error error = checkCombination(flags, isContainer))
    return error;
  if (Error error = parsePairs(flags.inputs, request.inputs))
    return error;
  if (Error error = parsePairs(flags.outputs, request.outputs))
    return error;
  if (Error error = parsePairs(flags.scalars, request.options.scalars))
    return error;
  if (Error error = parsePairs(flags.parameters, program.parameters))
    return error;
  return request;
}

std::vector<const char *> withPeanoValue(ArrayRef<const char *> words) {
  std::vector<const char *> result(words);
  for (size_t index = 0; index < words.size(); ++index) {
    const StringRef next = index + 1 < words.size() ? words[index + 1] : "-";
    if (StringRef(words[index]) == "--peano" &&
        (next.starts_with("-") || sys::fs::is_regular_file(next)))
      result[index] = "--peano=";
  }
  return result;
}

} // namespace tessera
