#include "Clang.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera::host {
namespace fs = llvm::sys::fs;

/// Contraction is off so that results do not depend on whether the host has fused multiply-adds.
Arguments withCodeFlags(llvm::StringRef processor, Arguments arguments) {
  llvm::append_values(arguments, "-O2", "-fPIC", "-march=" + processor.str(), "-ffp-contract=off",
                      "-Wno-override-module");
  // In functions that are not optimised, the quick selector of clang 22.1.0 mistranslates masks.
  llvm::append_values(arguments, "--start-no-unused-arguments", "-mllvm", "-fast-isel=false",
                      "--end-no-unused-arguments");
#ifdef __x86_64__
  // These flush a subnormal bfloat16, even where the code only passes one on.
  llvm::append_values(arguments, "-mno-avx512bf16", "-mno-avxneconvert");
#endif
  return arguments;
}

Arguments frontEndFlags(bool isC, Arch arch, llvm::StringRef runtimeHeaders,
                        llvm::StringRef processor) {
  const std::string archNumber = arch == Arch::AIE2 ? "20" : arch == Arch::AIE2P ? "21" : "22";
  Arguments flags{"-DNDEBUG", "-D__TESSERA__", "-D__AIENGINE__", "-D__AIEARCH__=" + archNumber,
                  "-D__AIE_ARCH__=" + archNumber,
                  // Not -isystem, which would come after a user's -I for AMD's aie_api.
                  "-I", runtimeHeaders.str(), "--system-header-prefix=aie_api/", "-include",
                  runtimeHeaders.str() + "/tessera/prelude.h",
                  // As on the device, whatever the host's default is.
                  "-fsigned-char", "-fno-stack-protector", "-fno-semantic-interposition",
                  "-fno-color-diagnostics", "-Wno-psabi"};
  if (isC)
    llvm::append_values(flags, "-xc");
  else
    // Public kernels write `x.template f(y)`, and their own builds allow it.
    llvm::append_values(flags, "-xc++", "-std=c++20",
                        "-Wno-missing-template-arg-list-after-template-kw", "-fno-exceptions",
                        "-fno-rtti", "-fno-threadsafe-statics", "-fno-c++-static-destructors");
  return withCodeFlags(processor, std::move(flags));
}

std::optional<std::string> withoutLoopHints(llvm::StringRef preprocessed) {
  const llvm::Regex peanoHint("^#pragma clang loop (.* )?hint *\\(");
  const llvm::Regex loopPragma("^#pragma (clang loop|(GCC )?unroll)");
  std::string text;
  bool hasHint = false;
  for (const llvm::StringRef line : llvm::split(preprocessed, '\n')) {
    if (line.ltrim().starts_with("#pragma") && loopPragma.match(line.ltrim()))
      hasHint |= peanoHint.match(line.ltrim());
    else
      text += line;
    text += '\n';
  }
  return hasHint ? std::optional(text) : std::nullopt;
}

Arguments preprocessedInputFlags(bool isC) {
  return {isC ? "-xcpp-output" : "-xc++-cpp-output", "-Qunused-arguments"};
}

llvm::Expected<std::string> findClang() {
  llvm::SmallString<128> temporary;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, temporary);
  if (const std::error_code problem = fs::access(temporary + "/.", fs::AccessMode::Write))
    return makeError("cannot write to the temporary folder '{0}': {1}; set TMPDIR to another",
                     temporary, problem.message());
  if (const char *chosen = std::getenv("TESSERA_CLANG")) {
    if (auto path = llvm::sys::findProgramByName(chosen); path && fs::can_execute(*path))
      return *path;
    return makeError("TESSERA_CLANG is '{0}', which cannot be run", chosen);
  }
  if (fs::can_execute(TESSERA_DEFAULT_CLANG))
    return TESSERA_DEFAULT_CLANG;
  return makeError(
      "running a design needs {0}, which is missing; install clang-{1} and lld-{1}, or "
      "set TESSERA_CLANG",
      TESSERA_DEFAULT_CLANG, LLVM_VERSION_MAJOR);
}

llvm::Error rewriteIr(llvm::MemoryBufferRef ir, llvm::StringRef path,
                      llvm::function_ref<llvm::Error(llvm::Module &)> change) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic diagnostic;
  std::unique_ptr<llvm::Module> module = llvm::parseIR(ir, diagnostic, context);
  if (!module)
    return makeError("cannot read LLVM IR: {0}", diagnostic.getMessage());
  if (llvm::Error error = change(*module))
    return error;
  std::string bitcode;
  llvm::raw_string_ostream os(bitcode);
  llvm::WriteBitcodeToFile(*module, os);
  return writeFile(path, bitcode);
}

llvm::Expected<std::string> runClang(llvm::StringRef clang, llvm::ArrayRef<std::string> arguments,
                                     Streams streams) {
  Arguments command{clang.str()};
  llvm::append_range(command, arguments);
  const auto [status, failure, printed] = runSubprocess(command, streams);
  const llvm::StringRef messages = llvm::StringRef(printed).rtrim();
  if (status != 0)
    return makeError("{0}{1}", messages, failure);
  return messages.str();
}

llvm::Expected<std::string> outputOfClang(llvm::StringRef clang, Arguments arguments) {
  const ScratchFile output(".out");
  arguments.insert(arguments.begin(), {"-o", output.path()});
  if (llvm::Error error = runClang(clang, arguments).takeError())
    return error;
  auto bytes = readFile(output.path());
  if (!bytes)
    return bytes.takeError();
  return (*bytes)->getBuffer().str();
}

} // namespace tessera::host
