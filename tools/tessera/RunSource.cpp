#include "RunSource.h"

#include "CommandLine.h"
#include "Console.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Formats/WordFile.h"
#include "tessera/Program/Container.h"
#include "tessera/Support/ReadFileAs.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace tessera {
namespace {

Expected<Configuration> readCdoFile(StringRef bytes) {
  Expected<std::vector<uint32_t>> words = wordsOfFile(bytes);
  return words ? readCdo(*words) : words.takeError();
}

Error readBinaries(const RunFlags &flags, ProgramRequest::Binaries &binaries) {
  for (const std::string &path : flags.cdos) {
    Configuration part;
    if (Error error = readFileAs(path, readCdoFile, part))
      return error;
    append_range(binaries.configuration, part);
  }
  ControlCode code;
  if (Error error = readFileAs(flags.instructions, readInstructionFile, code))
    return error;
  if (code.packets)
    return makeError("'{0}' holds control packets, so it needs its xclbin in place of the design",
                     flags.instructions.getValue());
  binaries.stream = std::move(code.stream);
  return Error::success();
}

Expected<Program> loadContainer(const RunFlags &flags, const RunRequest &request, StringRef bytes) {
  ContainerRequest wanted{.sequence = flags.sequence,
                          .symbols = {flags.symbols.begin(), flags.symbols.end()},
                          .parameters = request.options.program->parameters};
  if (!flags.instructions.empty())
    if (Error error = readFileAs(flags.instructions, readInstructionFile, wanted.code))
      return error;
  return readContainer(bytes, "'" + flags.design.path() + "'", std::move(wanted));
}

} // namespace

std::unique_ptr<MemoryBuffer> openContainer(StringRef path) {
  // A pipe can be read only once, and a design's reader says what is wrong with any other path.
  auto file = sys::fs::is_regular_file(path) ? expectedToOptional(readFile(path)) : std::nullopt;
  return file && isContainer((*file)->getBuffer()) ? std::move(*file) : nullptr;
}

std::optional<Program> programOfContainer(const RunFlags &flags, const RunRequest &request,
                                          StringRef bytes) {
  std::optional<Program> program;
  finish(loadContainer(flags, request, bytes).moveInto(program));
  return program;
}

std::optional<Program> programOfDesign(RunFlags &flags, CompileRequest request,
                                       WarningGate &warnings, std::string &fingerprint) {
  const KernelTarget target = request.program->usesPeano ? KernelTarget::Hardware
                              : flags.stubs              ? KernelTarget::None
                              : flags.sanitize           ? KernelTarget::Sanitizer
                                                         : KernelTarget::Simulator;
  const std::unique_ptr<Design> design =
      flags.design.read(flags.compile.device, warnings, target, flags.peano);
  if (!design ||
      (!flags.cdos.empty() &&
       finish(readBinaries(flags, request.program->binaries.emplace())) != ExitCode::Done))
    return std::nullopt;
  if (flags.format.isJson())
    fingerprint = design->fingerprint();
  request.warnings = warnings.policy;
  request.program->objects = flags.design.kernels();
  if (const std::string folder = flags.design.kernelFolder(); !folder.empty())
    request.toolchain.searchFolders.push_back(folder);
  return compile(*design, request).program;
}

} // namespace tessera
